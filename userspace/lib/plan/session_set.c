// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Starts the sessions of a plan. Only starting shows what other users hold, so each refusal becomes
 * an obstacle, and the plan is laid out again around it.
 */

#include <stdlib.h>

#include "plan/planner.h"
#include "plan/session_set.h"

/* After this many obstacles, a busy resource is avoided in every tile, to limit the retries. */
#define MAX_SINGLE_OBSTACLES 16

static struct aiectr_session **session_of(struct aiectr_session_set *session_set, unsigned int group)
{
	return &session_set->sessions[group < AIECTR_FIRST_TURN ? group : AIECTR_FIRST_TURN];
}

static void close_session(struct aiectr_session_set *session_set, unsigned int group)
{
	aiectr_session_close(*session_of(session_set, group));
	*session_of(session_set, group) = NULL;
}

void aiectr_session_set_close(struct aiectr_session_set *session_set)
{
	for (unsigned int group = AIECTR_FIRST_TURN + 1; group--;)
		close_session(session_set, group);
}

/* Optional counters are never forced. Optional turns are brief, so they wait for another run's. */
u32 aiectr_session_set_flags(const struct aiectr_session_set *session_set, unsigned int group)
{
	if (!session_set->layout->groups[group].optional)
		return session_set->flags;
	return (session_set->flags & ~AIECTR_START_FORCE) |
	       (group < AIECTR_FIRST_TURN ? 0 : AIECTR_START_WAIT);
}

/* A turn is started and stopped again, to find its conflicts before anything is measured. */
static int start_group(struct aiectr_session_set *session_set, struct aiectr_device *device,
		       unsigned int number)
{
	const struct aiectr_counter_group *group = &session_set->layout->groups[number];
	const struct aiectr_request request = aiectr_group_request(group);
	struct aiectr_session **session = session_of(session_set, number);
	u32 flags = aiectr_session_set_flags(session_set, number);

	/* The turns that the verdict adds all use the same counters, so one trial is enough. */
	if (!group->counter_count || (*session && (number < AIECTR_FIRST_TURN || group->optional)))
		return 0;
	device->conflict = (struct aiectr_ioc_conflict){ 0 };
	if (!*session)
		*session = aiectr_session_start(device, &request, flags);
	else if (aiectr_session_restart(*session, &request, flags))
		return -1;
	if (!*session)
		return -1;
	return number < AIECTR_FIRST_TURN ? 0 : aiectr_session_stop(*session);
}

static bool verdict_needs(const struct aiectr_layout *layout,
			  const struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_tile tile = { conflict->unit.column, conflict->unit.row };

	if (!aiectr_verdict_may_need(conflict->resource, conflict->unit))
		return false;
	aiectr_for_each_site(site, layout) {
		if (site->judged && aiectr_tile_equal(site->tile, tile))
			return true;
	}
	return false;
}

static bool is_known(const struct aiectr_obstacles *obstacles,
		     const struct aiectr_ioc_conflict *conflict)
{
	for (size_t i = 0; i < obstacles->count; i++) {
		if (obstacles->items[i].resource == conflict->resource &&
		    !memcmp(&obstacles->items[i].unit, &conflict->unit, sizeof(conflict->unit)))
			return true;
	}
	return false;
}

