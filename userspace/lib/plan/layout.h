/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A plan set against one device: which counter counts what, in which session. */
#ifndef AIECTR_PLAN_LAYOUT_H
#define AIECTR_PLAN_LAYOUT_H

#include "device/device.h"
#include "plan/plan.h"

#define AIECTR_MAX_TURNS 64
/* The stall group can be made up of its four kinds of stall. */
#define AIECTR_MAX_TERMS 4
/* The DMA channels of a shim: two that read DDR, then two that write it. */
#define AIECTR_SHIM_PORTS 4
#define AIECTR_NO_REQUEST (-1)

/* Counters that are read at the same pace, and so share a session. The turns share one too. */
enum aiectr_group_number {
	AIECTR_GROUP_VERDICT,
	AIECTR_GROUP_FIXED,
	AIECTR_GROUP_WAITS,
	AIECTR_GROUP_SHIMS,
	AIECTR_FIRST_TURN,
};

/**
 * struct aiectr_event_request - an event that is to be counted in a tile, however many ask for it
 * @event: it starts the count
 * @stop_event: zero, unless another event stops it
 * @label: for sysfs
 * @name: for reports
 * @asker: the first that asked for it
 * @group: where it goes unless it is rotated
 * @pinned: it is never rotated
 * @optional: only a cross-check asks for it
 * @turns: bit n is set if it is counted in the tile's turn n; zero if it is counted all the time
 */
struct aiectr_event_request {
	struct aiectr_event event;
	unsigned int stop_event;
	const char *label;
	const char *name;
	const char *asker;
	unsigned int group;
	bool pinned;
	bool optional;
	u64 turns;
};

/**
 * struct aiectr_assignment - the counter that a want has in one group
 * @request: its number in the tile
 * @group: which
 * @module: the counter's
 * @counter: its number there
 * @slot: the port slot or the DMA selector, if the event has one
 * @channel: the broadcast channel, if the counter is borrowed; else zero
 * @place: where it is in the group's request and readings
 */
struct aiectr_assignment {
	int request;
	unsigned int group;
	unsigned int module;
	unsigned int counter;
	unsigned int slot;
	unsigned int channel;
	u32 place;
};

/* A label of a set in one tile: the sum of these wants, which is nearly always one. */
struct aiectr_use {
	size_t selection;
	size_t label;
	int terms[AIECTR_MAX_TERMS];
	size_t term_count;
};

/**
 * struct aiectr_site - a tile in which something is counted
 * @kind: AIECTR_MODULE_CORE, _MEMTILE or _SHIM
 * @tile: its row counts from the first of that kind
 * @judged: the verdict's two counters are here, as wants 0 and 1
 * @window: its PCs, if a want needs them
 * @requests: what is counted
 * @request_count: how many
 * @uses: by selection, then by label
 * @use_count: how many
 * @assignments: by group, module and counter
 * @assignment_count: how many
 * @turn_count: how many turns it needs; zero if nothing is rotated
 * @checks: the wants of its cross-check: waits and active, or a shim's ports; or AIECTR_NO_REQUEST
 */
struct aiectr_site {
	unsigned int kind;
	struct aiectr_tile tile;
	bool judged;
	struct aiectr_window window;
	struct aiectr_event_request *requests;
	size_t request_count;
	struct aiectr_use *uses;
	size_t use_count;
	struct aiectr_assignment *assignments;
	size_t assignment_count;
	unsigned int turn_count;
	int checks[AIECTR_SHIM_PORTS];
};

/* The lists of a request, which this owns. */
struct aiectr_counter_group {
	struct aiectr_ioc_pc *pcs;
	struct aiectr_ioc_route *routes;
	struct aiectr_ioc_counter *counters;
	u32 pc_count;
	u32 route_count;
	u32 counter_count;
	/* Only a cross-check asks for some of it. */
	bool optional;
};

/**
 * struct aiectr_layout - all that a plan counts on a device
 * @info: the device's, when this was made
 * @chip: its generation
 * @purpose: a run or an arming
 * @metric: @verdict, or NULL if there is none
 * @verdict: see @metric
 * @stalls: the stall method, whose counters make the cross-check of the waits
 * @minimal: the user wants no cross-checks
 * @selections: the sets, then the events
 * @selection_count: how many
 * @sites: by column and physical row
 * @site_count: how many
 * @groups: by enum aiectr_group_number; some may be empty
 * @group_count: AIECTR_FIRST_TURN and one for each turn
 * @warnings: for the report
 */
