/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One measurement, as 'aiectr run' takes it. */
#ifndef AIECTR_MEASURE_H
#define AIECTR_MEASURE_H

#include "child.h"
#include "output.h"

/* The options that say what to measure, and how. */
extern const struct option_spec measure_options, static_option, runs_option, record_option;

struct job {
	const struct options *options;
	struct aiectr_plan *plan;
	struct aiectr_estimate *estimate;
	/* What --macs and --dtype say, for a run that has no estimate. */
	struct aiectr_estimate *operations;
	/* The interposer is yet to say where the design is. */
	bool awaits_design;
	struct aiectr_device *device;
	struct aiectr_run_options how;
	struct child child;
	struct aiectr_report *report;
	/* How many of the report's first warnings were said before the run. */
	size_t warnings_said;
};

/*
 * Each returns an exit status. COMMAND is the operands of @options. Free @job even after a failure.
 */
int job_prepare(struct job *job, const struct options *options);
/* There may be a report even after a failure. @output_to_stderr redirects COMMAND's output. */
int job_measure(struct job *job, bool output_to_stderr);
/* The exit status of the job, given our own @status. COMMAND's failure comes first. */
int job_status(const struct job *job, int status);
void job_say_plan_warnings(struct job *job);
void job_free(struct job *job);

#endif /* AIECTR_MEASURE_H */
