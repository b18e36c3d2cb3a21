/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LIVE_LOAD_H
#define AIECTR_AGGREGATE_LIVE_LOAD_H

#include "profile/report.h"

/* Fills the run's scope once the busiest tile is known, and finds the load for its intervals. */
void aiectr_report_find_load(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LIVE_LOAD_H */
