/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_TIMELINE_H
#define AIECTR_AGGREGATE_TIMELINE_H

#include "aggregate/gauge.h"
#include "diagnose/verdict.h"
#include "profile/history.h"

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

/* What the thresholds make of a share, and of a load, which may be unknown; then idle and lost. */
#define AIECTR_SHARE_BANDS 4
#define AIECTR_LOAD_BANDS  4
#define AIECTR_BANDS	   (AIECTR_SHARE_BANDS * AIECTR_LOAD_BANDS + 2)

/*
 * One tile's run, interval by interval. Where the memory load comes from is not known before the
 * end, so intervals are sorted into bands within which each source gives one verdict.
 */
struct aiectr_timeline_log {
	u64 interval_ns;
	/* How many tiles have such a log. */
	size_t peers;
	/* NULL if the shims are not counted. */
	const struct aiectr_gauge *gauge;
	struct aiectr_span current;
	/* When the interval in which that began is over; zero at first. */
	u64 due_ns;
	/* How much of @current was idle. */
	u64 resting_ns;
	/* All of @current so far was skipped. */
	bool blank;
	struct aiectr_span *spans;
	size_t count;
	struct aiectr_span bands[AIECTR_BANDS];
	/* Of the intervals with work: the compute share, and the load where the shims gave one. */
	struct aiectr_history share;
	struct aiectr_history load;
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
/* Ends the last interval, and joins the neighbours that agree under @load. */
void aiectr_timeline_finish(struct aiectr_timeline_log *log, struct aiectr_run_load load);
void aiectr_timeline_by_rule(const struct aiectr_timeline_log *log, struct aiectr_run_load load,
			     struct aiectr_span under[AIECTR_RULES]);
struct aiectr_judgement aiectr_span_judge(const struct aiectr_span *span,
					  struct aiectr_run_load load);
/* A verdict, "idle" or "lost". */
const char *aiectr_span_label(const struct aiectr_span *span, struct aiectr_run_load load);
void aiectr_timeline_free(struct aiectr_timeline_log *log);

#endif /* AIECTR_AGGREGATE_TIMELINE_H */
