// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr report */

#include "design.h"
#include "measure.h"
#include "reports.h"

static const struct option_spec design_option = {
	"design",
	.value = "DIR",
	.help = "the build folder, for its functions and control code",
};

static int report_on(const struct options *options, const struct aiectr_estimate *estimate,
		     struct output *output)
{
	const struct aiectr_report_options how = {
		.estimate = estimate,
		.runs = option(options, &runs_option).number,
		.dtypes = chosen_dtypes(options),
		.ddr_gb_per_s = chosen_ddr_rate(options),
		.design = option(options, &design_option).text,
	};
	struct aiectr_report *report = NULL;
	int status = output_open(output, option(options, &output_option).text);

	if (!status)
		status = load_report(options, *options->operands, &how, &report);
	if (!status)
		status = print_report(options, report, 0, output);
	if (!status && aiectr_report_verdict(report) == AIECTR_VERDICT_NO_DATA)
		status = STATUS_NO_DATA;
	aiectr_report_free(report);
	return status;
}

static int report(const struct options *options)
{
	struct aiectr_estimate *estimate = NULL;
	struct output output = { 0 };
	int status = 0;

	if (!options->operands[0] || options->operands[1])
		return fail(STATUS_BAD_INPUT,
			    "'aiectr report' takes one recording, as 'aiectr run --record FILE' writes it");
	/* A design may have only its cores' programs. */
	if (option(options, &design_option).given && !option(options, &static_option).given)
		estimate = find_design_estimate(options, option(options, &design_option).text);
	if (!estimate)
		status = load_given_estimate(options, option(options, &static_option).text, true,
					     &estimate);
	if (!status)
		status = report_on(options, estimate, &output);
	if (output_close(&output) && status != STATUS_BAD_INPUT)
		status = STATUS_CANNOT_MEASURE;
	aiectr_estimate_free(estimate);
	return status;
}

const struct command report_command = {
	.name = "report",
	.operands = "RECORDING",
	.summary = "Print the report of a recording, or of a part of it",
	.options = OPTION_GROUP(&excerpt_options, &design_option, &static_option, &design_options,
				&runs_option, &report_output_options),
	.run = report,
};
