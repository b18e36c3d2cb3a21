/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_TRACE_REGIONS_H
#define AIECTR_OUTPUT_DATA_TRACE_REGIONS_H

#include "output/data/trace.h"
#include "profile/report.h"

/* Writes the whole group AIECTR_TRACE_APPLICATION, if the report has regions. */
void aiectr_trace_regions(struct aiectr_trace *trace, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DATA_TRACE_REGIONS_H */
