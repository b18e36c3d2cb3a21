// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A live run, from its start to its report. */

#include "aggregate/live/conclude.h"
#include "collect/outcome.h"
#include "collect/polling.h"
#include "collect/span.h"
#include "collect/streaming.h"
#include "collect/wakeup.h"
#include "design/traffic/memory_time.h"
#include "plan/planner.h"

/* What the module can hold for one tile. */
#define SHORTEST_INTERVAL_NS (10 * NSEC_PER_USEC)
/* The interval counts as lengthened if it was for more than one part in this many of the run. */
#define NOTABLE_DIVISOR 10

static int copy_options(const struct aiectr_run_options *given, const struct aiectr_plan *plan,
			struct aiectr_run_options *options)
{
	if (aiectr_copy_options(options, sizeof(*options), AIECTR_FIRST_RUN_OPTIONS_SIZE, given))
		return -1;
	if (!options->interval_ns)
		options->interval_ns = plan->interval_ns ? plan->interval_ns :
							   AIECTR_DEFAULT_INTERVAL_NS;
	if (!options->commands_per_run)
		options->commands_per_run = 1;
	if (options->interval_ns > AIECTR_LONGEST_NS || options->duration_ns > AIECTR_LONGEST_NS ||
	    options->wait_ns > AIECTR_LONGEST_NS)
		return aiectr_bad_input("an interval or a duration can be at most 1000 hours");
	return aiectr_check_ddr_rate(options->ddr_gb_per_s);
}

/* An interval in a plan comes from a file that was written for another profiler. */
static void lengthen_interval(struct aiectr_run *run, bool from_plan)
{
	if (!from_plan || run->options.interval_ns >= SHORTEST_INTERVAL_NS)
		return;
	aiectr_messages_add(&run->report->warnings,
			    "the interval was lengthened from %s to %s, the shortest that can be held",
			    aiectr_time_word((double)run->options.interval_ns).text,
			    aiectr_time_word(SHORTEST_INTERVAL_NS).text);
	run->options.interval_ns = SHORTEST_INTERVAL_NS;
}

static void describe(struct aiectr_run *run, const struct aiectr_plan *plan)
{
	const struct aiectr_run_options *options = &run->options;
	const struct aiectr_device *device = run->device;
	struct aiectr_report *report = run->report;

	aiectr_messages_add_all(&report->warnings, &plan->warnings);
	aiectr_messages_add_all(&report->warnings, &report->layout->warnings);
	aiectr_messages_add_all(&report->warnings, &device->warnings);
	if (options->estimate)
		aiectr_messages_add_all(&report->warnings, &options->estimate->warnings);
	lengthen_interval(run, options->interval_ns == plan->interval_ns);

	report->board = device->board;
	aiectr_meter_describe(run->meter, report);
	report->rates = aiectr_rates_of(&device->board.info, options->estimate,
					options->ddr_gb_per_s);
	memcpy(report->unknown_core_events, device->unknown_core_events,
	       sizeof(report->unknown_core_events));
	report->estimate = options->estimate;
	report->symbols = aiectr_symbols_share(plan->symbols);
	report->interval_ns = options->interval_ns;
	report->runs_assumed = options->estimate && !options->runs;
	report->runs = report->runs_assumed ? 1 : options->runs;
	report->tiles_named = plan->tiles.count || (!plan->tiles.all && plan->verdict.has_window);
}

static int find_partition(struct aiectr_run *run)
{
	struct aiectr_device *device = run->device;

	if (run->options.interposer) {
		if (!device->ops->choose(device, NULL))
			run->monitor = aiectr_monitor_new(device, &run->options);
		return run->monitor ? 0 : -1;
	}
	run->follower = aiectr_follower_new(device);
	return run->follower && aiectr_follower_begin(run->follower, 0) >= 0 ? 0 : -1;
}

static u32 priority_flags(const struct aiectr_run_options *options)
{
	if (options->background)
		return AIECTR_AS_BACKGROUND_RUN;
	return options->interposer || (options->command && *options->command) ?
		       AIECTR_AS_COMMAND_RUN :
		       AIECTR_AS_ATTACHED_RUN;
}

