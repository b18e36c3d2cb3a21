// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Control packets: register writes that a shim reads from DDR and sends through the streams. */

#include "design/shim/packets.h"
#include "base/bytes.h"
#include "design/shim/traffic.h"

#define HEADER_BYTES	    8
#define STREAM_ID	    0x0000001fU
#define PACKET_ADDRESS	    0x000fffffU
#define PACKET_WORDS_LESS_1 0x00300000U
#define PACKET_OPERATION    0x00c00000U

int aiectr_packets_get(const struct aiectr_packets *packets, u64 offset, u64 end,
		       struct aiectr_packet *packet)
{
	const struct aiectr_whole_file *file = &packets->file;

	if (end > file->size)
		return aiectr_bad_input(
			"%s: offset %zu: the file ends; expected control packets up to offset %llu. Is it truncated?",
			file->path, file->size, end);
	if (offset + HEADER_BYTES <= end) {
		u32 header = aiectr_le32(file->bytes + offset + AIECTR_WORD_BYTES);
		u64 words = FIELD_GET(PACKET_WORDS_LESS_1, header) + 1;

		*packet = (struct aiectr_packet){
			.id = FIELD_GET(STREAM_ID, aiectr_le32(file->bytes + offset)),
			.address = FIELD_GET(PACKET_ADDRESS, header),
			.is_write = !(header & PACKET_OPERATION),
			.data = offset + HEADER_BYTES,
			.end = offset + HEADER_BYTES + words * AIECTR_WORD_BYTES,
		};
		if (packet->end <= end)
			return 0;
	}
	return aiectr_bad_input(
		"%s: offset %llu: a control packet is cut at offset %llu; expected a whole one. Is the file truncated, or from another build?",
		file->path, offset, end);
}

/* Older compilers pad each packet to 8 words. No packet begins with two zeros. */
static u64 skip_padding(const struct aiectr_whole_file *file, u64 offset)
{
	if (offset + HEADER_BYTES > file->size || aiectr_le64(file->bytes + offset))
		return offset;
	while (offset + AIECTR_WORD_BYTES <= file->size && !aiectr_le32(file->bytes + offset))
		offset += AIECTR_WORD_BYTES;
	return offset;
}

/* A core tile has descriptors at the same offsets as a shim, but only a shim's are patched. */
static int find_shim_ids(struct aiectr_packets *packets)
{
	const struct aiectr_buffers *buffers = &packets->buffers;
	struct aiectr_packet packet = { 0 };

	for (size_t i = 0; i < buffers->patch_count; i++) {
		u64 offset = buffers->patches[i].offset;

		while (packet.end <= offset) {
			if (aiectr_packets_get(packets, skip_padding(&packets->file, packet.end),
					       packets->file.size, &packet))
				return -1;
		}
		if (offset < packet.data || offset % AIECTR_WORD_BYTES)
			return aiectr_bad_input(
				"%s: offset %llu: %s has a patch here; expected one in a packet's data. Are they from one build?",
				packets->file.path, offset, buffers->path);
		packets->shim_ids |= BIT(packet.id);
	}
	return 0;
}

int aiectr_packets_load(struct aiectr_packets *packets, const char *path)
{
	if (aiectr_whole_file_read(path, AIECTR_FILE_UNDECODED, AIECTR_CONTROL_MAX_MIB,
				   &packets->file))
		return -1;
	return find_shim_ids(packets);
}
