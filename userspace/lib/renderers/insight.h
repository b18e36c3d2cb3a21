/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RENDERERS_INSIGHT_H
#define AIECTR_RENDERERS_INSIGHT_H

#include "analysis/report.h"
#include "files/json_writer.h"

struct aiectr_page;

void aiectr_put_insight(struct aiectr_writer root, const struct aiectr_report *report);

/* A field for the section of the evidence. */
void aiectr_page_limiter(struct aiectr_page *page, const struct aiectr_report *report);
/* Each of these has its own headings, and writes nothing if there is nothing to say. */
void aiectr_page_kernels(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_roofline(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_findings(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_RENDERERS_INSIGHT_H */
