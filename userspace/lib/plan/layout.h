/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A layout is a plan applied to one device: which counter counts what, in which session. A site is
 * a tile in which something is counted. Where there are too few counters, events are multiplexed,
 * and each time slice is called a turn.
 */
#ifndef AIECTR_PLAN_LAYOUT_H
#define AIECTR_PLAN_LAYOUT_H

#include "device/device.h"
#include "plan/plan.h"

#define AIECTR_MAX_TURNS 64
/* The stall group can be made up of its four kinds of stall. */
#define AIECTR_MAX_TERMS 4
/* The DMA channels of a shim: two that read DDR, then two that write it. */
#define AIECTR_SHIM_PORTS 4
/* Those of a memory tile: six that send, then six that receive. */
#define AIECTR_MEMTILE_PORTS (2 * AIECTR_MEMTILE_CHANNELS)
#define AIECTR_NO_REQUEST    (-1)

/* Counters that are read at the same pace, and so share a session. The turns share one too. */
enum aiectr_group_number {
	AIECTR_GROUP_VERDICT,
	AIECTR_GROUP_FIXED,
	AIECTR_GROUP_WAITS,
	AIECTR_GROUP_SHIMS,
	AIECTR_FIRST_TURN,
};

#define AIECTR_LAYOUT_GROUPS (AIECTR_FIRST_TURN + AIECTR_MAX_TURNS)

/* What a counter means to the analysis, whether a metric set or a cross-check asked for it. */
enum aiectr_counter_role {
	/* The counter only feeds the formulas of a set, or is shown as an event. */
	AIECTR_ROLE_NONE,
	/* A core's cycles between its start PC and its stop PC. */
	AIECTR_ROLE_WINDOW,
	/* The cycles of a core that its window's are a share of. */
	AIECTR_ROLE_TOTAL,
	/* A core's cycles stalled on a lock, a stream or a cascade. */
	AIECTR_ROLE_WAITS,
	/* The cycles in which a core is enabled. */
	AIECTR_ROLE_ACTIVE,
	/* The cycles in which one DMA channel of a shim moves data. */
	AIECTR_ROLE_RUNNING,
	/* The cycles in which a shim's write channel has a task: it starves, runs or is stalled. */
	AIECTR_ROLE_HAS_TASK,
	/* The cycles in which a shim's channel is stalled: data is offered, but not taken. */
	AIECTR_ROLE_STALLED,
	/* The cycles in which a shim's channel has no data: from DDR if it reads, else from the array. */
	AIECTR_ROLE_STARVED,
	/*
	 * A shim's read channel's cycles from each task's first data to its end.
	 * From samples: any shim channel's cycles with a task and without a stall.
	 */
	AIECTR_ROLE_TRANSFER,
	/* The tasks that a shim's channel finishes. */
	AIECTR_ROLE_TASKS,
	/* Where samples stand in for counters, the sum of their squared weights. */
	AIECTR_ROLE_SQUARES,
	/* The cycles in which one DMA channel of a memory tile moves data. Recordings rely on this order. */
	AIECTR_ROLE_MEMTILE_RUNNING,
	AIECTR_COUNTER_ROLES,
};

/**
 * struct aiectr_event_request - an event that is to be counted in a tile, however many ask for it
 * @event: the event that starts the count
 * @stop_event: zero, unless another event stops the count
 * @or_not_of: zero; or an event E, and then the combo "E OR NOT @event" is counted
 * @label: the counter's name in sysfs
 * @name: the counter's name in reports
 * @asker: the title of the first set that asked for the event
 * @role: what the count means to the analysis
 * @port: for a channel's role, which of the AIECTR_SHIM_PORTS or AIECTR_MEMTILE_PORTS it is
 * @group: the group of its counter, unless it is rotated
 * @pinned: the event must never be rotated
 * @optional: only a cross-check asks for the event
 * @turns: bit n is set if it is counted in the tile's turn n; zero if it is counted all the time
 */
struct aiectr_event_request {
	struct aiectr_event event;
	unsigned int stop_event;
	unsigned int or_not_of;
	const char *label;
	const char *name;
	const char *asker;
	enum aiectr_counter_role role;
	unsigned int port;
	unsigned int group;
	bool pinned;
	bool optional;
	u64 turns;
};

/**
 * struct aiectr_assignment - the counter that a request has in one group
 * @request: the request's index in its site
 * @group: the group's number
 * @module: the module that has the counter
 * @counter: the counter's number in that module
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

/* A label of a set in one tile: the sum of these requests, which is nearly always one. */
struct aiectr_use {
	size_t selection;
	size_t label;
	int terms[AIECTR_MAX_TERMS];
	size_t term_count;
};

/**
 * struct aiectr_counter - a row of the counter table
 * @site: the counter's tile
 * @request: the index of its event, label and role in the site's requests
 * @group: the group whose readings hold it; AIECTR_FIRST_TURN if it is rotated
 * @place: its index in those readings, unless it is rotated
 */
struct aiectr_counter {
	const struct aiectr_site *site;
	int request;
	unsigned int group;
	u32 place;
};

/**
 * struct aiectr_site - a tile in which something is counted
 * @kind: AIECTR_MODULE_CORE, _MEMTILE or _SHIM
 * @tile: its position; the row counts from the first row of that kind
 * @judged: the tile is a core that has the two counters of the verdict's set
 * @core: if so, its index among such cores
 * @window: its PCs, if a request needs them
 * @requests: the events to count
 * @request_count: the length of @requests
 * @uses: the labels of sets that are counted here, sorted by selection and label
 * @use_count: the length of @uses
 * @assignments: the hardware counters, sorted by group, module and number
 * @assignment_count: the length of @assignments
 * @turn_count: how many turns the tile needs; zero if nothing is rotated
 * @by_role: the tile's first row of the counter table for each role, or NULL
 */
