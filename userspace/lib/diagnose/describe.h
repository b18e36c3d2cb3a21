/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_DESCRIBE_H
#define AIECTR_DIAGNOSE_DESCRIBE_H

#include "profile/report.h"

/* Fills the description of a report that has been diagnosed. */
void aiectr_report_describe(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_DESCRIBE_H */
