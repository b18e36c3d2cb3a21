/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The cells of a CSV table (RFC 4180). Each function also writes the comma after its cell. */
#ifndef AIECTR_OUTPUT_DATA_CSV_H
#define AIECTR_OUTPUT_DATA_CSV_H

#include "base/base.h"

/* NULL gives an empty cell. */
void aiectr_csv_text(FILE *stream, const char *given);
/* The cell is empty unless @number is @known and finite. */
void aiectr_csv_number(FILE *stream, bool known, double number);

#endif /* AIECTR_OUTPUT_DATA_CSV_H */
