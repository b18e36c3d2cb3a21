// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns the assignments of a layout into a request for each session. */

#include <stdlib.h>

#include "plan/stages.h"
#include "plan/tile_resources.h"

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
static void add_pcs(struct aiectr_counter_group *group, const struct aiectr_site *site)
{
	const u32 values[] = { site->window.start_pc, site->window.stop_pc, 0, AIECTR_PC_MAX };

	if (group->pc_count &&
	    same_tile(group->pcs[group->pc_count - 1].unit, unit_in(site, AIECTR_MODULE_CORE, 0)))
		return;
	for (unsigned int n = 0; n < AIECTR_PC_EVENTS; n++)
		group->pcs[group->pc_count++] = (struct aiectr_ioc_pc){
			.unit = unit_in(site, AIECTR_MODULE_CORE, n),
			.pc = values[n],
		};
}

/* Several events of one port share its slot. */
static void add_route(struct aiectr_counter_group *group, struct aiectr_ioc_route route)
{
	for (u32 i = group->route_count; i-- && same_tile(group->routes[i].unit, route.unit);) {
		if (group->routes[i].resource == route.resource &&
		    group->routes[i].unit.index == route.unit.index)
			return;
	}
	group->routes[group->route_count++] = route;
}

static void add_selection(struct aiectr_counter_group *group, const struct aiectr_site *site,
			  const struct aiectr_event *event, unsigned int slot)
{
	struct aiectr_resource selector = aiectr_slot_resource(event, slot);

	add_route(group, (struct aiectr_ioc_route){
				 .unit = unit_in(site, selector.module, selector.index),
				 .resource = selector.kind,
				 .source = event->selection,
			 });
}

/* Returns the combo's event. */
static unsigned int add_combo(const struct aiectr_layout *layout,
			      struct aiectr_counter_group *group,
			      const struct aiectr_event_request *request,
			      const struct aiectr_ioc_counter *counter)
{
	struct aiectr_ioc_unit unit = counter->unit;

	unit.index = aiectr_request_combo(request);
	add_route(group, (struct aiectr_ioc_route){
				 .unit = unit,
				 .resource = AIECTR_RESOURCE_COMBO,
				 .source = request->or_not_of,
				 .second = counter->start_event,
				 .operation = AIECTR_COMBO_OR_NOT,
			 });
	return layout->chip->modules[unit.module].first_combo_event + unit.index;
}

static void add_assignment(struct aiectr_layout *layout, const struct aiectr_site *site,
			   struct aiectr_assignment *assignment)
{
	const struct aiectr_event_request *request = &site->requests[assignment->request];
	struct aiectr_counter_group *group = &layout->groups[assignment->group];
	struct aiectr_ioc_counter *counter = &group->counters[group->counter_count];

	if (assignment->group == AIECTR_GROUP_WAITS || assignment->group == AIECTR_GROUP_SHIMS)
		group->optional |= request->optional;
	assignment->place = group->counter_count++;
	counter->unit = unit_in(site, assignment->module, assignment->counter);
	counter->start_event = aiectr_event_in_slot(&request->event, assignment->slot);
	counter->group_mask = request->event.group_mask;
	snprintf(counter->label, sizeof(counter->label), "%s", request->label);

	if (aiectr_is_pc_event(&request->event))
		add_pcs(group, site);
	if (request->event.selects)
		add_selection(group, site, &request->event, assignment->slot);
	/* The port group has four members for each slot. */
	if (request->event.selects == AIECTR_SELECTS_PORT)
		counter->group_mask <<= 4 * assignment->slot;
	if (request->or_not_of)
		counter->start_event = add_combo(layout, group, request, counter);
	if (assignment->channel) {
		add_route(group,
			  (struct aiectr_ioc_route){
				  .unit = unit_in(site, AIECTR_MODULE_CORE, assignment->channel),
				  .resource = AIECTR_RESOURCE_BROADCAST,
				  .source = counter->start_event,
				  .group_mask = counter->group_mask,
			  });
		counter->start_event =
			layout->chip->modules[assignment->module].first_broadcast_event +
			assignment->channel;
		counter->group_mask = 0;
	}
	counter->stop_event = request->stop_event ? request->stop_event : counter->start_event;
}

static int compare_assignments(const void *left, const void *right)
{
	const struct aiectr_assignment *a = left, *b = right;

	if (a->group != b->group)
		return (int)a->group - (int)b->group;
	if (a->module != b->module)
		return (int)a->module - (int)b->module;
	return (int)a->counter - (int)b->counter;
}

/* A tile that needs fewer turns than the run has begins again with its first. */
static int repeat_turns(const struct aiectr_layout *layout, struct aiectr_site *site)
{
	for (size_t i = 0; i < site->assignment_count; i++) {
		struct aiectr_assignment assignment = site->assignments[i];

		if (assignment.group < AIECTR_FIRST_TURN ||
		    assignment.group + site->turn_count >= layout->group_count)
			continue;
		if (!aiectr_append(site->assignments, site->assignment_count))
			return -1;
		assignment.group += site->turn_count;
		site->assignments[site->assignment_count - 1] = assignment;
	}
	return 0;
}

static int allocate_group(struct aiectr_counter_group *group, size_t assignments)
{
	if (!assignments)
		return 0;
	group->pcs = aiectr_calloc(assignments * AIECTR_PC_EVENTS, sizeof(*group->pcs));
	group->routes = aiectr_calloc(2 * assignments, sizeof(*group->routes));
	group->counters = aiectr_calloc(assignments, sizeof(*group->counters));
	return group->pcs && group->routes && group->counters ? 0 : -1;
}

int aiectr_layout_fill_groups(struct aiectr_layout *layout)
{
	size_t assignments[ARRAY_SIZE(layout->groups)] = { 0 };
	bool rotates_sets = aiectr_layout_rotates_sets(layout);

	layout->group_count = AIECTR_FIRST_TURN;
	aiectr_for_each_site(site, layout) {
		if (AIECTR_FIRST_TURN + site->turn_count > layout->group_count)
			layout->group_count = AIECTR_FIRST_TURN + site->turn_count;
	}
	aiectr_for_each_site(site, layout) {
		if (repeat_turns(layout, site))
			return -1;
		qsort(site->assignments, site->assignment_count, sizeof(*site->assignments),
		      compare_assignments);
		for (size_t i = 0; i < site->assignment_count; i++)
			assignments[site->assignments[i].group]++;
	}
	for (unsigned int group = 0; group < layout->group_count; group++) {
		if (allocate_group(&layout->groups[group], assignments[group]))
			return -1;
		layout->groups[group].optional = group >= AIECTR_FIRST_TURN && !rotates_sets;
	}
	aiectr_for_each_site(site, layout) {
		for (size_t i = 0; i < site->assignment_count; i++)
			add_assignment(layout, site, &site->assignments[i]);
	}
	return 0;
}
