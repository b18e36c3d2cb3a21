// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr sweep */

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "design.h"
#include "measure.h"
#include "parameters.h"
#include "reports.h"
#include "setup.h"

#define DEFAULT_REPEATS	 3
#define MAX_MEASUREMENTS 10000

static int parse_order(const char *name, struct option_value *value)
{
	if (!strcmp(value->text, "highest"))
		value->number = AIECTR_ORDER_HIGHEST_FIRST;
	else if (!strcmp(value->text, "lowest"))
		value->number = AIECTR_ORDER_LOWEST_FIRST;
	else
		return fail(STATUS_BAD_INPUT, "--%s: '%s' is unknown; expected highest or lowest",
			    name, value->text);
	return 0;
}

static int parse_sweep_format(const char *name, struct option_value *value)
{
	return parse_among("text, json, markdown or csv", name, value);
}

static const struct option_spec sweep_format_option = {
	"format",
	.value = "F",
	.help = "text (default), json, markdown or csv",
	.parse = parse_sweep_format,
};
static const struct option_spec repeat_option = {
	"repeat",
	.value = "N",
	.help = "how often to measure each combination; default: 3",
	.parse = parse_count,
};
static const struct option_spec rank_option = {
	"rank",
	.value = "FIGURE",
	.help = "default: time_per_run if known, else compute_share",
};
static const struct option_spec order_option = {
	"order",
	.value = "END",
	.help = "highest or lowest first; default: the better end",
	.parse = parse_order,
};

struct sweep {
	const struct options *options;
	struct parameters parameters;
	uint64_t repeats;
	/* Each measurement is prepared, the first one's plan is printed, and none is taken. */
	bool is_dry;
	struct aiectr_ranking *ranking;
	struct output output;
	/* For each combination, whether it has failed. One that has is not measured again. */
	bool *failed;
	/* The exit status of the first combination that failed. */
	int failure;
	/* Some combination has been measured, so an error must still print the ranking. */
	bool begun;
	/* Some measurement gave a report, and so its command did start. */
	bool has_report;
};

static int compare_paths(const void *a, const void *b)
{
	return strcmp(a, b);
}

static int claim_recording(struct sweep *sweep, void **claimed, const char *path)
{
	char *copy = strdup(path), **found = copy ? tsearch(copy, claimed, compare_paths) : NULL;

	if (found && *found == copy)
		return 0;
	free(copy);
	if (!found)
		return fail(STATUS_CANNOT_MEASURE, "out of memory");
	return fail(STATUS_BAD_INPUT,
		    "--record: %s would be written more than once; put each {NAME}%s in its name",
		    path, sweep->repeats > 1 ? " and {repeat}" : "");
}

/* Finds what is wrong with any of the command lines before the first is run. */
static int rehearse(struct sweep *sweep)
{
	size_t combinations = sweep->parameters.combinations;
	void *claimed = NULL;
	int status = 0;

	for (size_t i = 0; i < combinations * sweep->repeats && !status; i++) {
		struct trial trial;

		status = trial_prepare(&trial, &sweep->parameters, i % combinations,
				       i / combinations + 1);
		if (!status && i < combinations &&
		    aiectr_ranking_add(sweep->ranking, trial.settings) < 0)
			status = library_failure();
		if (!status && option(&trial.options, &record_option).given)
			status = claim_recording(sweep, &claimed,
						 option(&trial.options, &record_option).text);
		if (!status)
			status = output_check(&sweep->output, &trial.options);
		trial_free(&trial);
	}
	tdestroy(claimed, free);
	return status;
}

static int set_up(struct sweep *sweep)
{
	const struct options *options = sweep->options;
	struct option_value repeats = option(options, &repeat_option);
	int status = parameters_read(&sweep->parameters, options);

	if (status)
		return status;
	sweep->repeats = repeats.given ? repeats.number : DEFAULT_REPEATS;
	if (sweep->repeats > MAX_MEASUREMENTS / sweep->parameters.combinations)
		return fail(STATUS_BAD_INPUT,
			    "--repeat: that makes more than the limit of %d measurements",
			    MAX_MEASUREMENTS);
	sweep->ranking = aiectr_ranking_new(option(options, &rank_option).text,
					    option(options, &order_option).number);
	if (!sweep->ranking)
		return fail(STATUS_BAD_INPUT, "--rank: %s", aiectr_error_message());
	sweep->failed = calloc(sweep->parameters.combinations, sizeof(bool));
	if (!sweep->failed)
		return fail(STATUS_CANNOT_MEASURE, "out of memory");
	status = output_open(&sweep->output, option(options, &output_option).text);
	return status ? status : rehearse(sweep);
}

