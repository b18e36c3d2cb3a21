/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A document for people, written once for text, Markdown and HTML. Callers pass plain text, which
 * the page cleans and escapes. A failure is remembered until the page ends.
 */
#ifndef AIECTR_OUTPUT_PAGE_PAGE_H
#define AIECTR_OUTPUT_PAGE_PAGE_H

#include "base/text.h"

enum aiectr_block {
	AIECTR_BLOCK_NONE,
	AIECTR_BLOCK_HEADING,
	AIECTR_BLOCK_SUBHEADING,
	AIECTR_BLOCK_PARAGRAPH,
	AIECTR_BLOCK_NOTE,
	AIECTR_BLOCK_FIELD,
	AIECTR_BLOCK_ITEM,
	AIECTR_BLOCK_STEP,
	AIECTR_BLOCK_LINE,
	AIECTR_BLOCK_TABLE,
	/* HTML that the caller has escaped. */
	AIECTR_BLOCK_MARKUP,
	AIECTR_BLOCK_PICTURE,
};

/**
 * struct aiectr_page - a page that is being written
 * @format: text, Markdown or HTML
 * @ops: the back end for @format
 * @stream: receives the output
 * @is_summary: the page has only a report's first screen
 * @has_colour: text may use a terminal's escape sequences
 * @has_margin_labels: text puts the labels of fields at the left margin, and does not indent them
 * @last: the latest block; a table or a list is still open
 * @gap: aiectr_page_gap() was called since the latest block
 * @failed: the back end has failed, and has recorded the error
 * @columns: the number of columns in the open table; zero if no table is open
 * @right: bit n is set if column n of the open table is aligned right
 * @cells: the number of cells written to the open table, headings included
 * @text: the text back end's open table, which is printed once its widths are known
 * @html: the HTML back end's state, most of which limits the page's size
 */
struct aiectr_page {
	enum aiectr_format format;
	const struct aiectr_page_ops *ops;
	FILE *stream;
	bool is_summary;
	bool has_colour;
	bool has_margin_labels;
	enum aiectr_block last;
	bool gap;
	bool failed;
	size_t columns;
	u64 right;
	size_t cells;
	struct {
		struct libscols_table *table;
		struct libscols_line *line;
	} text;
	struct {
		size_t bytes;
		size_t section_begin;
		size_t rows_cut;
		/* Each is set once the reader has been told that this is left out. */
		bool section_cut;
		bool section_pictures_cut;
		bool page_cut;
		bool pictures_cut;
		/* Once this is set, a new section shows only its heading until it is clicked. */
		bool folds;
		bool is_folded;
		/* The kind of block whose enclosing element is open. */
		enum aiectr_block open;
	} html;
};

/* A back end gets cleaned text. A label may be NULL. @begin, @pair, @table_end and @end are optional. */
struct aiectr_page_ops {
	void (*begin)(struct aiectr_page *page, const char *title);
	void (*block)(struct aiectr_page *page, enum aiectr_block block, const char *label,
		      const char *text);
	void (*pair)(struct aiectr_page *page, const char *label, const char *name, double share,
		     const char *value);
	void (*table)(struct aiectr_page *page);
	void (*cell)(struct aiectr_page *page, size_t column, const char *text);
	void (*table_end)(struct aiectr_page *page);
	void (*end)(struct aiectr_page *page);
};

extern const struct aiectr_page_ops aiectr_text_ops, aiectr_markdown_ops, aiectr_html_ops;

static inline bool aiectr_page_at_headings(const struct aiectr_page *page)
{
	return page->cells < page->columns;
}

static inline bool aiectr_page_aligns_right(const struct aiectr_page *page, size_t column)
{
	return page->right >> column % 64 & 1;
}

AIECTR_PRINTF(4)
void aiectr_page_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
		       const char *format, ...);

#define aiectr_page_heading(page, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_HEADING, NULL, __VA_ARGS__)
#define aiectr_page_subheading(page, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_SUBHEADING, NULL, __VA_ARGS__)
#define aiectr_page_paragraph(page, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_PARAGRAPH, NULL, __VA_ARGS__)
/* A paragraph that begins with "LABEL: ", in bold where the format has that. */
#define aiectr_page_lead(page, label, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_PARAGRAPH, label, __VA_ARGS__)
/* An indented paragraph, such as a remark below a table. */
#define aiectr_page_note(page, ...) aiectr_page_block(page, AIECTR_BLOCK_NOTE, NULL, __VA_ARGS__)
/* Text has room for a @label of 14 characters. An empty label continues the field before. */
#define aiectr_page_field(page, label, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_FIELD, label, __VA_ARGS__)
/* An item of a list. */
#define aiectr_page_item(page, ...) aiectr_page_block(page, AIECTR_BLOCK_ITEM, NULL, __VA_ARGS__)
/* An item of a checklist. */
#define aiectr_page_step(page, ...) aiectr_page_block(page, AIECTR_BLOCK_STEP, NULL, __VA_ARGS__)
/* Text does not wrap this line, and keeps its spaces. */
#define aiectr_page_line(page, ...) aiectr_page_block(page, AIECTR_BLOCK_LINE, NULL, __VA_ARGS__)
/* Text keeps the spaces of @prefix, and wraps the rest below the end of @prefix. */
#define aiectr_page_hanging(page, prefix, ...) \
	aiectr_page_block(page, AIECTR_BLOCK_LINE, prefix, __VA_ARGS__)

/* A field with a name and its value, which line up from field to field. A known @share gets a bar. */
AIECTR_PRINTF(5)
void aiectr_page_pair(struct aiectr_page *page, const char *label, const char *name, double share,
		      const char *format, ...);
/* Writes each message as an item. The @heading is left out if it is NULL, or the list is empty. */
void aiectr_page_list(struct aiectr_page *page, const char *heading,
		      const struct aiectr_messages *messages);
/* In text, puts an empty line before the next block. Headings and tables have one anyway. */
void aiectr_page_gap(struct aiectr_page *page);

/*
 * Begins a table, which lasts until something other than a cell is written. @headings are in
 * capitals, and end with NULL. A heading that begins with '>' aligns its column right.
 */
void aiectr_page_table(struct aiectr_page *page, const char *const *headings);
/* Fills the cells in order, row by row. HTML cuts a long table short by itself, and says so. */
AIECTR_PRINTF(2) void aiectr_page_cell(struct aiectr_page *page, const char *format, ...);
/* Does nothing if no table is open. */
void aiectr_page_end_table(struct aiectr_page *page);

#endif /* AIECTR_OUTPUT_PAGE_PAGE_H */
