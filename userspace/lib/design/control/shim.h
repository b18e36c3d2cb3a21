/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_SHIM_H
#define AIECTR_DESIGN_CONTROL_SHIM_H

#include "design/control/packets.h"
#include "design/control/traffic.h"
#include "design/traffic/driver_config.h"

#define AIECTR_SHIM_DESCRIPTORS 16
/*
 * A shim that packets reach in a column that is not known has its own copy of the registers, so
 * that the totals do not depend on the column. Those copies follow the columns' own.
 */
#define AIECTR_SHIM_COPIES (2 * AIECTR_SHIM_COLUMNS)

/* A copy of the shim tiles' DMA registers, on which control code is played. */
struct aiectr_shims {
	struct aiectr_traffic traffic;
	/*
	 * The geometry from driver_config. Without that file, aiectr_shims_begin() sets a default.
	 */
	struct aiectr_geometry geometry;
	const char *geometry_path;
	struct aiectr_shim_descriptor {
		u32 words[AIECTR_BD_WORDS];
		/* Bit n is set once all of word n has been written. */
		u8 written;
		bool patched;
		bool started;
		u64 patch_offset;
		u32 argument;
		u64 runs[AIECTR_DIRECTIONS][AIECTR_SHIM_CHANNELS];
	} descriptors[AIECTR_SHIM_COPIES][AIECTR_SHIM_DESCRIPTORS];
	size_t started_count;
	/* Bit n is set if the column's queue n has been written; and if it holds a trace buffer. */
	u8 used_queues[AIECTR_SHIM_COLUMNS];
	u8 trace_queues[AIECTR_SHIM_COLUMNS];
	bool has_started;

	struct aiectr_trace_state {
		/* A trace unit has been set up; and no queue has been written since. */
		bool enabled;
		bool just_enabled;
		/* A trace buffer's descriptor had packets enabled. */
		bool uses_packets;
		u64 buffer_bytes;
	} trace;

	struct aiectr_packets packets;
	/* By the column that reads a packet, and its id: the copy of the registers, or 0. */
	u8 packet_copies[AIECTR_SHIM_COLUMNS][AIECTR_PACKET_IDS];
	u32 packet_copy_count;
	u64 played_packet_bytes;
	bool in_packets;
};

/* @board is what the code says it is for. Fails if driver_config says otherwise. */
int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board);

/* Whether @address is a descriptor's word or a queue. Writes to others are ignored. */
bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address);
int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask);
/* Writes @count words that come from @source, and are known only at run time. */
int aiectr_shims_write_unknown(struct aiectr_shims *shims, u64 address, u32 count,
			       const char *source);
/* If @address is a descriptor's address word, ties that to @argument until it is written again. */
int aiectr_shims_tie(struct aiectr_shims *shims, u64 address, u32 argument);
/*
 * Works like aiectr_shims_tie(), and @byte_offset replaces the address that the descriptor holds.
 */
int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset);

/* Notes that the code waits for an S2MM channel. It must have started that channel itself. */
int aiectr_shims_wait(struct aiectr_shims *shims, u32 column, u32 channel);
/* Works like aiectr_shims_wait(), if @address is the status register of such a channel. */
int aiectr_shims_poll(struct aiectr_shims *shims, u64 address);

int aiectr_shims_mark(struct aiectr_shims *shims, u32 mark);
/* Adds the runs of all started descriptors to the traffic. */
int aiectr_shims_flush(struct aiectr_shims *shims);
/* Flushes, and says what was left out. Call it after all the code. */
int aiectr_shims_finish(struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_SHIM_H */
