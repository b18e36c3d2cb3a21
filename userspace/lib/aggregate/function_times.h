/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_FUNCTION_TIMES_H
#define AIECTR_AGGREGATE_FUNCTION_TIMES_H

#include "aggregate/pc_counts.h"
#include "profile/report.h"

/* Gives @report its functions, once it has its tiles. Nothing can be added to @counts afterwards. */
void aiectr_report_time_functions(struct aiectr_report *report, struct aiectr_pc_counts *counts);

#endif /* AIECTR_AGGREGATE_FUNCTION_TIMES_H */
