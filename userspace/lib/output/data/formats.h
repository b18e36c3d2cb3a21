/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Each function writes a whole report, and fails if @stream could not be written. */
#ifndef AIECTR_OUTPUT_DATA_FORMATS_H
#define AIECTR_OUTPUT_DATA_FORMATS_H

#include "profile/report.h"

int aiectr_csv_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_folded_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_trace_write_report(const struct aiectr_report *report, FILE *stream);

#endif /* AIECTR_OUTPUT_DATA_FORMATS_H */
