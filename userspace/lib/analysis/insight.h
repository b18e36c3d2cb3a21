/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What follows from a concluded run: its kernels, its roofline, and the findings. */
#ifndef AIECTR_ANALYSIS_INSIGHT_H
#define AIECTR_ANALYSIS_INSIGHT_H

struct aiectr_report;

struct aiectr_insight {
	int unused;
};

/* Follows aiectr_report_list_quantities(), and comes before the advice. */
static inline void aiectr_insight_conclude(struct aiectr_report *report)
{
}

static inline void aiectr_insight_free(struct aiectr_insight *insight)
{
}

#endif /* AIECTR_ANALYSIS_INSIGHT_H */
