// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A page in CommonMark, with GitHub's tables and task lists. */

#include <strings.h>

#include "output/page/page.h"

static bool is_alphanumeric(char c)
{
	return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

/* People read the Markdown source too, so a character is escaped only where it could be markup. */
static bool is_markup(const char *text, const char *at)
{
	bool ends_word = !at[1] || at[1] == ' ';

	switch (*at) {
	case '_':
		return at == text || !is_alphanumeric(at[-1]) || !is_alphanumeric(at[1]);
	case '-':
		return at == text && !is_alphanumeric(at[1]);
	case '+':
		return at == text && ends_word;
	case '>':
	case '=':
		return at == text;
	case ':':
		return at[1] == '/';
	case '.':
		if (at - text >= 3 && !strncasecmp(at - 3, "www", 3))
			return true;
		/* fall through */
	case ')':
		return ends_word && at > text && at == text + strspn(text, AIECTR_DIGITS);
	default:
		return strchr("\\`*[]|~#$", *at);
	}
}

static void put_text(FILE *stream, const char *text)
{
	text += strspn(text, " ");
	for (const char *at = text; *at; at++) {
		if (*at == '&')
			fputs("&amp;", stream);
		else if (*at == '<' && at[1] != ' ')
			fputs("&lt;", stream);
		else
			fprintf(stream, "%s%c", is_markup(text, at) ? "\\" : "", *at);
	}
}

static void begin(struct aiectr_page *page, const char *title)
{
	fputs("# ", page->stream);
	put_text(page->stream, title);
	fputc('\n', page->stream);
}

static void write_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
			const char *text)
{
	static const char *const marks[AIECTR_BLOCK_TABLE] = {
		[AIECTR_BLOCK_HEADING] = "## ", [AIECTR_BLOCK_SUBHEADING] = "### ",
		[AIECTR_BLOCK_PARAGRAPH] = "",	[AIECTR_BLOCK_NOTE] = "",
		[AIECTR_BLOCK_FIELD] = "- ",	[AIECTR_BLOCK_ITEM] = "- ",
		[AIECTR_BLOCK_STEP] = "- [ ] ", [AIECTR_BLOCK_LINE] = "",
	};

	if (block != page->last || *marks[block] != '-')
		fputc('\n', page->stream);
	fputs(marks[block], page->stream);
	if (label && *label) {
		fputs("**", page->stream);
		put_text(page->stream, label);
		fputs(":** ", page->stream);
	}
	put_text(page->stream, text);
	fputc('\n', page->stream);
}

static void begin_table(struct aiectr_page *page)
{
	fputc('\n', page->stream);
}

static void write_cell(struct aiectr_page *page, size_t column, const char *text)
{
	fputs(column ? " " : "| ", page->stream);
	if (!strcmp(text, "-"))
		fputc('-', page->stream);
	else
		put_text(page->stream, text);
	fputs(column + 1 < page->columns ? " |" : " |\n", page->stream);

	if (page->cells + 1 != page->columns)
		return;
	for (size_t i = 0; i < page->columns; i++)
		fputs(aiectr_page_aligns_right(page, i) ? "|--:" : "|---", page->stream);
	fputs("|\n", page->stream);
}

const struct aiectr_page_ops aiectr_markdown_ops = {
	.begin = begin,
	.block = write_block,
	.table = begin_table,
	.cell = write_cell,
};
