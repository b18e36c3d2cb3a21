/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_PACKETS_H
#define AIECTR_DESIGN_SHIM_PACKETS_H

#include "base/whole_file.h"
#include "design/traffic/external_buffers.h"

#define AIECTR_PACKET_IDS 32

/* A control packet writes up to 4 consecutive registers of the tile that its id is routed to. */
struct aiectr_packet {
	u32 id;
	u32 address;
	bool is_write;
	/* The offsets in the buffer of its first data word, and of the next packet. */
	u64 data;
	u64 end;
};

/* The buffer of control packets that a design takes as one of its arguments. */
struct aiectr_packets {
	/* The bytes are NULL if the file was not found. */
	struct aiectr_whole_file file;
	struct aiectr_buffers buffers;
	u32 argument;
	/* Bit n is set if the packets of id n are for a shim. */
	u32 shim_ids;
};

/* Reads the file at @path, which must last, and finds the shims' ids from the buffers' patches. */
int aiectr_packets_load(struct aiectr_packets *packets, const char *path);
/* Decodes the packet at @offset. Fails unless it ends by @end, within the buffer. */
int aiectr_packets_get(const struct aiectr_packets *packets, u64 offset, u64 end,
		       struct aiectr_packet *packet);

#endif /* AIECTR_DESIGN_SHIM_PACKETS_H */
