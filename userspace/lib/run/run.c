// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A live run: reads a device at the right moments, and feeds the analysis. */

#include "common/clock.h"
#include "run/follower.h"
#include "run/reader.h"
#include "run/watch.h"

#define DEFAULT_INTERVAL_NS (10 * NSEC_PER_MSEC)
#define LONGEST_NS	    (NSEC_PER_SEC * 3600 * 1000)
/* While the counters run, a look round only finds contexts that have come to share the partition. */
#define RARE_LOOK_NS (500 * NSEC_PER_MSEC)
/* The size of the options in the first release. */
#define LEAST_OPTIONS_SIZE (offsetof(struct aiectr_run_options, estimate) + sizeof(void *))

struct aiectr_run {
	struct aiectr_device *device;
	struct aiectr_run_options options;
	struct aiectr_report *report;
	struct aiectr_tile_window *tiles;
	struct aiectr_session *session;
	u32 start_flags;
	struct aiectr_reader reader;
	/* A device that counts only in a partition is brought there by one of these. */
	struct aiectr_watch *watch;
	struct aiectr_follower *follower;
	u64 looked_ns;
	u64 started_ns;
	bool waiting;
	/* The time since the last of the warm-up is what the report holds. */
	bool past_warmup;
	bool over;
};

static int copy_options(const struct aiectr_run_options *given, struct aiectr_run_options *options)
{
	if (aiectr_copy_options(options, sizeof(*options), LEAST_OPTIONS_SIZE, given))
		return -1;
	if (options->interval_ns > LONGEST_NS || options->duration_ns > LONGEST_NS ||
	    options->wait_ns > LONGEST_NS)
		return aiectr_bad_input("an interval or a duration can be at most 1000 hours");
	if (!options->interval_ns)
		options->interval_ns = DEFAULT_INTERVAL_NS;
	return 0;
}

static struct aiectr_report *new_report(const struct aiectr_device *device,
					const struct aiectr_plan *plan,
					const struct aiectr_run_options *options,
					const struct aiectr_tile_window *tiles, size_t count)
{
	struct aiectr_report *report = aiectr_calloc(1, sizeof(*report));

	if (report)
		report->tiles = aiectr_calloc(count, sizeof(*report->tiles));
	if (!report || !report->tiles) {
		free(report);
		return NULL;
	}

	report->board = device->board;
	report->metric = plan->metric;
	report->estimate = options->estimate;
	report->interval_ns = options->interval_ns;
	report->runs_assumed = options->estimate && !options->runs;
	report->runs = report->runs_assumed ? 1 : options->runs;
	report->command_status = AIECTR_NO_COMMAND;
	report->tiles_named = plan->tiles.count || (!plan->tiles.all && plan->metric->has_window);
	report->tile_count = count;
	for (size_t i = 0; i < count; i++) {
		report->tiles[i].tile = tiles[i].tile;
		report->tiles[i].window = tiles[i].window;
	}

	aiectr_messages_add_all(&report->warnings, &plan->warnings);
	aiectr_messages_add_all(&report->warnings, &device->warnings);
	if (options->estimate)
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
	return report;
}

static int find_partition(struct aiectr_run *run)
{
	struct aiectr_device *device = run->device;

	if (run->options.interposer) {
		if (!device->ops->choose(device, NULL))
			run->watch = aiectr_watch_new(device, &run->options);
		return run->watch ? 0 : -1;
	}
	run->follower = aiectr_follower_new(device);
	return run->follower && aiectr_follower_begin(run->follower, 0) >= 0 ? 0 : -1;
}

static int begin(struct aiectr_run *run, struct aiectr_plan *plan)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	size_t count;

	run->start_flags = plan->force ? AIECTR_START_FORCE : 0;
	run->tiles = aiectr_plan_start(plan, run->device, 0, &count, &run->session);
	if (!run->tiles)
		return -1;
	run->report = new_report(run->device, plan, &run->options, run->tiles, count);
	if (!run->report || aiectr_reader_open(&run->reader, run->session, run->report) ||
	    aiectr_reader_take(&run->reader))
		return -1;

	run->started_ns = reading->begin_ns;
	run->waiting = run->watch || run->options.wait_ns;
	aiectr_report_begin(run->report, reading);
	return 0;
}

