/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_TERMINAL_H
#define AIECTR_OUTPUT_TEXT_TERMINAL_H

#include "base/text.h"

/* Prints @busiest, then the text, wrapped and indented to where @busiest ends. */
AIECTR_PRINTF(3) void aiectr_paragraph(FILE *stream, const char *busiest, const char *format, ...);

/* A paragraph after an indented label. */
#define aiectr_field(stream, label, ...) \
	aiectr_paragraph(stream, aiectr_field_lead(label).text, __VA_ARGS__)
struct aiectr_word aiectr_field_lead(const char *label);

struct aiectr_table {
	struct libscols_table *table;
	struct libscols_line *line;
	size_t cell;
	bool failed;
};

/* @headings ends with NULL. One that begins with '>' heads a column that is set to the right. */
void aiectr_table_begin(struct aiectr_table *table, const char *const *headings);
void aiectr_table_column(struct aiectr_table *table, const char *heading, bool right);
/* Fills the cells in order, row by row. */
AIECTR_PRINTF(2) void aiectr_table_cell(struct aiectr_table *table, const char *format, ...);
int aiectr_table_print(struct aiectr_table *table, FILE *stream);

#endif /* AIECTR_OUTPUT_TEXT_TERMINAL_H */
