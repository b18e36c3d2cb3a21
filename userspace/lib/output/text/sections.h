/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The sections of a report for people. One that has nothing to say writes nothing. */
#ifndef AIECTR_OUTPUT_TEXT_SECTIONS_H
#define AIECTR_OUTPUT_TEXT_SECTIONS_H

#include <math.h>

#include "output/page/page.h"
#include "profile/report.h"

/* The text of a live run is read at once, by someone who knows how it was set up. */
static inline bool aiectr_page_is_brief(const struct aiectr_page *page,
					const struct aiectr_report *report)
{
	return page->format == AIECTR_FORMAT_TEXT && !report->origin.recording;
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

#endif /* AIECTR_OUTPUT_TEXT_SECTIONS_H */
