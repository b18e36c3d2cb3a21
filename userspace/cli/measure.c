// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes one measurement: prepares it, starts COMMAND, and follows the run to its end. */

#include <stdlib.h>
#include <unistd.h>

#include "design.h"
#include "device.h"
#include "inputs.h"
#include "interposer.h"
#include "measure.h"
#include "setup.h"

#define DEFAULT_DURATION_NS 5000000000ULL
#define WAIT_SECONDS	    10

const struct option_spec static_option = {
	"static",
	.value = "FILE",
	.help = "control code, its folder, or an aie_kernel.json",
};
const struct option_spec runs_option = {
	"runs",
	.value = "N",
	.help = "how many runs of that design the measured time holds",
	.parse = parse_count,
};
static const struct option_spec interval_option = {
	"interval",
	.value = "T",
	.help = "the length of a sample, such as 500us; default: 10ms",
	.parse = parse_time,
};
static const struct option_spec duration_option = {
	"duration",
	.value = "T",
	.help = "default: until COMMAND exits, else 5s or a model's pass",
	.parse = parse_time,
};

static const struct option_spec minimal_option = {
	"minimal",
	.help = "take no cross-checks: leave all other counters alone",
};

static const struct option_spec power_option = {
	"power",
	.value = "SENSOR",
	.help = "a hwmon sensor, by its label, its chip or its file",
};
const struct option_spec record_option = {
	"record",
	.value = "FILE",
	.help = "keep every sample, for report, diff and check",
};

const struct option_spec measure_options =
	OPTION_GROUP(&folder_option, &plan_options, &minimal_option, &target_options,
		     &static_option, &design_options, &runs_option, &interposer_options,
		     &interval_option, &duration_option, &power_option, &record_option);

/* The duration of a run that has no COMMAND. */
static uint64_t duration_ns(const struct options *options)
{
	struct option_value duration = option(options, &duration_option);

	return duration.given ? duration.number : DEFAULT_DURATION_NS;
}

static void note_fallback(struct aiectr_plan *plan, const char *consequence)
{
	char text[2048];

	snprintf(text, sizeof(text), "%s. %s", aiectr_error_message(), consequence);
	aiectr_plan_add_warning(plan, text);
}

static void warn_of_stalls(struct aiectr_plan *plan)
{
	note_fallback(
		plan,
		"Measuring compute_io_stalls instead, which gives the same verdict. For the kernel's PCs, give --design; or " PC_FILE_SOURCES);
}

/* The user did not name the default PC and estimate files, so a bad one never fails a run. */
static void load_default_files(struct job *job, struct aiectr_plan *plan, bool has_design)
{
	if (aiectr_plan_needs_pcs(plan) &&
	    aiectr_plan_load_pcs(plan, DEFAULT_PC_FILE, job->device)) {
		if (!has_design)
			warn_of_stalls(plan);
		else if (!access(DEFAULT_PC_FILE, F_OK))
			note_fallback(plan, "Going on without that file");
	}
	if (!job->estimate && !access(DEFAULT_ESTIMATE_FILE, F_OK)) {
		job->estimate = load_estimate(job->options, DEFAULT_ESTIMATE_FILE);
		if (!job->estimate)
			note_fallback(plan, "Going on without a static estimate");
	}
}

static int design_failure(const char *path)
{
	return refuse_wrong_kind(path, "'aiectr run --design'") ? STATUS_BAD_INPUT :
								  library_failure();
}

/*
 * Adds what the options left open: from the default files, and then from the design, which is that
 * of --design or of the file @opened. @line gets what is to be said of the design, or stays NULL.
 */
static int complete_plan(struct job *job, struct aiectr_plan *plan, const char *opened, char **line)
{
	bool is_named = option(job->options, &folder_option).given;

	aiectr_plan_set_minimal(plan, option(job->options, &minimal_option).given);
	load_default_files(job, plan, is_named || opened);
	if (is_named || opened) {
		*line = use_design(job->options, opened, plan, job->device, &job->estimate);
		if (!*line && is_named)
			return design_failure(option(job->options, &folder_option).text);
		if (!*line)
			note_fallback(plan, "Going on without the design");
	}
	if (aiectr_plan_needs_pcs(plan) && aiectr_plan_add_metric(plan, "compute_io_stalls", NULL))
		return library_failure();
	return 0;
}

void job_say_plan_warnings(struct job *job)
{
	while (aiectr_plan_warning(job->plan, job->warnings_said))
		warn(aiectr_plan_warning(job->plan, job->warnings_said++));
}

int job_prepare(struct job *job, const struct options *options)
{
	const char *named = named_design_file(options->operands);
	char *line = NULL;
	int status;

	*job = (struct job){ .options = options, .child.status = -1 };
	status = make_plan(options, &job->plan);
	if (status)
		return status;
	if (option(options, &static_option).given) {
		job->estimate = load_estimate(options, option(options, &static_option).text);
		if (!job->estimate)
			return load_failure(option(options, &static_option).text, ESTIMATE_SOURCES);
	}
	status = open_target(options, &job->device);
	if (!status)
		status = set_up_interposer(options,
					   *options->operands &&
						   aiectr_device_follows(job->device) &&
						   !selects_application(options),
					   &job->how);
	if (status)
		return status;

	job_say_plan_warnings(job);
	status = complete_plan(job, job->plan, named, &line);
	if (line)
		say("%s", line);
	job->awaits_design = job->how.interposer && !line && !named;
	free(line);
	/* The design may yet make up for a missing PC file. */
	if (!status && !job->awaits_design)
		job_say_plan_warnings(job);
	if (status || job->estimate)
		return status;

	if (has_macs(options) || job->awaits_design || named ||
	    option(options, &folder_option).given)
		return load_operations(options, &job->operations);
	return refuse_design_options(options);
}

