// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Hands out one tile's counters, masks, port slots, DMA selectors and broadcast channels, highest
 * number first. XRT hands them out lowest first, and does not check whether they are in use.
 */

#include "device/conflict.h"
#include "engine/events.h"
#include "plan/tile_resources.h"

#define SELECTORS_EACH_WAY 2

/* AMD's traces start on 7, 14 and 15, and take 8 to 13 if they trace core events. */
static const u8 channels[] = { 3, 4, 5, 8, 9, 10, 11, 12, 13 };

/* One thing that can be held. */
struct resource {
	unsigned int kind;
	unsigned int module;
	unsigned int index;
};

static const struct aiectr_event *event_of(const struct aiectr_room *room, int want)
{
	return &room->site->wants[want].event;
}

static struct resource mask_of(const struct aiectr_event *event)
{
	if (event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_GROUP_STALL)
		return (struct resource){ AIECTR_RESOURCE_STALL_MASK, event->module, 0 };
	return (struct resource){ AIECTR_RESOURCE_GROUP_MASK, event->module, event->number };
}

static struct resource slot_of(const struct aiectr_event *event, unsigned int slot)
{
	if (event->selects == AIECTR_SELECTS_PORT)
		return (struct resource){ AIECTR_RESOURCE_PORT_SLOT, event->module, slot };
	if (event->selects == AIECTR_SELECTS_MM2S)
		slot += SELECTORS_EACH_WAY;
	return (struct resource){ AIECTR_RESOURCE_DMA_SELECTOR, event->module, slot };
}

static struct resource channel_of(unsigned int channel)
{
	return (struct resource){ AIECTR_RESOURCE_BROADCAST, AIECTR_MODULE_CORE, channel };
}

static bool same(struct resource a, struct resource b)
{
	return a.kind == b.kind && a.module == b.module && a.index == b.index;
}

static const struct aiectr_seat *holder_of(const struct aiectr_room *room, struct resource resource)
{
	for (const struct aiectr_seat *seat = room->seats; seat < room->seats + room->seat_count;
	     seat++) {
		const struct aiectr_event *event = event_of(room, seat->want);
		struct resource counter = { AIECTR_RESOURCE_COUNTER, seat->module, seat->counter };

		if (same(resource, counter) ||
		    (event->group_mask && same(resource, mask_of(event))) ||
		    (event->selects && same(resource, slot_of(event, seat->slot))) ||
		    (seat->channel && same(resource, channel_of(seat->channel))))
			return seat;
	}
	return NULL;
}

static bool lies_here(const struct aiectr_site *site, const struct aiectr_obstacle *obstacle)
{
	struct aiectr_ioc_unit unit = obstacle->unit;

	if (aiectr_tile_equal(site->tile, (struct aiectr_tile){ unit.column, unit.row }))
		return true;
	/* A verdict has no other choice than these, and so must try them. */
	return obstacle->in_every_tile &&
	       !(site->judged && aiectr_verdict_may_need(obstacle->resource, unit));
}

static const struct aiectr_obstacle *obstacle_to(const struct aiectr_room *room,
						 struct resource resource)
{
	for (size_t i = 0; i < room->obstacles->count; i++) {
		const struct aiectr_obstacle *obstacle = &room->obstacles->items[i];
		struct aiectr_ioc_unit unit = obstacle->unit;

		if (same(resource,
			 (struct resource){ obstacle->resource, unit.module, unit.index }) &&
		    lies_here(room->site, obstacle))
			return obstacle;
	}
	return NULL;
}

static bool is_free(const struct aiectr_room *room, struct resource resource)
{
	return !holder_of(room, resource) && !obstacle_to(room, resource);
}

static bool lack(struct aiectr_shortage *shortage, struct resource first, unsigned int last)
{
	*shortage = (struct aiectr_shortage){ shortage->want, first.kind, first.module, first.index,
					      last };
	return false;
}

/* The number from @first to @last that is tried after @tried others. */
static unsigned int candidate(const struct aiectr_room *room, unsigned int first, unsigned int last,
			      unsigned int tried)
{
	return room->obstacles->lowest_first ? first + tried : last - tried;
}

/* Sessions share nothing, even where they would write the same value. */
static bool find_mask(const struct aiectr_room *room, const struct aiectr_seat *seat,
		      struct aiectr_shortage *shortage)
{
	const struct aiectr_event *event = event_of(room, seat->want);
	const struct aiectr_seat *holder = holder_of(room, mask_of(event));

	if (!event->group_mask || is_free(room, mask_of(event)) ||
	    (holder && holder->crew == seat->crew &&
	     event_of(room, holder->want)->group_mask == event->group_mask))
		return true;
	return lack(shortage, mask_of(event), mask_of(event).index);
}

static bool find_slot(const struct aiectr_room *room, struct aiectr_seat *seat,
		      struct aiectr_shortage *shortage)
{
	const struct aiectr_event *event = event_of(room, seat->want);
	unsigned int slots = event->selects == AIECTR_SELECTS_PORT ? AIECTR_PORT_SLOTS :
								     SELECTORS_EACH_WAY;
	unsigned int first = event->slot < 0 ? 0 : event->slot;
	unsigned int last = event->slot < 0 ? slots - 1 : first;

	if (!event->selects)
		return true;
	for (seat->slot = first; seat->slot <= last; seat->slot++) {
		const struct aiectr_seat *holder = holder_of(room, slot_of(event, seat->slot));

		if (holder && holder->crew == seat->crew &&
		    event_of(room, holder->want)->selection == event->selection)
			return true;
	}
	for (unsigned int i = 0; first + i <= last; i++) {
		seat->slot = candidate(room, first, last, i);
		if (is_free(room, slot_of(event, seat->slot)))
			return true;
	}
	return lack(shortage, slot_of(event, first), slot_of(event, last).index);
}

