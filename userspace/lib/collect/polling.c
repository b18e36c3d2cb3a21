// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a device at the right moments, where the module does not. */

#include <sys/param.h>

#include "base/clock.h"
#include "collect/polling.h"
#include "collect/span.h"
#include "device/model.h"
#include "plan/counters.h"

#define MAX_YIELD_NS (100 * NSEC_PER_USEC)

static u64 next_reading_ns(const struct aiectr_run *run)
{
	const struct aiectr_progress *progress = &run->measurement->progress;
	bool needs_no_gaps = progress->array_tells_time || progress->commands_tell_time ||
			     run->waiting;
	u64 due_ns = aiectr_pace_due_ns(&run->pace, needs_no_gaps);

	if (run->rotation.has_just_begun)
		due_ns = run->report->duration_ns;
	if (run->options.duration_ns && !run->waiting)
		due_ns = MIN(due_ns, run->options.duration_ns);
	return run->report->begin_ns + due_ns;
}

static int look_for_partition(struct aiectr_run *run)
{
	u64 now_ns = aiectr_clock_ns();

	if (now_ns - run->looked_ns < AIECTR_LOOK_NS)
		return 0;
	run->looked_ns = now_ns;
	return aiectr_follower_look(run->follower) < 0 ? -1 : 0;
}

/* A turn is best ended just after a reading, which tells its work. But a short one cannot wait. */
static int rotate_until(struct aiectr_run *run, u64 until_ns)
{
	struct aiectr_rotation *rotation = &run->rotation;

	while (rotation->due_ns < until_ns && rotation->slice_ns < run->pace.step_ns) {
		run->device->ops->sleep_until(run->device, rotation->due_ns);
		if (aiectr_rotation_switch_if_due(rotation, rotation->due_ns))
			return -1;
	}
	return 0;
}

static u64 reading_due_ns(const struct aiectr_run *run)
{
	u64 due_ns = next_reading_ns(run);

	if (run->monitor && !run->report->metric && run->rotation.due_ns < due_ns)
		due_ns = run->rotation.due_ns;
	/* Until there is a partition, there is nothing to read. */
	if (run->waiting &&
	    (run->monitor || (run->follower && aiectr_device_is_detached(run->device))))
		due_ns += AIECTR_LOOK_NS;
	return due_ns;
}

/* The application waits for a reading, or time is to begin at one. */
static bool is_called_for(const struct aiectr_run *run)
{
	return run->monitor &&
	       (run->monitor->due_count || run->past_warmup != run->monitor->command_log.counting);
}

static u64 now_ns(struct aiectr_run *run)
{
	return run->device->board.is_model ? aiectr_model_device_now_ns(run->device) :
					     aiectr_clock_ns();
}

/* Readings are periodic, so one that would hold up a sample of the cores waits for it. */
u64 aiectr_run_due_ns(const struct aiectr_run *run)
{
	u64 reading_ns = reading_due_ns(run), sample_ns = aiectr_pc_sampler_due_ns(&run->sampler);

	return sample_ns <= reading_ns + MIN(run->pace.quick.cost_ns, MAX_YIELD_NS) ? sample_ns :
										      reading_ns;
}

/* Returns 1 if a reading is due, and 0 if only a message, a signal or a sample's time came. */
static int await_reading(struct aiectr_run *run)
{
	u64 reading_ns = reading_due_ns(run), due_ns = aiectr_run_due_ns(run);

	if (run->monitor) {
		aiectr_listener_wait(&run->monitor->listener, due_ns);
		aiectr_pc_sampler_take_if_due(&run->sampler, aiectr_clock_ns());
		aiectr_monitor_receive(run->monitor);
		return is_called_for(run) || aiectr_clock_ns() >= reading_ns;
	}
	if (rotate_until(run, MIN(next_reading_ns(run), due_ns)))
		return -1;
	run->device->ops->sleep_until(run->device, due_ns);
	aiectr_pc_sampler_take_if_due(&run->sampler, now_ns(run));
	if (due_ns < reading_ns && now_ns(run) < reading_ns)
		return 0;
	return run->follower && look_for_partition(run) ? -1 : 1;
}

