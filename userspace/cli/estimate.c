// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr estimate */

#include "design.h"
#include "output.h"

static int print_estimate(const struct aiectr_estimate *estimate, const struct options *options)
{
	struct output output;
	int status = output_open(&output, option(options, &output_option).text), closed;

	for (size_t i = 0; aiectr_estimate_warning(estimate, i); i++)
		warn(aiectr_estimate_warning(estimate, i));
	if (!status)
		status = output_begin(&output);
	if (!status && aiectr_estimate_write(estimate, chosen_format(options), output.stream))
		status = library_failure();
	closed = output_close(&output);
	return status ? status : closed;
}

static int estimate(const struct options *options)
{
	const char *path = *options->operands ? *options->operands : DEFAULT_ESTIMATE_FILE;
	struct aiectr_estimate *loaded;
	int status;

	if (*options->operands && options->operands[1])
		return fail(STATUS_BAD_INPUT, "'aiectr estimate' takes one FILE, not also '%s'",
			    options->operands[1]);
	loaded = load_estimate(options, path);
	status = loaded ? print_estimate(loaded, options) : library_failure();
	aiectr_estimate_free(loaded);
	return status;
}

const struct command estimate_command = {
	.name = "estimate",
	.operands = "[FILE]",
	.summary = "Work out a design's DDR traffic from its " DEFAULT_ESTIMATE_FILE,
	.options = OPTION_GROUP(&design_options, &output_options),
	.run = estimate,
};
