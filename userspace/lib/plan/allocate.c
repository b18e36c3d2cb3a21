// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Decides which events of one tile are counted all the time, and which are multiplexed in turns. A
 * module's own counters are used first, then those that a core can borrow from its memory module;
 * both are exact. Events take turns only if those run out. Sets that fit keep their counters, and the
 * cross-check gets those that are left. If they take turns anyway, the channels' events join them.
 */

#include <errno.h>
#include <stdlib.h>

#include "engine/events.h"
#include "plan/counters.h"
#include "plan/requests.h"
#include "plan/stages.h"
#include "plan/tile_resources.h"

struct allocation {
	struct aiectr_layout *layout;
	struct aiectr_site *site;
	/* What is counted all the time. Each turn begins as a copy of it. */
	struct aiectr_tile_resources fixed;
	struct aiectr_tile_resources *turns;
	struct aiectr_shortage shortage;
	/* The sets need more counters than the tile has, so they take turns. */
	bool sets_rotate;
};

/* The requests with the fewest choices get their counters first. */
static int precedence(const struct aiectr_event_request *request)
{
	if (request->pinned && request->group != AIECTR_GROUP_WAITS)
		return 0;
	return request->event.selects && request->event.slot != AIECTR_ANY_SLOT ? 1 : 2;
}

/* Assigns counters to the requests that are not rotated. */
static bool assign_fixed(struct allocation *allocation)
{
	const struct aiectr_site *site = allocation->site;
	bool one_session = allocation->layout->purpose == AIECTR_FOR_ARM;

	allocation->fixed.assignment_count = 0;
	for (int rank = 0; rank <= 2; rank++) {
		for (int i = 0; i < (int)site->request_count; i++) {
			const struct aiectr_event_request *request = &site->requests[i];

			if (!request->turns && precedence(request) == rank &&
			    !aiectr_resources_assign(&allocation->fixed, i,
						     one_session ? AIECTR_GROUP_VERDICT :
								   request->group,
						     &allocation->shortage))
				return false;
		}
	}
	return true;
}

/* Whether each request that takes turns would find room beside those that do not. */
static bool leaves_room_for_turns(struct allocation *allocation)
{
	for (int i = 0; i < (int)allocation->site->request_count; i++) {
		struct aiectr_tile_resources turn = allocation->fixed;

		if (allocation->site->requests[i].turns &&
		    !aiectr_resources_assign(&turn, i, AIECTR_FIRST_TURN, &allocation->shortage))
			return false;
	}
	return true;
}

/*
 * Moves all of @requests into @group, or none. Those from index @known on were added only for the
 * cross-check, and are removed if there is no room.
 */
static bool try_optional(struct allocation *allocation, const int *requests, size_t count,
			 size_t known, unsigned int group)
{
	struct aiectr_site *site = allocation->site;
	unsigned int before[AIECTR_METRIC_COUNTERS];
	bool movable = true;

	for (size_t i = 0; i < count; i++) {
		before[i] = site->requests[requests[i]].group;
		movable &= (size_t)requests[i] >= known || before[i] == AIECTR_GROUP_FIXED;
		site->requests[requests[i]].group = group;
		site->requests[requests[i]].optional = (size_t)requests[i] >= known;
	}
	if (movable && assign_fixed(allocation) && leaves_room_for_turns(allocation))
		return true;

	for (size_t i = 0; i < count; i++)
		site->requests[requests[i]].group = before[i];
	site->request_count = known;
	assign_fixed(allocation);
	return false;
}

static int add_waits_check(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	size_t known = site->request_count;
	int requests[AIECTR_METRIC_COUNTERS];

	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		requests[n] = aiectr_site_request_metric(site, &allocation->layout->stalls, n,
							 AIECTR_DESIGN_ASKER);
		if (requests[n] < 0)
			return -1;
	}
	if (!try_optional(allocation, requests, ARRAY_SIZE(requests), known, AIECTR_GROUP_WAITS))
		return 0;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		site->requests[requests[n]].role = aiectr_metric_role(&allocation->layout->stalls,
								      n);
	return 0;
}

/* Adds a core's event @name, if a counter is free and nothing else asks for the event. */
static int add_if_free(struct allocation *allocation, const char *name, unsigned int group)
{
	struct aiectr_event_request request = {
		.event = { .module = AIECTR_MODULE_CORE,
			   .number = aiectr_event_number(allocation->layout->chip->vendor_generation,
							 AIECTR_MODULE_CORE, name) },
		.label = name,
		.name = name,
		.asker = AIECTR_DESIGN_ASKER,
	};
	size_t known = allocation->site->request_count;
	int number = aiectr_site_add_request(allocation->site, &request);

	if (number == (int)known)
		try_optional(allocation, &number, 1, known, group);
	return number < 0 ? -1 : 0;
}

