// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Paragraphs and tables for a terminal. */

#include <libsmartcols.h>
#include <locale.h>
#include <stdarg.h>

#include "output/text/terminal.h"

/* Fixed, so that a report reads the same in a file, a pipe and a serial console. */
#define WIDTH 80

void aiectr_paragraph(FILE *stream, const char *busiest, const char *format, ...)
{
	size_t indent = strlen(busiest), column = indent;
	char text[4 * AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	fputs(busiest, stream);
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

struct aiectr_word aiectr_field_lead(const char *label)
{
	struct aiectr_word word;

	snprintf(word.text, sizeof(word.text), "  %-14s ", label);
	return word;
}

void aiectr_table_begin(struct aiectr_table *table, const char *const *headings)
{
	*table = (struct aiectr_table){ .table = scols_new_table() };
	table->failed = !table->table || scols_table_set_column_separator(table->table, "  ");

	for (; *headings; headings++)
		aiectr_table_column(table, *headings + (**headings == '>'), **headings == '>');
}

void aiectr_table_column(struct aiectr_table *table, const char *heading, bool right)
{
	if (!table->failed)
		table->failed = !scols_table_new_column(table->table, heading, 0,
							right ? SCOLS_FL_RIGHT : 0);
}

void aiectr_table_cell(struct aiectr_table *table, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	if (table->failed)
		return;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	if (!table->cell)
		table->line = scols_table_new_line(table->table, NULL);
	table->failed = !table->line || scols_line_set_data(table->line, table->cell, text);
	table->cell = (table->cell + 1) % scols_table_get_ncols(table->table);
}

/* In any other locale, libsmartcols spells what is not ASCII as "\xc3\xa9". */
static int print_as_utf8(struct libscols_table *table, char **text)
{
	locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	locale_t callers = uselocale(utf8);
	int err = scols_print_table_to_string(table, text);

	uselocale(callers);
	if (utf8)
		freelocale(utf8);
	return err;
}

int aiectr_table_print(struct aiectr_table *table, FILE *stream)
{
	char *text = NULL;

	if (!table->failed) {
		scols_table_set_termforce(table->table, SCOLS_TERMFORCE_NEVER);
		table->failed = print_as_utf8(table->table, &text);
	}
	scols_unref_table(table->table);

	for (char *rest = table->failed ? NULL : text; rest && *rest;)
		fprintf(stream, "  %s\n", strsep(&rest, "\n"));
	free(text);
	return table->failed ? aiectr_fail(ENOMEM, "out of memory") : 0;
}
