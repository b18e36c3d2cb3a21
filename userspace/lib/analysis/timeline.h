/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_TIMELINE_H
#define AIECTR_ANALYSIS_TIMELINE_H

#include "analysis/verdict.h"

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

/* NAN where nothing was counted. */
double aiectr_cycles_share(const struct aiectr_cycles *cycles);

/* Neighbouring intervals that agree. Without @measured cycles they were idle, or lost. */
struct aiectr_span {
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_cycles measured;
	bool lost;
};

/*
 * One tile's run, interval by interval. The memory load may not be known before the end, so
 * intervals are sorted into bands of compute share, within which any load gives one verdict.
 */
struct aiectr_timeline_log {
	u64 interval_ns;
	struct aiectr_span current;
	/* All of @current so far was skipped. */
	bool blank;
	struct aiectr_span *spans;
	size_t count;
	struct aiectr_cycles bands[AIECTR_RULES * AIECTR_RULES];
};

/* Adds the next @ns of the run. @measured is NULL if nothing in it was. */
void aiectr_timeline_add(struct aiectr_timeline_log *log, u64 ns,
			 const struct aiectr_cycles *measured, bool lost);
/* Adds @ns in which nothing was measured, and which may span many intervals. */
void aiectr_timeline_add_gap(struct aiectr_timeline_log *log, u64 ns);
/* Adds @ns that are taken to be like the time around them. */
void aiectr_timeline_skip(struct aiectr_timeline_log *log, u64 ns);
/* Ends the last interval, and joins the neighbours that agree under @memory_load. */
void aiectr_timeline_finish(struct aiectr_timeline_log *log, double memory_load);
void aiectr_timeline_by_verdict(const struct aiectr_timeline_log *log, double memory_load,
				struct aiectr_cycles under[AIECTR_VERDICTS]);
/* A verdict, "idle" or "lost". */
const char *aiectr_span_label(const struct aiectr_span *span, double memory_load);
void aiectr_timeline_free(struct aiectr_timeline_log *log);

#endif /* AIECTR_ANALYSIS_TIMELINE_H */
