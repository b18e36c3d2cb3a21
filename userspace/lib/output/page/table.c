// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdarg.h>

#include "output/page/table.h"

void aiectr_cell(struct aiectr_table *table, const char *heading, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	if (!table->page || !heading)
		return;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	if (table->rows) {
		aiectr_page_cell(table->page, "%s", text);
	} else if (table->columns < AIECTR_MAX_TABLE_COLUMNS) {
		table->headings[table->columns] = heading;
		memcpy(table->first_row[table->columns++], text, sizeof(text));
	}
}

void aiectr_cell_value(struct aiectr_table *table, const char *heading, double value,
		       enum aiectr_figure_unit unit)
{
	aiectr_cell(table, heading, "%s", aiectr_value_word(value, unit).text);
}

void aiectr_cell_text(struct aiectr_table *table, const char *heading, const char *key,
		      const char *text)
{
	bool known = text && *text;

	aiectr_cell(table, heading, "%s", known ? text : "-");
	if (key && !table->page)
		aiectr_put_text(aiectr_table_row(table), key, known ? text : NULL);
}

void aiectr_cell_real(struct aiectr_table *table, const char *heading, const char *key,
		      double value, int decimals)
{
	aiectr_cell(table, heading, isnan(value) ? "-" : "%.*f", decimals, value);
	if (key && !table->page)
		aiectr_put_real(aiectr_table_row(table), key, value);
}

void aiectr_cell_count(struct aiectr_table *table, const char *heading, const char *key, u64 count,
		       bool known)
{
	aiectr_cell(table, heading, known ? "%llu" : "-", count);
	if (key && !table->page)
		aiectr_put_count_if(known, aiectr_table_row(table), key, count);
}

void aiectr_cell_bytes(struct aiectr_table *table, const char *heading, const char *key, u64 bytes,
		       bool known)
{
	aiectr_cell(table, heading, "%s", known ? aiectr_bytes_word(bytes).text : "-");
	aiectr_cell_count(table, NULL, key, bytes, known);
}

struct aiectr_writer aiectr_table_row(struct aiectr_table *table)
{
	if (!table->row.object)
		table->row = aiectr_put_object(table->array, NULL);
	return table->row;
}

void aiectr_table_end_row(struct aiectr_table *table)
{
	table->row.object = NULL;
	if (table->rows++ || !table->page)
		return;
	if (table->title)
		aiectr_page_heading(table->page, "%s", table->title);
	aiectr_page_table(table->page, table->headings);
	for (size_t i = 0; i < table->columns; i++)
		aiectr_page_cell(table->page, "%s", table->first_row[i]);
}
