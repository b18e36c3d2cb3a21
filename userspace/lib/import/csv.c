// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows and cells of a CSV file. */

#include "import/csv.h"

/* Moves a quoted cell's text to @to. Returns the end of that, or NULL if the quote is not closed. */
static char *unquote(struct aiectr_whole_file *file, char *to)
{
	for (char *from = file->rest + 1; *from; from++) {
		if (*from == '"' && *++from != '"') {
			file->rest = from;
			return to;
		}
		file->line += *from == '\n';
		*to++ = *from;
	}
	return NULL;
}

int aiectr_csv_read_row(struct aiectr_whole_file *file, char separator, struct aiectr_csv_row *row)
{
	const char ends[] = { separator, '\r', '\n', '\0' };
	size_t line = ++file->line;
	char sign;

	row->count = 0;
	do {
		char *cell = file->rest += strspn(file->rest, " "), *end = cell;

		if (row->count == AIECTR_CSV_MAX_CELLS)
			return aiectr_line_fail(file, "too many columns; expected at most %d",
						AIECTR_CSV_MAX_CELLS);
		if (*cell == '"')
			end = unquote(file, cell);
		if (!end) {
			file->line = line;
			return aiectr_line_fail(file, "a quoted cell has no end; expected \"");
		}
		while (!strchr(ends, *file->rest))
			*end++ = *file->rest++;
		sign = *file->rest;
		file->rest += sign == '\r' && file->rest[1] == '\n' ? 2 : !!sign;
		*end = '\0';
		row->cells[row->count++] = aiectr_trim(cell, AIECTR_SPACE);
	} while (sign == separator);
	return 0;
}
