/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Adds the readings of each group of counters to the sums of a report. */
#ifndef AIECTR_AGGREGATE_GROUPS_H
#define AIECTR_AGGREGATE_GROUPS_H

#include "profile/counts.h"

/* A reading that takes this much longer than it should was held up, as by a busy host. */
#define AIECTR_HELD_UP_NS (500 * NSEC_PER_USEC)

/**
 * struct aiectr_progress - what the verdict's readings have shown so far
 * @ns: when the latest was taken
 * @work: the compute cycles of all cores
 * @working_cycles: the array's working time, as far as each step could tell it
 * @losses: how many readings ended a lost interval
 * @exclusions: how many readings had a command in flight that is not to be measured
 * @computes: some core computed in the latest step
 * @has_work: some core has computed since time began, or may have
 * @has_traffic: some channel of a shim or a memory tile has been seen to move
 * @array_tells_time: the shims give the working time, so gaps need not be looked for
 * @commands_tell_time: the commands do
 */
struct aiectr_progress {
	u64 ns;
	double work;
	double working_cycles;
	u64 losses;
	u64 exclusions;
	bool computes;
	bool has_work;
	bool has_traffic;
	bool array_tells_time;
	bool commands_tell_time;
};

/* A group's latest reading, at which its present step began, and the progress at that time. */
struct aiectr_group_state {
	struct aiectr_ioc_value *last;
	u64 last_ns;
	struct aiectr_progress last_progress;
};

/**
 * struct aiectr_groups - what is needed to turn the next reading of any group into gains
 * @layout: gives the groups' sizes
 * @items: by group number
 * @lost_intervals: how many steps had a lost interval
 * @turns_with_work: a bit for each turn that has had some working time; its reader clears it
 * @rotating: a turn has begun
 * @first_turn: the time and the progress when the first turn began
 */
struct aiectr_groups {
	const struct aiectr_layout *layout;
	struct aiectr_group_state items[AIECTR_LAYOUT_GROUPS];
	u64 lost_intervals;
	u64 turns_with_work;
	bool rotating;
	struct aiectr_group_state first_turn;
};

/* After either of these, the caller frees @groups even on failure. */
int aiectr_groups_init(struct aiectr_groups *groups, const struct aiectr_layout *layout);
int aiectr_groups_copy(struct aiectr_groups *groups, const struct aiectr_groups *from);
void aiectr_groups_free(struct aiectr_groups *groups);

/* Zeroes @counts. Each group that is counting must then be marked. */
void aiectr_groups_clear(struct aiectr_groups *groups, struct aiectr_counts *counts);
/* Begins a step of the group @number at @reading. */
void aiectr_groups_mark(struct aiectr_groups *groups, unsigned int number,
			const struct aiectr_reading *reading,
			const struct aiectr_progress *progress);
/* Adds the group's present step to @counts, and begins the next. */
void aiectr_groups_add(struct aiectr_groups *groups, struct aiectr_counts *counts,
		       unsigned int number, const struct aiectr_reading *reading,
		       struct aiectr_progress *progress);

/* A total steps back when the module takes out what may have been another program's counts. */
static inline double aiectr_gain(const struct aiectr_ioc_value *before,
				 const struct aiectr_ioc_value *after)
{
	return after->total > before->total ? (double)(int64_t)(after->total - before->total) : 0;
}

/* Whether another session had the counter at any time from @before to @after. */
static inline bool aiectr_has_yielded(const struct aiectr_ioc_value *before,
				      const struct aiectr_ioc_value *after)
{
	return (before->flags | after->flags) & AIECTR_VALUE_YIELDED;
}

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

#endif /* AIECTR_AGGREGATE_GROUPS_H */
