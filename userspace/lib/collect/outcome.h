/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_OUTCOME_H
#define AIECTR_COLLECT_OUTCOME_H

#include "collect/follower.h"
#include "collect/monitor.h"

/* These put into @report what was seen of the application: by the interposer, or from outside. */
void aiectr_monitor_report(const struct aiectr_monitor *monitor,
			   const struct aiectr_run_options *options, struct aiectr_report *report);
void aiectr_follower_report(struct aiectr_follower *follower,
			    const struct aiectr_run_options *options, struct aiectr_report *report);

#endif
