/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LIVE_SHIM_LOAD_H
#define AIECTR_AGGREGATE_LIVE_SHIM_LOAD_H

#include "profile/report.h"

/* Works out the loads, once the busiest tile is known. */
void aiectr_shim_check_conclude(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LIVE_SHIM_LOAD_H */
