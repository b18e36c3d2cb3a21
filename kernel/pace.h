/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PACE_H
#define AIECTR_PACE_H

#include <linux/types.h>

/**
 * struct aiectr_pace - when one ring's samples are due
 * @load: what it takes of a CPU
 * @asked_ns: the interval that its reader wants
 * @interval_ns: the one in force
 * @cost_ns: how long a sample takes of late
 * @debt_ns: by how much the intervals so far fall short of what their samples really took
 * @due_ns: when the next is due
 */
struct aiectr_pace {
	int load;
	u64 asked_ns;
	u64 interval_ns;
	u64 cost_ns;
	u64 debt_ns;
	u64 due_ns;
};

void aiectr_pace_start(struct aiectr_pace *pace, u64 asked_ns, u64 now_ns);
u64 aiectr_pace_step(struct aiectr_pace *pace, u64 begin_ns, u64 end_ns, u64 extra_ns);

/* Says that the samples so far tell nothing of what the next will cost. */
static inline void aiectr_pace_forget(struct aiectr_pace *pace)
{
	pace->cost_ns = 0;
}

void aiectr_pace_stop(struct aiectr_pace *pace);

#endif /* AIECTR_PACE_H */
