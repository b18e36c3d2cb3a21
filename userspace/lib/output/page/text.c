// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A page for a terminal. */

#include <libsmartcols.h>
#include <locale.h>
#include <math.h>

#include "output/page/page.h"

/* The width is fixed, so that a report reads the same in a file, a pipe and a serial console. */
#define WIDTH	     80
#define MARGIN_WIDTH 11
#define NAME_WIDTH   47
#define BAR_WIDTH    16

/* ANSI colour codes. A bar's characters have the colour of their background, so it looks solid. */
#define BOLD	   "1"
#define BOLD_CYAN  "1;36"
#define SOLID_CYAN "36;46"
#define FAINT	   "2"

static void put_styled(struct aiectr_page *page, const char *style, int length, const char *text)
{
	if (page->has_colour && style && length)
		fprintf(page->stream, "\033[%sm%.*s\033[0m", style, length, text);
	else
		fprintf(page->stream, "%.*s", length, text);
}

/* Prints @prefix in @style, then @text, wrapped and indented to where @prefix ends. */
static void wrap(struct aiectr_page *page, const char *style, const char *prefix, const char *text)
{
	size_t indent = strlen(prefix), column = indent;
	FILE *stream = page->stream;

	put_styled(page, style, (int)indent, prefix);
	for (const char *word = text; *word; word += strspn(word, " ")) {
		size_t length = strcspn(word, " ");

		if (column > indent && column + 1 + length > WIDTH) {
			fprintf(stream, "\n%*s", (int)indent, "");
			column = indent;
		} else if (column > indent) {
			fputc(' ', stream);
			column++;
		}
		fwrite(word, 1, length, stream);
		column += length;
		word += length;
	}
	fputc('\n', stream);
}

static bool needs_empty_line(const struct aiectr_page *page, enum aiectr_block block)
{
	if (block == AIECTR_BLOCK_TABLE)
		return page->last != AIECTR_BLOCK_HEADING && page->last != AIECTR_BLOCK_SUBHEADING;
	if (block == AIECTR_BLOCK_SUBHEADING)
		return page->last != AIECTR_BLOCK_HEADING;
	if (page->last == AIECTR_BLOCK_TABLE)
		return block != AIECTR_BLOCK_NOTE && block != AIECTR_BLOCK_ITEM;
	return block == AIECTR_BLOCK_HEADING;
}

static void put_empty_line(struct aiectr_page *page, enum aiectr_block block)
{
	if (page->last && (page->gap || needs_empty_line(page, block)))
		fputc('\n', page->stream);
}

static void write_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
			const char *text)
{
	static const char *const indents[AIECTR_BLOCK_TABLE] = {
		[AIECTR_BLOCK_SUBHEADING] = "  ",
		[AIECTR_BLOCK_NOTE] = "  ",
		[AIECTR_BLOCK_ITEM] = "  - ",
		[AIECTR_BLOCK_STEP] = "  - ",
	};
	char buffer[AIECTR_MESSAGE_SIZE] = "";
	/* The label of a line is the prefix that aiectr_page_hanging() was given. */
	const char *prefix = block == AIECTR_BLOCK_LINE ? label : indents[block];

	if (block == AIECTR_BLOCK_FIELD && page->has_margin_labels)
		snprintf(buffer, sizeof(buffer), "%-*s ", MARGIN_WIDTH - 1, label);
	else if (block == AIECTR_BLOCK_FIELD)
		snprintf(buffer, sizeof(buffer), "  %-14s ", label);
	else if (label)
		snprintf(buffer, sizeof(buffer), "%s: ", label);
	put_empty_line(page, block);
	if (block == AIECTR_BLOCK_LINE && !label) {
		fprintf(page->stream, "%s\n", text);
	} else if (block == AIECTR_BLOCK_HEADING && strlen(text) <= WIDTH) {
		put_styled(page, BOLD, WIDTH, text);
		fputc('\n', page->stream);
	} else {
		const char *style = page->has_margin_labels ? BOLD : NULL;

		/* The label of the first block is the verdict, which stands out in colour. */
		wrap(page, page->last ? style : BOLD_CYAN, prefix ? prefix : buffer, text);
	}
}

static void write_pair(struct aiectr_page *page, const char *label, const char *name, double share,
		       const char *value)
{
	int filled = (int)lround(BAR_WIDTH * fmin(fmax(share, 0), 1));
	char margin[AIECTR_MESSAGE_SIZE];

	put_empty_line(page, AIECTR_BLOCK_FIELD);
	snprintf(margin, sizeof(margin), "%-*s ", MARGIN_WIDTH - 1, label);
	put_styled(page, BOLD, WIDTH, margin);
	fprintf(page->stream, "%-*s ", NAME_WIDTH, name);
	if (!isnan(share)) {
		put_styled(page, SOLID_CYAN, filled, "####################");
		put_styled(page, FAINT, BAR_WIDTH - filled, "....................");
		fputc(' ', page->stream);
	}
	fprintf(page->stream, "%s\n", value);
}

static void begin_table(struct aiectr_page *page)
{
	put_empty_line(page, AIECTR_BLOCK_TABLE);
	page->text.table = scols_new_table();
	page->failed |= !page->text.table ||
			scols_table_set_column_separator(page->text.table, "  ");
}

static void write_cell(struct aiectr_page *page, size_t column, const char *text)
{
	if (page->failed)
		return;
	if (aiectr_page_at_headings(page)) {
		int flags = aiectr_page_aligns_right(page, column) ? SCOLS_FL_RIGHT : 0;

		page->failed = !scols_table_new_column(page->text.table, text, 0, flags);
		return;
	}
	if (!column)
		page->text.line = scols_table_new_line(page->text.table, NULL);
	page->failed = !page->text.line || scols_line_set_data(page->text.line, column, text);
}

/* In a locale that is not UTF-8, libsmartcols prints what is not ASCII as "\xc3\xa9". */
static int print_as_utf8(struct libscols_table *table, char **text)
{
	locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	locale_t previous = uselocale(utf8);
	int err;

	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	err = scols_print_table_to_string(table, text);
	uselocale(previous);
	if (utf8)
		freelocale(utf8);
	return err;
}

static void end_table(struct aiectr_page *page)
{
	char *text = NULL;

	page->failed = page->failed || print_as_utf8(page->text.table, &text);
	scols_unref_table(page->text.table);
	if (page->failed)
		aiectr_fail(ENOMEM, "out of memory");
	for (char *rest = page->failed ? NULL : text; rest && *rest;)
		fprintf(page->stream, "  %s\n", strsep(&rest, "\n"));
	free(text);
}

const struct aiectr_page_ops aiectr_text_ops = {
	.block = write_block,
	.pair = write_pair,
	.table = begin_table,
	.cell = write_cell,
	.table_end = end_table,
};
