/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_TIMELINE_LOG_H
#define AIECTR_AGGREGATE_TIMELINE_LOG_H

#include "aggregate/gauge.h"
#include "profile/timeline.h"

/**
 * struct aiectr_timeline_log - builds one core's timeline, step by step
 * @timeline: the intervals that have ended
 * @interval_ns: the length of an interval
 * @peers: how many cores have such a log, since they share a limit on memory
 * @gauge: the shims' traffic over time, or NULL
 * @current: the interval that is under way
 * @due_ns: when that interval is over; zero at first
 * @resting_ns: how much of @current was idle
 * @blank: all of @current so far was skipped
 */
struct aiectr_timeline_log {
	struct aiectr_timeline timeline;
	u64 interval_ns;
	size_t peers;
	const struct aiectr_gauge *gauge;
	struct aiectr_span current;
	u64 due_ns;
	u64 resting_ns;
	bool blank;
};

/* Ends the present interval, if its time is over. */
void aiectr_timeline_review(struct aiectr_timeline_log *log);

/* Adds the next @ns of the run. @measured is NULL if nothing in it was. */
static inline void aiectr_timeline_add(struct aiectr_timeline_log *log, u64 ns,
				       const struct aiectr_cycles *measured, bool lost)
{
	struct aiectr_span *current = &log->current;

	log->blank = false;
	current->end_ns += ns;
	current->lost |= lost;
	if (!measured || measured->ns < ns)
		log->resting_ns += ns - (measured ? measured->ns : 0);
	if (measured)
		aiectr_cycles_add(&current->measured, measured);
	if (current->end_ns >= log->due_ns)
		aiectr_timeline_review(log);
}

/* Adds @ns in which nothing was measured, and which may span many intervals. */
void aiectr_timeline_add_gap(struct aiectr_timeline_log *log, u64 ns);
/* Adds @ns that are taken to be like the time around them. */
void aiectr_timeline_skip(struct aiectr_timeline_log *log, u64 ns);
/* Adds @ns of which an unknown part was idle. */
void aiectr_timeline_add_edge(struct aiectr_timeline_log *log, u64 ns);
/* Gives a copy of a log its own spans. It can be freed also if this fails. */
int aiectr_timeline_unshare(struct aiectr_timeline_log *log);
/* Multiplies all the compute so far. */
void aiectr_timeline_scale(struct aiectr_timeline_log *log, double ratio);
/* Ends the last interval, and hands the timeline over to the caller. */
struct aiectr_timeline aiectr_timeline_finish(struct aiectr_timeline_log *log);

#endif /* AIECTR_AGGREGATE_TIMELINE_LOG_H */
