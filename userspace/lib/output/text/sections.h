/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The sections of a report for people. One that has nothing to say writes nothing. */
#ifndef AIECTR_OUTPUT_TEXT_SECTIONS_H
#define AIECTR_OUTPUT_TEXT_SECTIONS_H

#include <math.h>

#include "output/text/page.h"
#include "profile/report.h"

/* The text of a live run is read at once, by someone who knows how it was set up. */
static inline bool aiectr_page_is_brief(const struct aiectr_page *page,
					const struct aiectr_report *report)
{
	return aiectr_page_format(page) == AIECTR_FORMAT_TEXT && !report->origin.recording;
}

/* As when an application has drained it. */
static inline bool aiectr_report_has_only_regions(const struct aiectr_report *report)
{
	return report->regions.attached && !report->layout->site_count;
}

static inline void aiectr_page_share_cell(struct aiectr_page *page, double share)
{
	if (isnan(share))
		aiectr_page_cell(page, "-");
	else
		aiectr_page_cell(page, "%.3f", share);
}

/* A time of the report, as the recording counts it. */
static inline struct aiectr_word aiectr_moment_word(const struct aiectr_report *report, u64 ns)
{
	return aiectr_time_word((double)(report->origin.from_ns + ns));
}

/* text_evidence.c */
void aiectr_page_evidence(struct aiectr_page *page, const struct aiectr_report *report);

/* text_intervals.c */
void aiectr_page_timeline(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_statistics(struct aiectr_page *page, const struct aiectr_report *report);
/* Whether it goes up and down between intervals by more than the counters' jitter could explain. */
bool aiectr_figure_varies(const struct aiectr_figure *figure);

/* text_selections.c */
int aiectr_page_selections(struct aiectr_page *page, const struct aiectr_report *report);

/* text_estimate.c. Unless the @clock_known, that of @time is only the board's usual one. */
void aiectr_page_estimate(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			  const struct aiectr_memory_time *time, bool clock_known);
void aiectr_page_advice(struct aiectr_page *page, const struct aiectr_messages *advice);

/* text_estimate_tables.c: the tensors, and whichever of the loads, layers and DMA table there are */
void aiectr_page_estimate_tables(struct aiectr_page *page, const struct aiectr_estimate *estimate,
				 const struct aiectr_memory_time *time);

#endif /* AIECTR_OUTPUT_TEXT_SECTIONS_H */