/*
 * Adds the counters for a kernel's vector instructions and calls. Calls are counted at the stop PC,
 * so that counter must be in the session that has the PC events.
 */
static int add_kernel_counters(struct allocation *allocation)
{
	if (!allocation->site->judged || allocation->fixed.obstacles->no_kernel_rates)
		return 0;
	if (add_if_free(allocation, "instr_vector", AIECTR_GROUP_FIXED))
		return -1;
	return allocation->layout->metric->has_window ?
		       add_if_free(allocation, "pc_1", AIECTR_GROUP_VERDICT) :
		       0;
}

/* Assigns all of @requests in @turn, which may be a new one, or none. */
static bool assign_in_turn(struct allocation *allocation, unsigned int turn, const int *requests,
			   size_t count)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_tile_resources resources = turn < site->turn_count ? allocation->turns[turn] :
									   allocation->fixed;

	for (size_t i = 0; i < count; i++) {
		if (!aiectr_resources_hold(&resources, requests[i]) &&
		    !aiectr_resources_assign(&resources, requests[i], AIECTR_FIRST_TURN + turn,
					     &allocation->shortage))
			return false;
	}
	allocation->turns[turn] = resources;
	site->turn_count += turn == site->turn_count;
	return true;
}

static bool are_together(const struct allocation *allocation, const int *requests, size_t count)
{
	for (unsigned int turn = 0; turn < allocation->site->turn_count; turn++) {
		size_t held = 0;

		while (held < count &&
		       aiectr_resources_hold(&allocation->turns[turn], requests[held]))
			held++;
		if (held == count)
			return true;
	}
	return false;
}

static bool assign_together(struct allocation *allocation, const int *requests, size_t count)
{
	if (are_together(allocation, requests, count))
		return true;
	for (unsigned int turn = 0; turn <= allocation->site->turn_count && turn < AIECTR_MAX_TURNS;
	     turn++) {
		if (assign_in_turn(allocation, turn, requests, count))
			return true;
	}
	return false;
}

static size_t requests_of_figure(const struct aiectr_site *site, size_t selection,
				 const struct aiectr_set_figure *figure, int *requests)
{
	size_t count = 0;

	for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count; use++) {
		if (use->selection != selection ||
		    !(aiectr_formula_labels(figure->formula) & BIT(use->label)))
			continue;
		memcpy(&requests[count], use->terms, use->term_count * sizeof(*requests));
		count += use->term_count;
	}
	return count;
}

/*
 * Puts the events of each figure into one turn, if it has @min to @max of them. A ratio of
 * counts from the same turn is far more accurate than a ratio of two scaled estimates.
 */
static void keep_figures_together(struct allocation *allocation, size_t min, size_t max)
{
	const struct aiectr_layout *layout = allocation->layout;
	int requests[AIECTR_MAX_LABELS * AIECTR_MAX_TERMS];

	for (size_t selection = 0; selection < layout->selection_count; selection++) {
		const struct aiectr_metric_set *set = layout->selections[selection]->set;

		for (size_t i = 0; i < set->figure_count; i++) {
			size_t count = requests_of_figure(allocation->site, selection,
							  &set->figures[i], requests);

			if (count >= min && count <= max)
				assign_together(allocation, requests, count);
		}
	}
}

/* Gives the free counters of each turn to the requests that have the fewest turns so far. */
static void fill_turns(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (int i = 0; i < (int)site->request_count; i++) {
		if (!site->requests[i].turns)
			continue;
		site->requests[i].turns = 0;
		for (unsigned int turn = 0; turn < site->turn_count; turn++) {
			if (aiectr_resources_hold(&allocation->turns[turn], i))
				site->requests[i].turns |= BIT_ULL(turn);
		}
	}
	for (int turns_held = 1; turns_held < (int)site->turn_count; turns_held++) {
		for (int i = 0; i < (int)site->request_count; i++) {
			u64 *turns = &site->requests[i].turns;

			for (unsigned int turn = 0;
			     turn < site->turn_count && __builtin_popcountll(*turns) == turns_held;
			     turn++) {
				if (assign_in_turn(allocation, turn, &i, 1))
					*turns |= BIT_ULL(turn);
			}
		}
	}
}

