/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_KERNELS_H
#define AIECTR_PROFILE_KERNELS_H

#include "base/tiles.h"

struct aiectr_tile_result;

/**
 * struct aiectr_kernel - the tiles with a verdict that have one PC window; without windows, all
 * @busiest: the one of @tiles that computes longest
 * @tiles: the tiles that run the kernel
 * @tile_count: how many @tiles there are
 * @compute_cycles: the sum over @tiles
 * @part: @compute_cycles over those of all kernels
 */
struct aiectr_kernel {
	const struct aiectr_tile_result *busiest;
	struct aiectr_tiles tiles;
	size_t tile_count;
	double compute_cycles;
	double part;
};

/* The kernel whose busiest tile computes longest comes first. */
struct aiectr_kernels {
	struct aiectr_kernel *items;
	size_t count;
};

#endif /* AIECTR_PROFILE_KERNELS_H */