static void announce(const struct sweep *sweep, const struct trial *trial, size_t index)
{
	size_t combinations = sweep->parameters.combinations;
	char label[1024] = "";

	for (size_t i = 0; trial->settings[i]; i++)
		snprintf(label + strlen(label), sizeof(label) - strlen(label), " %s",
			 trial->settings[i]);
	say("[%zu/%" PRIu64 "]%s, repeat %zu of %" PRIu64, index + 1, combinations * sweep->repeats,
	    label, index / combinations + 1, sweep->repeats);
}

static void note_failure(struct sweep *sweep, size_t combination, int status, const char *reason)
{
	aiectr_ranking_fail(sweep->ranking, combination, reason);
	sweep->failed[combination] = true;
	if (!sweep->failure)
		sweep->failure = status;
}

static void measure(struct sweep *sweep, struct job *job, size_t combination)
{
	int status = job_measure(job, chosen_format(sweep->options) != AIECTR_FORMAT_TEXT &&
					      !sweep->output.path);

	sweep->begun = true;
	sweep->has_report |= !!job->report;
	/* A measurement that was interrupted counts neither as a repeat nor as a failure. */
	if (interrupted())
		return;
	if (job->report && aiectr_ranking_take(sweep->ranking, combination, job->report)) {
		status = job_status(job, status);
		say("not ranked: %s", aiectr_error_message());
		note_failure(sweep, combination, status ? status : STATUS_NO_DATA,
			     aiectr_error_message());
	} else if (status) {
		note_failure(sweep, combination, status, last_failure());
	}
}

/* Returns an exit status if the sweep cannot go on. */
static int try_one(struct sweep *sweep, const struct trial *trial, size_t combination)
{
	struct job job;
	int status = job_prepare(&job, &trial->options);
	/* If all combinations have the same options, one that fails here means that all would. */
	bool is_fatal = !sweep->begun && !sweep->parameters.vary_options;

	/* After bad input, the plan may be half made. */
	if (job.plan && status != STATUS_BAD_INPUT &&
	    aiectr_ranking_check_plan(sweep->ranking, job.plan)) {
		status = fail(STATUS_BAD_INPUT, "--rank: %s", aiectr_error_message());
		is_fatal = !sweep->begun;
	}
	if (output_check(&sweep->output, NULL)) {
		status = STATUS_BAD_INPUT;
		is_fatal = true;
	}

	if (!status && sweep->is_dry && !sweep->output.begun)
		status = print_plan(&trial->options, job.plan, job.device, AIECTR_FOR_RUN,
				    &sweep->output);
	if (status)
		note_failure(sweep, combination, status, last_failure());
	else if (!sweep->is_dry)
		measure(sweep, &job, combination);
	job_free(&job);
	return is_fatal ? status : 0;
}

/* The combinations take turns, so that a board that warms up affects all of them alike. */
static int try_all(struct sweep *sweep)
{
	size_t combinations = sweep->parameters.combinations;
	int status = 0;

	catch_signals();
	for (size_t i = 0; i < combinations * sweep->repeats && !status && !interrupted(); i++) {
		struct trial trial;

		if (sweep->failed[i % combinations])
			continue;
		status = trial_prepare(&trial, &sweep->parameters, i % combinations,
				       i / combinations + 1);
		if (!status) {
			announce(sweep, &trial, i);
			status = try_one(sweep, &trial, i % combinations);
		}
		trial_free(&trial);
	}
	return status;
}

static bool output_has_content(const struct output *output)
{
	struct stat file;

	return output->path && !fstat(fileno(output->stream), &file) && file.st_size;
}

static int print_ranking(struct sweep *sweep)
{
	int status;

	if (!sweep->has_report && output_has_content(&sweep->output)) {
		say("nothing was measured, so %s is left as it was", sweep->output.path);
		return 0;
	}
	status = output_begin(&sweep->output);
	if (interrupted())
		aiectr_ranking_cut_short(sweep->ranking);
	if (!status && aiectr_ranking_write(sweep->ranking, chosen_format(sweep->options),
					    sweep->output.stream))
		status = library_failure();
	return status;
}

static int run_sweep(const struct options *options)
{
	struct sweep sweep = { .options = options,
			       .is_dry = option(options, &dry_run_option).given };
	int status = set_up(&sweep);

	if (!status)
		status = try_all(&sweep);
	if (!status && !sweep.is_dry)
		status = print_ranking(&sweep);
	if (output_close(&sweep.output))
		status = STATUS_CANNOT_MEASURE;

	free(sweep.failed);
	aiectr_ranking_free(sweep.ranking);
	parameters_free(&sweep.parameters);
	if (status)
		return status;
	return interrupted() ? interruption_status() : sweep.failure;
}

const struct command sweep_command = {
	.name = "sweep",
	.operands = "[-- COMMAND {NAME}...]",
	.summary = "Measure each combination of parameters, and rank them",
	.options = OPTION_GROUP(&param_option, &repeat_option, &rank_option, &order_option,
				&measure_options, &sweep_format_option, &output_option),
	.runs_command = true,
	.templates = &measure_options,
	.run = run_sweep,
};
