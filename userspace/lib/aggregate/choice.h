/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_CHOICE_H
#define AIECTR_AGGREGATE_CHOICE_H

#include "profile/report.h"

/* Notes the tiles that @text names, before a measurement of @report is made. */
int aiectr_report_choose_tiles(struct aiectr_report *report, const char *text);
/* Drops the tiles that the partition turned out to lack, before they get their results. */
void aiectr_report_drop_outside(struct aiectr_report *report);
/* Drops the other tiles. They count until the end, as time is idle only while no core computes. */
void aiectr_report_drop_unchosen(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_CHOICE_H */
