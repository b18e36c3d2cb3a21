/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DIAGNOSIS_H
#define AIECTR_OUTPUT_DIAGNOSIS_H

#include "base/json_writer.h"
#include "profile/report.h"

struct aiectr_page;

void aiectr_put_diagnosis(struct aiectr_writer root, const struct aiectr_report *report);

/* A field for the section of the evidence. */
void aiectr_page_limiter(struct aiectr_page *page, const struct aiectr_report *report);
/* Each of these has its own headings, and writes nothing if there is nothing to say. */
void aiectr_page_kernels(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_roofline(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_findings(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DIAGNOSIS_H */
