/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_BUDGET_H
#define AIECTR_COLLECT_BUDGET_H

#include "base/base.h"

/* The share of the time that other sessions get, however slow the verdict's is to read. */
#define AIECTR_LEAST_SHARE 0.05

/* What a recurring job costs, so that it can be held to a share of the time. */
struct aiectr_budget {
	u64 cost_ns;
};

/* Returns how long to rest after the job has taken @ns, for it to have @share of the time. */
static inline u64 aiectr_budget_rest_ns(struct aiectr_budget *budget, u64 ns, double share)
{
	/* Being preempted once is no cost of the job's, so the figure may only double each time. */
	u64 most_ns = budget->cost_ns ? 2 * budget->cost_ns + 100 * NSEC_PER_USEC : ns;

	budget->cost_ns = ns < most_ns ? ns : most_ns;
	return (u64)((double)budget->cost_ns * (1 / share - 1));
}

#endif /* AIECTR_COLLECT_BUDGET_H */
