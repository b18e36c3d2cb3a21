/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_MEMORY_TIME_H
#define AIECTR_DESIGN_TRAFFIC_MEMORY_TIME_H

#include "design/traffic/estimate.h"

/* How long the transfers of one run must take, and at which rates. */
struct aiectr_memory_time {
	const struct aiectr_known_board *board;
	double clock_hz;
	double ddr_gb_per_s;
	double channel_bytes_per_cycle;
	double cycles;
	bool ddr_limits;
	u64 busiest_bytes;
	char busiest_channel[96];
};

/* With no @info of a device, the design's board or a VEK385 is assumed. */
struct aiectr_memory_time aiectr_estimate_time(const struct aiectr_estimate *estimate,
					       const struct aiectr_ioc_info *info);
/* Fails unless a caller's rate is plausible, or zero. */
int aiectr_check_ddr_rate(double gb_per_s);
double aiectr_layer_cycles(const struct aiectr_layer *layer, const struct aiectr_memory_time *time);

#endif /* AIECTR_DESIGN_TRAFFIC_MEMORY_TIME_H */
