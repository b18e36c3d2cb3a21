/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_DIAGNOSIS_H
#define AIECTR_OUTPUT_TEXT_DIAGNOSIS_H

#include "output/page/page.h"
#include "profile/report.h"

/* Each of these has its own headings, and writes nothing if there is nothing to say. */
void aiectr_page_kernels(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_roofline(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_findings(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_DIAGNOSIS_H */
