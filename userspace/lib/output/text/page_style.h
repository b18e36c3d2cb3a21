/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Between a page and the formats that it can be written in. */
#ifndef AIECTR_OUTPUT_TEXT_PAGE_STYLE_H
#define AIECTR_OUTPUT_TEXT_PAGE_STYLE_H

#include "output/text/page.h"
#include "output/text/terminal.h"

#define AIECTR_MAX_CONTENTS 64

enum aiectr_block {
	AIECTR_BLOCK_NONE,
	AIECTR_BLOCK_HEADING,
	AIECTR_BLOCK_SUBHEADING,
	AIECTR_BLOCK_PARAGRAPH,
	AIECTR_BLOCK_NOTE,
	AIECTR_BLOCK_FIELD,
	AIECTR_BLOCK_ITEM,
	AIECTR_BLOCK_STEP,
	AIECTR_BLOCK_TABLE,
	/* HTML that its writer has escaped. */
	AIECTR_BLOCK_MARKUP,
	AIECTR_BLOCK_PICTURE,
};

/**
 * struct aiectr_page - a page that is being written
 * @format: its format
 * @style: how that writes things
 * @stream: where to
 * @last: the latest block, which is still open if it is a table or part of a list
 * @gap: one has been asked for since
 * @failed: the error has been recorded
 * @columns: of the latest table
 * @right: bit n is set if its column n is set to the right
 * @cells: how many it has had, with its headings
 * @table: text collects them here
 * @html: what HTML keeps its size down by
 */
struct aiectr_page {
	enum aiectr_format format;
	const struct aiectr_page_style *style;
	FILE *stream;
	enum aiectr_block last;
	bool gap;
	bool failed;
	size_t columns;
	u64 right;
	size_t cells;
	struct aiectr_table table;
	struct {
		size_t bytes;
		size_t section_begin;
		size_t rows_cut;
		/* What the reader has been told is left out from here on. */
		bool section_cut;
		bool section_pictures_cut;
		bool page_cut;
		bool pictures_cut;
		/* The first words of the headings, for the list of contents. */
		struct aiectr_word contents[AIECTR_MAX_CONTENTS];
		size_t sections;
		/* The element that holds the latest blocks. */
		enum aiectr_block open;
	} html;
};

/* Texts are clean, and a label may be NULL. @begin, @table_end and @end are optional. */
struct aiectr_page_style {
	void (*begin)(struct aiectr_page *page, const char *title);
	void (*block)(struct aiectr_page *page, enum aiectr_block block, const char *label,
		      const char *text);
	void (*table)(struct aiectr_page *page);
	void (*cell)(struct aiectr_page *page, size_t column, const char *text);
	void (*table_end)(struct aiectr_page *page);
	void (*end)(struct aiectr_page *page);
};

extern const struct aiectr_page_style aiectr_text_style, aiectr_markdown_style, aiectr_html_style;

static inline bool aiectr_page_at_headings(const struct aiectr_page *page)
{
	return page->cells < page->columns;
}

static inline bool aiectr_page_sets_right(const struct aiectr_page *page, size_t column)
{
	return page->right >> column % 64 & 1;
}

/* Ends the table, if one is open. */
void aiectr_page_settle(struct aiectr_page *page);

#endif /* AIECTR_OUTPUT_TEXT_PAGE_STYLE_H */
