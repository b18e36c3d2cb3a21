/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TRACE_JSON_H
#define AIECTR_TRACE_JSON_H

#include "trace/trace.h"

/* @text is the start of a file. */
bool aiectr_trace_is_json(const char *text);
/* The caller frees @trace, also after a failure. */
int aiectr_trace_read_json(struct aiectr_whole_file *file, struct aiectr_event_trace *trace);

#endif /* AIECTR_TRACE_JSON_H */
