// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "output/data/csv.h"
#include "output/render.h"

void aiectr_csv_text(FILE *stream, const char *given)
{
	char text[4 * AIECTR_MESSAGE_SIZE];
	const char *quote;

	snprintf(text, sizeof(text), "%s", given ? given : "");
	aiectr_text_clean(text);
	quote = strpbrk(text, ",\";") ? "\"" : "";
	fputs(quote, stream);
	/* A spreadsheet would run such a cell as a formula. */
	if (strspn(text + strspn(text, " "), "=+-@"))
		fputc('\'', stream);
	for (const char *at = text; *at; at++) {
		if (*at == '"')
			fputc('"', stream);
		fputc(*at, stream);
	}
	fprintf(stream, "%s,", quote);
}

void aiectr_csv_number(FILE *stream, bool known, double number)
{
	fprintf(stream, "%s,", known && isfinite(number) ? aiectr_number_word(number).text : "");
}
