/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What an mlir-aie event trace says of one core. Its timestamps are cycles. */
#ifndef AIECTR_DEVICE_WORKLOAD_TRACE_EVENTS_H
#define AIECTR_DEVICE_WORKLOAD_TRACE_EVENTS_H

#include "device/workload/program.h"

/* A trace has no PCs, so each call is given these made-up ones. */
#define AIECTR_TRACE_WRAPPER_PC	 0x3370
#define AIECTR_TRACE_DISPATCH_PC 0x337e
#define AIECTR_TRACE_KERNEL_PC	 0x0400
#define AIECTR_TRACE_RETURN_PC	 0x33a0

/* Events that the model cannot play are numbered from here. */
#define AIECTR_TRACE_FIRST_OTHER AIECTR_MODEL_MEMORY_SIGNALS
#define AIECTR_TRACE_EVENTS	 256

/* An event rises or falls; or, with @event 0, the PC moves. */
struct aiectr_trace_change {
	u64 cycle;
	u32 order;
	u16 pc;
	u8 event;
	bool high;
};

/**
 * struct aiectr_trace_events - one core, whose @changes the caller frees
 * @changes: in the order of time
 * @count: how many
 * @first_cycle: where its first kernel call begins
 * @end_cycle: and its last ends; zero if it has no whole call
 * @calls: how many calls it makes, not counting those within others
 * @is_cut: a mark lacks its partner, as when the trace begins or ends within a call
 * @has_pcs: it was traced in Event-PC mode, which records no time, and so it has no @changes
 * @names: of the events that were traced, by number; they last as long as the JSON
 */
struct aiectr_trace_events {
	struct aiectr_trace_change *changes;
	size_t count;
	u64 first_cycle;
	u64 end_cycle;
	size_t calls;
	bool is_cut;
	bool has_pcs;
	const char *names[AIECTR_TRACE_EVENTS];
};

/* Finds the record that names the next core, from @index on. Returns that name, or NULL. */
const char *aiectr_trace_next_core(const struct aiectr_json *root, size_t *index);
/* Reads the events of the core that the record @index names. */
int aiectr_trace_events_read(const struct aiectr_json *root, size_t index,
			     struct aiectr_trace_events *trace);
#define AIECTR_TRACE_EVENT_PC \
	"was traced in Event-PC mode, which records no time; trace it in Event-Time mode"

/* Both functions fail, with a message that says what the trace lacks. */
int aiectr_trace_lacks_core(const struct aiectr_json *root);
int aiectr_trace_lacks_call(const struct aiectr_json *root);

#endif /* AIECTR_DEVICE_WORKLOAD_TRACE_EVENTS_H */
