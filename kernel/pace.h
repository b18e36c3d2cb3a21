/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PACE_H
#define AIECTR_PACE_H

#include <linux/types.h>

/**
 * struct aiectr_pace - when one ring's samples are due
 * @load: its share of a CPU, in units of 1/65536
 * @asked_ns: the interval that its reader wants
 * @interval_ns: the interval in force
 * @cost_ns: a moving estimate of how long a sample takes
 * @overrun_ns: how much longer the intervals so far should have been, given the samples' real cost
 * @due_ns: when the next sample is due
 */
struct aiectr_pace {
	int load;
	u64 asked_ns;
	u64 interval_ns;
	u64 cost_ns;
	u64 overrun_ns;
	u64 due_ns;
};

void aiectr_pace_start(struct aiectr_pace *pace, u64 asked_ns, u64 now_ns);
u64 aiectr_pace_step(struct aiectr_pace *pace, u64 begin_ns, u64 end_ns, u64 extra_ns);

/* Discards the estimate of the cost, after a change in what a sample reads. */
static inline void aiectr_pace_reset_cost(struct aiectr_pace *pace)
{
	pace->cost_ns = 0;
}

void aiectr_pace_stop(struct aiectr_pace *pace);

#endif /* AIECTR_PACE_H */
