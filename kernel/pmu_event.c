// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns the terms of a perf event into a request for the engine. No register is touched here. */

#include <linux/slab.h>

#include "pmu_event.h"

#define ANY_STALL (AIECTR_STALL_MEMORY | AIECTR_STALL_WAITS)

static int refuse(const struct aiectr_pmu_event *own, const char *why)
{
	dev_dbg(&own->device->dev, "perf event refused: %s\n", why);
	return -EINVAL;
}

/* Sets @first and @count from a term, which picks one of @all or every one. */
static void read_span(unsigned int term, unsigned int all, u8 *first, unsigned int *count)
{
	*first = term == AIECTR_EVERY ? 0 : term;
	*count = term == AIECTR_EVERY ? all : 1;
}

static u32 default_mask(const struct aiectr_chip *chip, unsigned int module, unsigned int event)
{
	const struct aiectr_group *group = aiectr_group_find(&chip->modules[module], event);

	if (module == AIECTR_MODULE_CORE && event == AIECTR_EVENT_GROUP_STALL)
		return ANY_STALL;
	return group ? group->members : 0;
}

static int fill_counters(struct aiectr_pmu_event *own)
{
	const struct aiectr_engine *engine = &own->device->engine;
	const struct perf_event_attr *attr = &own->event->attr;
	struct aiectr_ioc_counter first = {
		.unit.module = AIECTR_MODULE_CORE + FIELD_GET(AIECTR_CONFIG_MODULE, attr->config),
		.start_event = FIELD_GET(AIECTR_CONFIG_EVENT, attr->config),
		.stop_event = FIELD_GET(AIECTR_CONFIG_EVENT, attr->config),
		.group_mask = FIELD_GET(AIECTR_CONFIG1_MASK, attr->config1),
		.label = "perf",
	};
	unsigned int columns, rows;

	first.unit.index = engine->chip->modules[first.unit.module].first_free_counter;
	if (!first.group_mask)
		first.group_mask = default_mask(engine->chip, first.unit.module, first.start_event);
	read_span(FIELD_GET(AIECTR_CONFIG_COL, attr->config), engine->columns, &first.unit.column,
		  &columns);
	read_span(FIELD_GET(AIECTR_CONFIG_ROW, attr->config),
		  aiectr_engine_rows(engine, first.unit.module), &first.unit.row, &rows);
	if (!aiectr_counter_valid(engine, &first))
		return refuse(own, "no such tile, event or group mask");

	own->counters = kvcalloc(columns * rows, sizeof(first), GFP_KERNEL_ACCOUNT);
	if (!own->counters)
		return -ENOMEM;
	own->request.counters = own->counters;
	own->request.counter_count = columns * rows;
	for (unsigned int i = 0; i < columns * rows; i++) {
		own->counters[i] = first;
		own->counters[i].unit.column += i / rows;
		own->counters[i].unit.row += i % rows;
	}
	return 0;
}

static int fill_pcs(struct aiectr_pmu_event *own, u64 config2)
{
	const u32 values[] = { FIELD_GET(AIECTR_CONFIG2_PC, config2),
			       FIELD_GET(AIECTR_CONFIG2_LAST_PC, config2) };
	u64 wanted = own->sources & AIECTR_ALL_PCS;
	struct aiectr_ioc_pc *pcs;

	if (hweight64(wanted) > ARRAY_SIZE(values))
		return refuse(own, "it needs more than two PCs");
	pcs = kvcalloc(own->request.counter_count, hweight64(wanted) * sizeof(*pcs),
		       GFP_KERNEL_ACCOUNT);
	if (!pcs)
		return -ENOMEM;

	own->request.pcs = pcs;
	for (u32 i = 0; i < own->request.counter_count; i++) {
		const u32 *value = values;

		aiectr_for_each_bit(n, wanted >> AIECTR_FIRST_PC) {
			pcs->unit = own->counters[i].unit;
			pcs->unit.index = n;
			pcs++->pc = *value++;
		}
	}
	own->request.pc_count = pcs - own->request.pcs;
	return 0;
}

static int fill_routes(struct aiectr_pmu_event *own, u32 resource, int index, u32 source)
{
	struct aiectr_ioc_route *routes;

	if (index < 0)
		return 0;
	routes = kvcalloc(own->request.counter_count, sizeof(*routes), GFP_KERNEL_ACCOUNT);
	if (!routes)
		return -ENOMEM;

	own->request.routes = routes;
	own->request.route_count = own->request.counter_count;
	for (u32 i = 0; i < own->request.route_count; i++) {
		routes[i] = (struct aiectr_ioc_route){ own->counters[i].unit, resource, source };
		routes[i].unit.index = index;
	}
	return 0;
}

