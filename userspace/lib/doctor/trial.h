/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_TRIAL_H
#define AIECTR_DOCTOR_TRIAL_H

#include "base/tiles.h"
#include "device/device.h"

#define AIECTR_TRIAL_COUNTERS 2

/**
 * struct aiectr_trial - one experiment with a tile's two free counters
 * @events: the start and stop event of each counter
 * @pcs: PC events 0 and 1, which are set if an event needs them
 * @ns: how long to count
 * @read_nonstop: read without pause, to see whether reads disturb the core
 */
struct aiectr_trial {
	u8 events[AIECTR_TRIAL_COUNTERS][2];
	u32 pcs[2];
	u64 ns;
	bool read_nonstop;
};

/* A trial's result in one tile. @sweep_ns is the time of the fastest reading of all tiles. */
struct aiectr_trial_result {
	double counts[AIECTR_TRIAL_COUNTERS];
	double ns;
	u64 sweep_ns;
	u32 lost_intervals;
	bool displaced;
};

/* Runs @trial on @count tiles at once, from @first on and column by column. */
int aiectr_trial_run(struct aiectr_device *device, const struct aiectr_trial *trial,
		     struct aiectr_tile first, size_t count, struct aiectr_trial_result *results);

#endif
