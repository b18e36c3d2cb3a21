// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A page for a terminal. */

#include "output/text/page_style.h"

static void part(struct aiectr_page *page, bool apart)
{
	if (page->last && (apart || page->gap))
		fputc('\n', page->stream);
}

static bool stands_apart(const struct aiectr_page *page, enum aiectr_block block)
{
	if (block == AIECTR_BLOCK_SUBHEADING)
		return page->last != AIECTR_BLOCK_HEADING;
	return block == AIECTR_BLOCK_HEADING ||
	       (page->last == AIECTR_BLOCK_TABLE && block != AIECTR_BLOCK_NOTE);
}

static void write_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
			const char *text)
{
	static const char *const leads[AIECTR_BLOCK_TABLE] = {
		[AIECTR_BLOCK_SUBHEADING] = "  ",
		[AIECTR_BLOCK_NOTE] = "  ",
		[AIECTR_BLOCK_ITEM] = "  - ",
		[AIECTR_BLOCK_STEP] = "  - ",
	};
	char busiest[AIECTR_MESSAGE_SIZE + 8] = "";

	if (block == AIECTR_BLOCK_FIELD)
		snprintf(busiest, sizeof(busiest), "  %-14s ", label);
	else if (label)
		snprintf(busiest, sizeof(busiest), "%s: ", label);
	part(page, stands_apart(page, block));
	aiectr_paragraph(page->stream, leads[block] ? leads[block] : busiest, "%s", text);
}

static void begin_table(struct aiectr_page *page)
{
	part(page, page->last != AIECTR_BLOCK_HEADING && page->last != AIECTR_BLOCK_SUBHEADING);
	aiectr_table_begin(&page->table, (const char *const[]){ NULL });
}

static void write_cell(struct aiectr_page *page, size_t column, const char *text)
{
	if (aiectr_page_at_headings(page))
		aiectr_table_column(&page->table, text, aiectr_page_sets_right(page, column));
	else
		aiectr_table_cell(&page->table, "%s", text);
}

static void end_table(struct aiectr_page *page)
{
	if (aiectr_table_print(&page->table, page->stream))
		page->failed = true;
}

const struct aiectr_page_style aiectr_text_style = {
	.block = write_block,
	.table = begin_table,
	.cell = write_cell,
	.table_end = end_table,
};
