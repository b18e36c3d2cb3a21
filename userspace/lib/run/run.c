// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A live run: reads a device at the right moments, and feeds the analysis. */

#include <stdlib.h>

#include "analysis/report.h"

#define DEFAULT_INTERVAL_NS (10 * NSEC_PER_MSEC)
#define LONGEST_NS	    (NSEC_PER_SEC * 3600 * 1000)
#define SURVEY_NS	    (10 * NSEC_PER_MSEC)
#define READ_ATTEMPTS	    3
/* The size of the options in the first release. */
#define LEAST_OPTIONS_SIZE (offsetof(struct aiectr_run_options, estimate) + sizeof(void *))

struct aiectr_run {
	struct aiectr_device *device;
	struct aiectr_run_options options;
	struct aiectr_report *report;
	struct aiectr_reading reading;
	/* Reading every tile is too slow, so those that have not run are left to a survey. */
	bool sparse;
	u64 survey_due_ns;
	u64 started_ns;
	bool waiting;
	bool over;
	struct aiectr_ioc_value values[];
};

static int copy_options(const struct aiectr_run_options *given, struct aiectr_run_options *options)
{
	*options = (struct aiectr_run_options){ 0 };
	if (given) {
		if (given->size < LEAST_OPTIONS_SIZE)
			return aiectr_bad_input("the run's options do not give their size");
		for (size_t i = sizeof(*options); i < given->size; i++) {
			if (((const char *)given)[i])
				return aiectr_bad_input("the run's options need a newer libaiectr");
		}
		memcpy(options, given,
		       given->size < sizeof(*options) ? given->size : sizeof(*options));
	}
	if (options->interval_ns > LONGEST_NS || options->duration_ns > LONGEST_NS ||
	    options->wait_ns > LONGEST_NS)
		return aiectr_bad_input("an interval or a duration can be at most 1000 hours");
	if (!options->interval_ns)
		options->interval_ns = DEFAULT_INTERVAL_NS;
	return 0;
}

static u32 counter_count(const struct aiectr_run *run)
{
	return run->report->tile_count * AIECTR_METRIC_COUNTERS;
}

static int read_device(struct aiectr_run *run, bool sparse)
{
	run->reading.sparse = sparse;
	if (!run->device->ops->read(run->device, &run->reading, counter_count(run)))
		return 0;
	run->report->failed = true;
	run->report->cut_short = true;
	return -1;
}

static u64 sweep_ns(const struct aiectr_run *run)
{
	return run->reading.end_ns - run->reading.begin_ns;
}

/* The time that a sweep should take changes as columns get their clock and tiles start to run. */
static void count_swept_tiles(struct aiectr_run *run)
{
	size_t swept = 0;

	for (u32 i = 0; i < counter_count(run); i += AIECTR_METRIC_COUNTERS)
		swept += run->values[i].state == AIECTR_STATE_ARMED &&
			 (!run->sparse || run->values[i + AIECTR_WHOLE].total);
	if (!swept)
		swept = 1;
	if (swept != run->report->swept_tiles) {
		run->report->swept_tiles = swept;
		run->report->fastest_sweep_ns = U64_MAX;
	}
}

static int take_reading(struct aiectr_run *run)
{
	struct aiectr_report *report = run->report;

	if (run->sparse && run->reading.end_ns >= run->survey_due_ns) {
		if (read_device(run, false))
			return -1;
		run->survey_due_ns = run->reading.end_ns + SURVEY_NS;
	}

	/* A sweep that was held up halfway has its counters from different moments: read again. */
	for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
		if (read_device(run, run->sparse))
			return -1;
		count_swept_tiles(run);
		if (sweep_ns(run) < report->fastest_sweep_ns)
			report->fastest_sweep_ns = sweep_ns(run);
		else if (sweep_ns(run) <= 2 * report->fastest_sweep_ns + AIECTR_READING_NS / 10)
			break;
	}

	if (report->swept_tiles > 1 && aiectr_report_least_period_ns(report) > AIECTR_READING_NS)
		run->sparse = true;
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
	report->tile_count = count;
	for (size_t i = 0; i < count; i++) {
		report->tiles[i].tile = tiles[i].tile;
		report->tiles[i].window = tiles[i].window;
		report->tiles[i].activity.clock_hz = (double)device->board.info.clock_hz;
		report->tiles[i].activity.timeline.interval_ns = options->interval_ns;
	}

	aiectr_messages_add_all(&report->warnings, &plan->warnings);
	aiectr_messages_add_all(&report->warnings, &device->warnings);
	if (options->estimate)
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
	return report;
}

