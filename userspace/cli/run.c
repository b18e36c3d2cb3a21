// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr run */

#include "design.h"
#include "measure.h"
#include "reports.h"
#include "setup.h"

static int run(const struct options *options)
{
	enum aiectr_format format = chosen_format(options);
	struct output output = { 0 };
	struct job job;
	int status = job_prepare(&job, options), output_status = 0;

	if (!status)
		status = output_open(&output, option(options, &output_option).text);
	if (!status && option(options, &dry_run_option).given) {
		status = print_plan(options, job.plan, job.device, AIECTR_FOR_RUN, &output);
		job_say_plan_warnings(&job);
	} else if (!status) {
		status = job_measure(&job, format != AIECTR_FORMAT_TEXT && !output.path);
	}
	if (job.report)
		output_status = print_report(options, job.report, job.warnings_said, &output);
	if (output_close(&output) || output_status)
		status = STATUS_CANNOT_MEASURE;

	status = job_status(&job, status);
	job_free(&job);
	return status;
}

const struct command run_command = {
	.name = "run",
	.operands = "[-- COMMAND...]",
	.summary = "Measure COMMAND, or what is already running, and print the report",
	.options = OPTION_GROUP(&measure_options, &report_output_options),
	.runs_command = true,
	.run = run,
};
