/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H
#define AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H

#include "aggregate/sample.h"
#include "aggregate/gauge.h"
#include "aggregate/groups.h"
#include "profile/report.h"

/**
 * struct aiectr_shim_log - sorts the shims' traffic into that of working time and of idle time
 * @quiet: by column and port, the running cycles of the latest steps that had no compute. They are
 *	held back until it is known whether those steps were idle time
 * @quiet_demand: the sum of those steps
 * @resting: they have added up to an idle stretch
 * @work: the cores' compute cycles in the steps whose counts can be trusted
 * @first_work: their compute cycles before the beginning
 * @dropped: the run has stopped counting the shims
 * @gauge: the traffic over time; it has no points unless the shims are being counted
 */
struct aiectr_shim_log {
	u64 quiet[AIECTR_MAX_COLUMNS][AIECTR_SHIM_PORTS];
	struct aiectr_demand quiet_demand;
	bool resting;
	double work;
	double first_work;
	bool dropped;
	struct aiectr_gauge gauge;
};

void aiectr_shim_log_begin(struct aiectr_shim_log *log, struct aiectr_report *report,
			   const struct aiectr_progress *progress);
/* Takes a sample of the shims' group, whose reading before that is still in @group. */
void aiectr_shim_log_add(struct aiectr_shim_log *log, struct aiectr_report *report,
			 const struct aiectr_progress *progress,
			 const struct aiectr_group_state *group,
			 const struct aiectr_sample *sample);
void aiectr_shim_log_finish(struct aiectr_shim_log *log, struct aiectr_report *report,
			    const struct aiectr_progress *progress);

#endif /* AIECTR_AGGREGATE_IDLE_SHIM_CHECK_H */
