// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a stream port and DDR can move, for the figures that are made of running cycles. */

#include "analysis/report.h"

/* Phoenix has the generation of the Versal AIE-ML parts, but none of those has its rows. */
static const struct aiectr_known_board *board_like(const struct aiectr_ioc_info *info)
{
	const struct aiectr_known_board *board = aiectr_known_boards;

	if (!strcmp(info->generation, "aie2") && info->memtile_rows == 1 && info->core_rows == 4)
		return aiectr_board_named("Phoenix");
	while (board->name && strcmp(board->generation, info->generation) != 0)
		board++;
	return board->name ? board : aiectr_known_boards;
}

struct aiectr_rates aiectr_rates_of(const struct aiectr_ioc_info *info,
				    const struct aiectr_estimate *estimate, double ddr_gb_per_s)
{
	const struct aiectr_known_board *board = board_like(info);
	struct aiectr_rates rates;

	if (estimate && estimate->board && !strcmp(estimate->board->generation, info->generation))
		board = estimate->board;
	if (!ddr_gb_per_s && estimate)
		ddr_gb_per_s = estimate->ddr_gb_per_s;

	rates.port_bytes = estimate && estimate->channel_bytes_per_cycle ?
				   estimate->channel_bytes_per_cycle :
				   board->channel_bytes_per_cycle;
	rates.ddr_gb_per_s = ddr_gb_per_s ? ddr_gb_per_s : board->ddr_gb_per_s;
	return rates;
}