static int begin(struct aiectr_run *run, const struct aiectr_plan *plan)
{
	if (aiectr_session_set_start(&run->session_set, plan, run->device, AIECTR_FOR_RUN,
				     priority_flags(&run->options)))
		return -1;
	run->measurement = aiectr_measurement_new(aiectr_report_new(run->session_set.layout));
	if (!run->measurement)
		return -1;
	run->measurement->recorder = run->options.recorder;
	run->report = run->measurement->report;
	describe(run, plan);
	if (aiectr_origin_begin(&run->report->origin, run->options.command) ||
	    aiectr_recorder_begin(run->options.recorder, run->report) ||
	    aiectr_reader_open(&run->reader, &run->session_set, run->measurement) ||
	    aiectr_pc_sampler_open(&run->sampler, run->device, run->measurement,
				   run->options.duration_ns) ||
	    aiectr_rotation_open(&run->rotation, &run->session_set, run->measurement,
				 run->options.duration_ns))
		return -1;

	aiectr_pace_init(&run->pace, run->report);
	aiectr_run_stream(run);
	if (aiectr_reader_take(&run->reader, AIECTR_STEADY_READING))
		return -1;
	run->started_ns = run->reader.pairs.begin_ns;
	run->waiting = run->monitor || run->options.wait_ns;
	return aiectr_run_begin_time(run, false);
}

static void free_run(struct aiectr_run *run)
{
	aiectr_session_set_close(&run->session_set);
	if (run->monitor || run->follower)
		run->device->ops->detach(run->device);
	aiectr_monitor_free(run->monitor);
	aiectr_follower_free(run->follower);
	aiectr_rotation_close(&run->rotation);
	aiectr_reader_close(&run->reader);
	aiectr_pc_sampler_close(&run->sampler);
	aiectr_meter_close(run->meter);
	aiectr_wakeup_close(run);
	free(run);
}

struct aiectr_run *aiectr_run_start(struct aiectr_device *device, struct aiectr_plan *plan,
				    const struct aiectr_run_options *options)
{
	struct aiectr_run_options how;
	struct aiectr_run *run;
	int code;

	if (aiectr_require(device && plan))
		return NULL;
	if (copy_options(options, plan, &how))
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
	run->poll_fd = -1;
	run->meter = how.power ? aiectr_meter_open(how.power) : NULL;
	if ((run->meter || !how.power) && !(device->follows && find_partition(run)) &&
	    !begin(run, plan))
		return run;

	code = errno;
	aiectr_measurement_free(run->measurement);
	free_run(run);
	errno = code;
	return NULL;
}

char **aiectr_run_environment(const struct aiectr_run *run)
{
	return run && run->monitor ? run->monitor->listener.environment : environ;
}

static int give_up(struct aiectr_run *run)
{
	run->report->failed = true;
	run->report->cut_short = true;
	run->over = true;
	return -1;
}

const char *aiectr_run_opened_file(const struct aiectr_run *run)
{
	const struct aiectr_monitor *monitor = run ? run->monitor : NULL;

	return monitor && monitor->opener.answer.serial && !monitor->created && !run->over ?
		       monitor->opened :
		       NULL;
}

/* No context has been created, so nothing has been counted that could be lost. */
int aiectr_run_restart(struct aiectr_run *run, struct aiectr_plan *plan,
		       const struct aiectr_estimate *estimate)
{
	struct aiectr_measurement *earlier;
	struct aiectr_report *report;
	struct aiectr_layout *trial;

	if (aiectr_require(run && plan))
		return -1;
	earlier = run->measurement;
	report = earlier->report;
	if (!aiectr_run_opened_file(run))
		return aiectr_bad_input(
			"a run can begin again only while its work waits with an opened file");
	trial = aiectr_layout_new(plan, run->device, AIECTR_FOR_RUN, NULL);
	if (!trial)
		return -1;
	aiectr_layout_free(trial);
	if (aiectr_recorder_restart(run->options.recorder))
		return -1;

	aiectr_session_set_close(&run->session_set);
	aiectr_rotation_close(&run->rotation);
	aiectr_reader_close(&run->reader);
	aiectr_pc_sampler_close(&run->sampler);
	run->rotation = (struct aiectr_rotation){ 0 };
	run->reader = (struct aiectr_reader){ 0 };
	run->options.estimate = estimate;
	if (!begin(run, plan)) {
		aiectr_measurement_free(earlier);
		return 0;
	}
	if (run->measurement != earlier)
		aiectr_measurement_free(run->measurement);
	run->measurement = earlier;
	run->report = report;
	earlier->recorder = NULL;
	return give_up(run);
}

