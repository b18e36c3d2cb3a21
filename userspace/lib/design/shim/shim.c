// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Applies the operations of control code to the shims, including the control packets it sends. */

#include "base/bytes.h"
#include "design/shim/shim.h"
#include "design/shim/shim_dma.h"
#include "engine/chip.h"

/* A slice of the packets may be read many times, so their size does not bound the work. */
#define MAX_PLAYED_PACKET_MIB 256

int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board)
{
	struct aiectr_geometry *geometry = &shims->geometry;

	if (!geometry->board) {
		geometry->board = board;
		geometry->column_shift = AIECTR_COLUMN_SHIFT;
		geometry->row_shift = AIECTR_ROW_SHIFT;
		geometry->columns = geometry->columns ?: AIECTR_SHIM_COLUMNS;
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

static struct aiectr_shim_register decode(const struct aiectr_geometry *geometry, u64 address)
{
	u64 column = address >> geometry->column_shift;
	u32 row = (address & (BIT(geometry->column_shift) - 1)) >> geometry->row_shift;

	if (row != geometry->shim_row || column >= AIECTR_SHIM_COLUMNS)
		return (struct aiectr_shim_register){ .kind = AIECTR_SHIM_ELSEWHERE };
	return aiectr_shim_decode(geometry, column, address & (BIT(geometry->row_shift) - 1));
}

bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address)
{
	struct aiectr_shim_register target = decode(&shims->geometry, address);

	return target.kind == AIECTR_SHIM_DESCRIPTOR || target.kind == AIECTR_SHIM_QUEUE;
}

/* Returns the index of the register copy that gets the packets of @id from @column, or -1. */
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

static int play_packet(struct aiectr_shims *shims, u32 column, const struct aiectr_packet *packet)
{
	const struct aiectr_buffers *buffers = &shims->packets.buffers;
	int copy = copy_for_packets(shims, column, packet->id);

	if (copy < 0)
		return -1;
	for (u64 at = packet->data; at < packet->end; at += AIECTR_WORD_BYTES) {
		struct aiectr_shim_register target =
			aiectr_shim_decode(&shims->geometry, copy,
					   packet->address + at - packet->data);
		u32 value = aiectr_le32(shims->packets.file.bytes + at);
		struct aiectr_packet_patch *patch;

		if (aiectr_shim_write(shims, target, value, U32_MAX))
			return -1;
		if (shims->packet_read.count) {
			shims->packet_read.count = 0;
			return aiectr_traffic_incomplete(
				&shims->traffic,
				"control packets start a read of more control packets");
		}
		if (target.kind != AIECTR_SHIM_DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
			continue;
		patch = aiectr_buffers_find_patch(buffers, at);
		if (!patch)
			continue;
		patch->played = true;
		if (aiectr_shim_bind(shims, target, patch->argument, true,
				     patch->byte_offset +
					     (buffers->from_dynamic_dispatch ? 0 : value)))
			return -1;
	}
	return 0;
}

static int play_slice(struct aiectr_shims *shims, u32 column, struct aiectr_packet_slice slice,
		      u32 run)
{
	const struct aiectr_packets *packets = &shims->packets;
	u64 step = (u64)(FIELD_GET(AIECTR_BD_STEP, slice.iteration) + 1) * AIECTR_WORD_BYTES;
	u64 current = (FIELD_GET(AIECTR_BD_ITERATION_CURRENT, slice.iteration) +
		       slice.earlier_runs + run) %
		      (FIELD_GET(AIECTR_BD_ITERATION_WRAP, slice.iteration) + 1);
	struct aiectr_packet packet = { .end = slice.offset + current * step };
	u64 end = packet.end + slice.bytes;

	if (slice.offset > AIECTR_MAX_SUM)
		return aiectr_place_fail(
			&shims->traffic.place,
			"control packets are read at offset %llu; expected one within their file",
			slice.offset);
	while (packet.end < end) {
		if (aiectr_packets_get(packets, packet.end, end, &packet))
			return -1;
		if (!packet.is_write)
			return aiectr_traffic_incomplete(
				&shims->traffic,
				"the control packet before offset %llu of %s is not a write",
				packet.data, packets->file.path);
		if (packets->shim_ids & BIT(packet.id) && play_packet(shims, column, &packet))
			return -1;
	}
	shims->played_packet_bytes += slice.bytes;
	if (shims->played_packet_bytes <= MAX_PLAYED_PACKET_MIB << 20)
		return 0;
	return aiectr_place_fail(
		&shims->traffic.place,
		"the code is too long to follow; expected it to read at most %d MiB of control packets",
		MAX_PLAYED_PACKET_MIB);
}

/* Plays the control packets that a shim has just started to read. */
static int play_packets(struct aiectr_shims *shims)
{
	const struct aiectr_packet_read read = shims->packet_read;

	shims->packet_read.count = 0;
	for (size_t i = 0;
	     i < read.count * read.runs && !shims->traffic.estimate->incomplete_reason; i++) {
		if (play_slice(shims, read.column, read.slices[i % read.count], i / read.count))
			return -1;
	}
	return 0;
}

int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask)
{
	struct aiectr_shim_register target = decode(&shims->geometry, address);

	aiectr_slots_write(&shims->traffic.estimate->trace_slots, shims->geometry.board->generation,
			   address, value, mask);
	if (target.kind == AIECTR_SHIM_ELSEWHERE)
		return 0;
	if (aiectr_shim_write(shims, target, value, mask))
		return -1;
	return shims->packet_read.count ? play_packets(shims) : 0;
}

int aiectr_shims_write_unknown(struct aiectr_shims *shims, u64 address, u32 count,
			       const char *source)
{
	for (; count--; address += AIECTR_WORD_BYTES) {
		if (aiectr_shims_has_register(shims, address))
			return aiectr_traffic_incomplete(
				&shims->traffic,
				"what is written to a shim's DMA comes from %s, and is known only at run time",
				source);
	}
	return 0;
}

int aiectr_shims_write_dynamic(struct aiectr_shims *shims, u32 flags, u32 address, u32 value)
{
	if (!(flags & AIECTR_IMMEDIATE_ADDRESS))
		return aiectr_traffic_incomplete(
			&shims->traffic,
			"WRITE_32_D takes its address from a register, so it is known only at run time");
	if (!(flags & AIECTR_IMMEDIATE_VALUE))
		return aiectr_shims_write_unknown(shims, address, 1, "a register");
	return aiectr_shims_write(shims, address, value, U32_MAX);
}

int aiectr_shims_bind(struct aiectr_shims *shims, u64 address, u32 argument)
{
	return aiectr_shim_bind(shims, decode(&shims->geometry, address), argument, false, 0);
}

int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset)
{
	return aiectr_shim_bind(shims, decode(&shims->geometry, address), argument, true,
				byte_offset);
}

int aiectr_shims_wait(struct aiectr_shims *shims, u32 column, u32 channel)
{
	/* Code may begin by checking that a channel is idle. Packets may have started any column. */
	if (!shims->has_started || shims->packet_copy_count || column >= AIECTR_SHIM_COLUMNS ||
	    channel >= AIECTR_SHIM_CHANNELS || shims->used_queues[column] & BIT(channel))
		return 0;
	return aiectr_traffic_incomplete(
		&shims->traffic,
		"it waits for write channel %u of column %u, which it has not started; control packets or the xclbin may do that",
		channel, column);
}

int aiectr_shims_poll(struct aiectr_shims *shims, u64 address)
{
	struct aiectr_shim_register target = decode(&shims->geometry, address);

	if (target.kind != AIECTR_SHIM_WRITE_STATUS)
		return 0;
	return aiectr_shims_wait(shims, target.column, target.index);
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
			return aiectr_traffic_incomplete(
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
