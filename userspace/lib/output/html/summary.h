/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_SUMMARY_H
#define AIECTR_OUTPUT_HTML_SUMMARY_H

#include "output/page/page.h"
#include "profile/report.h"

/* @prefix is markup that goes before the verdict. */
void aiectr_html_verdict(struct aiectr_page *page, const struct aiectr_report *report,
			 const char *prefix);
/* The verdict, and whether the figures are modelled or sampled. */
void aiectr_html_summary(struct aiectr_page *page, const struct aiectr_report *report);
/* Writes the sections that are pictures: the array, the functions and the predictions. */
void aiectr_html_overview(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_HTML_SUMMARY_H */
