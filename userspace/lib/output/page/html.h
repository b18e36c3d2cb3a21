/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The HTML back end, and what only a page in HTML can hold. The markup is also valid XML. */
#ifndef AIECTR_OUTPUT_PAGE_HTML_H
#define AIECTR_OUTPUT_PAGE_HTML_H

#include "output/page/page.h"

extern const char aiectr_html_style_sheet[];

/* Call this before writing a little markup, which must close all the elements that it opens. */
void aiectr_html_begin_markup(struct aiectr_page *page);
/*
 * Call this before writing a picture of under 400 kB. Neighbouring pictures share a row where they
 * fit. Returns false, and tells the reader, if the page has no room for the picture.
 */
bool aiectr_html_begin_picture(struct aiectr_page *page);
/* Escapes nothing. */
AIECTR_PRINTF(2) void aiectr_html_markup(struct aiectr_page *page, const char *format, ...);
/* Cleans and escapes the text, for an element or an attribute. */
AIECTR_PRINTF(2) void aiectr_html_text(struct aiectr_page *page, const char *format, ...);
/* Writes @text as an element without attributes. */
void aiectr_html_element(struct aiectr_page *page, const char *tag, const char *text);
/* Writes the part of a bar that has the CSS class @css. */
void aiectr_html_fill(struct aiectr_page *page, const char *css, double share);

#endif /* AIECTR_OUTPUT_PAGE_HTML_H */
