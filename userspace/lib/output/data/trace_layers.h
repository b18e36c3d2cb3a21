/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_TRACE_LAYERS_H
#define AIECTR_OUTPUT_DATA_TRACE_LAYERS_H

#include "output/data/trace.h"
#include "profile/report.h"

/* Without a clock, a cycle is shown as a nanosecond. */
void aiectr_trace_layers(struct aiectr_trace *trace, const struct aiectr_report *report, u32 thread);
u64 aiectr_trace_length(const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DATA_TRACE_LAYERS_H */
