// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Hands out one tile's counters, masks, port slots, DMA selectors and broadcast channels, highest
 * number first. XRT hands them out lowest first, and does not check whether they are in use.
 */

#include "device/conflict.h"
#include "engine/events.h"
#include "plan/tile_resources.h"

#define SELECTORS_EACH_WAY (AIECTR_DMA_SELECTORS / 2)

/* AMD's traces start on 7, 14 and 15, and take 8 to 13 if they trace core events. */
static const u8 channels[] = { 3, 4, 5, 8, 9, 10, 11, 12, 13 };

static const struct aiectr_event *event_of(const struct aiectr_tile_resources *resources,
					   int request)
{
	return &resources->site->requests[request].event;
}

static struct aiectr_resource mask_of(const struct aiectr_event *event)
{
	if (event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_GROUP_STALL)
		return (struct aiectr_resource){ AIECTR_RESOURCE_STALL_MASK, event->module, 0 };
	return (struct aiectr_resource){ AIECTR_RESOURCE_GROUP_MASK, event->module, event->number };
}

struct aiectr_resource aiectr_slot_resource(const struct aiectr_event *event, unsigned int slot)
{
	if (event->selects == AIECTR_SELECTS_PORT)
		return (struct aiectr_resource){ AIECTR_RESOURCE_PORT_SLOT, event->module, slot };
	if (event->selects == AIECTR_SELECTS_MM2S)
		slot += SELECTORS_EACH_WAY;
	return (struct aiectr_resource){ AIECTR_RESOURCE_DMA_SELECTOR, event->module, slot };
}

static struct aiectr_resource channel_of(unsigned int channel)
{
	return (struct aiectr_resource){ AIECTR_RESOURCE_BROADCAST, AIECTR_MODULE_CORE, channel };
}

static bool same_resource(struct aiectr_resource a, struct aiectr_resource b)
{
	return a.kind == b.kind && a.module == b.module && a.index == b.index;
}

static const struct aiectr_assignment *holder_of(const struct aiectr_tile_resources *resources,
						 struct aiectr_resource resource)
{
	for (const struct aiectr_assignment *assignment = resources->assignments;
	     assignment < resources->assignments + resources->assignment_count; assignment++) {
		const struct aiectr_event *event = event_of(resources, assignment->request);
		struct aiectr_resource counter = { AIECTR_RESOURCE_COUNTER, assignment->module,
						   assignment->counter };

		if (same_resource(resource, counter) ||
		    (event->group_mask && same_resource(resource, mask_of(event))) ||
		    (event->selects &&
		     same_resource(resource, aiectr_slot_resource(event, assignment->slot))) ||
		    (assignment->channel &&
		     same_resource(resource, channel_of(assignment->channel))))
			return assignment;
	}
	return NULL;
}

static bool applies_to(const struct aiectr_site *site, const struct aiectr_obstacle *obstacle)
{
	struct aiectr_ioc_unit unit = obstacle->unit;

	if (aiectr_tile_equal(site->tile, (struct aiectr_tile){ unit.column, unit.row }))
		return true;
	/* A verdict can use only core counters 2 and 3 and the stall mask, so it must try those. */
	return obstacle->in_every_tile &&
	       !(site->judged && aiectr_verdict_may_need(obstacle->resource, unit));
}

static const struct aiectr_obstacle *obstacle_to(const struct aiectr_tile_resources *resources,
						 struct aiectr_resource resource)
{
	for (size_t i = 0; i < resources->obstacles->count; i++) {
		const struct aiectr_obstacle *obstacle = &resources->obstacles->items[i];
		struct aiectr_ioc_unit unit = obstacle->unit;

		if (same_resource(resource, (struct aiectr_resource){ obstacle->resource,
								      unit.module, unit.index }) &&
		    applies_to(resources->site, obstacle))
			return obstacle;
	}
	return NULL;
}

static bool is_free(const struct aiectr_tile_resources *resources, struct aiectr_resource resource)
{
	return !holder_of(resources, resource) && !obstacle_to(resources, resource);
}

static bool note_shortage(struct aiectr_shortage *shortage, struct aiectr_resource first,
			  unsigned int last)
{
	shortage->first = first;
	shortage->last = last;
	return false;
}

