// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "output/render.h"

int aiectr_refuse_format(enum aiectr_format format)
{
	static const char *const names[] = { "text", "json",  "csv",	    "markdown",
					     "html", "trace", "prometheus", "folded" };
	size_t index = (size_t)format - AIECTR_FORMAT_TEXT;

	if (format == AIECTR_FORMAT_JUNIT)
		return aiectr_bad_input("junit is a format for gates, and not for this");
	if (index < ARRAY_SIZE(names))
		return aiectr_bad_input("%s is a format for reports, and not for this",
					names[index]);
	return aiectr_bad_input("format %d is unknown to this libaiectr", format);
}

int aiectr_flush(FILE *stream)
{
	if (fflush(stream) || ferror(stream))
		return aiectr_fail(errno, "cannot write the report: %s", strerror(errno));
	return 0;
}

struct aiectr_word aiectr_number_word(double number)
{
	return aiectr_word_of(number == trunc(number) ? "%.17g" : "%.12g", number);
}

void aiectr_put_quoted(FILE *stream, const char *text)
{
	char clean[4 * AIECTR_MESSAGE_SIZE];

	snprintf(clean, sizeof(clean), "%s", text);
	aiectr_text_clean(clean);
	fputc('"', stream);
	for (text = clean; *text; text++) {
		if (*text == '"' || *text == '\\')
			fputc('\\', stream);
		fputc(*text, stream);
	}
	fputc('"', stream);
}
