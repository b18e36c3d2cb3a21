// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Traffic follows from queue writes, not from descriptor writes: descriptors are reused, and some
 * are never started. Runs are only counted until their descriptor changes, so that starting a long
 * chain again costs next to nothing.
 */

#include "design/control/shim.h"
#include "base/bytes.h"
#include "engine/chip.h"

#define QUEUE_STRIDE	    8
#define QUEUES		    4
#define QUEUE_FIRST_BD	    0x0000000fU
#define QUEUE_REPEAT_LESS_1 0x00ff0000U
#define QUEUE_TOKEN	    0x80000000U
/* The channels' status registers follow the last queue, a word each. */
#define STATUS_FROM_QUEUES 0x1c

/* A slice of the packets may be read many times, so their size does not bound the work. */
#define MAX_PLAYED_PACKET_MIB 256

struct target {
	enum {
		ELSEWHERE,
		DESCRIPTOR,
		QUEUE,
		WRITE_STATUS
	} kind;
	/* The index of the copy of the registers; see AIECTR_SHIM_COPIES. */
	u32 column;
	u32 index;
	u32 word;
};

int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board)
{
	struct aiectr_geometry *geometry = &shims->geometry;

	if (!geometry->board) {
		*geometry = (struct aiectr_geometry){ board, AIECTR_COLUMN_SHIFT, AIECTR_ROW_SHIFT,
						      .columns = geometry->columns ?
									 geometry->columns :
									 AIECTR_SHIM_COLUMNS };
		if (shims->geometry_path)
			aiectr_messages_add(
				&shims->traffic.estimate->warnings,
				"%s has no AIE_METADATA, so the array is taken from the control code: %s",
				shims->geometry_path, board->name);
	}
	if (strcmp(geometry->board->generation, board->generation) != 0)
		return aiectr_place_fail(&shims->traffic.place,
					 "the code is for %s; expected %s, as %s says",
					 board->generation, geometry->board->generation,
					 shims->geometry_path);
	shims->traffic.estimate->board = geometry->board;
	return 0;
}

static struct target decode_offset(const struct aiectr_geometry *geometry, u32 column, u32 offset)
{
	const struct aiectr_shim_layout *layout = geometry->board->shim;
	u32 in_descriptors = offset - layout->descriptors, in_queues = offset - layout->queues;
	u32 status = (in_queues - STATUS_FROM_QUEUES) / AIECTR_WORD_BYTES;

	if (offset % AIECTR_WORD_BYTES)
		return (struct target){ .kind = ELSEWHERE };
	if (in_descriptors < AIECTR_SHIM_DESCRIPTORS * layout->descriptor_stride) {
		u32 word = in_descriptors % layout->descriptor_stride / AIECTR_WORD_BYTES;

		return (struct target){ word < AIECTR_BD_WORDS ? DESCRIPTOR : ELSEWHERE, column,
					in_descriptors / layout->descriptor_stride, word };
	}
	if (in_queues < QUEUES * QUEUE_STRIDE && in_queues % QUEUE_STRIDE == 0)
		return (struct target){ QUEUE, column, .index = in_queues / QUEUE_STRIDE };
	if (status < AIECTR_SHIM_CHANNELS)
		return (struct target){ WRITE_STATUS, column, .index = status };
	return (struct target){ .kind = ELSEWHERE };
}

static struct target decode(const struct aiectr_geometry *geometry, u64 address)
{
	u64 column = address >> geometry->column_shift;
	u32 row = (address & (BIT(geometry->column_shift) - 1)) >> geometry->row_shift;

	if (row != geometry->shim_row || column >= AIECTR_SHIM_COLUMNS)
		return (struct target){ .kind = ELSEWHERE };
	return decode_offset(geometry, column, address & (BIT(geometry->row_shift) - 1));
}

bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address)
{
	struct target target = decode(&shims->geometry, address);

	return target.kind == DESCRIPTOR || target.kind == QUEUE;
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

/* Whether each run of @bd moves the same bytes, in one piece. */
static bool is_linear(const struct aiectr_shim_descriptor *bd)
{
	return aiectr_bd_contiguous_words(bd->words) == bd->words[AIECTR_BD_LENGTH] &&
	       !(bd->words[AIECTR_BD_ITERATION] & AIECTR_BD_ITERATION_WRAP);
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

/* Why the code alone does not say what @bd does, or NULL. */
static const char *doubt_about(const struct aiectr_shim_descriptor *bd)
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

static int tie(struct aiectr_shims *shims, struct target target, u32 argument, bool patched,
	       u64 byte_offset)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	if (target.kind != DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
		return 0;
	if (flush_descriptor(shims, target.column, target.index))
		return -1;
	bd->written |= BIT(AIECTR_BD_ADDRESS_LOW);
	bd->argument = argument;
	bd->patched = patched;
	bd->patch_offset = byte_offset;
	return 0;
}

static int write_register(struct aiectr_shims *shims, struct target target, u32 value, u32 mask);

/* The copy of the registers for the packets of @id that @column reads, or -1. */
static int copy_for_packets(struct aiectr_shims *shims, u32 column, u32 id)
{
	u8 *copy = &shims->packet_copies[column][id];

	if (shims->packets.buffers.from_dynamic_dispatch)
		return (int)column;
	if (*copy)
		return *copy;
	if (shims->packet_copy_count == shims->geometry.columns)
		return aiectr_place_fail(&shims->traffic.place,
					 "control packets reach too many shims; expected at most %u",
					 shims->geometry.columns);
	if (shims->packet_copy_count != column)
		aiectr_messages_add(
			&shims->traffic.estimate->warnings,
			"%s: control packets name no column. Their shims are taken to be in columns 0, 1 and so on, as they first appear; the totals do not depend on that",
			shims->packets.file.path);
	*copy = AIECTR_SHIM_COLUMNS + shims->packet_copy_count++;
	return *copy;
}

/* NOLINTBEGIN(misc-no-recursion): packets that read more packets are not followed */
static int play_packet(struct aiectr_shims *shims, u32 column, const struct aiectr_packet *packet)
{
	const struct aiectr_buffers *buffers = &shims->packets.buffers;
	int copy = copy_for_packets(shims, column, packet->id);

	if (copy < 0)
		return -1;
	for (u64 at = packet->data; at < packet->end; at += AIECTR_WORD_BYTES) {
		struct target target = decode_offset(&shims->geometry, copy,
						     packet->address + at - packet->data);
		u32 value = aiectr_le32(shims->packets.file.bytes + at);
		struct aiectr_packet_patch *patch;

		if (write_register(shims, target, value, U32_MAX))
			return -1;
		if (target.kind != DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
			continue;
		patch = aiectr_buffers_find_patch(buffers, at);
		if (!patch)
			continue;
		patch->played = true;
		if (tie(shims, target, patch->argument, true,
			patch->byte_offset + (buffers->from_dynamic_dispatch ? 0 : value)))
			return -1;
	}
	return 0;
}

/* Plays the packets that one run of @bd reads. */
static int play_slice(struct aiectr_shims *shims, u32 column,
		      const struct aiectr_shim_descriptor *bd)
{
	const struct aiectr_packets *packets = &shims->packets;
	struct aiectr_packet packet = { .end = byte_offset_of(bd) };
	u64 end = packet.end + bytes_of(bd);

	if (!is_linear(bd) || bd->words[AIECTR_BD_ADDRESS_HIGH] & AIECTR_BD_ENABLE_PACKET ||
	    end < packet.end)
		return aiectr_traffic_give_up(
			&shims->traffic,
			"control packets are read in pieces, or get their header from the descriptor");
	while (packet.end < end) {
		if (aiectr_packets_get(packets, packet.end, end, &packet))
			return -1;
		if (!packet.is_write)
			return aiectr_traffic_give_up(
				&shims->traffic,
				"the control packet before offset %llu of %s is not a write",
				packet.data, packets->file.path);
		if (packets->shim_ids & BIT(packet.id) && play_packet(shims, column, &packet))
			return -1;
	}
	shims->played_packet_bytes += bytes_of(bd);
	if (shims->played_packet_bytes <= MAX_PLAYED_PACKET_MIB << 20)
		return 0;
	return aiectr_place_fail(
		&shims->traffic.place,
		"the code is too long to follow; expected it to read at most %d MiB of control packets",
		MAX_PLAYED_PACKET_MIB);
}

/* @slices are copies, because the packets may rewrite the descriptors that read them. */
static int play_slices(struct aiectr_shims *shims, u32 column,
		       const struct aiectr_shim_descriptor *slices, size_t count, u32 runs)
{
	int err = 0;

	if (shims->in_packets)
		return aiectr_traffic_give_up(&shims->traffic,
					      "control packets start a read of more control packets");
	shims->in_packets = true;
	for (size_t i = 0; i < count * runs && !err && !shims->traffic.estimate->incomplete_reason;
	     i++)
		err = play_slice(shims, column, &slices[i % count]);
	shims->in_packets = false;
	return err;
}

static int start_chain(struct aiectr_shims *shims, struct target queue, u32 value)
{
	/* The S2MM queues come first. */
	int direction = queue.index < AIECTR_SHIM_CHANNELS ? AIECTR_WRITE_DDR : AIECTR_READ_DDR;
	u32 index = FIELD_GET(QUEUE_FIRST_BD, value), seen = 0, control;
	u32 runs = FIELD_GET(QUEUE_REPEAT_LESS_1, value) + 1;
	struct aiectr_shim_descriptor slices[AIECTR_SHIM_DESCRIPTORS];
	size_t slice_count = 0;

	do {
		struct aiectr_shim_descriptor *bd = &shims->descriptors[queue.column][index];
		const char *doubt = seen & BIT(index) ?
					    "is in a chain that loops, which has no static total" :
					    doubt_about(bd);

		if (doubt)
			return aiectr_traffic_give_up(&shims->traffic,
						      "descriptor %u of column %u %s", index,
						      queue.column % AIECTR_SHIM_COLUMNS, doubt);
		seen |= BIT(index);
		bd->runs[direction][queue.index % AIECTR_SHIM_CHANNELS] += runs;
		shims->started_count += !bd->started;
		bd->started = true;
		if (shims->packets.file.bytes && direction == AIECTR_READ_DDR &&
		    argument_of(bd) == shims->packets.argument && bytes_of(bd))
			slices[slice_count++] = *bd;

		control = bd->words[AIECTR_BD_CONTROL];
		index = FIELD_GET(AIECTR_BD_NEXT, control);
	} while (control & AIECTR_BD_USE_NEXT);
	return slice_count ? play_slices(shims, queue.column, slices, slice_count, runs) : 0;
}

/*
 * A trace buffer is one plain descriptor on an S2MM channel, started after a trace unit is set up.
 * It has packets enabled. Where none has, it is started at once and asks for no token.
 */
static bool is_trace_buffer(const struct aiectr_trace_state *trace, struct target queue,
			    const struct aiectr_shim_descriptor *bd, u32 value)
{
	if (!trace->enabled || queue.index >= AIECTR_SHIM_CHANNELS || doubt_about(bd) ||
	    !is_linear(bd) || bd->words[AIECTR_BD_CONTROL] & AIECTR_BD_USE_NEXT ||
	    value & QUEUE_REPEAT_LESS_1)
		return false;
	return bd->words[AIECTR_BD_ADDRESS_HIGH] & AIECTR_BD_ENABLE_PACKET ||
	       (trace->just_enabled && !trace->uses_packets && !(value & QUEUE_TOKEN));
}

static int write_queue(struct aiectr_shims *shims, struct target queue, u32 value)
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
		return aiectr_traffic_give_up(
			&shims->traffic,
			"write channel %u of column %u has what looks like a trace buffer, and other transfers too",
			queue.index, column);
	return start_chain(shims, queue, value);
}

static int write_register(struct aiectr_shims *shims, struct target target, u32 value, u32 mask)
{
	struct aiectr_shim_descriptor *bd = &shims->descriptors[target.column][target.index];

	if (target.kind == QUEUE)
		return write_queue(shims, target, value & mask);
	if (target.kind != DESCRIPTOR)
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
/* NOLINTEND(misc-no-recursion) */

int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask)
{
	return write_register(shims, decode(&shims->geometry, address), value, mask);
}

int aiectr_shims_write_unknown(struct aiectr_shims *shims, u64 address, u32 count,
			       const char *source)
{
	for (; count--; address += AIECTR_WORD_BYTES) {
		if (aiectr_shims_has_register(shims, address))
			return aiectr_traffic_give_up(
				&shims->traffic,
				"what is written to a shim's DMA comes from %s, and is known only at run time",
				source);
	}
	return 0;
}

int aiectr_shims_tie(struct aiectr_shims *shims, u64 address, u32 argument)
{
	return tie(shims, decode(&shims->geometry, address), argument, false, 0);
}

int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset)
{
	return tie(shims, decode(&shims->geometry, address), argument, true, byte_offset);
}

int aiectr_shims_wait(struct aiectr_shims *shims, u32 column, u32 channel)
{
	/* Code may begin by checking that a channel is idle. Packets may have started any column. */
	if (!shims->has_started || shims->packet_copy_count || column >= AIECTR_SHIM_COLUMNS ||
	    channel >= AIECTR_SHIM_CHANNELS || shims->used_queues[column] & BIT(channel))
		return 0;
	return aiectr_traffic_give_up(
		&shims->traffic,
		"it waits for write channel %u of column %u, which it has not started; control packets or the xclbin may do that",
		channel, column);
}

int aiectr_shims_poll(struct aiectr_shims *shims, u64 address)
{
	struct target target = decode(&shims->geometry, address);

	return target.kind == WRITE_STATUS ? aiectr_shims_wait(shims, target.column, target.index) :
					     0;
}

int aiectr_shims_finish(struct aiectr_shims *shims)
{
	const struct aiectr_packets *packets = &shims->packets;
	struct aiectr_estimate *estimate = shims->traffic.estimate;

	if (aiectr_shims_flush(shims))
		return -1;
	if (shims->trace.buffer_bytes)
		aiectr_messages_add(&estimate->warnings,
				    "%s: a trace buffer of %s is left out of the totals",
				    estimate->path,
				    aiectr_bytes_word(shims->trace.buffer_bytes).text);
	shims->traffic.place.file = NULL;
	for (size_t i = 0; packets->file.bytes && i < packets->buffers.patch_count; i++) {
		if (!packets->buffers.patches[i].played)
			return aiectr_traffic_give_up(
				&shims->traffic,
				"%s patches offset %llu of the control packets, but the code sends no descriptor's address from there",
				packets->buffers.path, packets->buffers.patches[i].offset);
	}
	return 0;
}

int aiectr_shims_mark(struct aiectr_shims *shims, u32 mark)
{
	if (shims->traffic.too_many_layers)
		return 0;
	return aiectr_shims_flush(shims) ? -1 : aiectr_traffic_mark(&shims->traffic, mark);
}
