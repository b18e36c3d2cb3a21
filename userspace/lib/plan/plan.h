/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_PLAN_H
#define AIECTR_PLAN_PLAN_H

#include "devices/session.h"
#include "inputs/pcs.h"
#include "plan/metric.h"

struct aiectr_plan {
	const struct aiectr_metric *metric;
	/* Empty until the user chooses. */
	struct aiectr_tiles tiles;
	/* At most one of these two is set. */
	struct aiectr_pc_file pc_file;
	struct aiectr_window window;
	bool force;
	struct aiectr_messages warnings;
};

/*
 * Sets the plan against the device and starts its counters. Returns the tiles, column by column,
 * for the caller to free; a reading has the metric's counters for each, in that order.
 */
struct aiectr_tile_window *aiectr_plan_start(struct aiectr_plan *plan, struct aiectr_device *device,
					     u32 flags, size_t *count,
					     struct aiectr_session **session);
/* The second half of that, for tiles that have been chosen. @session is NULL, or has stopped. */
int aiectr_start_tiles(const struct aiectr_metric *metric, struct aiectr_device *device, u32 flags,
		       const struct aiectr_tile_window *tiles, size_t count,
		       struct aiectr_session **session);

#endif /* AIECTR_PLAN_PLAN_H */
