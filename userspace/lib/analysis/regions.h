/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The regions and copy sites that an application has marked. */
#ifndef AIECTR_ANALYSIS_REGIONS_H
#define AIECTR_ANALYSIS_REGIONS_H

struct aiectr_report;

struct aiectr_region_results {
	int unused;
};

/* Follows aiectr_report_list_quantities(), and comes before the findings. */
static inline void aiectr_regions_conclude(struct aiectr_report *report)
{
}

static inline void aiectr_region_results_free(struct aiectr_region_results *results)
{
}

#endif /* AIECTR_ANALYSIS_REGIONS_H */
