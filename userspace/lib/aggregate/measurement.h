/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Turns the samples of a live run or of a recording into the sums of a report. */
#ifndef AIECTR_AGGREGATE_MEASUREMENT_H
#define AIECTR_AGGREGATE_MEASUREMENT_H

#include "aggregate/clock_rate.h"
#include "aggregate/pc_counts.h"
#include "aggregate/trends.h"
#include "aggregate/working/run_log.h"

/**
 * struct aiectr_measurement - all that is needed while samples come in, and not afterwards
 * @report: the report being made. The source fills in its set-up, and it has the totals so far
 * @recorder: gets every sample that goes through aiectr_feed(); or NULL
 * @progress: what the verdict's readings have shown
 * @groups: the latest reading of each group
 * @log: tells working time from idle time
 * @trends: the present interval of the sets' figures
 * @clock_rates: the rates that the array's clock has had
 * @pc_counts: the samples of the cores' PCs
 * @power_ns: when the power was last read, in the report's time
 */
struct aiectr_measurement {
	struct aiectr_report *report;
	struct aiectr_recorder *recorder;
	struct aiectr_progress progress;
	struct aiectr_groups groups;
	struct aiectr_run_log *log;
	struct aiectr_trends trends;
	struct aiectr_clock_rates clock_rates;
	struct aiectr_pc_counts pc_counts;
	u64 power_ns;
};

/* Takes @report over, also if this fails. @report may be NULL after a failure. */
struct aiectr_measurement *aiectr_measurement_new(struct aiectr_report *report);
/* Returns a copy with its own report and no recorder, which can be finished while this goes on. */
struct aiectr_measurement *aiectr_measurement_copy(const struct aiectr_measurement *from);
/* Frees the report too. */
void aiectr_measurement_free(struct aiectr_measurement *self);

void aiectr_measurement_take(struct aiectr_measurement *self, const struct aiectr_sample *sample);
/* Frees the measurement, and returns its report, for aiectr_report_conclude() to diagnose. */
struct aiectr_report *aiectr_measurement_finish(struct aiectr_measurement *self);

#endif /* AIECTR_AGGREGATE_MEASUREMENT_H */
