/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_SHIM_H
#define AIECTR_DESIGN_CONTROL_SHIM_H

#include "design/control/traffic.h"
#include "design/traffic/driver_config.h"

#define AIECTR_SHIM_DESCRIPTORS 16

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
	} descriptors[AIECTR_SHIM_COLUMNS][AIECTR_SHIM_DESCRIPTORS];
	size_t started_count;
};

/* @board is what the code says it is for. Fails if driver_config says otherwise. */
int aiectr_shims_begin(struct aiectr_shims *shims, const struct aiectr_known_board *board);

/* Whether @address is a descriptor's word or a queue. Writes to others are ignored. */
bool aiectr_shims_has_register(const struct aiectr_shims *shims, u64 address);
int aiectr_shims_write(struct aiectr_shims *shims, u64 address, u32 value, u32 mask);
/* If @address is a descriptor's address word, ties that to @argument until it is written again. */
int aiectr_shims_tie(struct aiectr_shims *shims, u64 address, u32 argument);
/*
 * Works like aiectr_shims_tie(), and @byte_offset replaces the address that the descriptor holds.
 */
int aiectr_shims_patch(struct aiectr_shims *shims, u64 address, u32 argument, u64 byte_offset);

int aiectr_shims_mark(struct aiectr_shims *shims, u32 mark);
/* Adds the runs of all started descriptors to the traffic. */
int aiectr_shims_flush(struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_SHIM_H */
