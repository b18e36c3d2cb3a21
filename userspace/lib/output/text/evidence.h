/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_EVIDENCE_H
#define AIECTR_OUTPUT_TEXT_EVIDENCE_H

#include "output/page/page.h"
#include "profile/report.h"

void aiectr_page_evidence(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_other_counters(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_EVIDENCE_H */
