// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Picks the renderer for a format, and makes sure that its output arrived. */

#include <math.h>

#include "renderers/render.h"

int aiectr_refuse_format(enum aiectr_format format)
{
	if (format >= AIECTR_FORMAT_TEXT && format <= AIECTR_FORMAT_PROMETHEUS)
		return aiectr_bad_input("this cannot be written in format %d", format);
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
	struct aiectr_word word;
	char *point, *rest;

	snprintf(word.text, sizeof(word.text), number == trunc(number) ? "%.17g" : "%.12g", number);
	point = word.text + strspn(word.text, "-0123456789");
	rest = strpbrk(point, "0123456789");
	if (rest && *point != 'e') {
		*point = '.';
		memmove(point + 1, rest, strlen(rest) + 1);
	}
	return word;
}

int aiectr_render(const void *data, enum aiectr_format format, aiectr_renderer *text,
		  aiectr_renderer *json, FILE *stream)
{
	if (format != AIECTR_FORMAT_TEXT && format != AIECTR_FORMAT_JSON)
		return aiectr_refuse_format(format);
	return (format == AIECTR_FORMAT_TEXT ? text : json)(data, stream) ? -1 :
									    aiectr_flush(stream);
}

int aiectr_report_write(const struct aiectr_report *report, enum aiectr_format format, FILE *stream)
{
	switch (format) {
	case AIECTR_FORMAT_TEXT:
		return aiectr_text_write_report(report, stream) ? -1 : aiectr_flush(stream);
	case AIECTR_FORMAT_JSON:
		return aiectr_json_write_report(report, stream) ? -1 : aiectr_flush(stream);
	default:
		return aiectr_refuse_format(format);
	}
}

int aiectr_estimate_write(const struct aiectr_estimate *estimate, enum aiectr_format format,
			  FILE *stream)
{
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	switch (format) {
	case AIECTR_FORMAT_TEXT:
		if (aiectr_text_write_estimate(estimate, &time, stream))
			return -1;
		aiectr_text_write_estimate_advice(estimate, stream);
		return aiectr_flush(stream);
	case AIECTR_FORMAT_JSON:
		return aiectr_json_write_estimate(estimate, &time, stream) ? -1 :
									     aiectr_flush(stream);
	default:
		return aiectr_refuse_format(format);
	}
}
