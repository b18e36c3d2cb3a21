// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Decides what one tile counts all the time, and what in turns. A module's own counters come first,
 * then those that a core can borrow from its memory module; both are exact. Only then is anything
 * rotated. A cross-check gets what is left over, and never makes anything rotate.
 */

#include <stdlib.h>

#include "plan/allocate.h"
#include "plan/counters.h"
#include "plan/requests.h"
#include "plan/tile_resources.h"

#define CROSS_CHECK "the cross-check"

static const char *const shim_ports[AIECTR_SHIM_PORTS] = {
	"shim.port_running:port=mm2s0",
	"shim.port_running:port=mm2s1",
	"shim.port_running:port=s2mm0",
	"shim.port_running:port=s2mm1",
};
static const char *const shim_labels[AIECTR_SHIM_PORTS] = {
	"mm2s0_running",
	"mm2s1_running",
	"s2mm0_running",
	"s2mm1_running",
};

struct allocation {
	struct aiectr_layout *layout;
	struct aiectr_site *site;
	/* What is counted all the time. Each turn begins as a copy of it. */
	struct aiectr_tile_resources fixed;
	struct aiectr_tile_resources *turns;
	struct aiectr_shortage shortage;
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

/* Moves all of @requests into a check's group, or none. Those from index @known on are new. */
static bool try_check(struct allocation *allocation, const int *requests, size_t count,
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
	if (movable && assign_fixed(allocation))
		return true;

	for (size_t i = 0; i < count; i++)
		site->requests[requests[i]].group = before[i];
	site->request_count = known;
	assign_fixed(allocation);
	return false;
}

static int check_waits(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	size_t known = site->request_count;
	int requests[AIECTR_METRIC_COUNTERS];

	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		requests[n] = aiectr_site_request_metric(site, &allocation->layout->stalls, n,
							 CROSS_CHECK);
		if (requests[n] < 0)
			return -1;
	}
	if (!try_check(allocation, requests, ARRAY_SIZE(requests), known, AIECTR_GROUP_WAITS))
		return 0;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		site->requests[requests[n]].role = aiectr_metric_role(&allocation->layout->stalls,
								      n);
	return 0;
}

static int port_request(const struct allocation *allocation, int port,
			struct aiectr_event_request *request)
{
	struct aiectr_event_spec spec;

	*request = (struct aiectr_event_request){
		.label = shim_labels[port],
		.name = shim_ports[port],
		.asker = CROSS_CHECK,
	};
	if (aiectr_event_spec_parse(shim_ports[port], &spec))
		return -1;
	return aiectr_event_spec_resolve(&spec, allocation->layout->chip->vendor_generation,
					 &request->event);
}

static void mark_running(struct aiectr_event_request *request, int port)
{
	request->role = AIECTR_ROLE_RUNNING;
	request->port = port;
}

/* The channels that read come first, as most designs read more than they write. */
static int check_shim(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		size_t known = site->request_count;
		struct aiectr_event_request request;
		int number = port_request(allocation, port, &request) ?
				     -1 :
				     aiectr_site_add_request(site, &request);

		if (number < 0)
			return -1;
		if (try_check(allocation, &number, 1, known, AIECTR_GROUP_SHIMS))
			mark_running(&site->requests[number], port);
	}
	return 0;
}

/* A shim that rotates has no counter to spare, but its sets may count the same ports. */
static int check_shim_by_sets(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;
	struct aiectr_event_request request;

	if (site->kind != AIECTR_MODULE_SHIM || allocation->fixed.obstacles->no_shim_check)
		return 0;
	for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		int number;

		if (port_request(allocation, port, &request))
			return -1;
		number = aiectr_site_find_request(site, &request);
		if (number != AIECTR_NO_REQUEST)
			mark_running(&site->requests[number], port);
	}
	return 0;
}

static int add_check(struct allocation *allocation)
{
	const struct aiectr_obstacles *obstacles = allocation->fixed.obstacles;

	if (allocation->site->kind == AIECTR_MODULE_SHIM && !obstacles->no_shim_check)
		return check_shim(allocation);
	if (allocation->site->judged && !obstacles->no_waits_check)
		return check_waits(allocation);
	return 0;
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

/* A quotient of counts from the same moments is far steadier than one of two estimates. */
static void keep_figures_together(struct allocation *allocation, size_t fewest, size_t most)
{
	const struct aiectr_layout *layout = allocation->layout;
	int requests[AIECTR_MAX_LABELS * AIECTR_MAX_TERMS];

	for (size_t selection = 0; selection < layout->selection_count; selection++) {
		const struct aiectr_metric_set *set = layout->selections[selection]->set;

		for (size_t i = 0; i < set->figure_count; i++) {
			size_t count = requests_of_figure(allocation->site, selection,
							  &set->figures[i], requests);

			if (count >= fewest && count <= most)
				assign_together(allocation, requests, count);
		}
	}
}

/* Spare counters go to whatever has the fewest turns so far. */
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
	for (int had = 1; had < (int)site->turn_count; had++) {
		for (int i = 0; i < (int)site->request_count; i++) {
			u64 *turns = &site->requests[i].turns;

			for (unsigned int turn = 0;
			     turn < site->turn_count && __builtin_popcountll(*turns) == had;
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

/* What is in every turn need not stop between them, if it shares no slot with what must. */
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

static int rotate(struct allocation *allocation)
{
	struct aiectr_site *site = allocation->site;

	for (size_t i = 0; i < site->request_count; i++)
		site->requests[i].turns = !site->requests[i].pinned;
	if (!assign_fixed(allocation))
		return aiectr_resources_refuse(&allocation->fixed, &allocation->shortage);

	/* Half of these are for fix_constant_requests() to go back to. */
	allocation->turns = aiectr_calloc(2 * (size_t)AIECTR_MAX_TURNS, sizeof(*allocation->turns));
	if (!allocation->turns)
		return -1;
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
		layout, site, .fixed = { .layout = layout, .site = site, .obstacles = obstacles }
	};
	int err;

	if (assign_fixed(&allocation))
		err = add_check(&allocation);
	else if (layout->purpose == AIECTR_FOR_ARM)
		err = aiectr_resources_refuse(&allocation.fixed, &allocation.shortage);
	else
		err = rotate(&allocation) || check_shim_by_sets(&allocation) ? -1 : 0;

	if (!err)
		err = keep_assignments(site, &allocation.fixed, 0);
	for (unsigned int turn = 0; turn < site->turn_count && !err; turn++)
		err = keep_assignments(site, &allocation.turns[turn],
				       allocation.fixed.assignment_count);
	free(allocation.turns);
	return err;
}
