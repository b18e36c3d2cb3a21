/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LIVE_CONCLUDE_H
#define AIECTR_AGGREGATE_LIVE_CONCLUDE_H

#include "profile/report.h"

/* Takes a run whose samples are all added up to its diagnosis. */
void aiectr_report_conclude(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LIVE_CONCLUDE_H */
