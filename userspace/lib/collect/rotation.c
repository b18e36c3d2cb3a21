// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Counts in turns what does not fit at once. */

#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "collect/pace.h"
#include "collect/rotation.h"
#include "recording/recorder.h"

/* The share of the time that switching may take: beside other readings, and alone. */
#define SHARED_SHARE 0.05
#define SOLE_SHARE   0.2
/* The verdict's turns last so long that the work so far would have had this many rounds of them. */
#define ROUNDS 4
/* A turn and the working time are read at different moments. It lasts this many times their gap. */
#define LEAST_SKEWS 20
/* A turn that waits for another run's begins anew at most this often. Some tiles may never come. */
#define MAX_WAITS 16
/* A model has no bus, so even a pass of one short command can see every turn. */
#define SHORTEST_MODEL_TURN_NS (2 * NSEC_PER_USEC)

int aiectr_rotation_read(struct aiectr_rotation *rotation)
{
	if (!rotation->counting)
		return 0;
	if (aiectr_session_read(rotation->session, &rotation->reading))
		return -1;
	for (u32 i = 0; i < rotation->session->counter_count; i++) {
		rotation->moved |= rotation->reading.values[i].total != 0;
		if (rotation->reading.values[i].state == AIECTR_STATE_ARMED)
			rotation->armed_turns |= BIT_ULL(rotation->group - AIECTR_FIRST_TURN);
	}
	return 0;
}

static void feed(struct aiectr_rotation *rotation, enum aiectr_sample_kind kind)
{
	if (rotation->counting)
		aiectr_feed(rotation->measurement,
			    &(struct aiectr_sample){ kind, rotation->group,
						     .reading = &rotation->reading });
}

void aiectr_rotation_add(struct aiectr_rotation *rotation)
{
	feed(rotation, AIECTR_SAMPLE_COUNT);
}

void aiectr_rotation_mark(struct aiectr_rotation *rotation)
{
	feed(rotation, AIECTR_SAMPLE_MARK);
}

/* The plan may be for all columns of the array. Starting a turn costs less without those beyond. */
static void fit_to_partition(struct aiectr_rotation *rotation, struct aiectr_request *request)
{
	unsigned int columns = rotation->session->device->board.info.columns;

	if (request->counters[0].unit.column >= columns)
		return;
	while (request->counters[request->counter_count - 1].unit.column >= columns)
		rotation->reading.values[--request->counter_count] =
			(struct aiectr_ioc_value){ .state = AIECTR_STATE_WAITING };
	while (request->route_count &&
	       request->routes[request->route_count - 1].unit.column >= columns)
		request->route_count--;
}

/* Tiles are armed one by one, and slowly, so a slice begins with a reading and not with zeros. */
static int start_turn(struct aiectr_rotation *rotation)
{
	unsigned int turn = aiectr_schedule_next_turn(&rotation->schedule);
	struct aiectr_request request;
	u32 flags = rotation->flags;

	rotation->group = AIECTR_FIRST_TURN + turn;
	rotation->waits = 0;
	request = aiectr_group_request(
		&rotation->measurement->report->layout->groups[rotation->group]);
	/* Another run's first round goes before our later ones, as that run may be short. */
	if (rotation->slices >= rotation->schedule.turns)
		flags -= AIECTR_START_PRIORITY(1);
	if (rotation->is_for_verdict)
		fit_to_partition(rotation, &request);
	if (rotation->armed_turns & BIT_ULL(turn))
		flags &= ~AIECTR_START_FORCE;
	/* A run that has nothing but turns would end if one could not start. */
	if (rotation->is_all && rotation->armed_turns)
		flags |= AIECTR_START_WAIT;
	rotation->counting = !aiectr_session_restart(rotation->session, &request, flags);
	if (rotation->counting)
		return aiectr_rotation_read(rotation);
	if (errno != EBUSY || rotation->is_all)
		return -1;
	aiectr_messages_add(&rotation->measurement->report->warnings,
			    "some turns of the rotation were missed: %s", aiectr_error_message());
	return 0;
}

static int switch_turn(struct aiectr_rotation *rotation)
{
	if (rotation->counting &&
	    (aiectr_session_stop(rotation->session) || aiectr_rotation_read(rotation)))
		return -1;
	aiectr_rotation_add(rotation);
	if (start_turn(rotation))
		return -1;
	aiectr_rotation_mark(rotation);
	return 0;
}

int aiectr_rotation_switch_if_due(struct aiectr_rotation *rotation, u64 now_ns)
{
	u64 begin_ns, mean_ns = 0;
	bool is_model;

	if (now_ns < rotation->due_ns)
		return 0;
	is_model = rotation->session->device->board.is_model;
	begin_ns = is_model ? 0 : aiectr_clock_ns();
	if (switch_turn(rotation))
		return -1;

	now_ns = is_model ? rotation->reading.end_ns : aiectr_clock_ns();
	if (!is_model)
		mean_ns = aiectr_budget_period_ns(&rotation->budget, now_ns - begin_ns,
						  rotation->is_all ? SOLE_SHARE : SHARED_SHARE);
	rotation->slice_ns = mean_ns > rotation->mean_ns ? mean_ns : rotation->mean_ns;
	rotation->due_ns = now_ns +
			   aiectr_schedule_slice_ns(&rotation->schedule, rotation->slice_ns);
	return 0;
}

