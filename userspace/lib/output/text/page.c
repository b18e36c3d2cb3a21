// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the formats for people share: spelling and cleaning the text, and keeping tables whole. */

#include <stdarg.h>

#include "output/render.h"
#include "output/text/page_style.h"

#define TEXT_SIZE (4 * AIECTR_MESSAGE_SIZE)

static const struct aiectr_page_style *style_of(enum aiectr_format format)
{
	switch (format) {
	case AIECTR_FORMAT_TEXT:
		return &aiectr_text_style;
	case AIECTR_FORMAT_MARKDOWN:
		return &aiectr_markdown_style;
	case AIECTR_FORMAT_HTML:
		return &aiectr_html_style;
	default:
		return NULL;
	}
}

static const char *clean_copy(char copy[AIECTR_MESSAGE_SIZE], const char *text)
{
	if (!text)
		return NULL;
	snprintf(copy, AIECTR_MESSAGE_SIZE, "%s", text);
	aiectr_text_clean(copy);
	return copy;
}

int aiectr_page_write(const void *data, enum aiectr_format format, const char *title,
		      aiectr_page_writer *write, FILE *stream)
{
	struct aiectr_page page = { .format = format, .style = style_of(format), .stream = stream };
	char copy[AIECTR_MESSAGE_SIZE];
	int err;

	if (!page.style)
		return aiectr_refuse_format(format);
	if (page.style->begin)
		page.style->begin(&page, clean_copy(copy, title));
	err = write(&page, data);
	aiectr_page_settle(&page);
	if (page.style->end)
		page.style->end(&page);
	return err || page.failed ? -1 : aiectr_flush(stream);
}

enum aiectr_format aiectr_page_format(const struct aiectr_page *page)
{
	return page->format;
}

void aiectr_page_settle(struct aiectr_page *page)
{
	if (!page->columns)
		return;
	for (; page->cells % page->columns; page->cells++)
		page->style->cell(page, page->cells % page->columns, "");
	if (page->style->table_end)
		page->style->table_end(page);
	page->columns = 0;
}

static void put_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
		      const char *text)
{
	char copy[AIECTR_MESSAGE_SIZE];

	aiectr_page_settle(page);
	page->style->block(page, block, clean_copy(copy, label), text);
	page->last = block;
	page->gap = false;
}

/* Declares @text, and fills it from the arguments of the function. */
#define FORMAT_TEXT(text, format)                         \
	char text[TEXT_SIZE];                             \
	va_list arguments;                                \
                                                          \
	va_start(arguments, format);                      \
	vsnprintf(text, sizeof(text), format, arguments); \
	va_end(arguments);                                \
	aiectr_text_clean(text)

void aiectr_page_heading(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_HEADING, NULL, text);
}

void aiectr_page_subheading(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_SUBHEADING, NULL, text);
}

void aiectr_page_paragraph(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_PARAGRAPH, NULL, text);
}

void aiectr_page_lead(struct aiectr_page *page, const char *label, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_PARAGRAPH, label, text);
}

void aiectr_page_note(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_NOTE, NULL, text);
}

void aiectr_page_field(struct aiectr_page *page, const char *label, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_FIELD, label, text);
}

void aiectr_page_item(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_ITEM, NULL, text);
}

void aiectr_page_step(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	put_block(page, AIECTR_BLOCK_STEP, NULL, text);
}

void aiectr_page_gap(struct aiectr_page *page)
{
	aiectr_page_settle(page);
	page->gap = true;
}

void aiectr_page_table(struct aiectr_page *page, const char *const *headings)
{
	char copy[AIECTR_MESSAGE_SIZE];

	aiectr_page_settle(page);
	page->cells = 0;
	page->right = 0;
	for (; headings[page->columns]; page->columns++)
		page->right |= (u64)(*headings[page->columns] == '>') << page->columns % 64;

	page->style->table(page);
	for (; *headings; headings++, page->cells++)
		page->style->cell(page, page->cells,
				  clean_copy(copy, *headings + (**headings == '>')));
	page->last = AIECTR_BLOCK_TABLE;
	page->gap = false;
}

void aiectr_page_cell(struct aiectr_page *page, const char *format, ...)
{
	FORMAT_TEXT(text, format);
	if (!page->columns)
		return;
	page->style->cell(page, page->cells % page->columns, text);
	page->cells++;
}
