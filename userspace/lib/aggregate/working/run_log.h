/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Tells a run's working time from its idle time, and sets the cores and the channels against it.
 * Nothing outside this folder includes another of its headers.
 */
#ifndef AIECTR_AGGREGATE_WORKING_RUN_LOG_H
#define AIECTR_AGGREGATE_WORKING_RUN_LOG_H

#include "aggregate/groups.h"
#include "aggregate/sample.h"
#include "profile/report.h"

struct aiectr_run_log;

/* Starts afresh, or as a copy of @from unless that is NULL. The log keeps @progress up to date. */
struct aiectr_run_log *aiectr_run_log_new(struct aiectr_report *report,
					  struct aiectr_progress *progress,
					  struct aiectr_groups *groups,
					  const struct aiectr_run_log *from);
void aiectr_run_log_free(struct aiectr_run_log *log);
/* Takes any sample, before the groups do. */
void aiectr_run_log_take(struct aiectr_run_log *log, const struct aiectr_sample *sample);
/* Ends the present step. The next step or turn does so too, since a recording has no mark for it. */
void aiectr_run_log_end_step(struct aiectr_run_log *log);
/* Gives the report its tiles, its channels and its timeline. No sample may follow. */
void aiectr_run_log_finish(struct aiectr_run_log *log);
/* Whether the judged core with the index @core has computed. */
bool aiectr_run_log_has_computed(const struct aiectr_run_log *log, size_t core);

#endif /* AIECTR_AGGREGATE_WORKING_RUN_LOG_H */