struct aiectr_layout {
	struct aiectr_ioc_info info;
	const struct aiectr_chip *chip;
	enum aiectr_purpose purpose;
	const struct aiectr_metric *metric;
	struct aiectr_metric verdict;
	struct aiectr_metric stalls;
	bool minimal;
	struct aiectr_selection **selections;
	size_t selection_count;
	struct aiectr_site *sites;
	size_t site_count;
	struct aiectr_counter_group groups[AIECTR_FIRST_TURN + AIECTR_MAX_TURNS];
	unsigned int group_count;
	struct aiectr_messages warnings;
};

/* A resource that another user was found to hold, and the device's words for that. */
struct aiectr_obstacle {
	struct aiectr_ioc_unit unit;
	unsigned int resource;
	bool in_every_tile;
	char message[AIECTR_MESSAGE_SIZE];
};

/* What a layout is to do without. */
struct aiectr_obstacles {
	struct aiectr_obstacle *items;
	size_t count;
	bool no_waits_check;
	bool no_shim_check;
	/* For CT files, which take the place of AMD's and use the same registers. */
	bool lowest_first;
};

#define aiectr_for_each_site(site, layout)               \
	for (struct aiectr_site *site = (layout)->sites; \
	     site < (layout)->sites + (layout)->site_count; site++)

static inline unsigned int aiectr_layout_turns(const struct aiectr_layout *layout)
{
	return layout->group_count - AIECTR_FIRST_TURN;
}

static inline const char *aiectr_site_kind_noun(unsigned int kind)
{
	if (kind == AIECTR_MODULE_SHIM)
		return "shim";
	return kind == AIECTR_MODULE_MEMTILE ? "memory tile" : "core tile";
}

static inline bool aiectr_verdict_may_need(unsigned int resource, struct aiectr_ioc_unit unit)
{
	return unit.module == AIECTR_MODULE_CORE &&
	       (resource == AIECTR_RESOURCE_COUNTER || resource == AIECTR_RESOURCE_STALL_MASK);
}

static inline bool aiectr_is_pc_event(const struct aiectr_event *event)
{
	return event->module == AIECTR_MODULE_CORE && event->number >= AIECTR_EVENT_GROUP_PC &&
	       event->number <= AIECTR_EVENT_PC_RANGE_2_3;
}

/* layout.c; @obstacles may be NULL. It touches no register. */
struct aiectr_layout *aiectr_layout_new(const struct aiectr_plan *plan,
					const struct aiectr_device *device,
					enum aiectr_purpose purpose,
					const struct aiectr_obstacles *obstacles);
void aiectr_layout_free(struct aiectr_layout *layout);
unsigned int aiectr_site_physical_row(const struct aiectr_layout *layout,
				      const struct aiectr_site *site);
/* NULL if @request has no counter in @group. */
const struct aiectr_assignment *aiectr_site_assignment(const struct aiectr_site *site, int request,
						       unsigned int group);
/* NULL if that label is not counted in @site. */
const struct aiectr_use *aiectr_site_use(const struct aiectr_site *site, size_t selection,
					 size_t label);
/* The run's turns in which @request is counted, as a mask; zero if it is not rotated. */
u64 aiectr_request_turns(const struct aiectr_layout *layout, const struct aiectr_site *site,
			 int request);

/* wants.c. Those that return an int give the want's number, or -1. */
int aiectr_site_find_request(const struct aiectr_site *site,
			     const struct aiectr_event_request *request);
int aiectr_site_add_request(struct aiectr_site *site, const struct aiectr_event_request *request);
int aiectr_site_request_metric(struct aiectr_site *site, const struct aiectr_metric *metric, int n,
			       const char *asker);
int aiectr_site_request_label(struct aiectr_layout *layout, struct aiectr_site *site,
			      size_t selection, size_t label, const struct aiectr_event *event);

/* allocate.c: gives each want of @site its assignments, and adds the cross-check if that is free */
int aiectr_site_allocate(struct aiectr_layout *layout, struct aiectr_site *site,
			 const struct aiectr_obstacles *obstacles);

/* groups.c */
int aiectr_layout_fill_groups(struct aiectr_layout *layout);
struct aiectr_request aiectr_group_request(const struct aiectr_counter_group *group);

#endif /* AIECTR_PLAN_LAYOUT_H */
