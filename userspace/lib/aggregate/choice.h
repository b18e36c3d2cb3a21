/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_CHOICE_H
#define AIECTR_AGGREGATE_CHOICE_H

#include "profile/report.h"

/* Notes the tiles that @text names, before a measurement of @report is made. */
int aiectr_report_choose_tiles(struct aiectr_report *report, const char *text);
/* Whether a core is among the tiles that the user chose, for the run and for this report. */
bool aiectr_site_is_shown(const struct aiectr_report *report, const struct aiectr_site *site);
/* Drops the tiles that the partition turned out to lack. */
void aiectr_report_drop_outside(struct aiectr_report *report);
/* Drops the tiles that are not shown, and warns if the busiest is among them. */
void aiectr_report_drop_unchosen(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_CHOICE_H */
