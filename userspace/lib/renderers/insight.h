/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RENDERERS_INSIGHT_H
#define AIECTR_RENDERERS_INSIGHT_H

#include "analysis/report.h"
#include "renderers/json_writer.h"

struct aiectr_page;

static inline void aiectr_put_insight(struct aiectr_writer root, const struct aiectr_report *report)
{
}

/* Fields for the section of the evidence: the top limiter, and where its tile's time goes. */
static inline void aiectr_page_limiter(struct aiectr_page *page, const struct aiectr_report *report)
{
}

/* Each of these is a section with its own heading, or nothing if there is nothing to say. */
static inline void aiectr_page_kernels(struct aiectr_page *page, const struct aiectr_report *report)
{
}

static inline void aiectr_page_roofline(struct aiectr_page *page,
					const struct aiectr_report *report)
{
}

static inline void aiectr_page_findings(struct aiectr_page *page,
					const struct aiectr_report *report)
{
}

#endif /* AIECTR_RENDERERS_INSIGHT_H */
