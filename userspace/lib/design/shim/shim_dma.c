// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Traffic follows from queue writes, not from descriptor writes: descriptors are reused, and some
 * are never started. Runs are only counted until their descriptor changes, so that starting a long
 * chain again costs next to nothing.
 */

#include "design/shim/shim_dma.h"

#define QUEUE_STRIDE	    8
#define QUEUES		    4
#define QUEUE_FIRST_BD	    0x0000000fU
#define QUEUE_REPEAT_LESS_1 0x00ff0000U
#define QUEUE_TOKEN	    0x80000000U
/* The channels' status registers follow the last queue, a word each. */
#define STATUS_FROM_QUEUES 0x1c

struct aiectr_shim_register aiectr_shim_decode(const struct aiectr_geometry *geometry, u32 column,
					       u32 offset)
{
	const struct aiectr_shim_layout *layout = geometry->board->shim;
	struct aiectr_shim_register target = { .kind = AIECTR_SHIM_ELSEWHERE, .column = column };
	u32 in_descriptors = offset - layout->descriptors, in_queues = offset - layout->queues;
	u32 status = (in_queues - STATUS_FROM_QUEUES) / AIECTR_WORD_BYTES;

	if (offset % AIECTR_WORD_BYTES)
		return target;
	if (in_descriptors < AIECTR_SHIM_DESCRIPTORS * layout->descriptor_stride) {
		target.index = in_descriptors / layout->descriptor_stride;
		target.word = in_descriptors % layout->descriptor_stride / AIECTR_WORD_BYTES;
		if (target.word < AIECTR_BD_WORDS)
			target.kind = AIECTR_SHIM_DESCRIPTOR;
	} else if (in_queues < QUEUES * QUEUE_STRIDE && in_queues % QUEUE_STRIDE == 0) {
		target.kind = AIECTR_SHIM_QUEUE;
		target.index = in_queues / QUEUE_STRIDE;
	} else if (status < AIECTR_SHIM_CHANNELS) {
		target.kind = AIECTR_SHIM_WRITE_STATUS;
		target.index = status;
	}
	return target;
}

static u64 byte_offset_of(const struct aiectr_shim_descriptor *bd)
{
	u64 high = FIELD_GET(AIECTR_BD_ADDRESS_HIGH_BITS, bd->words[AIECTR_BD_ADDRESS_HIGH]);

	return bd->patched ? bd->patch_offset : high << 32 | bd->words[AIECTR_BD_ADDRESS_LOW];
}

static u32 argument_of(const struct aiectr_shim_descriptor *bd)
{
	return bd->written & BIT(AIECTR_BD_ADDRESS_LOW) ? bd->argument : AIECTR_ABSOLUTE;
}

static u64 bytes_of(const struct aiectr_shim_descriptor *bd)
{
	return (u64)bd->words[AIECTR_BD_LENGTH] * AIECTR_WORD_BYTES;
}

static bool is_contiguous(const struct aiectr_shim_descriptor *bd)
{
	return aiectr_bd_contiguous_words(bd->words) == bd->words[AIECTR_BD_LENGTH];
}

static int flush_descriptor(struct aiectr_shims *shims, u32 column, u32 index)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[column][index];
	struct aiectr_descriptor_runs runs;

	if (!bd->started)
		return 0;
	runs = (struct aiectr_descriptor_runs){
		.words = bd->words,
		.argument = argument_of(bd),
		.byte_offset = byte_offset_of(bd),
		.column = column % AIECTR_SHIM_COLUMNS,
	};
	memcpy(runs.runs, bd->runs, sizeof(runs.runs));
	memset(bd->runs, 0, sizeof(bd->runs));
	bd->started = false;
	shims->started_count--;
	return aiectr_traffic_add(&shims->traffic, &runs);
}

int aiectr_shims_flush(struct aiectr_shims *shims)
{
	for (u32 i = 0; shims->started_count; i++) {
		if (flush_descriptor(shims, i / AIECTR_SHIM_DESCRIPTORS,
				     i % AIECTR_SHIM_DESCRIPTORS))
			return -1;
	}
	return 0;
}

/* Returns why the transfer of @bd cannot be known from the code, or NULL if it can. */
static const char *why_unknown(const struct aiectr_shim_descriptor *bd)
{
	const u8 needed = BIT(AIECTR_BD_LENGTH) | BIT(AIECTR_BD_CONTROL);
	u32 iteration = bd->words[AIECTR_BD_ITERATION];

	if ((bd->written & needed) != needed)
		return "is set up outside this code";
	if (!(bd->words[AIECTR_BD_CONTROL] & AIECTR_BD_VALID))
		return "is not marked valid";
	if (FIELD_GET(AIECTR_BD_ITERATION_CURRENT, iteration) >
	    FIELD_GET(AIECTR_BD_ITERATION_WRAP, iteration))
		return "is past its last iteration";
	return NULL;
}

int aiectr_shim_bind(struct aiectr_shims *shims, struct aiectr_shim_register target, u32 argument,
		     bool patched, u64 byte_offset)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	if (target.kind != AIECTR_SHIM_DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
		return 0;
	if (flush_descriptor(shims, target.column, target.index))
		return -1;
	bd->written |= BIT(AIECTR_BD_ADDRESS_LOW);
	bd->argument = argument;
	bd->patched = patched;
	bd->patch_offset = byte_offset;
	return 0;
}

