/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_ACTIVITY_H
#define AIECTR_ANALYSIS_ACTIVITY_H

#include "analysis/timeline.h"

/* A stretch this long with no compute at all is idle; a shorter one is waiting. */
#define AIECTR_IDLE_NS NSEC_PER_MSEC
/* How often the counters must be read to find such a stretch, and the edges of the work by it. */
#define AIECTR_READING_NS (200 * NSEC_PER_USEC)

/* What one tile did between two readings. */
struct aiectr_step {
	struct aiectr_cycles cycles;
	/* How much compute could be no more than the skew between two reads. */
	u64 slack;
	/* It took far longer than usual, and so could hide an idle stretch. */
	bool late;
	bool lost;
};

/**
 * struct aiectr_activity - sorts one tile's time into work and idleness
 * @clock_hz: the array's
 * @measured: steps that were work throughout
 * @edges: steps that were partly idle, by an unknown amount
 * @idle_ns: time with no work
 * @lost_ns: time of which nothing is known
 * @timeline: all that, interval by interval
 * @held: the latest step with compute, until we know what follows it
 * @held_is_late: it took far longer than usual
 * @held_is_edge: an idle stretch may lie within it
 * @held_follows_idle: one ended within it
 * @quiet: the steps without compute since then
 * @quiet_slack: the slack at their start
 * @quiet_counts: the total ran on in the latest of them
 * @idle: they have added up to an idle stretch
 * @idle_counted: the total has run on through some idle stretch
 */
struct aiectr_activity {
	double clock_hz;
	struct aiectr_cycles measured;
	struct aiectr_cycles edges;
	u64 idle_ns;
	u64 lost_ns;
	struct aiectr_timeline_log timeline;

	struct aiectr_cycles held;
	bool held_is_late;
	bool held_is_edge;
	bool held_follows_idle;
	struct aiectr_cycles quiet;
	u64 quiet_slack;
	bool quiet_counts;
	bool idle;
	bool idle_counted;
};

void aiectr_activity_add(struct aiectr_activity *activity, const struct aiectr_step *step);
void aiectr_activity_finish(struct aiectr_activity *activity);

#endif /* AIECTR_ANALYSIS_ACTIVITY_H */
