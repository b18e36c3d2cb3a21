/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_TIMELINE_H
#define AIECTR_OUTPUT_HTML_TIMELINE_H

#include "output/page/page.h"
#include "profile/report.h"

void aiectr_html_timeline(struct aiectr_page *page, const struct aiectr_report *report, int width);
/* Draws a small chart for each figure that varies between intervals. */
void aiectr_html_histories(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_HTML_TIMELINE_H */
