/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TRACE_RAW_H
#define AIECTR_TRACE_RAW_H

#include "trace/slots.h"
#include "trace/trace.h"

/* @text is the start of a file, from its first byte that is no blank. */
bool aiectr_trace_is_raw(const char *text);
/* The caller frees @trace, also after a failure. */
int aiectr_trace_read_raw(struct aiectr_whole_file *file, const struct aiectr_trace_slots *slots,
			  struct aiectr_event_trace *trace);

#endif /* AIECTR_TRACE_RAW_H */
