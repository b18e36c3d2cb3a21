// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "collect/span.h"

/* Asking for the clock rate calls firmware, so it is not done at each reading. */
#define CLOCK_POLL_NS (10 * NSEC_PER_MSEC)

/* A core that is parked, or stalled on a lock, moves its counters too. */
static bool has_work_begun(const struct aiectr_run *run)
{
	if (run->report->metric)
		return run->measurement->progress.has_work;
	return aiectr_reader_moved(&run->reader) || run->rotation.moved;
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
	u64 now_ns = run->reader.pairs.begin_ns;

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

static void begin_time(struct aiectr_run *run, bool idle)
{
	aiectr_reader_feed_begin(&run->reader, idle);
	aiectr_rotation_mark(&run->rotation);
	run->rotation.slices = 0;
	aiectr_pace_restart(&run->pace, aiectr_rotation_turn_ns(&run->rotation));
	/* The application's next command is likely to come soon, and should not wait for a turn. */
	if (run->monitor && !run->monitor->graphs && !run->past_warmup)
		run->pace.full_rested_ns += 2 * AIECTR_IDLE_NS;
}

int aiectr_run_begin_time(struct aiectr_run *run, bool idle)
{
	if (aiectr_rotation_restart(&run->rotation))
		return -1;
	begin_time(run, idle);
	return 0;
}

static void add_reading(struct aiectr_run *run, bool is_last)
{
	bool sees_commands = run->monitor && !run->monitor->graphs;
	struct aiectr_commands commands;

	if (sees_commands)
		commands = aiectr_command_log_step(&run->monitor->command_log,
						   run->reader.pairs.begin_ns);
	aiectr_reader_feed_step(&run->reader, sees_commands ? &commands : NULL);
	aiectr_meter_feed(run->meter, run->measurement, is_last);
	run->over = run->options.duration_ns &&
		    run->report->duration_ns >= run->options.duration_ns;
}

/* An application waits only so long for our first reading, and its graph may be over by then. */
static void begin_graph(struct aiectr_run *run)
{
	struct aiectr_rotation *rotation = &run->rotation;

	aiectr_reader_rewind(&run->reader);
	if (rotation->counting)
		aiectr_reading_rewind(&rotation->reading, rotation->session->counter_count,
				      run->reader.pairs.begin_ns);
	begin_time(run, true);
}

/* Time begins when the interposer has attached, and again when the warm-up is over. */
static int use_monitored_reading(struct aiectr_run *run)
{
	struct aiectr_monitor *monitor = run->monitor;
	bool first = run->waiting;

	if (!first)
		add_reading(run, false);
	if (!first && run->past_warmup == monitor->command_log.counting)
		return 0;

	if (!first && run->report->metric && !run->measurement->progress.computes)
		aiectr_command_log_rest(&monitor->command_log, run->reader.pairs.begin_ns);
	aiectr_command_log_step(&monitor->command_log, run->reader.pairs.begin_ns);
	run->waiting = !monitor->attached;
	run->past_warmup = monitor->command_log.counting;
	run->over = false;
	if (!first || !monitor->graphs)
		return aiectr_run_begin_time(run, monitor->graphs);
	begin_graph(run);
	return 0;
}

/* Time begins anew at each reading, until the step after one has work. */
static int wait_on(struct aiectr_run *run)
{
	struct aiectr_report *report = run->report;

	report->waited_ns = run->reader.pairs.begin_ns - run->started_ns;
	run->over = report->waited_ns >= run->options.wait_ns;
	if (run->over)
		report->waited_ns = run->options.wait_ns;
	if (!run->streams)
		return aiectr_run_begin_time(run, true);
	begin_time(run, true);
	return 0;
}

int aiectr_run_use_reading(struct aiectr_run *run, u64 period_ns)
{
	note_partition(run);
	if (!run->waiting && period_ns > run->report->interval_ns) {
		run->stretched_ns += run->reader.pairs.begin_ns - run->measurement->progress.ns;
		run->stretched_readings++;
	}
	if (run->monitor)
		return use_monitored_reading(run);

	add_reading(run, false);
	run->waiting = run->waiting && !has_work_begun(run);
	if (run->waiting)
		return wait_on(run);
	run->report->waited_ns = 0;
	run->over |= run->options.wait_ns && is_gated(run);
	return 0;
}

void aiectr_run_use_last_reading(struct aiectr_run *run)
{
	if (run->waiting)
		return;
	add_reading(run, true);
	aiectr_rotation_add(&run->rotation);
}