/* The number from @first to @last that is tried after @tried others. */
static unsigned int candidate(const struct aiectr_tile_resources *resources, unsigned int first,
			      unsigned int last, unsigned int tried)
{
	return resources->obstacles->lowest_first ? first + tried : last - tried;
}

/* Requests share a mask only within a group, because each group is a session of its own. */
static bool find_mask(const struct aiectr_tile_resources *resources,
		      const struct aiectr_assignment *assignment, struct aiectr_shortage *shortage)
{
	const struct aiectr_event *event = event_of(resources, assignment->request);
	const struct aiectr_assignment *holder = holder_of(resources, mask_of(event));

	if (!event->group_mask || is_free(resources, mask_of(event)) ||
	    (holder && holder->group == assignment->group && !event->selects &&
	     event_of(resources, holder->request)->group_mask == event->group_mask))
		return true;
	return note_shortage(shortage, mask_of(event), mask_of(event).index);
}

static bool find_slot(const struct aiectr_tile_resources *resources,
		      struct aiectr_assignment *assignment, struct aiectr_shortage *shortage)
{
	const struct aiectr_event *event = event_of(resources, assignment->request);
	unsigned int slots = event->selects == AIECTR_SELECTS_PORT ? AIECTR_PORT_SLOTS :
								     SELECTORS_EACH_WAY;
	unsigned int first = event->slot < 0 ? 0 : event->slot;
	unsigned int last = event->slot < 0 ? slots - 1 : first;

	if (!event->selects)
		return true;
	for (assignment->slot = first; assignment->slot <= last; assignment->slot++) {
		const struct aiectr_assignment *holder =
			holder_of(resources, aiectr_slot_resource(event, assignment->slot));

		if (holder && holder->group == assignment->group &&
		    event_of(resources, holder->request)->selection == event->selection)
			return true;
	}
	for (unsigned int i = 0; first + i <= last; i++) {
		assignment->slot = candidate(resources, first, last, i);
		if (is_free(resources, aiectr_slot_resource(event, assignment->slot)))
			return true;
	}
	return note_shortage(shortage, aiectr_slot_resource(event, first),
			     aiectr_slot_resource(event, last).index);
}

static bool find_counter(const struct aiectr_tile_resources *resources,
			 struct aiectr_assignment *assignment, unsigned int module,
			 struct aiectr_shortage *shortage)
{
	const struct aiectr_module *table = &resources->layout->chip->modules[module];
	struct aiectr_resource first = { AIECTR_RESOURCE_COUNTER, module,
					 table->first_free_counter };
	unsigned int last = table->counters - 1;

	/* Scripts read the verdict from counters 2 and 3, in that order. */
	if (resources->site->judged && assignment->request == AIECTR_PART)
		last = first.index;
	if (resources->avoids_counter_0 && resources->site->requests[assignment->request].optional)
		first.index++;

	for (unsigned int i = 0; first.index + i <= last; i++) {
		struct aiectr_resource counter = { first.kind, module,
						   candidate(resources, first.index, last, i) };

		if (is_free(resources, counter)) {
			assignment->module = module;
			assignment->counter = counter.index;
			return true;
		}
	}
	return note_shortage(shortage, first, last);
}

/* A channel that the user counts is not borrowed, since our events would add to that count. */
static bool is_counted(const struct aiectr_tile_resources *resources, unsigned int channel)
{
	for (size_t i = 0; i < resources->site->request_count; i++) {
		const struct aiectr_event *event = event_of(resources, (int)i);

		if (event->number ==
		    resources->layout->chip->modules[event->module].first_broadcast_event + channel)
			return true;
	}
	return false;
}

static bool find_channel(const struct aiectr_tile_resources *resources,
			 struct aiectr_assignment *assignment, struct aiectr_shortage *shortage)
{
	unsigned int last = ARRAY_SIZE(channels) - 1;

	for (unsigned int i = 0; i <= last; i++) {
		assignment->channel = channels[candidate(resources, 0, last, i)];
		if (is_free(resources, channel_of(assignment->channel)) &&
		    !is_counted(resources, assignment->channel))
			return true;
	}
	return note_shortage(shortage, channel_of(channels[0]), channels[last]);
}

