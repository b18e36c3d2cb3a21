/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the sections of a report share. A section that has nothing to say writes nothing. */
#ifndef AIECTR_OUTPUT_TEXT_SECTIONS_H
#define AIECTR_OUTPUT_TEXT_SECTIONS_H

#include <math.h>

#include "base/units.h"
#include "output/page/page.h"
#include "profile/report.h"

/* Whether to leave out what someone who has just run the measurement knows or does not need. */
static inline bool aiectr_page_is_brief(const struct aiectr_page *page,
					const struct aiectr_report *report)
{
	return page->format == AIECTR_FORMAT_TEXT && report->description.just_measured;
}

/* Text must fit 80 columns, and a C++ name or a layer's path says most at its end. */
static inline struct aiectr_word aiectr_clipped_word(const char *text, size_t width)
{
	size_t length = strlen(text);

	if (length <= width)
		return aiectr_word_of("%s", text);
	text += length - width + strlen("...");
	/* The bytes that continue a character of UTF-8 go with it. */
	while ((*text & 0xc0) == 0x80)
		text++;
	return aiectr_word_of("...%s", text);
}

/* Formats a time within the report as the time since the whole measurement began. */
static inline struct aiectr_word aiectr_moment_word(const struct aiectr_report *report, double ns)
{
	return aiectr_time_word((double)report->origin.from_ns + ns);
}

/* Says how many of a table's @count rows were left out, if any. */
static inline void aiectr_page_rest(struct aiectr_page *page, size_t count, size_t shown)
{
	if (shown < count)
		aiectr_page_note(page, "... and %zu more, which --format json lists", count - shown);
}

#endif /* AIECTR_OUTPUT_TEXT_SECTIONS_H */
