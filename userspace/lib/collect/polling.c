// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a device at the right moments, where the module does not. */

#include "base/clock.h"
#include "collect/run.h"

/* Readings divide each interval evenly, so that one falls on its end. */
static u64 next_reading_ns(const struct aiectr_run *run)
{
	const struct aiectr_run_options *options = &run->options;
	u64 interval = options->interval_ns, now = run->report->duration_ns;
	u64 period = run->reader.period_ns, offset = now % interval;
	u64 due = (offset / period + 1) * period;

	due = now - offset + (due < interval ? due : interval);
	if (due < now + aiectr_report_least_period_ns(run->report))
		due = now + aiectr_report_least_period_ns(run->report);
	if (options->duration_ns && due > options->duration_ns)
		due = options->duration_ns;
	return run->report->begin_ns + due;
}

static int look_round(struct aiectr_run *run)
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

static int await_reading(struct aiectr_run *run)
{
	struct aiectr_device *device = run->device;
	u64 due_ns = next_reading_ns(run);

	if (run->monitor) {
		if (!run->report->metric && run->slow_groups.rotation.due_ns < due_ns)
			due_ns = run->slow_groups.rotation.due_ns;
		aiectr_monitor_wait(run->monitor, run->waiting ? due_ns + AIECTR_LOOK_NS : due_ns);
		return 0;
	}
	if (rotate_until(run, due_ns))
		return -1;
	if (run->follower && run->waiting && aiectr_device_is_detached(device))
		due_ns += AIECTR_LOOK_NS;
	device->ops->sleep_until(device, due_ns);
	return run->follower ? look_round(run) : 0;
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
	for (size_t i = 0; i < run->report->tile_count; i++) {
		u32 place = reader->places[i * AIECTR_METRIC_COUNTERS + AIECTR_WHOLE];

		group->counters[place].start_event = AIECTR_EVENT_ACTIVE;
		group->counters[place].stop_event = AIECTR_EVENT_ACTIVE;
	}
	if (aiectr_session_stop(reader->session))
		return -1;
	return aiectr_session_restart(reader->session, &request, run->session_set.flags);
}

int aiectr_run_poll(struct aiectr_run *run)
{
	bool was_waiting = run->waiting;

	if (await_reading(run) || take_reading(run) || prepare_for_graph(run) ||
	    aiectr_run_use_reading(run, aiectr_report_least_period_ns(run->report)))
		return -1;
	if (run->monitor)
		aiectr_monitor_answer(run->monitor);
	else if (run->follower && was_waiting && !run->waiting)
		aiectr_follower_restart_count(run->follower);
	return run->over ?
		       0 :
		       aiectr_slow_groups_rotate(&run->slow_groups, run->reader.reading.begin_ns);
}
