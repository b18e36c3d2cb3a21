/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_CSV_H
#define AIECTR_IMPORT_CSV_H

#include "base/whole_file.h"

#define AIECTR_CSV_MAX_CELLS 256

struct aiectr_csv_row {
	char *cells[AIECTR_CSV_MAX_CELLS];
	size_t count;
};

/*
 * Reads the next row, as RFC 4180 has it, and cuts the file's text into its cells. They lose the
 * blanks around them.
 */
int aiectr_csv_read_row(struct aiectr_whole_file *file, char separator, struct aiectr_csv_row *row);

#endif /* AIECTR_IMPORT_CSV_H */
