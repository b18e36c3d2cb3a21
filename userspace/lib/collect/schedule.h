/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_SCHEDULE_H
#define AIECTR_COLLECT_SCHEDULE_H

#include "plan/layout.h"

/* The order and the lengths of a rotation's slices. Each round has every turn once. */
struct aiectr_schedule {
	u64 random;
	u8 order[AIECTR_MAX_TURNS];
	unsigned int turns;
	unsigned int position;
	/* The present round takes the turns from the first to the last. */
	bool is_in_order;
};

void aiectr_schedule_init(struct aiectr_schedule *schedule, unsigned int turns);
unsigned int aiectr_schedule_next_turn(struct aiectr_schedule *schedule);
/* Returns a random length from 0.5 to 1.5 times @mean_ns. */
u64 aiectr_schedule_slice_ns(struct aiectr_schedule *schedule, u64 mean_ns);
/* The mean that suits a run of @duration_ns, which is zero if it is unknown. */
u64 aiectr_schedule_mean_ns(u64 duration_ns);

#endif /* AIECTR_COLLECT_SCHEDULE_H */
