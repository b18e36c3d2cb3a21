/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Holds a recurring job to a share of the time. */
#ifndef AIECTR_COLLECT_BUDGET_H
#define AIECTR_COLLECT_BUDGET_H

#include "base/base.h"

/* What the job took the last time, and what it is taken to cost. */
struct aiectr_budget {
	u64 last_ns;
	u64 cost_ns;
};

/* Returns how often a job that has just taken @ns may begin, for it to have @share of the time. */
static inline u64 aiectr_budget_period_ns(struct aiectr_budget *budget, u64 ns, double share)
{
	/* Being preempted once is no cost of the job's. */
	u64 most_ns = 2 * budget->last_ns;

	budget->cost_ns = most_ns && most_ns < ns ? most_ns : ns;
	budget->last_ns = ns;
	return (u64)((double)budget->cost_ns / share);
}

#endif /* AIECTR_COLLECT_BUDGET_H */
