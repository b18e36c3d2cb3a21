/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The traffic through the shims' DMA channels. */
#ifndef AIECTR_PROFILE_SHIMS_H
#define AIECTR_PROFILE_SHIMS_H

#include "plan/layout.h"

enum aiectr_shim_finding {
	AIECTR_SHIMS_UNCOUNTED,
	AIECTR_SHIMS_NO_TRAFFIC,
	AIECTR_SHIMS_LOWER_BOUND,
	AIECTR_SHIMS_COMPLETE,
};

/**
 * struct aiectr_shim_check - the running cycles of the shims' channels, and the loads they give
 * @running: for each column and port, the running cycles
 * @partial: some ports are not known at all
 * @finding: how much is known; the loads are NAN if nothing is
 * @channel_load: the busiest channel's running cycles over the working cycles
 * @ddr_load: all the bytes over what DDR could move in the working time
 * @busiest_channel: the name of the busiest channel
 */
struct aiectr_shim_check {
	u64 running[AIECTR_MAX_COLUMNS][AIECTR_SHIM_PORTS];
	bool partial;
	enum aiectr_shim_finding finding;
	double channel_load;
	double ddr_load;
	char busiest_channel[48];
};

static inline bool aiectr_shims_saw_nothing(const struct aiectr_shim_check *shims)
{
	return shims->finding == AIECTR_SHIMS_NO_TRAFFIC && !shims->partial;
}

#endif /* AIECTR_PROFILE_SHIMS_H */