/* With traffic, a round of turns fits an interval, so that each interval has loads of its own. */
u64 aiectr_rotation_turn_ns(const struct aiectr_rotation *rotation)
{
	const struct aiectr_progress *progress = &rotation->measurement->progress;
	const struct aiectr_report *report = rotation->measurement->report;
	u64 turns = rotation->schedule.turns, least_ns = AIECTR_QUICK_NS, most_ns, ns;

	if (!rotation->is_for_verdict)
		return AIECTR_MAX_NS;
	most_ns = AIECTR_DEFAULT_INTERVAL_NS / turns / AIECTR_QUICK_NS * AIECTR_QUICK_NS;
	ns = report->duration_ns / (ROUNDS * turns);
	if (!progress->has_traffic && rotation->slices >= turns) {
		ns = report->duration_ns;
		most_ns = AIECTR_DEFAULT_INTERVAL_NS;
	} else if (report->board.is_model) {
		least_ns = SHORTEST_MODEL_TURN_NS;
	}
	if (ns > AIECTR_QUICK_NS)
		ns = MIN(ns - ns % AIECTR_QUICK_NS, most_ns ? most_ns : AIECTR_QUICK_NS);
	return MAX(ns - ns % least_ns, least_ns);
}

static bool began_without_counters(const struct aiectr_rotation *rotation,
				   const struct aiectr_group_state *group)
{
	for (u32 i = 0; rotation->counting && i < rotation->session->counter_count; i++) {
		if (group->last[i].flags & AIECTR_VALUE_YIELDED)
			return true;
	}
	return false;
}

int aiectr_rotation_switch_after_work(struct aiectr_rotation *rotation, u64 turn_ns)
{
	const struct aiectr_progress *now = &rotation->measurement->progress;
	const struct aiectr_group_state *group =
		&rotation->measurement->groups.items[rotation->group];
	const struct aiectr_progress *then = &group->last_progress;
	u64 skew_ns = MAX(group->last_ns, then->ns) - MIN(group->last_ns, then->ns);
	bool is_idle;

	if (!rotation->is_for_verdict ||
	    now->ns - then->ns < MAX(turn_ns / 2, LEAST_SKEWS * skew_ns))
		return 0;
	is_idle = now->working_cycles <= then->working_cycles;
	/* Traffic without work must be left out with the idle time. A task would be work. */
	if (is_idle && now->array_tells_time)
		return 0;
	if (is_idle || (began_without_counters(rotation, group) && rotation->waits++ < MAX_WAITS)) {
		if (aiectr_rotation_read(rotation))
			return -1;
		aiectr_rotation_mark(rotation);
		return 0;
	}
	rotation->slices++;
	rotation->has_just_begun = !rotation->session->device->board.is_model;
	return switch_turn(rotation);
}

/* The first turn has the channels' running cycles, which a short run needs most. */
static int start_in_order(struct aiectr_rotation *rotation)
{
	aiectr_schedule_init(&rotation->schedule, rotation->schedule.turns);
	rotation->schedule.is_in_order = true;
	rotation->slices = 0;
	return start_turn(rotation);
}

int aiectr_rotation_restart(struct aiectr_rotation *rotation)
{
	if (!rotation->slices)
		return aiectr_rotation_read(rotation);
	if (rotation->counting && aiectr_session_stop(rotation->session))
		return -1;
	return start_in_order(rotation);
}

int aiectr_rotation_open(struct aiectr_rotation *rotation,
			 const struct aiectr_session_set *session_set,
			 struct aiectr_measurement *measurement, u64 duration_ns)
{
	const struct aiectr_layout *layout = session_set->layout;
	u32 most = 0;

	*rotation = (struct aiectr_rotation){
		.session = session_set->sessions[AIECTR_FIRST_TURN],
		.measurement = measurement,
		.flags = session_set->flags,
		.is_all = !session_set->sessions[AIECTR_GROUP_VERDICT] &&
			  !session_set->sessions[AIECTR_GROUP_FIXED],
		.mean_ns = aiectr_schedule_mean_ns(duration_ns),
		.due_ns = U64_MAX,
	};
	if (!rotation->session)
		return 0;

	for (unsigned int group = AIECTR_FIRST_TURN; group < layout->group_count; group++) {
		if (layout->groups[group].counter_count > most)
			most = layout->groups[group].counter_count;
	}
	rotation->reading.values = aiectr_calloc(most, sizeof(*rotation->reading.values));
	aiectr_schedule_init(&rotation->schedule, aiectr_layout_turns(layout));
	if (!rotation->reading.values)
		return -1;
	rotation->is_for_verdict = layout->groups[AIECTR_FIRST_TURN].optional;
	if (rotation->is_for_verdict) {
		rotation->flags = aiectr_session_set_flags(session_set, AIECTR_FIRST_TURN);
		return start_in_order(rotation);
	}
	rotation->due_ns = 0;
	return aiectr_rotation_switch_if_due(rotation, 0);
}

void aiectr_rotation_close(struct aiectr_rotation *rotation)
{
	free(rotation->reading.values);
}
