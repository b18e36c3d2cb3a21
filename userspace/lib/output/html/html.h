/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What only a page in HTML can hold. The markup is XML as well. */
#ifndef AIECTR_OUTPUT_HTML_HTML_H
#define AIECTR_OUTPUT_HTML_HTML_H

#include "output/text/page.h"

extern const char aiectr_html_style_sheet[];

/* Comes before a little markup of the caller's own, which must be whole. */
void aiectr_html_begin_markup(struct aiectr_page *page);
/*
 * Likewise for a picture of under 400 kB; neighbours share a row where they fit. Returns false, and
 * tells the reader, if the page has no room for it.
 */
bool aiectr_html_begin_picture(struct aiectr_page *page);
/* Nothing here is escaped. */
AIECTR_PRINTF(2) void aiectr_html_markup(struct aiectr_page *page, const char *format, ...);
/* Cleaned and escaped, for an element or an attribute. */
AIECTR_PRINTF(2) void aiectr_html_text(struct aiectr_page *page, const char *format, ...);

#endif /* AIECTR_OUTPUT_HTML_HTML_H */