static enum aiectr_reading_kind choose_reading(struct aiectr_run *run)
{
	if (is_called_for(run))
		return AIECTR_STEADY_READING;
	if (run->waiting || aiectr_pace_is_full(&run->pace, now_ns(run) - run->report->begin_ns))
		return AIECTR_FULL_READING;
	return aiectr_pace_is_sparse(&run->pace) ? AIECTR_SPARSE_READING : AIECTR_QUICK_READING;
}

/* What happened during a reading must be known when that is judged, and may want a reading itself. */
static int take_reading(struct aiectr_run *run, enum aiectr_reading_kind *kind)
{
	size_t due;

	do {
		*kind = choose_reading(run);
		if (aiectr_reader_take(&run->reader, *kind))
			return -1;
		if (!run->monitor)
			return 0;
		due = run->monitor->due_count;
		aiectr_monitor_wait(run->monitor, 0);
	} while (run->monitor->due_count != due ||
		 (is_called_for(run) && *kind != AIECTR_STEADY_READING));
	return 0;
}

/*
 * Nothing tells us when a graph runs, and it may all fall between two readings. But its cores are
 * enabled just then, so a total of enabled cycles is right however late we read it.
 */
static int prepare_for_graph(struct aiectr_run *run)
{
	const struct aiectr_counter_group *group =
		&run->session_set.layout->groups[AIECTR_GROUP_VERDICT];
	struct aiectr_request request = aiectr_group_request(group);
	struct aiectr_session *session = run->reader.first->session;

	if (!run->monitor || !run->monitor->graph_due || !run->report->metric)
		return 0;
	run->monitor->graph_due = false;
	for (u32 total = AIECTR_WHOLE; total < group->counter_count;
	     total += AIECTR_METRIC_COUNTERS) {
		group->counters[total].start_event = AIECTR_EVENT_ACTIVE;
		group->counters[total].stop_event = AIECTR_EVENT_ACTIVE;
	}
	if (aiectr_session_stop(session))
		return -1;
	return aiectr_session_restart(session, &request, run->session_set.flags);
}

static int plan_next(struct aiectr_run *run, enum aiectr_reading_kind kind, u64 begin_ns)
{
	struct aiectr_rotation *rotation = &run->rotation;

	/* A switch takes long, and the work during it is not the new turn's. */
	if (rotation->has_just_begun && kind < AIECTR_FULL_READING)
		aiectr_rotation_mark(rotation);
	rotation->has_just_begun = false;
	/* Arming the tiles again takes long, and must not put off the next reading. */
	if (run->reader.is_disrupted) {
		run->pace.disrupted_ns = run->report->duration_ns;
		begin_ns = run->reader.pairs.begin_ns;
	}
	if (kind < AIECTR_FULL_READING) {
		aiectr_pace_note_quick(&run->pace, now_ns(run) - begin_ns, run->reader.bus_ns);
	} else if (kind == AIECTR_FULL_READING) {
		if (aiectr_rotation_switch_after_work(rotation, aiectr_rotation_turn_ns(rotation)))
			return -1;
		aiectr_pace_note_full(&run->pace, now_ns(run) - begin_ns,
				      aiectr_rotation_turn_ns(rotation));
	}
	return aiectr_rotation_switch_if_due(rotation, run->reader.pairs.begin_ns);
}

int aiectr_run_poll(struct aiectr_run *run)
{
	bool was_waiting = run->waiting;
	int due = await_reading(run);
	u64 begin_ns = now_ns(run);
	enum aiectr_reading_kind kind;

	if (due <= 0)
		return due;
	if (take_reading(run, &kind) || prepare_for_graph(run) ||
	    aiectr_run_use_reading(run, run->pace.least_ns))
		return -1;
	if (run->monitor)
		aiectr_monitor_answer(run->monitor);
	else if (run->follower && was_waiting && !run->waiting)
		aiectr_follower_restart_count(run->follower);
	return run->over ? 0 : plan_next(run, kind, begin_ns);
}
