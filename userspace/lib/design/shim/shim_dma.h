/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_SHIM_DMA_H
#define AIECTR_DESIGN_SHIM_SHIM_DMA_H

#include "design/shim/packets.h"
#include "design/shim/traffic.h"
#include "design/traffic/boards.h"

#define AIECTR_SHIM_DESCRIPTORS 16
/*
 * A shim that packets reach in a column that is not known has its own copy of the registers, so
 * that the totals do not depend on the column. Those copies follow the columns' own.
 */
#define AIECTR_SHIM_COPIES (2 * AIECTR_SHIM_COLUMNS)

/* A copy of the shim tiles' DMA registers, on which control code is played. */
struct aiectr_shims {
	struct aiectr_traffic traffic;
	/* From driver_config. Without that file, aiectr_shims_begin() sets a default. */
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
		/* @enabled: a trace unit is set up. @just_enabled: no queue was written since. */
		bool enabled;
		bool just_enabled;
		/* A trace buffer's descriptor had packets enabled. */
		bool uses_packets;
		u64 buffer_bytes;
	} trace;

	struct aiectr_packets packets;
	/* The index of the register copy for each reading column and packet id, or 0. */
	u8 packet_copies[AIECTR_SHIM_COLUMNS][AIECTR_PACKET_IDS];
	u32 packet_copy_count;
	u64 played_packet_bytes;
	/* A chain that reads packets, and has been started but not played. */
	struct aiectr_packet_read {
		u32 column;
		u32 runs;
		size_t count;
		struct aiectr_packet_slice {
			u64 offset;
			u64 bytes;
			/* The iteration word, and the runs that are not yet counted in it. */
			u32 iteration;
			u64 earlier_runs;
		} slices[AIECTR_SHIM_DESCRIPTORS];
	} packet_read;
};

struct aiectr_shim_register {
	enum {
		AIECTR_SHIM_ELSEWHERE,
		AIECTR_SHIM_DESCRIPTOR,
		AIECTR_SHIM_QUEUE,
		AIECTR_SHIM_WRITE_STATUS
	} kind;
	/* The index of the copy of the registers; see AIECTR_SHIM_COPIES. */
	u32 column;
	u32 index;
	u32 word;
};

struct aiectr_shim_register aiectr_shim_decode(const struct aiectr_geometry *geometry, u32 column,
					       u32 offset);
/* A write that starts a read of control packets leaves it in @shims->packet_read. */
int aiectr_shim_write(struct aiectr_shims *shims, struct aiectr_shim_register target, u32 value,
		      u32 mask);
/* If @patched, @byte_offset replaces the address that the descriptor holds. */
int aiectr_shim_bind(struct aiectr_shims *shims, struct aiectr_shim_register target, u32 argument,
		     bool patched, u64 byte_offset);
/* Adds the runs of all started descriptors to the traffic. */
int aiectr_shims_flush(struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_SHIM_SHIM_DMA_H */
