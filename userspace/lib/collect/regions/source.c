// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <unistd.h>

#include "aggregate/live/conclude.h"
#include "aggregate/region_report.h"
#include "base/clock.h"
#include "collect/regions/source.h"
#include "recording/recorder.h"

#define TICK_NS (10 * NSEC_PER_MSEC)
/* Nothing is sampled without a device, and no sample must seem dropped for a late tick. */
#define BARE_INTERVAL_NS NSEC_PER_SEC

struct aiectr_report *aiectr_bare_report_new(u64 begin_ns)
{
	struct aiectr_layout *layout = aiectr_calloc(1, sizeof(*layout));
	struct aiectr_report *report;

	if (!layout)
		return NULL;
	layout->group_count = AIECTR_FIRST_TURN;
	report = aiectr_report_new(layout);
	if (!report)
		return NULL;
	report->interval_ns = BARE_INTERVAL_NS;
	report->begin_ns = begin_ns;
	return report;
}

static void feed_time(struct aiectr_region_source *source, enum aiectr_sample_kind kind)
{
	struct aiectr_ioc_value none;
	u64 now_ns = aiectr_clock_ns();
	struct aiectr_reading reading = { false, now_ns, now_ns, &none };

	aiectr_feed(source->measurement, &(struct aiectr_sample){ kind, .reading = &reading });
}

static int start_clock(struct aiectr_region_source *source, const struct aiectr_run_options *options)
{
	if (options->estimate || options->power)
		return aiectr_bad_input("an estimate or a power sensor needs a device");
	source->measurement = aiectr_measurement_new(aiectr_bare_report_new(0));
	if (!source->measurement)
		return -1;
	source->measurement->recorder = options->recorder;
	source->report = source->measurement->report;
	/* On an emulated board, even the times are modelled. */
	aiectr_board_identify(&source->report->board);
	snprintf(source->report->board.name, sizeof(source->report->board.name), "no device");
	/* A recording must have rates. See aiectr_regions_conclude(). */
	source->report->rates = (struct aiectr_rates){ AIECTR_LEAST_RATE, AIECTR_LEAST_RATE };
	if (aiectr_origin_begin(&source->report->origin, options->command) ||
	    aiectr_recorder_begin(options->recorder, source->report)) {
		aiectr_measurement_free(source->measurement);
		return -1;
	}
	feed_time(source, AIECTR_SAMPLE_BEGIN);
	return 0;
}

static int start_run(struct aiectr_region_source *source, struct aiectr_device *device,
		     struct aiectr_plan *plan, struct aiectr_run_options *options, bool take_turns)
{
	struct aiectr_plan *own = plan ? NULL : aiectr_plan_new(), marked;

	if (!plan && (!own || aiectr_plan_set_metric(own, AIECTR_STALLS_METRIC))) {
		aiectr_plan_free(own);
		return -1;
	}
	source->chose_pid = device->follows && device->wanted_column < 0 && device->wanted_pid < 0;
	if (source->chose_pid)
		device->wanted_pid = getpid();
	/* A model would stop after one pass. */
	if (device->board.is_model)
		options->duration_ns = AIECTR_LONGEST_NS;

	marked = plan ? *plan : *own;
	marked.read_at_marks = !take_turns;
	source->run = aiectr_run_start(device, &marked, options);
	aiectr_plan_free(own);
	if (source->run) {
		source->measurement = source->run->measurement;
		source->report = source->run->report;
	} else if (source->chose_pid) {
		device->wanted_pid = -1;
	}
	return source->run ? 0 : -1;
}

int aiectr_region_source_start(struct aiectr_region_source *source, struct aiectr_device *device,
			       struct aiectr_plan *plan, const struct aiectr_regions_options *given)
{
	struct aiectr_run_options options;

	*source = (struct aiectr_region_source){ 0 };
	if (aiectr_copy_options(&options, sizeof(options), AIECTR_FIRST_RUN_OPTIONS_SIZE,
				given->run))
		return -1;
	options.size = sizeof(options);
	if (options.duration_ns || options.wait_ns || options.interposer)
		return aiectr_bad_input(
			"regions are measured from attaching to detaching, so their run takes no duration, wait or interposer");
	return device ? start_run(source, device, plan, &options, given->take_turns) :
			start_clock(source, &options);
}

void aiectr_region_source_step(struct aiectr_region_source *source)
{
	if (source->run && aiectr_run_sample(source->run) > 0)
		return;
	aiectr_sleep_until(aiectr_clock_ns() + TICK_NS);
	if (!source->run)
		feed_time(source, AIECTR_SAMPLE_STEP);
}

/* A run puts a reading on the end of its duration, so that is moved on, one sleep at a time. */
int aiectr_region_source_play(struct aiectr_region_source *source, u64 until_ns)
{
	struct aiectr_run *run = source->run;

	if (source->report->failed)
		return aiectr_fail(EIO, "%s: the run has failed", run->device->name);
	run->options.duration_ns = until_ns - source->report->begin_ns;
	run->over = false;
	return aiectr_run_sample(run);
}

struct aiectr_report *aiectr_region_source_finish(struct aiectr_region_source *source)
{
	struct aiectr_device *device;

	if (!source->run) {
		feed_time(source, AIECTR_SAMPLE_STEP);
		aiectr_recorder_end(source->measurement->recorder, source->report, true);
		aiectr_report_conclude(aiectr_measurement_finish(source->measurement));
		return source->report;
	}
	device = source->run->device;
	aiectr_run_finish(source->run);
	if (source->chose_pid)
		device->wanted_pid = -1;
	return source->report;
}
