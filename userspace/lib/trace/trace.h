/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An mlir-aie event trace, as an import and the model's replay both get it. */
#ifndef AIECTR_TRACE_TRACE_H
#define AIECTR_TRACE_TRACE_H

#include "base/whole_file.h"
#include "trace/core.h"

#define AIECTR_TRACE_MAX_MIB 2048

#define AIECTR_TRACE_EVENT_PC \
	"was traced in Event-PC mode, which records no time; trace it in Event-Time mode"

/**
 * struct aiectr_event_trace - the cores of one file
 * @cores: in the order of the file. They may move while it is read
 * @core_count: how many @cores there are
 * @mark_count: the marks of all cores
 * @keeps_changes: set by a caller who needs each core's changes
 * @is_full: a raw trace has no unused word, so its buffer filled up
 */
struct aiectr_event_trace {
	struct aiectr_trace_core *cores;
	size_t core_count;
	size_t mark_count;
	bool keeps_changes;
	bool is_full;
};

#define aiectr_for_each_traced_core(core, trace)              \
	for (struct aiectr_trace_core *core = (trace)->cores; \
	     core && core < (trace)->cores + (trace)->core_count; core++)

/* Fails, saying what the trace lacks, unless a core has a whole kernel call. */
int aiectr_trace_check(const struct aiectr_event_trace *trace, const char *path);
/* Fails with the last error, now naming the file. */
int aiectr_trace_blame(const char *path);
void aiectr_trace_free(struct aiectr_event_trace *trace);

#endif /* AIECTR_TRACE_TRACE_H */