static void free_run(struct aiectr_run *run)
{
	aiectr_session_close(run->session);
	if (run->watch || run->follower)
		run->device->ops->detach(run->device);
	aiectr_watch_free(run->watch);
	aiectr_follower_free(run->follower);
	aiectr_reader_close(&run->reader);
	free(run->tiles);
	free(run);
}

struct aiectr_run *aiectr_run_start(struct aiectr_device *device, struct aiectr_plan *plan,
				    const struct aiectr_run_options *options)
{
	struct aiectr_run_options how;
	struct aiectr_run *run;
	int code;

	if (copy_options(options, &how))
		return NULL;
	if (device->board.is_model && !how.duration_ns) {
		how.duration_ns = device->pass_ns;
		if (how.estimate && !how.runs)
			how.runs = 1;
	}

	run = aiectr_calloc(1, sizeof(*run));
	if (!run)
		return NULL;
	run->device = device;
	run->options = how;
	if (!(device->follows && find_partition(run)) && !begin(run, plan))
		return run;

	code = errno;
	aiectr_report_free(run->report);
	free_run(run);
	errno = code;
	return NULL;
}

char **aiectr_run_environment(const struct aiectr_run *run)
{
	return run->watch ? run->watch->listener.environment : environ;
}

/* Readings divide each interval evenly, so that one falls on its end. */
static u64 next_reading_ns(const struct aiectr_run *run)
{
	const struct aiectr_run_options *options = &run->options;
	u64 interval = options->interval_ns, now = run->report->duration_ns;
	u64 parts = (interval + AIECTR_READING_NS - 1) / AIECTR_READING_NS;
	u64 period = (interval + parts - 1) / parts, offset = now % interval;
	u64 due = (offset / period + 1) * period;

	due = now - offset + (due < interval ? due : interval);
	if (due < now + aiectr_report_least_period_ns(run->report))
		due = now + aiectr_report_least_period_ns(run->report);
	if (options->duration_ns && due > options->duration_ns)
		due = options->duration_ns;
	return run->report->begin_ns + due;
}

/* A core that is parked, or stalled on a lock, moves its counters too. */
static bool any_computed(const struct aiectr_report *report, const struct aiectr_reading *reading)
{
	for (size_t i = 0; i < report->tile_count; i++) {
		if (aiectr_report_shows_compute(report, &reading->values[i * AIECTR_METRIC_COUNTERS],
						reading->end_ns - reading->begin_ns))
			return true;
	}
	return false;
}

/* When an application ends, its columns lose their clock. */
static bool is_gated(const struct aiectr_run *run)
{
	return !aiectr_reader_any(&run->reader, AIECTR_STATE_ARMED) &&
	       !aiectr_reader_any(&run->reader, AIECTR_STATE_DISPLACED);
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
}

static void add_reading(struct aiectr_run *run)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_commands commands;

	if (run->watch && !run->watch->graphs) {
		commands = aiectr_ledger_step(&run->watch->ledger, reading->begin_ns);
		aiectr_report_add(run->report, reading, &commands);
	} else {
		aiectr_report_add(run->report, reading, NULL);
	}
	run->over = run->options.duration_ns &&
		    run->report->duration_ns >= run->options.duration_ns;
}

/* Time begins when the interposer has attached, and again when the warm-up is over. */
static void use_watched_reading(struct aiectr_run *run)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_watch *watch = run->watch;

	if (!run->waiting)
		add_reading(run);
	if (!run->waiting && run->past_warmup == watch->ledger.counting)
		return;

	aiectr_ledger_step(&watch->ledger, reading->begin_ns);
	aiectr_report_begin(run->report, reading);
	if (watch->graphs)
		aiectr_report_begin_idle(run->report);
	run->waiting = !watch->attached;
	run->past_warmup = watch->ledger.counting;
	run->over = false;
}

