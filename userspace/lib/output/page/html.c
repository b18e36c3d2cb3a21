// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A page in HTML: one file without scripts, which stays under 5 MB whatever it is given. */

#include <math.h>
#include <stdarg.h>

#include "output/page/html.h"

#define MAX_ROWS	  400
#define MAX_SECTION_BYTES 600000
/* A block that is begun below this size is finished, and the rest of the 5 MB is ample for that. */
#define MAX_BYTES 4000000

static const struct {
	const char *begin, *end;
	/* The tags of the element that encloses consecutive blocks of this kind. */
	const char *open, *close;
} tags[] = {
	[AIECTR_BLOCK_SUBHEADING] = { .begin = "<h3>", .end = "</h3>" },
	[AIECTR_BLOCK_PARAGRAPH] = { .begin = "<p>", .end = "</p>" },
	[AIECTR_BLOCK_NOTE] = { .begin = "<p class=\"note\">", .end = "</p>" },
	[AIECTR_BLOCK_FIELD] = { "<dd>", "</dd>", .open = "<dl>", .close = "</dl>" },
	[AIECTR_BLOCK_ITEM] = { "<li>", "</li>", .open = "<ul>", .close = "</ul>" },
	[AIECTR_BLOCK_STEP] = { "<li><label><input type=\"checkbox\"/><span>",
				"</span></label></li>", .open = "<ul class=\"steps\">",
				.close = "</ul>" },
	[AIECTR_BLOCK_LINE] = { .begin = "<p>", .end = "</p>" },
	[AIECTR_BLOCK_TABLE] = { .open = "<div class=\"table\"><table>", .close = "</table></div>" },
	[AIECTR_BLOCK_PICTURE] = { .open = "<div class=\"figures\">", .close = "</div>" },
};

void aiectr_html_markup(struct aiectr_page *page, const char *format, ...)
{
	va_list arguments;
	int length;

	va_start(arguments, format);
	length = vfprintf(page->stream, format, arguments);
	va_end(arguments);
	if (length > 0)
		page->html.bytes += length;
}

static void put_text(struct aiectr_page *page, const char *text)
{
	while (*text) {
		int plain = (int)strcspn(text, "<>&\"'\xef");

		aiectr_html_markup(page, "%.*s", plain, text);
		text += plain;
		if (!strncmp(text, "\xef\xbf\xbe", 3) || !strncmp(text, "\xef\xbf\xbf", 3)) {
			/* Neither HTML nor XML has these two characters. */
			aiectr_html_markup(page, "?");
			text += 3;
		} else if (*text == '\xef') {
			aiectr_html_markup(page, "%c", *text++);
		} else if (*text) {
			aiectr_html_markup(page, "&#%d;", *text++);
		}
	}
}

