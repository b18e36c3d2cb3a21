// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a stream port and DDR can move, for the figures that are made of running cycles. */

#include "design/traffic/memory_time.h"
#include "profile/report.h"

struct aiectr_rates aiectr_rates_of(const struct aiectr_ioc_info *info,
				    const struct aiectr_estimate *estimate, double ddr_gb_per_s)
{
	const struct aiectr_known_board *board = aiectr_board_like(info);
	struct aiectr_rates rates = { board->channel_bytes_per_cycle, board->ddr_gb_per_s };

	if (estimate) {
		struct aiectr_memory_time time = aiectr_estimate_time(estimate, info);

		rates = (struct aiectr_rates){ time.channel_bytes_per_cycle, time.ddr_gb_per_s };
	}
	if (ddr_gb_per_s)
		rates.ddr_gb_per_s = ddr_gb_per_s;
	return rates;
}
