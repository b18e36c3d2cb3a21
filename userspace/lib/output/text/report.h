/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_REPORT_H
#define AIECTR_OUTPUT_TEXT_REPORT_H

#include "profile/report.h"

/* Writes text, Markdown or HTML. */
int aiectr_page_write_report(const struct aiectr_report *report, enum aiectr_format format,
			     const struct aiectr_render_options *options, FILE *stream);

#endif /* AIECTR_OUTPUT_TEXT_REPORT_H */