/* A broadcast event or their group is never broadcast, as a channel could then feed itself. */
static bool can_be_broadcast(const struct aiectr_tile_resources *resources,
			     const struct aiectr_event *event)
{
	unsigned int group = resources->layout->chip->modules[event->module].first_broadcast_event -
			     1;

	return event->module == AIECTR_MODULE_CORE && event->number - group > AIECTR_BROADCASTS;
}

bool aiectr_resources_hold(const struct aiectr_tile_resources *resources, int request)
{
	for (size_t i = 0; i < resources->assignment_count; i++) {
		if (resources->assignments[i].request == request)
			return true;
	}
	return false;
}

bool aiectr_resources_assign(struct aiectr_tile_resources *resources, int request,
			     unsigned int group, struct aiectr_shortage *shortage)
{
	struct aiectr_assignment assignment = { .request = request, .group = group };
	const struct aiectr_event_request *wanted = &resources->site->requests[request];
	unsigned int module = wanted->event.module;
	struct aiectr_resource combo = { AIECTR_RESOURCE_COMBO, module,
					 aiectr_request_combo(wanted) };
	/* A core outside the chosen tiles keeps its own counters free for another run's verdict. */
	bool must_borrow = wanted->optional && module == AIECTR_MODULE_CORE &&
			   resources->layout->narrowed && !resources->site->judged;

	shortage->request = request;
	if (!find_mask(resources, &assignment, shortage) ||
	    !find_slot(resources, &assignment, shortage))
		return false;
	if (wanted->or_not_of && !is_free(resources, combo))
		return note_shortage(shortage, combo, combo.index);
	if ((must_borrow || !find_counter(resources, &assignment, module, shortage)) &&
	    (!can_be_broadcast(resources, event_of(resources, request)) ||
	     !find_counter(resources, &assignment, AIECTR_MODULE_MEMORY, shortage) ||
	     !find_channel(resources, &assignment, shortage)))
		return false;
	resources->assignments[resources->assignment_count++] = assignment;
	return true;
}

struct holders {
	char text[AIECTR_MESSAGE_SIZE];
	const struct aiectr_obstacle *obstacle;
};

static void add_holder(const struct aiectr_tile_resources *resources,
		       struct aiectr_resource resource, struct holders *holders)
{
	const struct aiectr_obstacle *obstacle = obstacle_to(resources, resource);
	const struct aiectr_assignment *holder = holder_of(resources, resource);
	struct aiectr_tile tile = resources->site->tile;
	struct aiectr_ioc_unit unit = { resource.module, tile.column, tile.row, resource.index };

	if (holder)
		aiectr_text_append(holders->text, sizeof(holders->text), "%s%s is held by %s",
				   *holders->text ? "; " : "",
				   aiectr_resource_word(resource.kind, unit).text,
				   resources->site->requests[holder->request].asker);
	else if (obstacle && !holders->obstacle)
		holders->obstacle = obstacle;
}

int aiectr_resources_refuse(const struct aiectr_tile_resources *resources,
			    const struct aiectr_shortage *shortage)
{
	const struct aiectr_event_request *request = &resources->site->requests[shortage->request];
	struct aiectr_resource resource = shortage->first;
	struct aiectr_resource own = { AIECTR_RESOURCE_COUNTER, AIECTR_MODULE_CORE, 0 };
	bool is_event = !strcmp(request->name, request->asker);
	struct holders holders = { 0 };
	bool borrows = can_be_broadcast(resources, &request->event) &&
		       resource.kind == AIECTR_RESOURCE_COUNTER;

	for (; borrows && own.index < AIECTR_MAX_COUNTERS; own.index++)
		add_holder(resources, own, &holders);
	for (; resource.index <= shortage->last; resource.index++)
		add_holder(resources, resource, &holders);

	if (holders.obstacle)
		return aiectr_fail(EBUSY, "no room for %s%s%s: %s%s%s", request->name,
				   is_event ? "" : " of ", is_event ? "" : request->asker,
				   holders.text, *holders.text ? "; " : "",
				   holders.obstacle->message);
	return aiectr_bad_input("no room for %s%s%s: %s. %s", request->name, is_event ? "" : " of ",
				is_event ? "" : request->asker, holders.text,
				resources->layout->purpose == AIECTR_FOR_ARM ?
					"Ask for less, or use 'aiectr run', which can rotate" :
					"Measure them in separate runs");
}
