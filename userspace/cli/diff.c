// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr diff */

#include "reports.h"

#define SIDES 2

static int print_diff(struct aiectr_report *const reports[SIDES], enum aiectr_format format,
		      struct output *output)
{
	struct aiectr_diff *diff = aiectr_diff_new(reports[0], reports[1]);
	int status;

	if (!diff)
		return library_failure();
	if (format != AIECTR_FORMAT_TEXT || !output_is_stderr(output)) {
		for (size_t i = 0; aiectr_diff_warning(diff, i); i++)
			warn(aiectr_diff_warning(diff, i));
	}
	status = output_begin(output);
	if (!status && aiectr_diff_write(diff, format, output->stream))
		status = library_failure();
	aiectr_diff_free(diff);
	return status;
}

static int diff(const struct options *options)
{
	char *const *paths = options->operands;
	struct aiectr_report *reports[SIDES] = { 0 };
	struct output output = { 0 };
	int status;

	if (!paths[0] || !paths[1] || paths[2])
		return fail(STATUS_BAD_INPUT,
			    "'aiectr diff' takes two recordings, as 'aiectr run --record FILE' writes them");
	status = output_open(&output, option(options, &output_option).text);
	for (size_t i = 0; i < SIDES && !status; i++)
		status = load_report(options, paths[i], NULL, &reports[i]);
	if (!status)
		status = print_diff(reports, chosen_format(options), &output);

	for (size_t i = 0; i < SIDES; i++) {
		if (!status && aiectr_report_verdict(reports[i]) == AIECTR_VERDICT_NO_DATA)
			status = STATUS_NO_DATA;
		aiectr_report_free(reports[i]);
	}
	return output_close(&output) ? STATUS_CANNOT_MEASURE : status;
}

static int parse_format(const char *name, struct option_value *value)
{
	return parse_among("text, json, markdown or html", name, value);
}

static const struct option_spec diff_format_option = {
	"format",
	.value = "F",
	.help = "text (default), json, markdown or html",
	.parse = parse_format,
};

const struct command diff_command = {
	.name = "diff",
	.operands = "A B",
	.summary = "Show what changed from one recording to another",
	.options = OPTION_GROUP(&excerpt_options, &diff_format_option, &output_option),
	.run = diff,
};
