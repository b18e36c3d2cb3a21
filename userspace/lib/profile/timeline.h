/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A run's verdict over time, in memory that does not grow with its length. */
#ifndef AIECTR_PROFILE_TIMELINE_H
#define AIECTR_PROFILE_TIMELINE_H

#include "profile/history.h"
#include "profile/verdict.h"

/**
 * struct aiectr_cycles - the busiest core in some working time
 * @compute: the cycles that its compute share is of
 * @busy: the cycles in which it was not stalled, or @compute if those are unknown
 * @total: the working cycles
 * @ns: the working time
 */
struct aiectr_cycles {
	double compute;
	double busy;
	double total;
	double ns;
};

/* Neighbouring intervals with the same verdict. Without @measured cycles they were idle, or lost. */
struct aiectr_span {
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_cycles measured;
	bool lost;
	/* AIECTR_VERDICT_NONE until the end of the run, unless the channels were known at the time. */
	enum aiectr_verdict verdict;
	/* The working cycles times the memory load, once there is a verdict. */
	double loaded;
};

/* Intervals without a verdict are kept apart in this many bands of their share. */
#define AIECTR_SHARE_BANDS 20

/**
 * struct aiectr_timeline - a run, interval by interval; all zeros is an empty one
 * @spans: in the order of time. A long run's spans are coarsened
 * @count: the length of @spans
 * @bands: the exact sums of the intervals, by their verdict and then by their share
 * @share: the compute share of the intervals that had work
 * @load: their memory load, where the channels gave one
 * @waiting: the share of waiting, which stands in for @load where no channel decides
 * @lacks_waits: the compute of most intervals is a PC window's, with any waits inside it
 */
struct aiectr_timeline {
	struct aiectr_span *spans;
	size_t count;
	struct aiectr_span bands[AIECTR_VERDICTS][AIECTR_SHARE_BANDS];
	struct aiectr_history share;
	struct aiectr_history load;
	struct aiectr_history waiting;
	bool lacks_waits;
};

/* These return NAN for a span without work. */
double aiectr_span_share(const struct aiectr_span *span);
double aiectr_span_load(const struct aiectr_span *span);
/* Returns the name of a verdict, "idle" or "lost". */
const char *aiectr_span_label(const struct aiectr_span *span);

/* Adds the next interval, in which the channels were about as busy as @channels. */
void aiectr_timeline_add(struct aiectr_timeline *timeline, struct aiectr_span *span,
			 const struct aiectr_channels *channels, u64 interval_ns);
/* Multiplies all the compute, for waits that were counted only over the whole run. */
void aiectr_timeline_scale(struct aiectr_timeline *timeline, double ratio);
/*
 * Gives each interval without a verdict one, from the whole run's @channels, which may be NULL.
 * Unless @keeps_verdicts, it does so for all intervals. @under gets the sums for each verdict.
 */
void aiectr_timeline_judge(struct aiectr_timeline *timeline, const struct aiectr_channels *channels,
			   bool keeps_verdicts, struct aiectr_span under[AIECTR_VERDICTS]);
/* Gives a shallow copy its own memory. The copy can be freed even if this fails. */
int aiectr_timeline_unshare(struct aiectr_timeline *timeline);
/* Leaves the timeline empty. */
void aiectr_timeline_free(struct aiectr_timeline *timeline);

#endif /* AIECTR_PROFILE_TIMELINE_H */
