/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_OUTCOME_H
#define AIECTR_COLLECT_OUTCOME_H

#include "collect/follower.h"
#include "collect/monitor.h"

/* These put into @report what was seen of the application: by the interposer, or from outside. */
void aiectr_watch_report(const struct aiectr_watch *watch, const struct aiectr_run_options *options,
			 struct aiectr_report *report);
void aiectr_follower_report(struct aiectr_follower *follower,
			    const struct aiectr_run_options *options, struct aiectr_report *report);

#endif
