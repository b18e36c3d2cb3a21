// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Channel widths are from AMD's architecture manuals, AM027 and AM020; that of aie2p has no
 * manual. No DDR rate is verified: for the evaluation boards it is the memory's peak, width times
 * transfer rate, and for Ryzen AI the part that is said to reach the NPU. A Ryzen AI clock varies,
 * and its highest rate stands here.
 */

#include <strings.h>

#include "design/traffic/boards.h"

static const struct aiectr_shim_layout aie2_shim = { .descriptors = 0x1d000,
						     .descriptor_stride = 0x20,
						     .queues = 0x1d204 };
static const struct aiectr_shim_layout aie2ps_shim = { .descriptors = 0x9000,
						       .descriptor_stride = 0x30,
						       .queues = 0x9304 };

const struct aiectr_known_board aiectr_known_boards[] = {
	/* name, generation, its number, clock, bytes a cycle, unverified, DDR GB/s, burst, shim */
	{ "VEK385", "aie2ps", 5, 1.25e9, 8, false, 170, 512, &aie2ps_shim },
	{ "VEK280", "aie2", 2, 1.25e9, 4, false, 90, 256, &aie2_shim },
	{ "Phoenix", "aie2", 3, 1.6e9, 4, false, 15, 256, &aie2_shim },
	{ "Strix", "aie2p", 4, 1.8e9, 8, true, 50, 512, &aie2_shim },
	{ .name = NULL },
};

const struct aiectr_known_board *aiectr_known_board(u64 vendor_generation)
{
	for (const struct aiectr_known_board *board = aiectr_known_boards; board->name; board++) {
		if (board->vendor_generation == vendor_generation)
			return board;
	}
	aiectr_bad_input("found generation %llu; expected 2 (AIE-ML), 3 (Phoenix), 4 (Strix) or 5 (VE2)",
			 vendor_generation);
	return NULL;
}

const struct aiectr_known_board *aiectr_board_named(const char *name)
{
	for (const struct aiectr_known_board *board = aiectr_known_boards; board->name; board++) {
		if (!strcasecmp(board->name, name))
			return board;
	}
	aiectr_bad_input("found '%.60s'; expected VEK385, VEK280, Phoenix or Strix", name);
	return NULL;
}

/* Phoenix has the generation of the Versal AIE-ML parts, but none of those has its rows. */
const struct aiectr_known_board *aiectr_board_like(const struct aiectr_ioc_info *info)
{
	const struct aiectr_known_board *board = aiectr_known_boards;

	if (!strcmp(info->generation, "aie2") && info->memtile_rows == 1 && info->core_rows == 4)
		return aiectr_board_named("Phoenix");
	while (board->name && strcmp(board->generation, info->generation) != 0)
		board++;
	return board->name ? board : aiectr_known_boards;
}
