// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the formats for people share: formatting and cleaning the text, and keeping tables whole. */

#include <stdarg.h>

#include "output/page/page.h"

#define TEXT_SIZE (4 * AIECTR_MESSAGE_SIZE)

static const char *clean_copy(char copy[AIECTR_MESSAGE_SIZE], const char *text)
{
	if (!text)
		return NULL;
	snprintf(copy, AIECTR_MESSAGE_SIZE, "%s", text);
	aiectr_text_clean(copy);
	return copy;
}

void aiectr_page_end_table(struct aiectr_page *page)
{
	if (!page->columns)
		return;
	for (; page->cells % page->columns; page->cells++)
		page->ops->cell(page, page->cells % page->columns, "");
	if (page->ops->table_end)
		page->ops->table_end(page);
	page->columns = 0;
}

void aiectr_page_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
		       const char *format, ...)
{
	char text[TEXT_SIZE], copy[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_text_clean(text);

	aiectr_page_end_table(page);
	page->ops->block(page, block, clean_copy(copy, label), text);
	page->last = block;
	page->gap = false;
}

void aiectr_page_pair(struct aiectr_page *page, const char *label, const char *name, double share,
		      const char *format, ...)
{
	char value[AIECTR_MESSAGE_SIZE] = "", copy[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	aiectr_text_vappend(value, sizeof(value), format, arguments);
	va_end(arguments);
	if (!page->ops->pair) {
		aiectr_page_field(page, label, "%s: %s", name, value + strspn(value, " "));
		return;
	}
	aiectr_text_clean(value);
	aiectr_page_end_table(page);
	page->ops->pair(page, label, clean_copy(copy, name), share, value);
	page->last = AIECTR_BLOCK_FIELD;
	page->gap = false;
}

void aiectr_page_list(struct aiectr_page *page, const char *heading,
		      const struct aiectr_messages *messages)
{
	if (heading && messages->count)
		aiectr_page_heading(page, "%s", heading);
	for (size_t i = 0; i < messages->count; i++)
		aiectr_page_item(page, "%s", messages->texts[i]);
}

void aiectr_page_gap(struct aiectr_page *page)
{
	aiectr_page_end_table(page);
	page->gap = true;
}

void aiectr_page_table(struct aiectr_page *page, const char *const *headings)
{
	aiectr_page_end_table(page);
	page->cells = 0;
	page->right = 0;
	for (; headings[page->columns]; page->columns++)
		page->right |= (u64)(*headings[page->columns] == '>') << page->columns % 64;

	page->ops->table(page);
	for (; *headings; headings++)
		aiectr_page_cell(page, "%s", *headings + (**headings == '>'));
	page->last = AIECTR_BLOCK_TABLE;
	page->gap = false;
}

void aiectr_page_cell(struct aiectr_page *page, const char *format, ...)
{
	char text[TEXT_SIZE];
	va_list arguments;

	if (!page->columns)
		return;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_text_clean(text);

	page->ops->cell(page, page->cells % page->columns, text);
	page->cells++;
}
