/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_BOARDS_H
#define AIECTR_DESIGN_TRAFFIC_BOARDS_H

#include "aiectr_ioctl.h"
#include "base/base.h"

#define AIECTR_VE2_GENERATION 5

/* Where a shim tile has its DMA registers. */
struct aiectr_shim_layout {
	u32 descriptors;
	u32 descriptor_stride;
	u32 queues;
};

/* What the static estimate assumes of an array, by the best-known board that has it. */
struct aiectr_known_board {
	const char *name;
	const char *generation;
	/* The generation's number in a transaction's header, and in driver_config's hw_gen. */
	unsigned int vendor_generation;
	double clock_hz;
	double channel_bytes_per_cycle;
	/* No manual confirms @channel_bytes_per_cycle. */
	bool width_unverified;
	double ddr_gb_per_s;
	u32 longest_burst;
	const struct aiectr_shim_layout *shim;
};

/* The list ends with a NULL name. The first is the VE2 board, and the default. */
extern const struct aiectr_known_board aiectr_known_boards[];

/* The best-known board with such an array; for one that we do not know, the default. */
const struct aiectr_known_board *aiectr_board_like(const struct aiectr_ioc_info *info);

/* Both look-ups fail for a board that we do not know. */
const struct aiectr_known_board *aiectr_known_board(u64 vendor_generation);
const struct aiectr_known_board *aiectr_board_named(const char *name);

/* How an array's registers are addressed. */
struct aiectr_geometry {
	const struct aiectr_known_board *board;
	unsigned int column_shift;
	unsigned int row_shift;
	unsigned int shim_row;
	unsigned int columns;
	unsigned int rows;
};

/*
 * Reads aie_control_config.json, aie_trace_config.json or an xclbin. An xclbin without metadata
 * leaves all zero but the columns, which are its partition's if it has one.
 */
int aiectr_driver_config_load(const char *path, struct aiectr_geometry *geometry);

#endif /* AIECTR_DESIGN_TRAFFIC_BOARDS_H */
