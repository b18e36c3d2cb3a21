// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the readers of control code call: writes, ties, waits and marks, by address. */

#include "design/shim/shim.h"
#include "design/shim/packet_play.h"
#include "engine/chip.h"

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

int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask)
{
	struct aiectr_shim_register target = decode(&shims->geometry, address);

	aiectr_slots_write(&shims->traffic.estimate->trace_slots, shims->geometry.board->generation,
			   address, value, mask);
	if (target.kind == AIECTR_SHIM_ELSEWHERE)
		return 0;
	if (aiectr_shim_write(shims, target, value, mask))
		return -1;
	return shims->packet_read.count ? aiectr_shims_play_packets(shims) : 0;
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
	return aiectr_shim_tie(shims, decode(&shims->geometry, address), argument, false, 0);
}

int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset)
{
	return aiectr_shim_tie(shims, decode(&shims->geometry, address), argument, true,
			       byte_offset);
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
	struct aiectr_shim_register target = decode(&shims->geometry, address);

	return target.kind == AIECTR_SHIM_WRITE_STATUS ?
		       aiectr_shims_wait(shims, target.column, target.index) :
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
