/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_KERNELS_H
#define AIECTR_DIAGNOSE_KERNELS_H

#include "base/tiles.h"

struct aiectr_report;
struct aiectr_tile_result;

/**
 * struct aiectr_kernel - the tiles with a verdict that have one PC window; without windows, all
 * @busiest: of those, the one that computes longest
 * @tiles: which they are
 * @tile_count: and how many
 * @compute_cycles: summed over them
 * @part: @compute_cycles over those of all kernels
 */
struct aiectr_kernel {
	const struct aiectr_tile_result *busiest;
	struct aiectr_tiles tiles;
	size_t tile_count;
	double compute_cycles;
	double part;
};

/* The one whose busiest tile computes longest comes first. */
struct aiectr_kernels {
	struct aiectr_kernel *items;
	size_t count;
};

/* Tiles for which memory is lacking are left out. */
void aiectr_kernels_conclude(struct aiectr_report *report);
void aiectr_kernels_free(struct aiectr_kernels *kernels);

#endif /* AIECTR_DIAGNOSE_KERNELS_H */
