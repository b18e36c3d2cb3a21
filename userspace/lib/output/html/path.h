/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_PATH_H
#define AIECTR_OUTPUT_HTML_PATH_H

#include "output/page/page.h"
#include "profile/report.h"

/* The channel that is the run's limiter, or NULL. */
const struct aiectr_channel *aiectr_limiting_channel(const struct aiectr_scope *run);
/* Whether the run's limiter is the code on its busiest core. */
bool aiectr_code_limits(const struct aiectr_scope *run);
/* Whether a channel with a counter and no entry in the run's list is known to have moved nothing. */
bool aiectr_all_channels_listed(const struct aiectr_scope *run);

/* Draws the stages from DDR to the cores, and the links between them. It needs a verdict. */
void aiectr_html_path(struct aiectr_page *page, const struct aiectr_report *report,
		      const char *title);

#endif /* AIECTR_OUTPUT_HTML_PATH_H */
