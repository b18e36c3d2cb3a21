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

/**
 * struct aiectr_frames - the decoder of one core's stream
 * @core: its index in the trace
 * @events: for each slot, the core's event; -1 for none
 * @frame: the bytes so far of the next frame
 * @missing: how many more bytes that frame needs
 * @first: that frame's first byte
 * @cycle: the cycle of the latest frame with events
 * @slots: the slots that are high in that cycle
 * @delay: the delay of that frame, which a repeat uses
 * @skipped: the cycles that synchronising frames have added since
 * @has_started: a start frame has come. Without one, the beginning of the trace is lost
 */
struct aiectr_frames {
	size_t core;
	int events[AIECTR_TRACE_SLOTS];
	u64 frame;
	u8 missing;
	u8 first;
	u64 cycle;
	u8 slots;
	u64 delay;
	u64 skipped;
	bool has_started;
};

/* Decodes the stream's next word. */
int aiectr_frames_take(struct aiectr_frames *frames, u32 word, struct aiectr_event_trace *trace);

#endif /* AIECTR_TRACE_RAW_H */
