// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns the seats of a layout into a request for each session. */

#include <stdlib.h>

#include "plan/layout.h"

static struct aiectr_ioc_unit unit_in(const struct aiectr_site *site, unsigned int module,
				      unsigned int index)
{
	return (struct aiectr_ioc_unit){ module, site->tile.column, site->tile.row, index };
}

static bool same_tile(struct aiectr_ioc_unit a, struct aiectr_ioc_unit b)
{
	return a.module == b.module && a.column == b.column && a.row == b.row;
}

/* PC events 0 and 1 are the window; 2 and 3 span all of program memory, for the total. */
static void add_pcs(struct aiectr_crew *crew, const struct aiectr_site *site)
{
	const u32 values[] = { site->window.start_pc, site->window.stop_pc, 0, AIECTR_PC_MAX };

	if (crew->pc_count &&
	    same_tile(crew->pcs[crew->pc_count - 1].unit, unit_in(site, AIECTR_MODULE_CORE, 0)))
		return;
	for (unsigned int n = 0; n < AIECTR_PC_EVENTS; n++)
		crew->pcs[crew->pc_count++] = (struct aiectr_ioc_pc){
			unit_in(site, AIECTR_MODULE_CORE, n),
			.pc = values[n],
		};
}

/* Several events of one port share its slot. */
static void add_route(struct aiectr_crew *crew, struct aiectr_ioc_route route)
{
	for (u32 i = crew->route_count; i-- && same_tile(crew->routes[i].unit, route.unit);) {
		if (crew->routes[i].resource == route.resource &&
		    crew->routes[i].unit.index == route.unit.index)
			return;
	}
	crew->routes[crew->route_count++] = route;
}

static void add_selection(struct aiectr_crew *crew, const struct aiectr_site *site,
			  const struct aiectr_event *event, unsigned int slot)
{
	if (event->selects == AIECTR_SELECTS_MM2S)
		slot += AIECTR_DMA_SELECTORS / 2;
	add_route(crew, (struct aiectr_ioc_route){
				.unit = unit_in(site, event->module, slot),
				.resource = event->selects == AIECTR_SELECTS_PORT ?
						    AIECTR_RESOURCE_PORT_SLOT :
						    AIECTR_RESOURCE_DMA_SELECTOR,
				.source = event->selection,
			});
}

static void add_seat(struct aiectr_layout *layout, const struct aiectr_site *site,
		     struct aiectr_seat *seat)
{
	const struct aiectr_want *want = &site->wants[seat->want];
	struct aiectr_crew *crew = &layout->crews[seat->crew];
	struct aiectr_ioc_counter *counter = &crew->counters[crew->counter_count];

	crew->optional |= want->optional;
	seat->place = crew->counter_count++;
	counter->unit = unit_in(site, seat->module, seat->counter);
	counter->start_event = aiectr_event_in_slot(&want->event, seat->slot);
	counter->group_mask = want->event.group_mask;
	snprintf(counter->label, sizeof(counter->label), "%s", want->label);

	if (aiectr_is_pc_event(&want->event))
		add_pcs(crew, site);
	if (want->event.selects)
		add_selection(crew, site, &want->event, seat->slot);
	if (seat->channel) {
		add_route(crew, (struct aiectr_ioc_route){
					.unit = unit_in(site, AIECTR_MODULE_CORE, seat->channel),
					.resource = AIECTR_RESOURCE_BROADCAST,
					.source = counter->start_event,
					.group_mask = counter->group_mask,
				});
		counter->start_event = layout->chip->modules[seat->module].first_broadcast_event +
				       seat->channel;
		counter->group_mask = 0;
	}
	counter->stop_event = want->stop_event ? want->stop_event : counter->start_event;
}

static int compare_seats(const void *left, const void *right)
{
	const struct aiectr_seat *a = left, *b = right;

	if (a->crew != b->crew)
		return (int)a->crew - (int)b->crew;
	if (a->module != b->module)
		return (int)a->module - (int)b->module;
	return (int)a->counter - (int)b->counter;
}

/* A tile that needs fewer turns than the run has begins again with its first. */
static int repeat_turns(const struct aiectr_layout *layout, struct aiectr_site *site)
{
	for (size_t i = 0; i < site->seat_count; i++) {
		struct aiectr_seat seat = site->seats[i], *seats;

		if (seat.crew < AIECTR_FIRST_TURN ||
		    seat.crew + site->turn_count >= layout->crew_count)
			continue;
		seats = aiectr_grow(site->seats, site->seat_count, sizeof(seat));
		if (!seats)
			return -1;
		seat.crew += site->turn_count;
		seats[site->seat_count++] = seat;
		site->seats = seats;
	}
	return 0;
}

static int make_room(struct aiectr_crew *crew, size_t seats)
{
	if (!seats)
		return 0;
	crew->pcs = aiectr_calloc(seats * AIECTR_PC_EVENTS, sizeof(*crew->pcs));
	crew->routes = aiectr_calloc(2 * seats, sizeof(*crew->routes));
	crew->counters = aiectr_calloc(seats, sizeof(*crew->counters));
	return crew->pcs && crew->routes && crew->counters ? 0 : -1;
}

int aiectr_layout_fill_crews(struct aiectr_layout *layout)
{
	size_t seats[ARRAY_SIZE(layout->crews)] = { 0 };

	layout->crew_count = AIECTR_FIRST_TURN;
	aiectr_for_each_site(site, layout) {
		if (AIECTR_FIRST_TURN + site->turn_count > layout->crew_count)
			layout->crew_count = AIECTR_FIRST_TURN + site->turn_count;
	}
	aiectr_for_each_site(site, layout) {
		if (repeat_turns(layout, site))
			return -1;
		qsort(site->seats, site->seat_count, sizeof(*site->seats), compare_seats);
		for (size_t i = 0; i < site->seat_count; i++)
			seats[site->seats[i].crew]++;
	}
	for (unsigned int crew = 0; crew < layout->crew_count; crew++) {
		if (make_room(&layout->crews[crew], seats[crew]))
			return -1;
	}
	aiectr_for_each_site(site, layout) {
		for (size_t i = 0; i < site->seat_count; i++)
			add_seat(layout, site, &site->seats[i]);
	}
	return 0;
}

struct aiectr_request aiectr_crew_request(const struct aiectr_crew *crew)
{
	return (struct aiectr_request){
		.pcs = crew->pcs,
		.pc_count = crew->pc_count,
		.routes = crew->routes,
		.route_count = crew->route_count,
		.counters = crew->counters,
		.counter_count = crew->counter_count,
	};
}
