// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr check */

#include <stdlib.h>
#include <string.h>

#include "reports.h"

static int parse_share(const char *name, struct option_value *value)
{
	char *end;

	value->real = strtod(value->text, &end);
	if (!strcmp(end, "%"))
		value->real /= 100;
	if (end != value->text && (!*end || !strcmp(end, "%")) && value->real >= 0 &&
	    value->real <= 1)
		return 0;
	return fail(STATUS_BAD_INPUT, "--%s: '%s' is no share; expected 0 to 1, or 0%% to 100%%",
		    name, value->text);
}

static int parse_check_format(const char *name, struct option_value *value)
{
	return parse_among("text, json, markdown or junit", name, value);
}

static const struct option_spec check_format_option = {
	"format",
	.value = "F",
	.help = "text (default), json, markdown or junit",
	.parse = parse_check_format,
};
static const struct option_spec require_option = {
	"require",
	.value = "CONDITION",
	.help = "such as 'compute_share>=0.8'; it may be repeated",
	.repeats = true,
};
static const struct option_spec baseline_option = {
	"baseline",
	.value = "RECORDING",
	.help = "for such as 'time_per_run<=baseline*1.05'",
};
static const struct option_spec coverage_option = {
	"min-coverage",
	.value = "SHARE",
	.help = "that a figure must rest on; default: 0.9",
	.parse = parse_share,
};

static int set_up_gate(const struct options *options, struct aiectr_gate *gate)
{
	struct option_value coverage = option(options, &coverage_option);

	if (!options->operands[0] || options->operands[1])
		return fail(STATUS_BAD_INPUT,
			    "'aiectr check' takes one recording, as 'aiectr run --record FILE' writes it");
	if (!option(options, &require_option).given)
		return fail(STATUS_BAD_INPUT,
			    "there is nothing to check; give a condition, such as --require 'compute_share>=0.8'");
	for (size_t i = 0; option_use(options, &require_option, i); i++) {
		if (aiectr_gate_require(gate, option_use(options, &require_option, i)))
			return library_failure();
	}
	if (coverage.given && aiectr_gate_set_min_coverage(gate, coverage.real))
		return library_failure();
	return 0;
}

static int print_outcome(struct aiectr_gate *gate, struct aiectr_report *const reports[2],
			 enum aiectr_format format, struct output *output)
{
	int failed = aiectr_gate_check(gate, reports[0], reports[1]), status;

	if (failed < 0)
		return library_failure();
	if (format != AIECTR_FORMAT_TEXT || !output_is_stderr(output)) {
		for (size_t i = 0; aiectr_gate_warning(gate, i); i++)
			warn(aiectr_gate_warning(gate, i));
		for (size_t i = 0; aiectr_gate_failure(gate, i); i++)
			say("failed: %s", aiectr_gate_failure(gate, i));
	}
	status = output_begin(output);
	if (!status && aiectr_gate_write(gate, format, output->stream))
		status = library_failure();
	return failed ? STATUS_CHECK_FAILED : status;
}

static int check(const struct options *options)
{
	const char *paths[] = { *options->operands, option(options, &baseline_option).text };
	struct aiectr_report *reports[2] = { 0 };
	struct aiectr_gate *gate = aiectr_gate_new();
	struct output output = { 0 };
	int status = gate ? set_up_gate(options, gate) : library_failure();

	if (!status)
		status = output_open(&output, option(options, &output_option).text);
	for (size_t i = 0; i < ARRAY_SIZE(paths) && !status; i++) {
		if (paths[i])
			status = load_report(options, paths[i], NULL, &reports[i]);
	}
	if (!status)
		status = print_outcome(gate, reports, chosen_format(options), &output);
	if (output_close(&output) && !status)
		status = STATUS_CANNOT_MEASURE;

	aiectr_gate_free(gate);
	aiectr_report_free(reports[0]);
	aiectr_report_free(reports[1]);
	return status;
}

const struct command check_command = {
	.name = "check",
	.operands = "RECORDING",
	.summary = "Hold a recording to conditions, as a gate for CI",
	.options = OPTION_GROUP(&require_option, &baseline_option, &coverage_option,
				&excerpt_options, &check_format_option, &output_option),
	.run = check,
};
