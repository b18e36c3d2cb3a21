/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_ROOFLINE_H
#define AIECTR_OUTPUT_HTML_ROOFLINE_H

#include "output/page/page.h"
#include "profile/report.h"

bool aiectr_roofline_can_be_drawn(const struct aiectr_roofline *roofline);
void aiectr_html_roofline(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_HTML_ROOFLINE_H */
