/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The steps from a report's tiles and shims to its diagnosis, which live runs and imports share. */
#ifndef AIECTR_AGGREGATE_RUN_SCOPE_H
#define AIECTR_AGGREGATE_RUN_SCOPE_H

#include "diagnose/setup.h"
#include "profile/report.h"

/* Returns one tile's count over the whole run; NAN if it was not counted. */
typedef double aiectr_count_fn(const struct aiectr_report *report, struct aiectr_tile tile,
			       enum aiectr_core_count count);

/* Works out how long the estimate's transfers take on this array. */
void aiectr_report_time_estimate(struct aiectr_report *report);
struct aiectr_diagnosis_setup aiectr_report_setup(const struct aiectr_report *report);

/* Fills the run's scope, but for the estimate's load. The shims moved @bytes in all its runs. */
void aiectr_run_scope_fill(struct aiectr_report *report, double bytes);
/* @load is NAN if the estimate does not describe the run. */
void aiectr_run_scope_set_planned_load(struct aiectr_report *report, double load);
/* Diagnoses the run once its tiles are judged, and gives the report its roofline and figures. */
void aiectr_run_scope_conclude(struct aiectr_report *report, struct aiectr_diagnosis_setup setup,
			       aiectr_count_fn *count);

#endif /* AIECTR_AGGREGATE_RUN_SCOPE_H */
