/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A report's first screen: what limits the design, where the time goes, and what would help. */
#ifndef AIECTR_OUTPUT_TEXT_SUMMARY_H
#define AIECTR_OUTPUT_TEXT_SUMMARY_H

#include "output/page/page.h"
#include "profile/report.h"

/* The verdict in a sentence, and whether the figures are modelled or sampled. */
void aiectr_page_verdict(struct aiectr_page *page, const struct aiectr_report *report);
/* The board, and which part of which run this is. */
void aiectr_page_source(struct aiectr_page *page, const struct aiectr_report *report);
/*
 * The time, the busiest resources, the predictions and what to do, as fields and bars. A page that
 * is a summary also gets the top of each section that the user asked for.
 */
void aiectr_page_summary(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_power(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_SUMMARY_H */