static void use_reading(struct aiectr_run *run)
{
	const struct aiectr_reading *reading = &run->reader.reading;
	struct aiectr_report *report = run->report;
	u64 wait_ns = run->options.wait_ns;

	run->waiting = run->waiting && !any_computed(report, reading);
	if (run->waiting) {
		report->waited_ns = reading->begin_ns - run->started_ns;
		aiectr_report_begin(report, reading);
		aiectr_report_begin_idle(report);
		run->over = report->waited_ns >= wait_ns;
		if (run->over)
			report->waited_ns = wait_ns;
	} else {
		add_reading(run);
		report->waited_ns = 0;
		run->over |= wait_ns && is_gated(run);
	}
}

static int look_round(struct aiectr_run *run)
{
	u64 now_ns = aiectr_clock_ns();

	if (now_ns - run->looked_ns < (is_gated(run) ? AIECTR_LOOK_NS : RARE_LOOK_NS))
		return 0;
	run->looked_ns = now_ns;
	return aiectr_follower_look(run->follower) < 0 ? -1 : 0;
}

static int await_reading(struct aiectr_run *run)
{
	struct aiectr_device *device = run->device;
	u64 due_ns = next_reading_ns(run);

	if (run->watch) {
		aiectr_watch_wait(run->watch, run->waiting ? due_ns + AIECTR_LOOK_NS : due_ns);
		return 0;
	}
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
		if (!run->watch)
			return 0;
		due = run->watch->due_count;
		aiectr_watch_wait(run->watch, 0);
	} while (run->watch->due_count != due);
	return 0;
}

/*
 * Nothing tells us when a graph runs, and it may all fall between two readings. But its cores are
 * enabled just then, so a total of enabled cycles is right however late we read it.
 */
static int prepare_for_graph(struct aiectr_run *run)
{
	struct aiectr_metric metric;

	if (!run->watch || !run->watch->graph_due)
		return 0;
	run->watch->graph_due = false;
	if (aiectr_session_stop(run->session))
		return -1;
	metric = aiectr_metric_while_enabled(run->report->metric);
	return aiectr_start_tiles(&metric, run->device, run->start_flags, run->tiles,
				  run->report->tile_count, &run->session);
}

int aiectr_run_sample(struct aiectr_run *run)
{
	struct aiectr_report *report = run->report;

	if (run->over)
		return 0;
	if (await_reading(run) || take_reading(run) || prepare_for_graph(run)) {
		aiectr_messages_add(&report->warnings, "the run was cut short: %s",
				    aiectr_error_message());
		report->failed = true;
		report->cut_short = true;
		run->over = true;
		return -1;
	}

	note_partition(run);
	if (run->watch) {
		use_watched_reading(run);
		aiectr_watch_answer(run->watch);
	} else {
		use_reading(run);
	}
	return !run->over;
}

void aiectr_run_cut_short(struct aiectr_run *run)
{
	run->report->cut_short = true;
}

bool aiectr_run_is_waiting(const struct aiectr_run *run)
{
	return run->waiting && !run->watch;
}

/* Stopping takes a last reading of its own, so that the report and sysfs end on the same totals. */
static int stop(struct aiectr_run *run)
{
	if (aiectr_session_stop(run->session) || run->report->failed)
		return run->report->failed ? 0 : -1;
	if (aiectr_reader_take_once(&run->reader, false)) {
		run->report->failed = true;
		run->report->cut_short = true;
		return -1;
	}
	if (!run->waiting)
		add_reading(run);
	return 0;
}

static void report_follower(const struct aiectr_run *run)
{
	aiectr_follower_warn(run->follower, &run->report->warnings);
	if (!aiectr_report_knows_columns(run->report))
		aiectr_report_absence(
			run->report,
			"Start the application under aiectr: aiectr run -- APP. 'aiectr list devices' shows what runs now.",
			"%s did not appear", aiectr_follower_wish(run->follower).text);
}

struct aiectr_report *aiectr_run_finish(struct aiectr_run *run)
{
	struct aiectr_report *report = run->report;

	/* A command that has just ended has left its last news unread. */
	if (run->watch)
		aiectr_watch_wait(run->watch, 0);
	if (stop(run))
		aiectr_messages_add(&report->warnings, "the last reading is missing: %s",
				    aiectr_error_message());
	if (run->watch)
		aiectr_watch_report(run->watch, report);
	if (run->follower)
		report_follower(run);

	free_run(run);
	aiectr_report_conclude(report);
	return report;
}