/* Records why @group failed to start. Returns whether another layout may avoid that. */
static bool add_obstacle(struct aiectr_obstacles *obstacles, const struct aiectr_layout *layout,
			 unsigned int group, const struct aiectr_ioc_conflict *conflict)
{
	bool busy = errno == EBUSY && conflict->resource && !is_known(obstacles, conflict);
	bool has_spares = conflict->resource == AIECTR_RESOURCE_BROADCAST ||
			  conflict->resource == AIECTR_RESOURCE_PORT_SLOT;
	struct aiectr_obstacle obstacle = {
		.unit = conflict->unit,
		.resource = conflict->resource,
		.in_every_tile = has_spares || obstacles->count >= MAX_SINGLE_OBSTACLES,
	};

	/* An optional group that cannot be planned around the conflict is dropped. */
	if (layout->groups[group].optional && !busy) {
		obstacles->no_waits_check |= group == AIECTR_GROUP_WAITS;
		obstacles->no_shim_check |= group == AIECTR_GROUP_SHIMS;
		obstacles->no_turns |= group >= AIECTR_FIRST_TURN;
		return true;
	}
	if (!busy || conflict->resource == AIECTR_RESOURCE_PC_EVENT ||
	    (group == AIECTR_GROUP_VERDICT && verdict_needs(layout, conflict)))
		return false;

	snprintf(obstacle.message, sizeof(obstacle.message), "%s", aiectr_error_message());
	if (!aiectr_append(obstacles->items, obstacles->count))
		return false;
	obstacles->items[obstacles->count - 1] = obstacle;
	return true;
}

static bool same_list(const void *a, u32 a_count, const void *b, u32 b_count, size_t size)
{
	return a_count == b_count && (!a_count || !memcmp(a, b, a_count * size));
}

static bool same_group(const struct aiectr_counter_group *a, const struct aiectr_counter_group *b)
{
	return same_list(a->pcs, a->pc_count, b->pcs, b->pc_count, sizeof(*a->pcs)) &&
	       same_list(a->routes, a->route_count, b->routes, b->route_count, sizeof(*a->routes)) &&
	       same_list(a->counters, a->counter_count, b->counters, b->counter_count,
			 sizeof(*a->counters));
}

/* A session keeps counting if @layout would start it just as it is. */
static void change_layout(struct aiectr_session_set *session_set, struct aiectr_layout *layout)
{
	for (unsigned int group = 0; group < AIECTR_FIRST_TURN && session_set->layout; group++) {
		if (!same_group(&session_set->layout->groups[group], &layout->groups[group]))
			close_session(session_set, group);
	}
	close_session(session_set, AIECTR_FIRST_TURN);
	aiectr_layout_free(session_set->layout);
	session_set->layout = layout;
}

static int start_with_retries(struct aiectr_session_set *session_set,
			      const struct aiectr_plan *plan, struct aiectr_device *device,
			      enum aiectr_purpose purpose, struct aiectr_obstacles *obstacles)
{
	unsigned int group;

	do {
		struct aiectr_layout *layout = aiectr_layout_new(plan, device, purpose, obstacles);

		if (!layout)
			return -1;
		change_layout(session_set, layout);
		for (group = 0;
		     group < layout->group_count && !start_group(session_set, device, group);)
			group++;
		if (group == layout->group_count)
			return 0;
	} while (add_obstacle(obstacles, session_set->layout, group, &device->conflict));
	return -1;
}

static int start_with(struct aiectr_session_set *session_set, const struct aiectr_plan *plan,
		      struct aiectr_device *device, enum aiectr_purpose purpose, u32 flags)
{
	struct aiectr_obstacles obstacles = { 0 };
	int err, code;

	*session_set = (struct aiectr_session_set){
		.flags = flags | (plan->force ? AIECTR_START_FORCE : 0)
	};
	err = start_with_retries(session_set, plan, device, purpose, &obstacles);
	code = errno;
	free(obstacles.items);
	if (err) {
		aiectr_session_set_close(session_set);
		aiectr_layout_free(session_set->layout);
		session_set->layout = NULL;
	}
	errno = code;
	return err;
}

int aiectr_session_set_start(struct aiectr_session_set *session_set, const struct aiectr_plan *plan,
			     struct aiectr_device *device, enum aiectr_purpose purpose, u32 flags)
{
	int err = start_with(session_set, plan, device, purpose, flags);

	/* An attached run makes an earlier one yield only if there is no room for both. */
	if (err && errno == EBUSY && flags == AIECTR_AS_ATTACHED_RUN &&
	    device->conflict.holder == AIECTR_HOLDER_SESSION)
		err = start_with(session_set, plan, device, purpose, AIECTR_AS_LATER_RUN);
	return err;
}
