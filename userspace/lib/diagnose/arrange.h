/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_ARRANGE_H
#define AIECTR_DIAGNOSE_ARRANGE_H

#include "profile/report.h"

/* Fills a diagnosed report's ranking and chronology. If memory is lacking, entries are left out. */
void aiectr_report_arrange(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_ARRANGE_H */