static bool find_counter(const struct aiectr_room *room, struct aiectr_seat *seat,
			 unsigned int module, struct aiectr_shortage *shortage)
{
	const struct aiectr_module *table = &room->layout->chip->modules[module];
	struct resource first = { AIECTR_RESOURCE_COUNTER, module, table->first_free_counter };
	unsigned int last = table->counters - 1;

	/* Scripts read the verdict from counters 2 and 3, in that order. */
	if (room->site->judged && seat->want == AIECTR_PART)
		last = first.index;
	/* XRT uses shim counter 0 for an application's own profiling calls. */
	if (module == AIECTR_MODULE_SHIM && room->site->wants[seat->want].optional &&
	    !room->obstacles->lowest_first)
		first.index++;

	for (unsigned int i = 0; first.index + i <= last; i++) {
		struct resource counter = { first.kind, module,
					    candidate(room, first.index, last, i) };

		if (is_free(room, counter)) {
			seat->module = module;
			seat->counter = counter.index;
			return true;
		}
	}
	return lack(shortage, first, last);
}

/* Whoever counts a channel's event wants to see what others send on it. */
static bool is_listened_to(const struct aiectr_room *room, unsigned int channel)
{
	for (size_t i = 0; i < room->site->want_count; i++) {
		const struct aiectr_event *event = event_of(room, (int)i);

		if (event->number ==
		    room->layout->chip->modules[event->module].first_broadcast_event + channel)
			return true;
	}
	return false;
}

static bool find_channel(const struct aiectr_room *room, struct aiectr_seat *seat,
			 struct aiectr_shortage *shortage)
{
	unsigned int last = ARRAY_SIZE(channels) - 1;

	for (unsigned int i = 0; i <= last; i++) {
		seat->channel = channels[candidate(room, 0, last, i)];
		if (is_free(room, channel_of(seat->channel)) && !is_listened_to(room, seat->channel))
			return true;
	}
	return lack(shortage, channel_of(channels[0]), channels[last]);
}

/* Not a broadcast itself, nor their group: a channel could then feed itself. */
static bool can_be_broadcast(const struct aiectr_room *room, const struct aiectr_event *event)
{
	unsigned int group = room->layout->chip->modules[event->module].first_broadcast_event - 1;

	return event->module == AIECTR_MODULE_CORE && event->number - group > AIECTR_BROADCASTS;
}

bool aiectr_room_holds(const struct aiectr_room *room, int want)
{
	for (size_t i = 0; i < room->seat_count; i++) {
		if (room->seats[i].want == want)
			return true;
	}
	return false;
}

bool aiectr_room_seat(struct aiectr_room *room, int want, unsigned int crew,
		      struct aiectr_shortage *shortage)
{
	struct aiectr_seat seat = { .want = want, .crew = crew };
	unsigned int module = event_of(room, want)->module;

	shortage->want = want;
	if (!find_mask(room, &seat, shortage) || !find_slot(room, &seat, shortage))
		return false;
	if (!find_counter(room, &seat, module, shortage) &&
	    (!can_be_broadcast(room, event_of(room, want)) ||
	     !find_counter(room, &seat, AIECTR_MODULE_MEMORY, shortage) ||
	     !find_channel(room, &seat, shortage)))
		return false;
	room->seats[room->seat_count++] = seat;
	return true;
}

struct complaint {
	char text[AIECTR_MESSAGE_SIZE];
	const struct aiectr_obstacle *obstacle;
};

static void name_holder(const struct aiectr_room *room, struct resource resource,
			struct complaint *complaint)
{
	const struct aiectr_obstacle *obstacle = obstacle_to(room, resource);
	const struct aiectr_seat *holder = holder_of(room, resource);
	struct aiectr_tile tile = room->site->tile;
	struct aiectr_ioc_unit unit = { resource.module, tile.column, tile.row, resource.index };

	if (holder)
		aiectr_text_append(complaint->text, sizeof(complaint->text), "%s%s is held by %s",
				   *complaint->text ? "; " : "",
				   aiectr_resource_word(resource.kind, unit).text,
				   room->site->wants[holder->want].asker);
	else if (obstacle && !complaint->obstacle)
		complaint->obstacle = obstacle;
}

int aiectr_room_refuse(const struct aiectr_room *room, const struct aiectr_shortage *shortage)
{
	const struct aiectr_want *want = &room->site->wants[shortage->want];
	struct resource resource = { shortage->resource, shortage->module, shortage->first };
	struct resource own = { AIECTR_RESOURCE_COUNTER, AIECTR_MODULE_CORE, 0 };
	bool is_event = !strcmp(want->name, want->asker);
	struct complaint complaint = { 0 };
	bool borrows = can_be_broadcast(room, &want->event) &&
		       resource.kind == AIECTR_RESOURCE_COUNTER;

	for (; borrows && own.index < AIECTR_MOST_COUNTERS; own.index++)
		name_holder(room, own, &complaint);
	for (; resource.index <= shortage->last; resource.index++)
		name_holder(room, resource, &complaint);

	if (complaint.obstacle)
		return aiectr_fail(EBUSY, "no room for %s%s%s: %s%s%s", want->name,
				   is_event ? "" : " of ", is_event ? "" : want->asker,
				   complaint.text, *complaint.text ? "; " : "",
				   complaint.obstacle->message);
	return aiectr_bad_input("no room for %s%s%s: %s. %s", want->name, is_event ? "" : " of ",
				is_event ? "" : want->asker, complaint.text,
				room->layout->purpose == AIECTR_FOR_ARM ?
					"Ask for less, or use 'aiectr run', which can rotate" :
					"Measure them in separate runs");
}
