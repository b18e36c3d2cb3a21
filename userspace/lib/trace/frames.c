// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The frames of a trace unit in Event-Time mode. A frame moves time on by its delay plus one, and
 * its slots are high for that one cycle. docs/traces.md has their bits.
 */

#include "trace/raw.h"

#define SYNC_CYCLES (1U << 18)
/* This field of a start frame is 0 in Event-Time mode. */
#define START_MODE 0x03

enum kind {
	ONE_SLOT,
	SEVERAL_SLOTS,
	REPEAT,
	START,
	SKIP,
	SYNC,
	UNKNOWN,
};

/* A frame has the first format whose @last is not below its first byte. @bits is its number's width. */
static const struct format {
	u8 last;
	u8 kind;
	u8 bytes;
	u8 bits;
} formats[] = {
	/* last, kind, bytes, bits */
	{ 0x7f, ONE_SLOT, 1, 4 },	{ 0x9f, ONE_SLOT, 2, 10 },
	{ 0xbf, ONE_SLOT, 3, 18 },	{ 0xcf, SEVERAL_SLOTS, 2, 4 },
	{ 0xd3, SEVERAL_SLOTS, 3, 10 }, { 0xd7, SEVERAL_SLOTS, 4, 18 },
	{ 0xdb, REPEAT, 2, 10 },	{ 0xdf, SKIP, 4, 0 },
	{ 0xef, REPEAT, 1, 4 },		{ 0xf7, START, 8, 0 },
	{ 0xfd, UNKNOWN, 1, 0 },	{ 0xfe, SKIP, 1, 0 },
	{ 0xff, SYNC, 1, 0 },
};

static const struct format *format_of(u8 first)
{
	const struct format *format = formats;

	while (format->last < first)
		format++;
	return format;
}

static int set_slots(struct aiectr_frames *frames, u8 slots, struct aiectr_event_trace *trace)
{
	struct aiectr_trace_core *core = &trace->cores[frames->core];

	for (u32 changed = frames->slots ^ slots; changed; changed &= changed - 1) {
		int slot = __builtin_ctz(changed), event = frames->events[slot];
		struct aiectr_trace_change change = { .cycle = frames->cycle,
						      .event = event,
						      .high = slots >> slot & 1 };

		if (event >= 0 && aiectr_trace_apply(core, change, &trace->mark_count))
			return -1;
	}
	frames->slots = slots;
	return 0;
}

static int play(struct aiectr_frames *frames, u8 slots, struct aiectr_event_trace *trace)
{
	u64 delay = frames->delay + frames->skipped;

	frames->skipped = 0;
	frames->cycle++;
	if (delay && set_slots(frames, 0, trace))
		return -1;
	frames->cycle += delay;
	return set_slots(frames, slots, trace);
}

static int repeat(struct aiectr_frames *frames, u64 count, struct aiectr_event_trace *trace)
{
	struct aiectr_trace_core *core = &trace->cores[frames->core];

	if (frames->skipped) {
		frames->skipped += count * SYNC_CYCLES;
		return 0;
	}
	while (count && frames->delay) {
		if (play(frames, frames->slots, trace))
			return -1;
		count--;
		/* Only marks must be played one by one. */
		if (!(core->high & (core->is.begin | core->is.end))) {
			aiectr_trace_repeat(core, frames->delay, count);
			break;
		}
	}
	frames->cycle += count * (frames->delay + 1);
	return 0;
}

static int decode(struct aiectr_frames *frames, struct aiectr_event_trace *trace)
{
	const struct format *format = format_of(frames->first);
	struct aiectr_trace_core *core = &trace->cores[frames->core];
	u64 number = frames->frame & (BIT_ULL(format->bits) - 1);
	u8 slots = frames->frame >> format->bits;

	if (frames->cycle + frames->skipped > AIECTR_TRACE_MAX_CYCLES)
		return aiectr_bad_input("longer than the limit of %llu cycles",
					AIECTR_TRACE_MAX_CYCLES);
	switch (format->kind) {
	case ONE_SLOT:
	case SEVERAL_SLOTS:
		core->is_cut |= !frames->has_started;
		frames->delay = number;
		return play(frames,
			    format->kind == ONE_SLOT ? BIT(slots % AIECTR_TRACE_SLOTS) : slots,
			    trace);
	case REPEAT:
		return repeat(frames, number, trace);
	case SYNC:
		frames->skipped += SYNC_CYCLES;
		return 0;
	case START:
		frames->has_started = true;
		core->has_pcs = frames->first & START_MODE;
		return 0;
	case SKIP:
		return 0;
	default:
		return aiectr_bad_input(
			"'%s' has a frame that begins with %#x, as none does in Event-Time mode",
			core->name, frames->first);
	}
}

int aiectr_frames_take(struct aiectr_frames *frames, u32 word, struct aiectr_event_trace *trace)
{
	for (int shift = 24; shift >= 0 && !trace->cores[frames->core].has_pcs; shift -= 8) {
		u8 byte = word >> shift;

		if (!frames->missing) {
			frames->first = byte;
			frames->frame = 0;
			frames->missing = format_of(byte)->bytes;
		}
		frames->frame = frames->frame << 8 | byte;
		if (!--frames->missing && decode(frames, trace))
			return -1;
	}
	return 0;
}
