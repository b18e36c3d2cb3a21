// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes up requests that the module should take, and spoils them. */

#include "fuzzer.h"

static const struct aiectr_module *table_of(struct aiectr_ioc_unit unit)
{
	return &aiectr_chip_named(board.generation)->modules[unit.module];
}

struct aiectr_ioc_unit any_module(u64 *random)
{
	struct aiectr_ioc_unit unit = { .module = AIECTR_MODULE_CORE + below(random, 4) };

	unit.column = below(random, one_in(random, 4) ? board.columns : BUSY_COLUMNS);
	if (unit.module == AIECTR_MODULE_MEMTILE)
		unit.row = below(random, board.memtile_rows);
	else if (unit.module != AIECTR_MODULE_SHIM)
		unit.row = below(random, board.core_rows);
	return unit;
}

/* Often a group, a PC event, a broadcast or a combo, since those bring other resources with them. */
static u16 any_event(u64 *random, struct aiectr_ioc_unit unit, u32 *mask)
{
	const struct aiectr_module *table = table_of(unit);
	const struct aiectr_group *group;
	u16 event = 1 + below(random, table->event_mask);

	if (one_in(random, 4))
		event = table->groups[below(random, 3)].event;
	else if (one_in(random, 4))
		event = AIECTR_EVENT_PC_0 + below(random, 6);
	else if (one_in(random, 4))
		event = table->first_broadcast_event + below(random, AIECTR_BROADCASTS);
	else if (one_in(random, 4))
		event = EVENT_TRUE;
	else if (table->first_combo_event && one_in(random, 2))
		event = table->first_combo_event + below(random, AIECTR_COMBO_EVENTS);

	group = aiectr_group_find(table, event);
	*mask = group ? (random_word(random) & group->members) | 1 : 0;
	return event;
}

static bool needs_pcs(struct aiectr_ioc_unit unit, u16 event)
{
	return unit.module == AIECTR_MODULE_CORE && event >= AIECTR_EVENT_GROUP_PC &&
	       event <= AIECTR_EVENT_PC_RANGE_2_3;
}

/* Often a port's event, so that the combo depends on a slot. */
static u16 any_combo_input(u64 *random, const struct aiectr_module *table)
{
	u32 first = table->first_combo_event + AIECTR_COMBO_EVENTS;

	if (one_in(random, 2))
		return table->first_port_event +
		       below(random, AIECTR_PORT_SLOTS * AIECTR_EVENTS_PER_PORT);
	return first + below(random, table->event_mask + 1 - first);
}

/* Returns whether it needs the tile's PC events. */
static bool add_route(u64 *random, struct request *request, struct aiectr_ioc_unit unit)
{
	struct aiectr_ioc_route *route = &request->routes[request->route_count++];

	*route = (struct aiectr_ioc_route){ .unit = unit };
	if (unit.module == AIECTR_MODULE_MEMORY) {
		route->resource = AIECTR_RESOURCE_BROADCAST;
		route->unit.module = AIECTR_MODULE_CORE;
		route->unit.index = 7 + below(random, 9);
		do {
			route->source = any_event(random, route->unit, &route->group_mask);
		} while (route->source >= table_of(route->unit)->first_broadcast_event - 1);
		return needs_pcs(route->unit, route->source);
	}
	if (unit.module == AIECTR_MODULE_MEMTILE && one_in(random, 2)) {
		route->resource = AIECTR_RESOURCE_DMA_SELECTOR;
		route->unit.index = below(random, AIECTR_DMA_SELECTORS);
		route->source = below(random, AIECTR_MEMTILE_CHANNELS);
	} else if (unit.module == AIECTR_MODULE_SHIM && one_in(random, 2)) {
		route->resource = AIECTR_RESOURCE_COMBO;
		route->unit.index = below(random, AIECTR_COMBOS);
		route->source = any_combo_input(random, table_of(unit));
		route->second = any_combo_input(random, table_of(unit));
		route->operation = AIECTR_COMBO_AND + below(random, 4);
	} else {
		route->resource = AIECTR_RESOURCE_PORT_SLOT;
		route->unit.index = below(random, AIECTR_PORT_SLOTS);
		route->source = below(random, AIECTR_PORT_BITS + 1);
	}
	return false;
}

static void add_module(u64 *random, struct request *request, struct aiectr_ioc_unit unit)
{
	const struct aiectr_module *table = table_of(unit);
	u32 choices = table->counters - table->first_free_counter, first = below(random, choices);
	u32 count = one_in(random, 4) ? 1 + below(random, choices) : 1;
	bool pcs = one_in(random, 3) && add_route(random, request, unit);

	for (u32 i = 0; i < count; i++) {
		struct aiectr_ioc_counter *counter = &request->counters[request->counter_count++];

		*counter = cycles;
		counter->unit = unit;
		counter->unit.index = table->first_free_counter + (first + i) % choices;
		counter->start_event = any_event(random, unit, &counter->group_mask);
		counter->stop_event = counter->start_event;
		if (one_in(random, 4))
			counter->stop_event = one_in(random, 2) ?
						      EVENT_PC_1 :
						      1 + below(random, table->event_mask);
		if (one_in(random, 8))
			memset(counter->label, 'z', AIECTR_LABEL_SIZE - 1);
		pcs |= needs_pcs(unit, counter->start_event) ||
		       needs_pcs(unit, counter->stop_event);
	}

	unit.module = AIECTR_MODULE_CORE;
	for (unit.index = 0; pcs && unit.index < AIECTR_PC_EVENTS; unit.index++)
		request->pcs[request->pc_count++] =
			(struct aiectr_ioc_pc){ unit, .pc = below(random, AIECTR_PC_MAX + 1) };
}

void make_request(u64 *random, struct request *request)
{
	struct aiectr_ioc_unit unit = any_module(random);
	u32 columns = one_in(random, 32) ? board.columns : 0;

	request->counter_count = 0;
	request->route_count = 0;
	request->pc_count = 0;
	if (columns) {
		for (unit.column = 0; unit.column < columns; unit.column++)
			add_module(random, request, unit);
		return;
	}
	for (u32 left = 1 + below(random, 3); left; left--)
		add_module(random, request, any_module(random));
}

void mutate(u64 *random, void *data, size_t size)
{
	static const u32 edges[] = { 0,	   1,	 2,	4,	6,	8,	 16,	   0x7f,
				     0x80, 0xff, 0x100, 0x4000, 0xffff, 0x10000, 1U << 31, U32_MAX };
	u8 *bytes = data;

	for (u32 left = size ? 1 + below(random, 2) : 0; left; left--) {
		u32 place = below(random, size), edge = edges[below(random, ARRAY_SIZE(edges))];

		/* Most fields that are not padding or a label lie at the start. */
		if (one_in(random, 2) && size > 16)
			place %= 16;
		switch (below(random, 4)) {
		case 0:
			bytes[place] ^= BIT(below(random, 8));
			break;
		case 1:
			bytes[place] += one_in(random, 2) ? 1 : -1;
			break;
		case 2:
			bytes[place] = edge;
			break;
		default:
			memcpy(bytes + (place & ~3U), &edge, sizeof(edge));
		}
	}
}