static int fill_sources(struct aiectr_pmu_event *own)
{
	const struct aiectr_chip *chip = own->device->engine.chip;
	const struct aiectr_ioc_counter *first = own->counters;
	const struct aiectr_module *module = &chip->modules[first->unit.module];
	u64 config2 = own->event->attr.config2;

	/* A perf event sets up no broadcast and no combo, and so holds none. */
	own->sources = aiectr_event_needs(chip, first->unit.module, first->start_event) &
		       ~(AIECTR_ALL_BROADCASTS | AIECTR_ALL_COMBOS | AIECTR_ALL_OPERATIONS);
	return fill_pcs(own, config2) ?:
		       fill_routes(own, AIECTR_RESOURCE_PORT_SLOT, aiectr_event_port_slot(module, first->start_event), FIELD_GET(AIECTR_CONFIG2_PORT, config2)) ?:
		       fill_routes(own, AIECTR_RESOURCE_DMA_SELECTOR,
				   aiectr_event_dma_selector(module, first->start_event),
				   FIELD_GET(AIECTR_CONFIG2_CHANNEL, config2));
}

static bool counts_in(const struct aiectr_pmu_event *own, struct aiectr_ioc_unit unit)
{
	const struct aiectr_ioc_unit *first = &own->counters[0].unit;
	const struct aiectr_ioc_unit *last = &own->counters[own->request.counter_count - 1].unit;

	return aiectr_tile_kind(first->module) == aiectr_tile_kind(unit.module) &&
	       unit.column >= first->column && unit.column <= last->column &&
	       unit.row >= first->row && unit.row <= last->row;
}

/*
 * Adds to @held the resources that @member of the group needs in the tile of @unit, if they are
 * free.
 */
static bool try_reserve(const struct aiectr_pmu_event *own, struct perf_event *member,
			struct aiectr_ioc_unit unit, u64 *held)
{
	const struct aiectr_pmu_event *other = member->pmu_private;
	const struct aiectr_module *module;
	u64 counter;

	if (member->pmu != own->event->pmu)
		return is_software_event(member);
	if (!counts_in(other, unit))
		return true;

	module = &own->device->engine.chip->modules[other->counters->unit.module];
	for (int n = module->first_free_counter; n < module->counters; n++) {
		counter = BIT_ULL(aiectr_counter_resource(other->counters->unit.module, n));
		if (!(*held & (counter | other->sources))) {
			*held |= counter | other->sources;
			return true;
		}
	}
	return false;
}

static bool group_fits(const struct aiectr_pmu_event *own)
{
	struct perf_event *leader = own->event->group_leader, *sibling;
	bool fits = true;

	for (u32 i = 0; i < own->request.counter_count && leader != own->event; i++) {
		struct aiectr_ioc_unit unit = own->counters[i].unit;
		u64 held = 0;

		fits &= try_reserve(own, own->event, unit, &held) &&
			try_reserve(own, leader, unit, &held);
		for_each_sibling_event(sibling, leader)
			fits &= try_reserve(own, sibling, unit, &held);
	}
	return fits;
}

static void destroy(struct perf_event *event)
{
	struct aiectr_pmu_event *own = event->pmu_private;

	put_device(&own->device->dev);
	kvfree(own->request.pcs);
	kvfree(own->request.routes);
	kvfree(own->counters);
	kvfree(own->storage);
	kfree(own);
}

static int fill(struct aiectr_pmu_event *own)
{
	const struct perf_event_attr *attr = &own->event->attr;
	struct aiectr_engine *engine = &own->device->engine;
	int err;

	if ((attr->config & ~(AIECTR_CONFIG_EVENT | AIECTR_CONFIG_MODULE | AIECTR_CONFIG_COL |
			      AIECTR_CONFIG_ROW)) ||
	    (attr->config1 & ~AIECTR_CONFIG1_MASK) ||
	    (attr->config2 & ~(AIECTR_CONFIG2_PORT | AIECTR_CONFIG2_CHANNEL | AIECTR_CONFIG2_PC |
			       AIECTR_CONFIG2_LAST_PC)))
		return refuse(own, "unknown bits");
	err = fill_counters(own) ?: fill_sources(own);
	if (err)
		return err;

	own->storage = kvmalloc(aiectr_arming_size(engine, own->request.counter_count),
				GFP_KERNEL_ACCOUNT);
	if (!own->storage)
		return -ENOMEM;
	if (aiectr_arming_init(&own->arming, engine, own->storage, &own->request))
		return refuse(own, "no such DMA channel");
	return group_fits(own) ? 0 : refuse(own, "its group can never count all at once");
}

int aiectr_pmu_event_prepare(struct perf_event *event, struct aiectr_device *device)
{
	struct aiectr_pmu_event *own = kzalloc(sizeof(*own), GFP_KERNEL_ACCOUNT);
	int err;

	if (!own)
		return -ENOMEM;
	own->event = event;
	own->device = to_aiectr_device(get_device(&device->dev));
	event->pmu_private = own;

	err = fill(own);
	if (err)
		destroy(event);
	else
		event->destroy = destroy;
	return err;
}