static int begin(struct aiectr_run *run)
{
	run->reading.values = run->values;
	if (take_reading(run))
		return -1;
	run->started_ns = run->reading.begin_ns;
	run->waiting = run->options.wait_ns;
	aiectr_report_begin(run->report, &run->reading);
	return 0;
}

struct aiectr_run *aiectr_run_start(struct aiectr_device *device, struct aiectr_plan *plan,
				    const struct aiectr_run_options *options)
{
	struct aiectr_run_options how;
	struct aiectr_tile_window *tiles;
	struct aiectr_run *run;
	size_t count;

	if (copy_options(options, &how))
		return NULL;
	if (device->board.is_model && !how.duration_ns) {
		how.duration_ns = device->pass_ns;
		if (how.estimate && !how.runs)
			how.runs = 1;
	}

	tiles = aiectr_plan_start(plan, device, 0, &count);
	if (!tiles)
		return NULL;
	run = aiectr_calloc(1, sizeof(*run) + count * AIECTR_METRIC_COUNTERS * sizeof(*run->values));
	if (run) {
		run->device = device;
		run->options = how;
		run->report = new_report(device, plan, &how, tiles, count);
	}
	free(tiles);
	if (run && run->report && !begin(run))
		return run;

	device->ops->stop(device);
	if (run)
		aiectr_report_free(run->report);
	free(run);
	return NULL;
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

static bool any_in_state(const struct aiectr_run *run, enum aiectr_ioc_state state)
{
	for (u32 i = 0; i < counter_count(run); i++) {
		if (run->values[i].state == state)
			return true;
	}
	return false;
}

static void use_reading(struct aiectr_run *run)
{
	const struct aiectr_run_options *options = &run->options;
	/* When an application ends, its columns lose their clock. */
	bool gated = !any_in_state(run, AIECTR_STATE_ARMED) &&
		     !any_in_state(run, AIECTR_STATE_DISPLACED);
	struct aiectr_report *report = run->report;

	run->waiting = run->waiting && !any_computed(report, &run->reading);
	if (run->waiting) {
		report->waited_ns = run->reading.begin_ns - run->started_ns;
		aiectr_report_begin(report, &run->reading);
		run->over = report->waited_ns >= options->wait_ns;
		if (run->over)
			report->waited_ns = options->wait_ns;
	} else {
		aiectr_report_add(report, &run->reading);
		report->waited_ns = 0;
		run->over = (options->duration_ns && report->duration_ns >= options->duration_ns) ||
			    (options->wait_ns && gated);
	}
}

int aiectr_run_sample(struct aiectr_run *run)
{
	if (run->over)
		return 0;
	run->device->ops->sleep_until(run->device, next_reading_ns(run));
	if (take_reading(run)) {
		aiectr_messages_add(&run->report->warnings, "the run was cut short: %s",
				    aiectr_error_message());
		run->over = true;
		return -1;
	}
	use_reading(run);
	return !run->over;
}

void aiectr_run_cut_short(struct aiectr_run *run)
{
	run->report->cut_short = true;
}

bool aiectr_run_is_waiting(const struct aiectr_run *run)
{
	return run->waiting;
}

/* Stopping takes a last reading of its own, so that the report and sysfs end on the same totals. */
static int stop(struct aiectr_run *run)
{
	struct aiectr_device *device = run->device;

	if (device->ops->stop(device) || run->report->failed)
		return run->report->failed ? 0 : -1;
	if (read_device(run, false))
		return -1;
	if (!run->waiting)
		aiectr_report_add(run->report, &run->reading);
	return 0;
}

struct aiectr_report *aiectr_run_finish(struct aiectr_run *run)
{
	struct aiectr_report *report = run->report;

	if (stop(run))
		aiectr_messages_add(&report->warnings, "the last reading is missing: %s",
				    aiectr_error_message());
	free(run);
	aiectr_report_conclude(report);
	return report;
}