static int sample(struct aiectr_run *run)
{
	if (run->monitor)
		aiectr_monitor_release_opener(run->monitor);
	if (run->over)
		return 0;
	if (!run->waiting)
		aiectr_recorder_keep(run->options.recorder);
	if (!(run->streams ? aiectr_run_await_batch(run) : aiectr_run_poll(run)))
		return !run->over;
	aiectr_messages_add(&run->report->warnings, "the run was cut short: %s",
			    aiectr_error_message());
	return give_up(run);
}

int aiectr_run_sample(struct aiectr_run *run)
{
	int result;

	if (aiectr_require(run))
		return -1;
	result = sample(run);
	aiectr_wakeup_renew(run);
	return result;
}

void aiectr_run_cut_short(struct aiectr_run *run)
{
	if (!run)
		return;
	aiectr_messages_add(&run->report->warnings,
			    "the measurement was interrupted, and lacks whatever came after that");
	run->report->cut_short = true;
}

bool aiectr_run_is_waiting(const struct aiectr_run *run)
{
	return run && run->waiting && !run->monitor;
}

static int stop(struct aiectr_run *run)
{
	if ((run->streams && aiectr_run_drain(run)) || aiectr_rotation_read(&run->rotation) ||
	    aiectr_reader_take_last(&run->reader))
		return give_up(run);
	aiectr_run_use_last_reading(run);
	return 0;
}

/* Gives @report what the run knows beside its samples. */
static void add_outcome(struct aiectr_run *run, struct aiectr_report *report)
{
	if (run->stretched_ns > report->duration_ns / NOTABLE_DIVISOR)
		report->stretched_ns = run->stretched_ns / run->stretched_readings;
	if (run->streams)
		aiectr_run_count_streamed(run, report);
	if (run->monitor)
		aiectr_monitor_report(run->monitor, &run->options, report);
	if (run->follower)
		aiectr_follower_report(run->follower, &run->options, report);
}

struct aiectr_report *aiectr_run_snapshot(struct aiectr_run *run)
{
	struct aiectr_measurement *copy;
	struct aiectr_report *report;

	if (aiectr_require(run))
		return NULL;
	copy = aiectr_measurement_copy(run->measurement);
	if (!copy)
		return NULL;
	report = copy->report;
	add_outcome(run, report);
	/* A number of runs that was given or assumed is that of the whole measurement. */
	report->cut_short |= !run->over && (run->options.runs || report->runs_assumed);
	report->counts.span_ns = report->duration_ns;
	aiectr_report_conclude(aiectr_measurement_finish(copy));
	return report;
}

struct aiectr_report *aiectr_run_finish(struct aiectr_run *run)
{
	struct aiectr_measurement *measurement;
	struct aiectr_report *report;

	if (aiectr_require(run))
		return NULL;
	measurement = run->measurement;
	report = run->report;
	/* A command that has just ended has left its last messages unread. */
	if (run->monitor)
		aiectr_monitor_wait(run->monitor, 0);
	if (!report->failed && stop(run))
		aiectr_messages_add(&report->warnings, "the last reading is missing: %s",
				    aiectr_error_message());
	add_outcome(run, report);
	aiectr_recorder_end(measurement->recorder, report, !run->waiting);

	free_run(run);
	aiectr_report_conclude(aiectr_measurement_finish(measurement));
	return report;
}
