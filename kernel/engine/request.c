// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Validates a request, and turns it into an allocation for each tile. No register is touched. */

#include "layout.h"

static bool all_zero(const void *data, size_t size)
{
	const u8 *bytes = data;

	while (size && !bytes[size - 1])
		size--;
	return !size;
}

#define padding_is_zero(entry) all_zero((entry)->padding, sizeof((entry)->padding))

/* The table of the module that has @unit, or NULL if the array has none there. */
static const struct aiectr_module *module_of(const struct aiectr_engine *engine,
					     struct aiectr_ioc_unit unit)
{
	return aiectr_engine_tile(engine, unit) < 0 ? NULL : &engine->chip->modules[unit.module];
}

/* Scripts split a snapshot at blanks and equals signs, and may hand the pieces to a shell. */
static bool label_valid(const char *label)
{
	size_t length = strnlen(label, AIECTR_LABEL_SIZE);

	return length && length < AIECTR_LABEL_SIZE &&
	       strspn(label, "abcdefghijklmnopqrstuvwxyz0123456789_") == length &&
	       all_zero(label + length, AIECTR_LABEL_SIZE - length);
}

bool aiectr_pc_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_pc *pc)
{
	return module_of(engine, pc->unit) && pc->unit.module == AIECTR_MODULE_CORE &&
	       pc->unit.index < AIECTR_PC_EVENTS && pc->pc <= AIECTR_PC_MAX && padding_is_zero(pc);
}

/* With its reset mask, the stall group fires in every cycle. */
static bool event_valid(const struct aiectr_engine *engine, unsigned int module, u32 event, u32 mask)
{
	const struct aiectr_module *table = &engine->chip->modules[module];
	const struct aiectr_group *group = aiectr_group_find(table, event);

	if (event == AIECTR_EVENT_NONE || event > table->event_mask)
		return false;
	if (module == AIECTR_MODULE_CORE && event == AIECTR_EVENT_GROUP_STALL && !mask)
		return false;
	return !group || !(mask & ~group->members);
}

/* A channel that carried a broadcast could carry itself, and would then stay high. */
static bool broadcast_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_route *route)
{
	const struct aiectr_module *core = &engine->chip->modules[AIECTR_MODULE_CORE];
	u32 group_broadcast = core->first_broadcast_event - 1;

	return route->unit.module == AIECTR_MODULE_CORE && route->unit.index < AIECTR_BROADCASTS &&
	       !(AIECTR_RESERVED_BROADCASTS & BIT(route->unit.index)) &&
	       route->source - group_broadcast > AIECTR_BROADCASTS &&
	       event_valid(engine, AIECTR_MODULE_CORE, route->source, route->group_mask) &&
	       (!route->group_mask || aiectr_group_find(core, route->source));
}

/* A combo of a combo could feed itself, and group_0 has the combos among its members. */
static bool combo_input_valid(const struct aiectr_engine *engine, unsigned int module, u32 event)
{
	return event_valid(engine, module, event, 0) && event != AIECTR_EVENT_GROUP_0 &&
	       !(aiectr_event_needs(engine->chip, module, event) & AIECTR_ALL_COMBOS);
}

static bool combo_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_route *route)
{
	return engine->chip->modules[route->unit.module].first_combo_event &&
	       route->unit.index < AIECTR_COMBOS && !route->group_mask &&
	       route->operation >= AIECTR_COMBO_AND && route->operation <= AIECTR_COMBO_OR_NOT &&
	       combo_input_valid(engine, route->unit.module, route->source) &&
	       combo_input_valid(engine, route->unit.module, route->second);
}

bool aiectr_route_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_route *route)
{
	const struct aiectr_module *module = module_of(engine, route->unit);

	if (!module || !padding_is_zero(route))
		return false;
	if (route->resource == AIECTR_RESOURCE_COMBO)
		return combo_valid(engine, route);
	if (route->second || route->operation)
		return false;

	switch (route->resource) {
	case AIECTR_RESOURCE_PORT_SLOT:
		return module->port_slots && route->unit.index < AIECTR_PORT_SLOTS &&
		       route->source <= AIECTR_PORT_BITS && !route->group_mask;
	case AIECTR_RESOURCE_DMA_SELECTOR:
		return module->dma_selectors && route->unit.index < AIECTR_DMA_SELECTORS &&
		       route->source < AIECTR_MEMTILE_CHANNELS && !route->group_mask;
	case AIECTR_RESOURCE_BROADCAST:
		return broadcast_valid(engine, route);
	default:
		return false;
	}
}

bool aiectr_counter_valid(const struct aiectr_engine *engine,
			  const struct aiectr_ioc_counter *counter)
{
	const struct aiectr_module *module = module_of(engine, counter->unit);
	u32 mask = counter->group_mask;

	return module && counter->unit.index >= module->first_free_counter &&
	       counter->unit.index < module->counters &&
	       event_valid(engine, counter->unit.module, counter->start_event, mask) &&
	       event_valid(engine, counter->unit.module, counter->stop_event, mask) &&
	       (!mask || aiectr_group_find(module, counter->start_event) ||
		aiectr_group_find(module, counter->stop_event)) &&
	       label_valid(counter->label) && padding_is_zero(counter);
}

