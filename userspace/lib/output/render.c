// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Picks the renderer for a format, and makes sure that its output arrived. */

#include <math.h>

#include "output/render.h"
#include "output/text/sections.h"

int aiectr_refuse_format(enum aiectr_format format)
{
	static const char *const names[] = { "text", "json",  "csv",	   "markdown",
					     "html", "trace", "prometheus" };
	size_t index = (size_t)format - AIECTR_FORMAT_TEXT;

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
	struct aiectr_word word;

	snprintf(word.text, sizeof(word.text), number == trunc(number) ? "%.17g" : "%.12g", number);
	return word;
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
	case AIECTR_FORMAT_JSON:
		return aiectr_json_write_report(report, stream) ? -1 : aiectr_flush(stream);
	case AIECTR_FORMAT_CSV:
		return aiectr_csv_write_report(report, stream);
	case AIECTR_FORMAT_TRACE:
		return aiectr_trace_write_report(report, stream);
	case AIECTR_FORMAT_PROMETHEUS:
		return aiectr_prometheus_write_report(report, stream);
	default:
		return aiectr_page_write_report(report, format, stream);
	}
}

static int estimate_as_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_estimate *estimate = data;
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	aiectr_page_estimate(page, estimate, &time, true);
	aiectr_page_advice(page, &estimate->advice);
	return 0;
}

int aiectr_estimate_write(const struct aiectr_estimate *estimate, enum aiectr_format format,
			  FILE *stream)
{
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	switch (format) {
	case AIECTR_FORMAT_TEXT:
		return aiectr_page_write(estimate, format, NULL, estimate_as_text, stream);
	case AIECTR_FORMAT_JSON:
		return aiectr_json_write_estimate(estimate, &time, stream) ? -1 :
									     aiectr_flush(stream);
	default:
		return aiectr_refuse_format(format);
	}
}
