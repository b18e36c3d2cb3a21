/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_RENDER_H
#define AIECTR_OUTPUT_RENDER_H

#include "base/json_writer.h"
#include "profile/report.h"

typedef int aiectr_renderer(const void *data, FILE *stream);

int aiectr_refuse_format(enum aiectr_format format);
/* Makes sure that the output arrived. */
int aiectr_flush(FILE *stream);

/* For machines: in full. */
struct aiectr_word aiectr_number_word(double number);
/* Cleaned, and as JSON and Prometheus both quote it. */
void aiectr_put_quoted(FILE *stream, const char *text);

/* Writes @data with the renderer for @format, and makes sure that the output arrived. */
int aiectr_render(const void *data, enum aiectr_format format, aiectr_renderer *text,
		  aiectr_renderer *json, FILE *stream);

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time);

/* The sets and events of a report. */
void aiectr_put_selections(struct aiectr_writer root, const struct aiectr_report *report);

int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream);
int aiectr_csv_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_prometheus_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_trace_write_report(const struct aiectr_report *report, FILE *stream);
/* In text, Markdown or HTML. */
int aiectr_page_write_report(const struct aiectr_report *report, enum aiectr_format format,
			     FILE *stream);

#endif /* AIECTR_OUTPUT_RENDER_H */