/* Assigns every request again, in the turns that it has. */
static bool reassign(struct allocation *allocation)
{
	const struct aiectr_site *site = allocation->site;

	if (!assign_fixed(allocation))
		return false;
	for (unsigned int turn = 0; turn < site->turn_count; turn++) {
		struct aiectr_tile_resources before = allocation->turns[turn];

		allocation->turns[turn] = allocation->fixed;
		for (size_t i = 0; i < before.assignment_count; i++) {
			if (!assign_in_turn(allocation, turn, &before.assignments[i].request, 1))
				return false;
		}
	}
	return true;
}

/* A request that is in every turn is counted all the time instead, if the others still fit. */
static void fix_constant_requests(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_tile_resources *saved = allocation->turns + AIECTR_MAX_TURNS;

	for (size_t i = 0; i < site->request_count; i++) {
		struct aiectr_tile_resources fixed = allocation->fixed;
		u64 turns = site->requests[i].turns;

		if (__builtin_popcountll(turns) != (int)site->turn_count)
			continue;
		memcpy(saved, allocation->turns, site->turn_count * sizeof(*saved));
		site->requests[i].turns = 0;
		if (reassign(allocation))
			continue;
		site->requests[i].turns = turns;
		allocation->fixed = fixed;
		memcpy(allocation->turns, saved, site->turn_count * sizeof(*saved));
	}
}

/* Leaves only the pinned requests with a counter for all the time. */
static bool make_room_for_turns(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (size_t i = 0; i < site->request_count; i++)
		site->requests[i].turns = !site->requests[i].pinned;
	return assign_fixed(allocation);
}

static int rotate(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	keep_figures_together(allocation, 3, SIZE_MAX);
	keep_figures_together(allocation, 2, 2);
	for (int i = 0; i < (int)site->request_count; i++) {
		if (!site->requests[i].turns || assign_together(allocation, &i, 1))
			continue;
		if (site->turn_count == AIECTR_MAX_TURNS)
			return aiectr_bad_input(
				"no room for %s: the counters of tile %s would need more than %d turns. Ask for less",
				site->requests[i].name, aiectr_tile_word(site->tile).text,
				AIECTR_MAX_TURNS);
		return aiectr_resources_refuse(&allocation->fixed, &allocation->shortage);
	}
	fill_turns(allocation);
	fix_constant_requests(allocation);
	return 0;
}

/* Gives @role to the site's request for the same event; or else to @request, and returns true. */
static bool set_role(struct aiectr_site *site, struct aiectr_event_request *request,
		     unsigned int port, enum aiectr_counter_role role)
{
	int number = aiectr_site_find_request(site, request);
	struct aiectr_event_request *kept = number < 0 ? request : &site->requests[number];

	kept->role = role;
	kept->port = port;
	return number < 0;
}

/* Adds the counters that have @role, for the first @ports channels, as far as there is room. */
static int add_role(struct allocation *allocation, enum aiectr_counter_role role,
		    unsigned int ports, bool in_turns)
{
	struct aiectr_site *site = allocation->site;

	for (unsigned int port = 0; port < ports; port++) {
		struct aiectr_event_request request;
		int number = (int)site->request_count;

		if (!aiectr_port_has_role(site->kind, port, role))
			continue;
		if (aiectr_design_request(allocation->layout, port, role, &request))
			return -1;
		if (!set_role(site, &request, port, role) ||
		    (allocation->sets_rotate && allocation->fixed.obstacles->no_turns))
			continue;
		request.optional = true;
		request.turns = in_turns;
		if (aiectr_site_add_request(site, &request) < 0)
			return -1;
		if (!in_turns)
			try_optional(allocation, &number, 1, number, AIECTR_GROUP_SHIMS);
		else if (!assign_together(allocation, &number, 1))
			site->request_count--;
	}
	return 0;
}

/*
 * AIECTR_ROLE_HAS_TASK gives the working time, which every share is based on, so it never takes
 * turns. A design's first result nearly always leaves by write channel 0, so channel 1 gets such a
 * counter only on a shim that has more than two.
 */
