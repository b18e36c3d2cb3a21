/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A table for a page or for a JSON array, so that one function can describe a row for both. Each
 * cell names its column: by a heading on a page, and by a key in JSON. A cell is left out where its
 * name is NULL. All rows must have the same cells. A table without rows writes nothing on a page.
 */
#ifndef AIECTR_OUTPUT_PAGE_TABLE_H
#define AIECTR_OUTPUT_PAGE_TABLE_H

#include "base/json_writer.h"
#include "base/units.h"
#include "output/page/page.h"

#define AIECTR_MAX_TABLE_COLUMNS 12

/**
 * struct aiectr_table - a table that is being written
 * @page: receives the table; NULL for JSON
 * @title: a heading that is written before the first row; may be NULL
 * @array: receives an object for each row, in JSON
 * @rows: how many rows have been ended
 * @row: the JSON object of the current row
 * @columns: how many cells the first row has so far
 * @headings: see aiectr_page_table(); they must stay valid until the first row ends
 * @first_row: held back until all the headings are known
 */
struct aiectr_table {
	struct aiectr_page *page;
	const char *title;
	struct aiectr_writer array;
	size_t rows;
	struct aiectr_writer row;
	size_t columns;
	const char *headings[AIECTR_MAX_TABLE_COLUMNS + 1];
	char first_row[AIECTR_MAX_TABLE_COLUMNS][AIECTR_MESSAGE_SIZE];
};

/* Each gives a new table, which lasts to the end of the enclosing block. */
#define aiectr_table_on(to)	 (&(struct aiectr_table){ .page = (to) })
#define aiectr_table_in(to, key) (&(struct aiectr_table){ .array = aiectr_put_array(to, key) })

/* These two cells appear only on a page. */
AIECTR_PRINTF(3)
void aiectr_cell(struct aiectr_table *table, const char *heading, const char *format, ...);
void aiectr_cell_value(struct aiectr_table *table, const char *heading, double value,
		       enum aiectr_figure_unit unit);

/* What is unknown is "-" on a page and null in JSON: a NULL or empty text, or a NAN. */
void aiectr_cell_text(struct aiectr_table *table, const char *heading, const char *key,
		      const char *text);
void aiectr_cell_real(struct aiectr_table *table, const char *heading, const char *key,
		      double value, int decimals);
void aiectr_cell_count(struct aiectr_table *table, const char *heading, const char *key, u64 count,
		       bool known);
/* A page shows KiB, MiB and so on. */
void aiectr_cell_bytes(struct aiectr_table *table, const char *heading, const char *key, u64 bytes,
		       bool known);

/* For a table in JSON: the current row's object, to add members that are no cells. */
struct aiectr_writer aiectr_table_row(struct aiectr_table *table);
void aiectr_table_end_row(struct aiectr_table *table);

#endif /* AIECTR_OUTPUT_PAGE_TABLE_H */
