/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_REGION_REPORT_H
#define AIECTR_AGGREGATE_REGION_REPORT_H

#include "profile/report.h"

/* Lists and diagnoses the regions, and adds their warnings. */
void aiectr_regions_conclude(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_REGION_REPORT_H */
