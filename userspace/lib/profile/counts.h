/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_COUNTS_H
#define AIECTR_PROFILE_COUNTS_H

#include "plan/layout.h"
#include "profile/figure.h"

/**
 * struct aiectr_sum - one counter over the span of the report
 * @count: what it counted in the steps that can be trusted
 * @ns: the length of the trusted steps
 * @missed_ns: the length of the other steps
 * @working_cycles: the array's working time in the trusted steps
 * @had_clock: the counter was armed at some time
 * @displaced: another program took the counter
 * @steps: the number of trusted steps. This and the rest are kept only for a rotated counter
 * @work: the compute cycles of all cores in the trusted steps
 * @work_by_work: the sum over those steps of work * work / length
 * @work_by_count: the sum of work * count / length
 * @count_by_count: the sum of count * count / length
 */
struct aiectr_sum {
	u64 count;
	u64 ns;
	u64 missed_ns;
	double working_cycles;
	bool had_clock;
	bool displaced;
	u64 steps;
	double work;
	double work_by_work;
	double work_by_count;
	double count_by_count;
};

/**
 * struct aiectr_counts - the sums of all the counters of a layout
 * @sums: by group and place
 * @span_ns: the report's length, if it begins or ends between the groups' readings; else zero
 * @rotation_ns: the time from the beginning of the first turn to the end of the last
 * @rotation_work: the compute cycles of all cores in that time
 * @work_unknown: some turn was too short for its part of those cycles to be known
 */
struct aiectr_counts {
	struct aiectr_sum *sums[AIECTR_LAYOUT_GROUPS];
	u64 span_ns;
	u64 rotation_ns;
	double rotation_work;
	bool work_unknown;
};

/* The caller frees @counts either way. */
int aiectr_counts_init(struct aiectr_counts *counts, const struct aiectr_layout *layout);
void aiectr_counts_free(struct aiectr_counts *counts);
/* These add up the counter that @request has all the time, or those that it has in @turns. */
struct aiectr_sum aiectr_counts_sum(const struct aiectr_counts *counts,
				    const struct aiectr_site *site, int request, u64 turns);
struct aiectr_figure aiectr_counts_estimate(const struct aiectr_counts *counts,
					    const struct aiectr_site *site, int request, u64 turns);
/* The standard error of a rotated count, as a share of it; zero if there is nothing to go by. */
double aiectr_counts_spread(const struct aiectr_counts *counts, const struct aiectr_sum *sum);

#endif /* AIECTR_PROFILE_COUNTS_H */
