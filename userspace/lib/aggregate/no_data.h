/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_NO_DATA_H
#define AIECTR_AGGREGATE_NO_DATA_H

#include "profile/report.h"

/* Notes why nothing was measured at all, for a source that knows better than the tiles do. */
AIECTR_PRINTF(3)
void aiectr_report_absence(struct aiectr_report *report, const char *advice, const char *format,
			   ...);
/* Gives a run without a verdict its reason, and advice on how to measure it. */
void aiectr_explain_no_data(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_NO_DATA_H */
