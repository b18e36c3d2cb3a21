/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LIVE_WARNINGS_H
#define AIECTR_AGGREGATE_LIVE_WARNINGS_H

#include "profile/report.h"

/* Adds the warnings on how the run was measured. */
void aiectr_report_warn(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LIVE_WARNINGS_H */
