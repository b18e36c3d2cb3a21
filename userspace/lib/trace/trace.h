/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An mlir-aie event trace, as an import and the model's replay both get it. */
#ifndef AIECTR_TRACE_TRACE_H
#define AIECTR_TRACE_TRACE_H

#include "base/whole_file.h"

/* A core traces eight events, but a file may have been merged from several traces. */
#define AIECTR_TRACE_EVENTS	64
#define AIECTR_TRACE_MAX_CYCLES (1ULL << 47)

/* An event rises or falls. A trace has millions of these, so each is one word. */
struct aiectr_trace_change {
	u64 cycle : 56;
	u64 event : 7;
	u64 high : 1;
};

/**
 * struct aiectr_trace_span - the sums from one INSTR_EVENT_0 or INSTR_EVENT_1 to the next
 * @cycles: its length
 * @waiting: the cycles with any wait. Waits can overlap, so this is not their sum
 * @first_quiet: the cycles at its start in which nothing ran
 * @last_quiet: the same at its end
 * @longest_quiet: the longest stretch in which nothing ran
 * @high: for each event, the cycles in which it was high
 */
struct aiectr_trace_span {
	u64 cycles;
	u64 waiting;
	u64 first_quiet;
	u64 last_quiet;
	u64 longest_quiet;
	u64 high[AIECTR_TRACE_EVENTS];
};

struct aiectr_trace_call {
	u64 begin;
	u64 end;
};

/**
 * struct aiectr_trace_core - one core
 * @name: its process's name, such as "core_trace for tile2,0"
 * @events: the names of the events that were traced, in lower case
 * @event_count: how many @events there are
 * @is: for each kind of event, a bit for each of @events that is of that kind
 * @changes: the changes of a JSON trace. Only a replay keeps them once they are summed
 * @change_count: how many @changes there are
 * @calls: the whole kernel calls, without those within others
 * @call_count: how many @calls there are
 * @is_cut: a mark lacks its partner, as when the trace begins or ends within a call
 * @has_pcs: it was traced in Event-PC mode, which records no time, and so it has no @calls
 * @high: a bit for each event that is high now, or at the end
 * @now: the cycle of the latest change
 * @span: the span that is still open
 * @spans: the closed spans, packed, for aiectr_trace_next_span()
 * @span_bytes: the size of @spans
 * @marks: the kind of the mark that ends each span
 * @mark_count: how many @marks there are
 */
struct aiectr_trace_core {
	char *name;
	char *events[AIECTR_TRACE_EVENTS];
	u32 event_count;
	struct {
		u64 begin, end, wait, lock_stall, disabled, vector, port;
	} is;
	struct aiectr_trace_change *changes;
	size_t change_count;
	struct aiectr_trace_call *calls;
	size_t call_count;
	bool is_cut;
	bool has_pcs;

	u64 high;
	u64 now;
	struct aiectr_trace_span span;
	u8 *spans;
	size_t span_bytes;
	u8 *marks;
	size_t mark_count;
};

/* Returns the event's index, after adding it if it is new; or -1. Add all before any change. */
int aiectr_trace_add_event(struct aiectr_trace_core *core, const char *name);
/* Takes the changes in the order of time. @all_marks counts the marks of all cores. */
int aiectr_trace_apply(struct aiectr_trace_core *core, struct aiectr_trace_change change,
		       size_t *all_marks);
/* Repeats the last pulse, which holds no mark, @count times, each after @delay low cycles. */
void aiectr_trace_repeat(struct aiectr_trace_core *core, u64 delay, u64 count);
/* Finds the calls, after the last change. */
int aiectr_trace_finish(struct aiectr_trace_core *core);
/* Reads the span at @offset, which begins at 0, and moves on. Returns false after the last. */
bool aiectr_trace_next_span(const struct aiectr_trace_core *core, size_t *offset,
			    struct aiectr_trace_span *span);
void aiectr_trace_core_free(struct aiectr_trace_core *core);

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

/* Fails, saying what the trace lacks, unless a core has a whole kernel call. */
int aiectr_trace_check(const struct aiectr_event_trace *trace, const char *path);
/* Fails with the last error, now naming the file. */
int aiectr_trace_blame(const char *path);
void aiectr_trace_free(struct aiectr_event_trace *trace);

#endif /* AIECTR_TRACE_TRACE_H */