/* The run began before the application had opened @path. Nothing here may fail it. */
static void restart_with_design(struct job *job, struct aiectr_run *run, const char *path)
{
	struct aiectr_plan *plan = NULL;
	char *line = NULL;

	job->awaits_design = false;
	if (!make_plan(job->options, &plan) && !complete_plan(job, plan, path, &line) &&
	    !aiectr_run_restart(run, plan, job->estimate ? job->estimate : job->operations)) {
		if (line)
			say("%s", line);
	} else {
		say("the folder of %s is not used: %s", path, aiectr_error_message());
	}
	free(line);
	aiectr_plan_free(plan);
}

static struct aiectr_run *start(const struct job *job)
{
	const struct options *options = job->options;
	struct aiectr_run_options how = job->how;

	how.size = sizeof(how);
	how.interval_ns = option(options, &interval_option).number;
	how.duration_ns = option(options, &duration_option).number;
	how.runs = option(options, &runs_option).number;
	how.estimate = job->estimate ? job->estimate : job->operations;
	how.command = (const char *const *)options->operands;
	how.power = option(options, &power_option).text;
	how.ddr_gb_per_s = chosen_ddr_rate(options);
	if (!*options->operands && !aiectr_device_is_model(job->device)) {
		how.wait_ns = WAIT_SECONDS * 1000000000ULL;
		how.duration_ns = duration_ns(options);
	}
	return aiectr_run_start(job->device, job->plan, &how);
}

/* Returns the last result of aiectr_run_sample(). */
static int follow_running_work(struct job *job, struct aiectr_run *run)
{
	uint64_t ns = duration_ns(job->options);
	int more = 1;

	if (aiectr_run_is_waiting(run))
		say("waiting up to %d s for a core to run, then measuring for %g s; Ctrl-C ends it",
		    WAIT_SECONDS, (double)ns / 1e9);
	while (more > 0 && !interrupted())
		more = aiectr_run_sample(run);
	return more;
}

static int follow_command(struct job *job, struct aiectr_run *run)
{
	/* A model runs in virtual time, which does not depend on the command. */
	bool is_model = aiectr_device_is_model(job->device);
	int more = 1;

	while (more > 0 && !interrupted() && (is_model || !child_has_ended(&job->child))) {
		more = aiectr_run_sample(run);
		if (job->awaits_design && aiectr_run_opened_file(run))
			restart_with_design(job, run, aiectr_run_opened_file(run));
	}
	if (more <= 0 && !is_model && !child_has_ended(&job->child))
		say("the measurement is over; waiting for the command to exit%s",
		    option(job->options, &runs_option).given ?
			    ". --runs must count only the runs up to now" :
			    "");
	return more;
}

static int measure(struct job *job, bool output_to_stderr)
{
	const struct options *options = job->options;
	struct aiectr_run *run;
	int status = 0, more = 0;

	catch_signals();
	run = start(job);
	if (!run)
		return library_failure();

	if (*options->operands)
		status = child_start(&job->child, options->operands, aiectr_run_environment(run),
				     output_to_stderr);
	if (!status)
		more = *options->operands ? follow_command(job, run) :
					    follow_running_work(job, run);
	if (more > 0 && interrupted())
		aiectr_run_cut_short(run);
	job->report = aiectr_run_finish(run);

	if (status) {
		aiectr_report_free(job->report);
		job->report = NULL;
		return status;
	}
	if (*options->operands)
		child_wait(&job->child);
	if (job->child.status >= 0)
		aiectr_report_set_command_status(job->report, job->child.status);
	return more < 0 ? STATUS_CANNOT_MEASURE : 0;
}

int job_measure(struct job *job, bool output_to_stderr)
{
	const char *path = option(job->options, &record_option).text;
	int status;

	job->how.recorder = path ? aiectr_recorder_open(path) : NULL;
	if (path && !job->how.recorder)
		return library_failure();
	status = measure(job, output_to_stderr);
	return aiectr_recorder_close(job->how.recorder, job->report) ? library_failure() : status;
}

int job_status(const struct job *job, int status)
{
	if (job->child.status > 0)
		return job->child.status;
	if (!status && job->report && aiectr_report_verdict(job->report) == AIECTR_VERDICT_NO_DATA)
		return STATUS_NO_DATA;
	return status;
}

void job_free(struct job *job)
{
	aiectr_report_free(job->report);
	aiectr_device_close(job->device);
	aiectr_estimate_free(job->estimate);
	aiectr_estimate_free(job->operations);
	aiectr_plan_free(job->plan);
}