void aiectr_html_text(struct aiectr_page *page, const char *format, ...)
{
	char text[4 * AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_text_clean(text);
	put_text(page, text);
}

void aiectr_html_element(struct aiectr_page *page, const char *tag, const char *text)
{
	aiectr_html_markup(page, "<%s>", tag);
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</%s>", tag);
}

void aiectr_html_fill(struct aiectr_page *page, const char *css, double share)
{
	long permille = lround(1000 * fmin(fmax(share, 0), 1));

	if (permille)
		aiectr_html_markup(page, "<i class=\"%s\" style=\"width:%ld.%ld%%\"></i>", css,
				   permille / 10, permille % 10);
}

/* Closes the element around the previous kind of block, such as a list, and opens that of @block. */
static void enter(struct aiectr_page *page, enum aiectr_block block)
{
	if (page->html.open == block)
		return;
	if (tags[page->html.open].close)
		aiectr_html_markup(page, "%s\n", tags[page->html.open].close);
	if (tags[block].open)
		aiectr_html_markup(page, "%s\n", tags[block].open);
	page->html.open = block;
}

static void note_omission(struct aiectr_page *page, const char *what)
{
	enter(page, AIECTR_BLOCK_NOTE);
	aiectr_html_markup(
		page,
		"<p class=\"note cut\">%s left out, to keep this page small. --format json has everything.</p>\n",
		what);
}

static bool is_full(const struct aiectr_page *page)
{
	return page->html.bytes > MAX_BYTES ||
	       page->html.bytes - page->html.section_begin > MAX_SECTION_BYTES;
}

/* The first time that there is no room, this tells the reader. */
static bool has_room(struct aiectr_page *page)
{
	if (!is_full(page))
		return true;
	if (page->html.bytes > MAX_BYTES && !page->html.page_cut) {
		page->html.page_cut = true;
		note_omission(page, "All that follows is");
	} else if (!page->html.page_cut && !page->html.section_cut) {
		page->html.section_cut = true;
		note_omission(page, "The rest of this section is");
	}
	return false;
}

void aiectr_html_begin_markup(struct aiectr_page *page)
{
	aiectr_page_end_table(page);
	enter(page, AIECTR_BLOCK_MARKUP);
}

/* Pictures are cut at a lower limit than text, so that the tables after them still have room. */
bool aiectr_html_begin_picture(struct aiectr_page *page)
{
	aiectr_page_end_table(page);
	if (page->html.bytes > MAX_BYTES / 2 && !page->html.pictures_cut) {
		page->html.pictures_cut = true;
		note_omission(page, "All further pictures are");
	}
	if (page->html.pictures_cut || page->html.section_pictures_cut)
		return false;
	if (page->html.bytes - page->html.section_begin > MAX_SECTION_BYTES * 2 / 3) {
		page->html.section_pictures_cut = true;
		note_omission(page, "The other pictures of this section are");
		return false;
	}
	enter(page, AIECTR_BLOCK_PICTURE);
	return true;
}

static void begin(struct aiectr_page *page, const char *title)
{
	aiectr_html_markup(
		page,
		"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"UTF-8\"/>\n"
		"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\"/>\n"
		"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n<title>");
	put_text(page, title);
	aiectr_html_markup(page, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<section>\n<h1>",
			   aiectr_html_style_sheet);
	put_text(page, title);
	aiectr_html_markup(page, "</h1>\n");
}

static void end_section(struct aiectr_page *page)
{
	aiectr_html_markup(page, page->html.is_folded ? "</details>\n" : "</section>\n");
}

static void begin_section(struct aiectr_page *page, const char *heading)
{
	end_section(page);
	page->html.is_folded = page->html.folds;
	aiectr_html_markup(page, page->html.folds ? "<details><summary>" : "<section>\n");
	aiectr_html_element(page, "h2", heading);
	aiectr_html_markup(page, page->html.folds ? "</summary>\n" : "\n");
}

static void write_block(struct aiectr_page *page, enum aiectr_block block, const char *label,
			const char *text)
{
	bool is_field = block == AIECTR_BLOCK_FIELD;

	/* The summary is one section. */
	if (block == AIECTR_BLOCK_HEADING && page->is_summary)
		block = AIECTR_BLOCK_SUBHEADING;
	if (block == AIECTR_BLOCK_HEADING) {
		page->html.section_begin = page->html.bytes;
		page->html.section_cut = false;
		page->html.section_pictures_cut = false;
	}
	if (!has_room(page))
		return;

	enter(page, block);
	if (block == AIECTR_BLOCK_HEADING) {
		begin_section(page, text);
		return;
	}
	aiectr_html_markup(page, "%s", is_field ? "" : tags[block].begin);
	if (label && *label) {
		aiectr_html_markup(page, is_field ? "<dt>" : "<strong>");
		put_text(page, label);
		aiectr_html_markup(page, is_field ? "</dt>" : ":</strong> ");
	}
	aiectr_html_markup(page, "%s", is_field ? tags[block].begin : "");
	put_text(page, text);
	aiectr_html_markup(page, "%s\n", tags[block].end);
}

static void write_pair(struct aiectr_page *page, const char *label, const char *name, double share,
		       const char *value)
{
	if (!has_room(page))
		return;
	enter(page, AIECTR_BLOCK_FIELD);
	if (*label)
		aiectr_html_element(page, "dt", label);
	aiectr_html_markup(page, "<dd class=\"%s\">", isnan(share) ? "pair" : "row");
	aiectr_html_element(page, "span", name);
	if (!isnan(share)) {
		aiectr_html_markup(page, "<span class=\"bar\">");
		aiectr_html_fill(page, "grey", share);
		aiectr_html_markup(page, "</span>");
	}
	aiectr_html_element(page, "b", value + strspn(value, " "));
	aiectr_html_markup(page, "</dd>\n");
}

static void begin_table(struct aiectr_page *page)
{
	page->html.rows_cut = 0;
	if (has_room(page))
		enter(page, AIECTR_BLOCK_TABLE);
}

static void write_cell(struct aiectr_page *page, size_t column, const char *text)
{
	const char *tag = aiectr_page_at_headings(page) ? "th" : "td";

	if (page->html.open != AIECTR_BLOCK_TABLE)
		return;
	if (!column && page->cells && (page->cells / page->columns > MAX_ROWS || is_full(page)))
		page->html.rows_cut++;
	if (page->html.rows_cut)
		return;

	aiectr_html_markup(page, "%s<%s%s>", column ? "" : "<tr>", tag,
			   aiectr_page_aligns_right(page, column) ? " class=\"r\"" : "");
	put_text(page, text);
	aiectr_html_markup(page, "</%s>%s", tag, column + 1 < page->columns ? "" : "</tr>\n");
}

static void end_table(struct aiectr_page *page)
{
	size_t cut = page->html.rows_cut;

	enter(page, AIECTR_BLOCK_NONE);
	if (cut)
		note_omission(page,
			      aiectr_word_of("%zu more %s", cut, cut == 1 ? "row is" : "rows are")
				      .text);
}

static void end(struct aiectr_page *page)
{
	enter(page, AIECTR_BLOCK_NONE);
	end_section(page);
	aiectr_html_markup(page, "</body>\n</html>\n");
}

const struct aiectr_page_ops aiectr_html_ops = {
	.begin = begin,
	.block = write_block,
	.pair = write_pair,
	.table = begin_table,
	.cell = write_cell,
	.table_end = end_table,
	.end = end,
};
