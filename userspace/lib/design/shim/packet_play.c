// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plays the control packets that a shim has just started to read. */

#include "design/shim/packet_play.h"
#include "base/bytes.h"

/* A slice of the packets may be read many times, so their size does not bound the work. */
#define MAX_PLAYED_PACKET_MIB 256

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
			return aiectr_traffic_give_up(
				&shims->traffic,
				"control packets start a read of more control packets");
		}
		if (target.kind != AIECTR_SHIM_DESCRIPTOR || target.word != AIECTR_BD_ADDRESS_LOW)
			continue;
		patch = aiectr_buffers_find_patch(buffers, at);
		if (!patch)
			continue;
		patch->played = true;
		if (aiectr_shim_tie(shims, target, patch->argument, true,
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
			return aiectr_traffic_give_up(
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

int aiectr_shims_play_packets(struct aiectr_shims *shims)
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
