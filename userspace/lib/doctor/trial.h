/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_TRIAL_H
#define AIECTR_DOCTOR_TRIAL_H

#include "base/tiles.h"
#include "device/device.h"

#define AIECTR_TRIAL_COUNTERS 2

/**
 * struct aiectr_trial - one experiment with the two highest counters of a core or a shim
 * @events: the start and stop event of each counter
 * @pcs: PC events 0 and 1, which are set if an event needs them
 * @ns: how long to count
 * @read_nonstop: read without pause, to see whether reads disturb the core
 * @in_shims: count in shims, and not in cores
 * @group_mask: for a counter whose event is a group
 * @routes: what each shim needs; the module and the column are filled in
 * @route_count: how many there are
 */
struct aiectr_trial {
	u8 events[AIECTR_TRIAL_COUNTERS][2];
	u32 pcs[2];
	u64 ns;
	bool read_nonstop;
	bool in_shims;
	u32 group_mask;
	struct aiectr_ioc_route routes[AIECTR_TRIAL_COUNTERS];
	u32 route_count;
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
