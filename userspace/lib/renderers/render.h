/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RENDERERS_RENDER_H
#define AIECTR_RENDERERS_RENDER_H

#include "analysis/report.h"
#include "renderers/json_writer.h"

typedef int aiectr_renderer(const void *data, FILE *stream);

/* Writes @data with the renderer for @format, and makes sure that the output arrived. */
int aiectr_render(const void *data, enum aiectr_format format, aiectr_renderer *text,
		  aiectr_renderer *json, FILE *stream);

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time);

int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream);
int aiectr_text_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_text_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream);

#endif /* AIECTR_RENDERERS_RENDER_H */
