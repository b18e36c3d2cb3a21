// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a device at the right moments, where the module does not. */

#include "base/clock.h"
#include "collect/polling.h"
#include "collect/span.h"
#include "plan/counters.h"

/* Readings divide each interval evenly, so that one falls on its end. */
static u64 next_reading_ns(const struct aiectr_run *run)
{
	const struct aiectr_run_options *options = &run->options;
	u64 interval = options->interval_ns, now = run->report->duration_ns;
	u64 period = run->reader.period_ns, offset = now % interval;
	u64 due = (offset / period + 1) * period;

	due = now - offset + (due < interval ? due : interval);
	if (due < now + aiectr_pace_least_period_ns(&run->measurement->pace))
		due = now + aiectr_pace_least_period_ns(&run->measurement->pace);
	if (options->duration_ns && due > options->duration_ns)
		due = options->duration_ns;
	return run->report->begin_ns + due;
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
	struct aiectr_rotation *rotation = &run->slow_groups.rotation;

	while (rotation->due_ns < until_ns && rotation->slice_ns < run->reader.period_ns) {
		run->device->ops->sleep_until(run->device, rotation->due_ns);
		if (aiectr_slow_groups_rotate(&run->slow_groups, rotation->due_ns))
			return -1;
	}
	return 0;
}

u64 aiectr_run_reading_due_ns(const struct aiectr_run *run)
{
	u64 due_ns = next_reading_ns(run);

	if (run->monitor && !run->report->metric && run->slow_groups.rotation.due_ns < due_ns)
		due_ns = run->slow_groups.rotation.due_ns;
	/* Until there is a partition, there is nothing to read. */
	if (run->waiting &&
	    (run->monitor || (run->follower && aiectr_device_is_detached(run->device))))
		due_ns += AIECTR_LOOK_NS;
	return due_ns;
}

static int await_reading(struct aiectr_run *run)
{
	u64 due_ns = aiectr_run_reading_due_ns(run);

	if (run->monitor) {
		aiectr_monitor_wait(run->monitor, due_ns);
		return 0;
	}
	if (rotate_until(run, next_reading_ns(run)))
		return -1;
	run->device->ops->sleep_until(run->device, due_ns);
	return run->follower ? look_for_partition(run) : 0;
}

/* What happened during a reading must be known when that is judged, and may want a reading itself. */
static int take_reading(struct aiectr_run *run)
{
	size_t due;

	do {
		if (aiectr_reader_take(&run->reader))
			return -1;
		if (!run->monitor)
			return 0;
		due = run->monitor->due_count;
		aiectr_monitor_wait(run->monitor, 0);
	} while (run->monitor->due_count != due);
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
	struct aiectr_reader *reader = &run->reader;

	if (!run->monitor || !run->monitor->graph_due || !run->report->metric)
		return 0;
	run->monitor->graph_due = false;
	aiectr_for_each_counter(total, run->report->layout,
				aiectr_metric_role(run->report->metric, AIECTR_WHOLE)) {
		group->counters[total->place].start_event = AIECTR_EVENT_ACTIVE;
		group->counters[total->place].stop_event = AIECTR_EVENT_ACTIVE;
	}
	if (aiectr_session_stop(reader->session))
		return -1;
	return aiectr_session_restart(reader->session, &request, run->session_set.flags);
}

int aiectr_run_poll(struct aiectr_run *run)
{
	bool was_waiting = run->waiting;

	if (await_reading(run) || take_reading(run) || prepare_for_graph(run) ||
	    aiectr_run_use_reading(run, aiectr_pace_least_period_ns(&run->measurement->pace)))
		return -1;
	if (run->monitor)
		aiectr_monitor_answer(run->monitor);
	else if (run->follower && was_waiting && !run->waiting)
		aiectr_follower_restart_count(run->follower);
	return run->over ?
		       0 :
		       aiectr_slow_groups_rotate(&run->slow_groups, run->reader.reading.begin_ns);
}