static bool set_once(struct aiectr_allocation *alloc, unsigned int resource, u32 value)
{
	if (!alloc || (alloc->setup.uses & BIT_ULL(resource)))
		return false;
	alloc->setup.uses |= BIT_ULL(resource);
	alloc->setup.value[resource] = value;
	return true;
}

/* Checks that the PC events that @event needs are set, and adds its group mask. */
static bool add_event_sources(const struct aiectr_chip *chip, struct aiectr_allocation *alloc,
			      unsigned int module, u32 event, u32 mask)
{
	u64 needs = aiectr_event_needs(chip, module, event);

	aiectr_for_each_bit(group, mask ? needs & AIECTR_ALL_GROUPS : 0) {
		if (!set_once(alloc, group, mask) && alloc->setup.value[group] != mask)
			return false;
	}
	return !(needs & AIECTR_ALL_PCS & ~alloc->setup.uses);
}

static bool add_pc(struct aiectr_arming *arming, const struct aiectr_ioc_pc *pc)
{
	return aiectr_pc_valid(arming->engine, pc) &&
	       set_once(aiectr_arming_find_alloc(arming, pc->unit),
			AIECTR_FIRST_PC + pc->unit.index, AIECTR_PC_EVENT_VALID | pc->pc);
}

static bool add_route(struct aiectr_arming *arming, const struct aiectr_ioc_route *route)
{
	static const u8 first[] = {
		[AIECTR_RESOURCE_PORT_SLOT] = AIECTR_FIRST_PORT,
		[AIECTR_RESOURCE_DMA_SELECTOR] = AIECTR_FIRST_SELECTOR,
		[AIECTR_RESOURCE_BROADCAST] = AIECTR_FIRST_BROADCAST,
		[AIECTR_RESOURCE_COMBO] = AIECTR_FIRST_COMBO,
	};
	struct aiectr_allocation *alloc = aiectr_arming_find_alloc(arming, route->unit);

	if (!aiectr_route_valid(arming->engine, route) ||
	    !set_once(alloc, first[route->resource] + route->unit.index,
		      aiectr_counter_value(route->source, route->second)))
		return false;
	/* The hardware numbers the operations in the same order, from zero. */
	if (route->resource == AIECTR_RESOURCE_COMBO)
		return set_once(alloc, AIECTR_FIRST_OPERATION + route->unit.index,
				route->operation - AIECTR_COMBO_AND);
	return route->resource != AIECTR_RESOURCE_BROADCAST ||
	       add_event_sources(arming->engine->chip, alloc, AIECTR_MODULE_CORE, route->source,
				 route->group_mask);
}

static bool add_counter(struct aiectr_arming *arming, const struct aiectr_ioc_counter *counter)
{
	struct aiectr_allocation *alloc = aiectr_arming_find_alloc(arming, counter->unit);
	const struct aiectr_chip *chip = arming->engine->chip;
	unsigned int module = counter->unit.module;

	return set_once(alloc, aiectr_counter_resource(module, counter->unit.index),
			aiectr_counter_value(counter->start_event, counter->stop_event)) &&
	       add_event_sources(chip, alloc, module, counter->start_event, counter->group_mask) &&
	       add_event_sources(chip, alloc, module, counter->stop_event, counter->group_mask);
}

static void name_count(struct aiectr_arming *arming, const struct aiectr_ioc_counter *counter)
{
	struct aiectr_count *count = &arming->counts[aiectr_arming_index(arming, counter->unit)];

	count->stop_event = counter->stop_event;
	count->stop_seen = counter->start_event == counter->stop_event;
	memcpy(count->label, counter->label, sizeof(count->label));
}

/**
 * aiectr_arming_init() - prepare counters for aiectr_arming_start()
 * @arming: what to fill in
 * @engine: the array
 * @storage: aiectr_arming_size() bytes, which must outlive @arming
 * @request: the counters, and the PC events and routes that they need
 *
 * Return: 0, or -EINVAL if an entry is bad or given twice, an event lacks its PCs, a group is given
 * two masks, or a tile has PC events or routes and no counter.
 */
int aiectr_arming_init(struct aiectr_arming *arming, struct aiectr_engine *engine, void *storage,
		       const struct aiectr_request *request)
{
	bool valid = request->counter_count;
	struct aiectr_batch_room room;

	*arming = (struct aiectr_arming){ .engine = engine };
	for (u32 i = 0; i < request->counter_count && valid; i++)
		valid = aiectr_counter_valid(engine, &request->counters[i]);
	if (!valid)
		return -EINVAL;

	room = aiectr_layout_allocs(arming, storage, request);
	for (u32 i = 0; i < request->pc_count && valid; i++)
		valid = add_pc(arming, &request->pcs[i]);
	for (u32 i = 0; i < request->route_count && valid; i++)
		valid = add_route(arming, &request->routes[i]);
	for (u32 i = 0; i < request->counter_count && valid; i++)
		valid = add_counter(arming, &request->counters[i]);
	if (!valid)
		return -EINVAL;

	aiectr_layout_reads(arming, room);
	for (u32 i = 0; i < request->counter_count; i++)
		name_count(arming, &request->counters[i]);
	return 0;
}
