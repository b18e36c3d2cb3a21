/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RENDERERS_RENDER_H
#define AIECTR_RENDERERS_RENDER_H

#include "analysis/report.h"
#include "renderers/json_writer.h"

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time);

int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream);
int aiectr_text_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_text_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream);

#endif /* AIECTR_RENDERERS_RENDER_H */
