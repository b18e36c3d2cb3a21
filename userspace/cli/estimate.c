// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr estimate */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "design.h"
#include "output.h"

static const struct option_spec emit_option = {
	"emit",
	.value = "FILE",
	.help = "also write it as an " DEFAULT_ESTIMATE_FILE ", to edit",
};

static int emit(const struct aiectr_estimate *estimate, struct output *output)
{
	char *text = aiectr_estimate_kernel_json(estimate);
	int status = text ? output_begin_draft(output) : library_failure();

	if (text && !status && (fputs(text, output->stream) < 0 || fflush(output->stream)))
		status = fail(STATUS_CANNOT_MEASURE,
			      "cannot write the " DEFAULT_ESTIMATE_FILE ": %s", strerror(errno));
	free(text);
	return status;
}

static int report(const struct aiectr_estimate *estimate, const struct options *options,
		  struct output *output)
{
	int status = output_begin(output);

	if (!status && aiectr_estimate_write(estimate, chosen_format(options), output->stream))
		status = library_failure();
	return status;
}

static int write_outputs(const struct aiectr_estimate *estimate, const struct options *options)
{
	const char *emit_path = option(options, &emit_option).text;
	struct output output, emitted = { 0 };
	int status = output_open(&output, option(options, &output_option).text);
	int closed;

	if (!status && emit_path)
		status = output_open(&emitted, emit_path);
	if (!status && emitted.path && output_is_file(&output, emitted.path))
		status = fail(STATUS_BAD_INPUT,
			      "%s: --emit and --output name one file; expected two", emit_path);
	if (!status && emit_path)
		status = emit(estimate, &emitted);
	/* If --emit went to standard output, the report does not go there too. */
	if (!status && emitted.stream != output.stream)
		status = report(estimate, options, &output);

	closed = output_close(&emitted);
	status = status ? status : closed;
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
	if (!loaded)
		return load_failure(path, ESTIMATE_SOURCES);
	for (size_t i = 0; aiectr_estimate_warning(loaded, i); i++)
		warn(aiectr_estimate_warning(loaded, i));
	status = write_outputs(loaded, options);
	aiectr_estimate_free(loaded);
	return status;
}

const struct command estimate_command = {
	.name = "estimate",
	.operands = "[FILE]",
	.summary = "Work out DDR traffic from control code or " DEFAULT_ESTIMATE_FILE,
	.options = OPTION_GROUP(&design_options, &emit_option, &output_options),
	.run = estimate,
};