static int add_fixed_channel_counters(struct allocation *allocation)
{
	const struct aiectr_obstacles *obstacles = allocation->fixed.obstacles;
	const struct aiectr_layout *layout = allocation->layout;
	bool arms = layout->purpose == AIECTR_FOR_ARM;
	bool has_many = layout->chip->modules[AIECTR_MODULE_SHIM].counters > 2;
	bool both_writes = arms || (has_many && !obstacles->no_turns);

	/* A shim with two counters cannot spare one, unless XRT would disturb a set's count too. */
	allocation->fixed.avoids_counter_0 = allocation->site->kind == AIECTR_MODULE_SHIM &&
					     !obstacles->lowest_first &&
					     (has_many || allocation->fixed.assignment_count);
	/* An import could not tell what a combo was made of. */
	if (!obstacles->lowest_first &&
	    add_role(allocation, AIECTR_ROLE_HAS_TASK, AIECTR_SHIM_PORTS - !both_writes, false))
		return -1;
	if (arms || !obstacles->no_turns)
		return 0;
	return add_role(allocation, AIECTR_ROLE_RUNNING, AIECTR_SHIM_PORTS, false);
}

static int add_fixed_counters(struct allocation *allocation)
{
	const struct aiectr_obstacles *obstacles = allocation->fixed.obstacles;
	const struct aiectr_site *site = allocation->site;

	if (site->kind != AIECTR_MODULE_CORE)
		return obstacles->no_shim_check ? 0 : add_fixed_channel_counters(allocation);
	if (obstacles->no_waits_check || allocation->sets_rotate)
		return 0;
	if ((site->judged ? allocation->layout->metric->has_window : !obstacles->no_other_cores) &&
	    add_waits_check(allocation))
		return -1;
	return add_kernel_counters(allocation);
}

/* Whether a shim's working time has taken the last counter but XRT's, so that no turn has one. */
static bool needs_counter_0(const struct aiectr_tile_resources *fixed)
{
	const struct aiectr_site *site = fixed->site;

	return site->kind == AIECTR_MODULE_SHIM &&
	       fixed->assignment_count + 1 == fixed->layout->chip->modules[site->kind].counters &&
	       site->requests[site->request_count - 1].role == AIECTR_ROLE_HAS_TASK;
}

static int add_rotated_counters(struct allocation *allocation)
{
	struct aiectr_tile_resources *fixed = &allocation->fixed;
	const struct aiectr_site *site = allocation->site;
	const struct aiectr_layout *layout = allocation->layout;

	if (site->kind == AIECTR_MODULE_CORE || layout->purpose == AIECTR_FOR_ARM ||
	    fixed->obstacles->no_shim_check || fixed->obstacles->no_turns)
		return 0;
	if (needs_counter_0(fixed))
		fixed->avoids_counter_0 = false;

	for (enum aiectr_counter_role role = AIECTR_ROLE_RUNNING; role < AIECTR_COUNTER_ROLES;
	     role++) {
		if (role != AIECTR_ROLE_HAS_TASK &&
		    add_role(allocation, role, AIECTR_MEMTILE_PORTS, true))
			return -1;
	}
	fill_turns(allocation);
	return 0;
}

static int allocate(struct allocation *allocation)
{
	bool can_rotate = allocation->layout->purpose != AIECTR_FOR_ARM;

	allocation->sets_rotate = !assign_fixed(allocation);
	if (allocation->sets_rotate && !(can_rotate && make_room_for_turns(allocation)))
		return aiectr_resources_refuse(&allocation->fixed, &allocation->shortage);
	if (add_fixed_counters(allocation) || (allocation->sets_rotate && rotate(allocation)))
		return -1;
	return add_rotated_counters(allocation);
}

static int keep_assignments(struct aiectr_site *site, const struct aiectr_tile_resources *resources,
			    size_t from)
{
	for (size_t i = from; i < resources->assignment_count; i++) {
		if (!aiectr_append(site->assignments, site->assignment_count))
			return -1;
		site->assignments[site->assignment_count - 1] = resources->assignments[i];
	}
	return 0;
}

int aiectr_site_allocate(struct aiectr_layout *layout, struct aiectr_site *site,
			 const struct aiectr_obstacles *obstacles)
{
	struct allocation allocation = {
		.layout = layout,
		.site = site,
		.fixed = { .layout = layout, .site = site, .obstacles = obstacles },
	};
	int err;

	/* Half of these are for fix_constant_requests() to go back to. */
	allocation.turns = reallocarray(NULL, 2 * (size_t)AIECTR_MAX_TURNS,
					sizeof(*allocation.turns));
	if (!allocation.turns)
		return aiectr_fail(ENOMEM, "out of memory");
	err = allocate(&allocation);
	if (!err)
		err = keep_assignments(site, &allocation.fixed, 0);
	for (unsigned int turn = 0; turn < site->turn_count && !err; turn++)
		err = keep_assignments(site, &allocation.turns[turn],
				       allocation.fixed.assignment_count);
	free(allocation.turns);
	return err;
}
