/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_IDLE_ACTIVITY_H
#define AIECTR_AGGREGATE_IDLE_ACTIVITY_H

#include "aggregate/timeline_log.h"
#include "profile/report.h"

/**
 * struct aiectr_step - what one tile did between two readings
 * @cycles: what it counted
 * @slack: how much of the compute may be the usual skew between two reads
 * @most_slack: how much of the compute may be skew at worst
 * @skew: the most cycles by which the two counters were read apart
 * @array_computes: some tile surely computed, so this one was at most waiting
 * @late: the reading was so late that an idle stretch could lie within the step
 * @lost: nothing is known of it
 */
struct aiectr_step {
	struct aiectr_cycles cycles;
	u64 slack;
	u64 most_slack;
	u64 skew;
	bool array_computes;
	bool late;
	bool lost;
};

/* Whether idle time is mixed into a step that has compute. */
enum aiectr_purity {
	AIECTR_STEP_CLEAR,
	AIECTR_STEP_SUSPECT,
	AIECTR_STEP_EDGE,
};

/**
 * struct aiectr_activity - sorts one tile's time into work and idleness
 * @clock_hz: the array's, in the latest step
 * @measured: steps that were work throughout
 * @edges: steps that were partly idle, by an unknown amount
 * @idle_ns: time with no work
 * @lost_ns: time of which nothing is known
 * @log: the same times, interval by interval
 * @suspects: steps that are edges if the work has idle time at all, which only the end tells
 * @held: the latest step with compute, until we know what follows it
 * @held_purity: whether idle time is known to be mixed into @held
 * @held_follows_idle: an idle stretch ended within @held
 * @busy: the latest step that more compute followed
 * @quiet: the steps without compute since @held
 * @quiet_slack: the slack of the first quiet step
 * @quiet_counts: the total ran on in the latest quiet step
 * @idle: the quiet steps have added up to an idle stretch
 * @idle_counted: the total has run on through some idle stretch
 */
struct aiectr_activity {
	double clock_hz;
	struct aiectr_cycles measured;
	struct aiectr_cycles edges;
	u64 idle_ns;
	u64 lost_ns;
	struct aiectr_timeline_log log;

	struct aiectr_cycles suspects;
	struct aiectr_cycles held;
	enum aiectr_purity held_purity;
	bool held_follows_idle;
	struct aiectr_cycles busy;
	struct aiectr_cycles quiet;
	u64 quiet_slack;
	bool quiet_counts;
	bool idle;
	bool idle_counted;
};

/* Says that the time before the first step was idle, and whether the total ran on through it. */
void aiectr_activity_begin_idle(struct aiectr_activity *activity, bool total_counts);
void aiectr_activity_add(struct aiectr_activity *activity, const struct aiectr_step *step);
void aiectr_activity_finish(struct aiectr_activity *activity);

#endif /* AIECTR_AGGREGATE_IDLE_ACTIVITY_H */
