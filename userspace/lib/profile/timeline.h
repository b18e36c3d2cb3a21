/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One core's verdict over time. */
#ifndef AIECTR_PROFILE_TIMELINE_H
#define AIECTR_PROFILE_TIMELINE_H

#include "profile/history.h"
#include "profile/verdict.h"

/* Two counters are never read in the same cycle, so over a short time @compute can be negative. */
struct aiectr_cycles {
	int64_t compute;
	u64 total;
	u64 ns;
};

static inline void aiectr_cycles_add(struct aiectr_cycles *sum, const struct aiectr_cycles *more)
{
	sum->compute += more->compute;
	sum->total += more->total;
	sum->ns += more->ns;
}

static inline void aiectr_cycles_scale(struct aiectr_cycles *cycles, double ratio)
{
	cycles->compute = (int64_t)(ratio * (double)cycles->compute);
}

/* NAN where nothing was counted. */
double aiectr_cycles_share(const struct aiectr_cycles *cycles);

/* Neighbouring intervals that agree. Without @measured cycles they were idle, or lost. */
struct aiectr_span {
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_cycles measured;
	bool lost;
	/* Of the measured total, the cycles whose memory load is known; and those times their load. */
	double gauged;
	double loaded;
};

/* The memory load of a run; NAN if the share of waiting stands in for it. */
struct aiectr_run_load {
	double whole;
	/* Intervals have their own, where it is known. */
	bool by_interval;
};

/* Thresholds divide shares and loads into bands. One load band is unknown; two more are idle, lost. */
#define AIECTR_SHARE_BANDS 4
#define AIECTR_LOAD_BANDS  4
#define AIECTR_BANDS	   (AIECTR_SHARE_BANDS * AIECTR_LOAD_BANDS + 2)

/**
 * struct aiectr_timeline - one core's run, interval by interval
 * @spans: runs of intervals, in the order of time. A long run's spans are coarsened
 * @count: the length of @spans
 * @bands: the exact sums of the intervals in each band. Where the memory load comes from is not
 *	known before the end, but within a band each source gives one verdict
 * @share: the compute share of the intervals that had work
 * @load: their memory load, where the shims gave one
 */
struct aiectr_timeline {
	struct aiectr_span *spans;
	size_t count;
	struct aiectr_span bands[AIECTR_BANDS];
	struct aiectr_history share;
	struct aiectr_history load;
};

/* Lengthens @span by @next. */
void aiectr_span_absorb(struct aiectr_span *span, const struct aiectr_span *next);
struct aiectr_judgement aiectr_span_judge(const struct aiectr_span *span,
					  struct aiectr_run_load load);
/* Returns the name of a verdict, "idle" or "lost". */
const char *aiectr_span_label(const struct aiectr_span *span, struct aiectr_run_load load);

/* Joins the neighbouring spans that agree under @load. */
void aiectr_timeline_join(struct aiectr_timeline *timeline, struct aiectr_run_load load);
/* Adds up the intervals that fall under each verdict. */
void aiectr_timeline_by_verdict(const struct aiectr_timeline *timeline, struct aiectr_run_load load,
				struct aiectr_span under[AIECTR_VERDICTS]);
void aiectr_timeline_free(struct aiectr_timeline *timeline);

#endif /* AIECTR_PROFILE_TIMELINE_H */
