/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_COUNTS_H
#define AIECTR_AGGREGATE_COUNTS_H

#include "plan/layout.h"
#include "profile/figure.h"

/**
 * struct aiectr_progress - what the verdict's frequent readings tell those of the other counters
 * @ns: when the latest was taken
 * @work: the compute cycles of all tiles so far
 * @busy_readings: how many readings have found some core computing, or could not tell
 * @losses: how many readings have ended a lost interval
 * @exclusions: how many have had a command in flight that is not to be measured
 * @armings: how often a tile has been found newly armed
 */
struct aiectr_progress {
	u64 ns;
	double work;
	u64 busy_readings;
	u64 losses;
	u64 exclusions;
	u64 armings;
};

/**
 * struct aiectr_sum - one counter over the span of the report
 * @count: what it counted in the steps that can be trusted
 * @ns: how long those were
 * @missed_ns: how long the others were
 * @had_clock: it has been armed
 * @displaced: another program has taken it
 * @steps: how many can be trusted; this and the rest are kept only for a rotated counter
 * @work: the array's compute in those steps
 * @work_by_work: the sum of its square, and
 * @work_by_count: of its product with the count, each over the step's length
 * @count_by_count: likewise, of the count's square
 */
struct aiectr_sum {
	u64 count;
	u64 ns;
	u64 missed_ns;
	bool had_clock;
	bool displaced;
	u64 steps;
	double work;
	double work_by_work;
	double work_by_count;
	double count_by_count;
};

/* One group's sums, and the reading at which its present step began. */
struct aiectr_group_counts {
	struct aiectr_sum *sums;
	struct aiectr_ioc_value *last;
	u64 last_ns;
	struct aiectr_progress last_progress;
};

/**
 * struct aiectr_counts - the sums of all the counters of a layout
 * @layout: which
 * @groups: as in @layout
 * @span_ns: for a report that begins or ends between their readings, its length; else zero
 * @lost_intervals: how many steps have had one
 * @rotating: a turn has begun
 * @rotation_begin_ns: when the first did
 * @rotation_ns: from then to the end of the last
 * @first_progress: at that beginning
 * @rotation_work: the array's compute in that time
 * @work_unknown: some turn was too short for its own part of that to be known
 */
struct aiectr_counts {
	const struct aiectr_layout *layout;
	struct aiectr_group_counts groups[AIECTR_FIRST_TURN + AIECTR_MAX_TURNS];
	u64 span_ns;
	u64 lost_intervals;
	bool rotating;
	u64 rotation_begin_ns;
	u64 rotation_ns;
	struct aiectr_progress first_progress;
	double rotation_work;
	bool work_unknown;
};

/* The caller frees @counts either way. */
int aiectr_counts_init(struct aiectr_counts *counts, const struct aiectr_layout *layout);
void aiectr_counts_free(struct aiectr_counts *counts);
/* Forgets the sums. Each group that is counting must then be marked. */
void aiectr_counts_clear(struct aiectr_counts *counts);
/* Begins a step of the group @number at @reading. */
void aiectr_counts_mark(struct aiectr_counts *counts, unsigned int number,
			const struct aiectr_reading *reading,
			const struct aiectr_progress *progress);
/* Ends that step, and begins the next. */
void aiectr_counts_add(struct aiectr_counts *counts, unsigned int number,
		       const struct aiectr_reading *reading,
		       const struct aiectr_progress *progress);

/* Whether a counter's gain from @before to @after is all that happened. */
static inline bool aiectr_gain_is_whole(const struct aiectr_ioc_value *before,
					const struct aiectr_ioc_value *after, bool array_worked)
{
	/* A counter that only this reading has armed has missed whatever went before. */
	if (array_worked && before->state == AIECTR_STATE_WAITING &&
	    after->state == AIECTR_STATE_ARMED && after->total == before->total)
		return false;
	return after->lost_intervals == before->lost_intervals &&
	       before->state != AIECTR_STATE_DISPLACED && after->state != AIECTR_STATE_DISPLACED;
}

/* Of a want's counters in the run's turns @turns; with none, of its fixed one. */
struct aiectr_sum aiectr_counts_sum(const struct aiectr_counts *counts,
				    const struct aiectr_site *site, int request, u64 turns);
struct aiectr_figure aiectr_counts_estimate(const struct aiectr_counts *counts,
					    const struct aiectr_site *site, int request, u64 turns);
/* The standard error of a rotated count, as a share of it; zero if there is nothing to go by. */
double aiectr_counts_spread(const struct aiectr_counts *counts, const struct aiectr_sum *sum);

#endif /* AIECTR_AGGREGATE_COUNTS_H */
