/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Trace events in JSON, as Perfetto reads them. They are written as they come. */
#ifndef AIECTR_OUTPUT_DATA_TRACE_H
#define AIECTR_OUTPUT_DATA_TRACE_H

#include "profile/scope.h"

/* The viewer shows each group as a process. Threads of different groups need different numbers. */
enum aiectr_trace_group {
	AIECTR_TRACE_APPLICATION = 2,
	AIECTR_TRACE_ARRAY = 1000000,
};

/* Times are in nanoseconds, and @offset_ns is added to each. Names are cleaned and escaped. */
struct aiectr_trace {
	FILE *stream;
	u64 offset_ns;
	u64 events;
};

/* Shown with a slice: @text, or else @number. NAN is left out. A list ends with a NULL @key. */
struct aiectr_trace_detail {
	const char *key;
	const char *text;
	double number;
};

/* The slices of one @thread must nest or be apart; they may come in any order. */
struct aiectr_trace_slice {
	enum aiectr_trace_group group;
	u32 thread;
	const char *category;
	const char *name;
	u64 begin_ns;
	u64 end_ns;
	/* A list; may be NULL. */
	const struct aiectr_trace_detail *details;
	/* The slice shows this scope's findings, predictions and resources too. May be NULL. */
	const struct aiectr_scope *scope;
};

void aiectr_trace_begin(struct aiectr_trace *trace, FILE *stream, u64 offset_ns);
void aiectr_trace_group(struct aiectr_trace *trace, enum aiectr_trace_group group, const char *name);
void aiectr_trace_thread(struct aiectr_trace *trace, enum aiectr_trace_group group, u32 thread,
			 const char *name);
void aiectr_trace_slice(struct aiectr_trace *trace, const struct aiectr_trace_slice *slice);
/* The array's track @name has @value from @ns on. */
void aiectr_trace_counter(struct aiectr_trace *trace, const char *name, const char *unit, u64 ns,
			  double value);
/* @metadata describes the whole trace, and may be NULL. Fails if the stream could not be written. */
int aiectr_trace_end(struct aiectr_trace *trace, const struct aiectr_trace_detail *metadata);

#endif /* AIECTR_OUTPUT_DATA_TRACE_H */