static int note_packet_read(struct aiectr_shims *shims, u32 column,
			    const struct aiectr_shim_descriptor *bd, u32 runs)
{
	struct aiectr_packet_read *read = &shims->packet_read;

	if (!shims->packets.file.bytes || argument_of(bd) != shims->packets.argument ||
	    !bytes_of(bd))
		return 0;
	if (!is_contiguous(bd) || bd->words[AIECTR_BD_ADDRESS_HIGH] & AIECTR_BD_ENABLE_PACKET)
		return aiectr_traffic_incomplete(
			&shims->traffic,
			"control packets are read in pieces, or get their header from the descriptor");
	read->column = column;
	read->runs = runs;
	read->slices[read->count++] = (struct aiectr_packet_slice){
		.offset = byte_offset_of(bd),
		.bytes = bytes_of(bd),
		.iteration = bd->words[AIECTR_BD_ITERATION],
		.earlier_runs = bd->runs[AIECTR_READ_DDR][0] + bd->runs[AIECTR_READ_DDR][1] - runs,
	};
	return 0;
}

static int start_chain(struct aiectr_shims *shims, struct aiectr_shim_register queue, u32 value)
{
	/* The S2MM queues come first. */
	int direction = queue.index < AIECTR_SHIM_CHANNELS ? AIECTR_WRITE_DDR : AIECTR_READ_DDR;
	u32 index = FIELD_GET(QUEUE_FIRST_BD, value), seen = 0, control;
	u32 runs = FIELD_GET(QUEUE_REPEAT_LESS_1, value) + 1;

	do {
		struct aiectr_shim_descriptor *bd = &shims->descriptors[queue.column][index];
		const char *reason = seen & BIT(index) ?
					     "is in a chain that loops, which has no static total" :
					     why_unknown(bd);

		if (reason)
			return aiectr_traffic_incomplete(&shims->traffic,
							 "descriptor %u of column %u %s", index,
							 queue.column % AIECTR_SHIM_COLUMNS,
							 reason);
		seen |= BIT(index);
		bd->runs[direction][queue.index % AIECTR_SHIM_CHANNELS] += runs;
		shims->started_count += !bd->started;
		bd->started = true;
		if (direction == AIECTR_READ_DDR && note_packet_read(shims, queue.column, bd, runs))
			return -1;

		control = bd->words[AIECTR_BD_CONTROL];
		index = FIELD_GET(AIECTR_BD_NEXT, control);
	} while (control & AIECTR_BD_USE_NEXT);
	return 0;
}

/*
 * A trace buffer is one plain descriptor on an S2MM channel, started after a trace unit is set up.
 * It has packets enabled. Where none has, it is started at once and asks for no token.
 */
static bool is_trace_buffer(const struct aiectr_trace_state *trace,
			    struct aiectr_shim_register queue,
			    const struct aiectr_shim_descriptor *bd, u32 value)
{
	if (!trace->enabled || queue.index >= AIECTR_SHIM_CHANNELS || why_unknown(bd) ||
	    !is_contiguous(bd) || bd->words[AIECTR_BD_CONTROL] & AIECTR_BD_USE_NEXT ||
	    value & QUEUE_REPEAT_LESS_1)
		return false;
	return bd->words[AIECTR_BD_ADDRESS_HIGH] & AIECTR_BD_ENABLE_PACKET ||
	       (trace->just_enabled && !trace->uses_packets && !(value & QUEUE_TOKEN));
}

static int write_queue(struct aiectr_shims *shims, struct aiectr_shim_register queue, u32 value)
{
	const struct aiectr_shim_descriptor *bd =
		&shims->descriptors[queue.column][FIELD_GET(QUEUE_FIRST_BD, value)];
	bool is_trace = is_trace_buffer(&shims->trace, queue, bd, value);
	u32 column = queue.column % AIECTR_SHIM_COLUMNS;

	if (column >= shims->geometry.columns)
		return aiectr_place_fail(
			&shims->traffic.place,
			"starts a transfer in column %u; expected a column below %u, as %s says",
			column, shims->geometry.columns, shims->geometry_path);
	shims->has_started = true;
	shims->trace.just_enabled = false;
	shims->used_queues[column] |= BIT(queue.index);
	if (is_trace) {
		shims->trace.uses_packets |= !!(bd->words[AIECTR_BD_ADDRESS_HIGH] &
						AIECTR_BD_ENABLE_PACKET);
		shims->trace.buffer_bytes += bytes_of(bd);
		shims->trace_queues[column] |= BIT(queue.index);
		return 0;
	}
	if (shims->trace_queues[column] & BIT(queue.index))
		return aiectr_traffic_incomplete(
			&shims->traffic,
			"write channel %u of column %u has what looks like a trace buffer, and other transfers too",
			queue.index, column);
	return start_chain(shims, queue, value);
}

int aiectr_shim_write(struct aiectr_shims *shims, struct aiectr_shim_register target, u32 value,
		      u32 mask)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	if (target.kind == AIECTR_SHIM_QUEUE)
		return write_queue(shims, target, value & mask);
	if (target.kind != AIECTR_SHIM_DESCRIPTOR)
		return 0;

	if (bd->started && flush_descriptor(shims, target.column, target.index))
		return -1;
	bd->words[target.word] = (bd->words[target.word] & ~mask) | (value & mask);
	/* A masked write leaves the other bits as unknown as they were. */
	if (mask == U32_MAX)
		bd->written |= BIT(target.word);
	if (target.word == AIECTR_BD_ADDRESS_LOW) {
		bd->patched = false;
		bd->argument = AIECTR_ABSOLUTE;
	}
	return 0;
}
