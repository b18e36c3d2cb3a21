// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "collect/span.h"

/* Asking for the clock rate calls firmware, so it is not done at each reading. */
#define CLOCK_POLL_NS (10 * NSEC_PER_MSEC)

/* A core that is parked, or stalled on a lock, moves its counters too. */
static bool has_work_begun(const struct aiectr_run *run)
{
	if (run->report->metric)
		return aiectr_idle_shows_compute(run->measurement->idle, &run->reader.reading);
	return aiectr_reader_moved(&run->reader) || run->slow_groups.rotation.moved;
}

/* When an application ends, its columns lose their clock. */
static bool is_gated(const struct aiectr_run *run)
{
	return !aiectr_reader_any(&run->reader, AIECTR_STATE_ARMED) &&
	       !aiectr_reader_any(&run->reader, AIECTR_STATE_DISPLACED);
}

static void note_clock(struct aiectr_run *run)
{
	struct aiectr_board *board = &run->report->board;
	u64 now_ns = run->reader.reading.begin_ns;

	if (now_ns >= run->clock_due_ns) {
		u64 hz = aiectr_device_clock_hz(run->device);

		if (hz)
			run->clock_hz = hz;
		run->clock_due_ns = now_ns + CLOCK_POLL_NS;
	}
	if (run->clock_hz) {
		board->info.clock_hz = run->clock_hz;
		board->clock_source = "driver";
	}
}

/* The report shows the latest partition, but has room for the widest. */
static void note_partition(struct aiectr_run *run)
{
	struct aiectr_ioc_info *info = &run->report->board.info;
	u16 widest = aiectr_report_knows_columns(run->report) ? info->columns : 0;

	if (aiectr_device_is_detached(run->device))
		return;
	*info = run->device->board.info;
	if (info->columns < widest)
		info->columns = widest;
	note_clock(run);
}

void aiectr_run_begin_time(struct aiectr_run *run, bool idle)
{
	aiectr_feed(run->measurement,
		    &(struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = &run->reader.reading,
					     .idle = idle });
}

static int add_reading(struct aiectr_run *run,
		       int (*add_slow_groups)(struct aiectr_slow_groups *,
					      const struct aiectr_commands *))
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_sample sample = { AIECTR_SAMPLE_STEP, .reading = reading };
	struct aiectr_commands commands;

	if (run->monitor && !run->monitor->graphs) {
		commands = aiectr_command_log_step(&run->monitor->command_log, reading->begin_ns);
		sample.commands = &commands;
	}
	aiectr_feed(run->measurement, &sample);
	aiectr_meter_feed(run->meter, run->measurement, run->slow_groups.ended);
	run->over = run->options.duration_ns &&
		    run->report->duration_ns >= run->options.duration_ns;
	return add_slow_groups(&run->slow_groups, sample.commands);
}

/* An application waits only so long for our first reading, and its graph may be over by then. */
static int begin_graph(struct aiectr_run *run)
{
	struct aiectr_reader *reader = &run->reader;
	u64 now_ns = reader->reading.begin_ns;

	aiectr_reading_rewind(&reader->whole, reader->session->counter_count, now_ns);
	aiectr_reading_rewind(&reader->reading, run->report->tile_count * AIECTR_METRIC_COUNTERS,
			      now_ns);
	aiectr_run_begin_time(run, true);
	return aiectr_slow_groups_begin_at_zero(&run->slow_groups);
}

/* Time begins when the interposer has attached, and again when the warm-up is over. */
static int use_monitored_reading(struct aiectr_run *run)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_monitor *monitor = run->monitor;
	bool first = run->waiting;

	if (!first && add_reading(run, aiectr_slow_groups_add))
		return -1;
	if (!first && run->past_warmup == monitor->command_log.counting)
		return 0;

	aiectr_command_log_step(&monitor->command_log, reading->begin_ns);
	run->waiting = !monitor->attached;
	run->past_warmup = monitor->command_log.counting;
	run->over = false;
	if (first && monitor->graphs)
		return begin_graph(run);
	aiectr_run_begin_time(run, monitor->graphs);
	if (run->waiting)
		return 0;

	/* The application is not kept waiting for the other sessions. */
	aiectr_monitor_answer(monitor);
	return aiectr_slow_groups_begin(&run->slow_groups, monitor->graphs);
}

static int wait_on(struct aiectr_run *run)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_report *report = run->report;

	report->waited_ns = reading->begin_ns - run->started_ns;
	aiectr_run_begin_time(run, true);
	run->over = report->waited_ns >= run->options.wait_ns;
	if (run->over)
		report->waited_ns = run->options.wait_ns;

	/* The work may have begun in the readings that are yet to be looked at. */
	if (run->streams && aiectr_session_next_ns(run->reader.session) != U64_MAX)
		return 0;
	return aiectr_slow_groups_wait(&run->slow_groups);
}

int aiectr_run_use_reading(struct aiectr_run *run, u64 period_ns)
{
	note_partition(run);
	if (!run->waiting && period_ns > run->report->interval_ns) {
		run->stretched_ns += period_ns;
		run->stretched_readings++;
	}
	if (run->monitor)
		return use_monitored_reading(run);

	run->waiting = run->waiting && !has_work_begun(run);
	if (run->waiting)
		return wait_on(run);
	run->report->waited_ns = 0;
	if (add_reading(run, aiectr_slow_groups_add))
		return -1;
	run->over |= run->options.wait_ns && is_gated(run);
	return 0;
}

int aiectr_run_use_last_reading(struct aiectr_run *run)
{
	return run->waiting ? 0 : add_reading(run, aiectr_slow_groups_finish);
}
