/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The regions, copy sites and layers of a report. Each writes nothing if there are none. */
#ifndef AIECTR_OUTPUT_TEXT_SCOPES_H
#define AIECTR_OUTPUT_TEXT_SCOPES_H

#include "output/page/page.h"
#include "profile/report.h"

/* Writes the section with their tables. */
void aiectr_page_scopes(struct aiectr_page *page, const struct aiectr_report *report);
/* Writes the first few of each kind, for a summary. */
void aiectr_page_top_scopes(struct aiectr_page *page, const struct aiectr_report *report);
/* Writes a table for the roofline's section. */
void aiectr_page_scope_points(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_SCOPES_H */
