/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What goes on beside the regions: a run on a device; or, where there is none, only a clock. */
#ifndef AIECTR_COLLECT_REGIONS_SOURCE_H
#define AIECTR_COLLECT_REGIONS_SOURCE_H

#include "collect/run_state.h"

/**
 * struct aiectr_region_source - gives the regions their report
 * @run: NULL without a device
 * @measurement: the run's, or else one that has no counters
 * @report: the measurement's
 * @chose_pid: we have told the device to follow this process
 */
struct aiectr_region_source {
	struct aiectr_run *run;
	struct aiectr_measurement *measurement;
	struct aiectr_report *report;
	bool chose_pid;
};

/* A report of no counters, which begins at @begin_ns. */
struct aiectr_report *aiectr_bare_report_new(u64 begin_ns);

/* @device, @plan and the run options in @given may each be NULL. */
int aiectr_region_source_start(struct aiectr_region_source *source, struct aiectr_device *device,
			       struct aiectr_plan *plan,
			       const struct aiectr_regions_options *given);
/* Sleeps up to 50 ms, and brings the report up to date. After a failure it only sleeps. */
void aiectr_region_source_step(struct aiectr_region_source *source);
/* On a model: takes one reading, no later than @until_ns. Returns 1, or 0 if that was then. */
int aiectr_region_source_play(struct aiectr_region_source *source, u64 until_ns);
struct aiectr_report *aiectr_region_source_finish(struct aiectr_region_source *source);

#endif /* AIECTR_COLLECT_REGIONS_SOURCE_H */
