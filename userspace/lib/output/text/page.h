/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A document for people, written once for text, Markdown and HTML. Everything that is handed to it
 * is plain text, which it cleans and escapes. A failure is remembered until the page ends.
 */
#ifndef AIECTR_OUTPUT_TEXT_PAGE_H
#define AIECTR_OUTPUT_TEXT_PAGE_H

#include "base/text.h"

struct aiectr_page;

/* Fails only for a cause of its own, such as a lack of memory. */
typedef int aiectr_page_writer(struct aiectr_page *page, const void *data);

/*
 * Writes a whole page, and makes sure that it arrived. A @format that is not for people is refused.
 * Text has no @title.
 */
int aiectr_page_write(const void *data, enum aiectr_format format, const char *title,
		      aiectr_page_writer *write, FILE *stream);
enum aiectr_format aiectr_page_format(const struct aiectr_page *page);

AIECTR_PRINTF(2) void aiectr_page_heading(struct aiectr_page *page, const char *format, ...);
/* Within a section, such as one finding. */
AIECTR_PRINTF(2) void aiectr_page_subheading(struct aiectr_page *page, const char *format, ...);
/* At the margin. */
AIECTR_PRINTF(2) void aiectr_page_paragraph(struct aiectr_page *page, const char *format, ...);
/* A paragraph that begins with "LABEL: ", which stands out. */
AIECTR_PRINTF(3)
void aiectr_page_lead(struct aiectr_page *page, const char *label, const char *format, ...);
/* An indented paragraph, such as a remark below a table. */
AIECTR_PRINTF(2) void aiectr_page_note(struct aiectr_page *page, const char *format, ...);
/* Text has room for a @label of 14 characters. An empty one adds to the field before. */
AIECTR_PRINTF(3)
void aiectr_page_field(struct aiectr_page *page, const char *label, const char *format, ...);
/* An item of a list; and one of a checklist. */
AIECTR_PRINTF(2) void aiectr_page_item(struct aiectr_page *page, const char *format, ...);
AIECTR_PRINTF(2) void aiectr_page_step(struct aiectr_page *page, const char *format, ...);
/* In text, an empty line before what comes next. Headings and tables bring their own. */
void aiectr_page_gap(struct aiectr_page *page);

/*
 * Begins a table, which lasts until something other than a cell is written. @headings are in
 * capitals, and end with NULL. One that begins with '>' heads a column that is set to the right.
 */
void aiectr_page_table(struct aiectr_page *page, const char *const *headings);
/* Fills the cells in order, row by row. HTML cuts a long table short by itself, and says so. */
AIECTR_PRINTF(2) void aiectr_page_cell(struct aiectr_page *page, const char *format, ...);

#endif /* AIECTR_OUTPUT_TEXT_PAGE_H */