struct aiectr_site {
	unsigned int kind;
	struct aiectr_tile tile;
	bool judged;
	size_t core;
	struct aiectr_window window;
	struct aiectr_event_request *requests;
	size_t request_count;
	struct aiectr_use *uses;
	size_t use_count;
	struct aiectr_assignment *assignments;
	size_t assignment_count;
	unsigned int turn_count;
	const struct aiectr_counter *by_role[AIECTR_COUNTER_ROLES];
};

/* The lists of a request, which this owns. */
struct aiectr_counter_group {
	struct aiectr_ioc_pc *pcs;
	struct aiectr_ioc_route *routes;
	struct aiectr_ioc_counter *counters;
	u32 pc_count;
	u32 route_count;
	u32 counter_count;
	/* Some counters are only for a cross-check, so a run can do without the group. */
	bool optional;
};

/**
 * struct aiectr_layout - all that a plan counts on a device
 * @info: the device's shape when the layout was made
 * @chip: the device's generation
 * @purpose: a run or an arming
 * @metric: points to @verdict, or is NULL if the plan gives no verdict
 * @verdict: the set that gives the verdict
 * @stalls: the stall method, whose counters cross-check a PC window
 * @minimal: the user wants no cross-checks
 * @narrowed: the user chose the tiles, so the other cores are counted but not shown
 * @selections: the sets, then the single events
 * @selection_count: the length of @selections
 * @sites: the tiles, sorted by column and physical row
 * @site_count: the length of @sites
 * @core_count: how many of the sites get a verdict
 * @counters: the counter table, with a row for each request, sorted by role and site
 * @role_begin: where each role's rows begin in @counters; the last item is the table's length
 * @groups: indexed by enum aiectr_group_number; some may be empty
 * @group_count: AIECTR_FIRST_TURN, and one more for each turn
 * @warnings: what planning has to tell the user
 * @extra_owners: how many snapshots share the layout with their run
 */
struct aiectr_layout {
	struct aiectr_ioc_info info;
	const struct aiectr_chip *chip;
	enum aiectr_purpose purpose;
	const struct aiectr_metric *metric;
	struct aiectr_metric verdict;
	struct aiectr_metric stalls;
	bool minimal;
	bool narrowed;
	struct aiectr_selection **selections;
	size_t selection_count;
	struct aiectr_site *sites;
	size_t site_count;
	size_t core_count;
	struct aiectr_counter *counters;
	size_t role_begin[AIECTR_COUNTER_ROLES + 1];
	struct aiectr_counter_group groups[AIECTR_LAYOUT_GROUPS];
	unsigned int group_count;
	struct aiectr_messages warnings;
	unsigned int extra_owners;
};

/* A resource that another user holds, and the error message that said so. */
struct aiectr_obstacle {
	struct aiectr_ioc_unit unit;
	unsigned int resource;
	bool in_every_tile;
	char message[AIECTR_MESSAGE_SIZE];
};

/* The resources and optional counters that a layout must not use. */
struct aiectr_obstacles {
	struct aiectr_obstacle *items;
	size_t count;
	bool no_waits_check;
	bool no_other_cores;
	bool no_shim_check;
	/* Leave out those counters of the cross-check that would take turns. */
	bool no_turns;
	bool no_kernel_rates;
	/* Hand out the lowest numbers first, as AMD's CT files do, which ours replace. */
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

/* Each of a shim's two write channels has the combo of its own number. */
static inline unsigned int aiectr_request_combo(const struct aiectr_event_request *request)
{
	return request->port % AIECTR_COMBOS;
}

static inline bool aiectr_is_pc_event(const struct aiectr_event *event)
{
	return event->module == AIECTR_MODULE_CORE && event->number >= AIECTR_EVENT_GROUP_PC &&
	       event->number <= AIECTR_EVENT_PC_RANGE_2_3;
}

void aiectr_site_free(struct aiectr_site *site);
/* Adds an owner, which may be in another thread. The last aiectr_layout_free() frees it. */
struct aiectr_layout *aiectr_layout_share(struct aiectr_layout *layout);
void aiectr_layout_free(struct aiectr_layout *layout);

unsigned int aiectr_site_physical_row(const struct aiectr_layout *layout,
				      const struct aiectr_site *site);
/* Returns NULL if the label is not counted in @site. */
const struct aiectr_use *aiectr_site_use(const struct aiectr_site *site, size_t selection,
					 size_t label);
/* Returns the index of the site's request for the same event, or AIECTR_NO_REQUEST. */
int aiectr_site_find_request(const struct aiectr_site *site,
			     const struct aiectr_event_request *request);
/* Whether events of sets take turns, and not only those that the verdict adds. */
bool aiectr_layout_rotates_sets(const struct aiectr_layout *layout);
/* Returns a mask of the run's turns in which @request is counted; zero if it is not rotated. */
u64 aiectr_request_turns(const struct aiectr_layout *layout, const struct aiectr_site *site,
			 int request);
struct aiectr_request aiectr_group_request(const struct aiectr_counter_group *group);

#endif /* AIECTR_PLAN_LAYOUT_H */
