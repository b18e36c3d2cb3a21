/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Turns the counts of shims and memory tiles into each channel's traffic and latency. */
#ifndef AIECTR_AGGREGATE_WORKING_CHANNEL_LOADS_H
#define AIECTR_AGGREGATE_WORKING_CHANNEL_LOADS_H

#include "profile/report.h"

/* A counter's sums at some moment. */
struct aiectr_counter_base {
	u64 count;
	u64 ns;
	double working_cycles;
	double turns;
};

/**
 * struct aiectr_load_span - a part of a run that ends now
 * @base: by row of the counter table, the sums when it began; NULL for the whole run
 * @now: room for the same at its end, so that each is added up once; NULL for the whole run
 * @ns: its length, without lost intervals
 * @weight: its working cycles as the steps gave them, which the counters' sums have too
 * @cycles: its working cycles as the report has them
 * @working_ns: the same as a time
 * @busy: the cycles in which its busiest core is not stalled
 */
struct aiectr_load_span {
	struct aiectr_counter_base *base;
	struct aiectr_counter_base *now;
	double ns;
	double weight;
	double cycles;
	double working_ns;
	double busy;
};

/* Returns the channels that moved data in @span, and fills in @shims unless that is NULL. */
struct aiectr_channels aiectr_find_channel_loads(const struct aiectr_report *report,
						 const struct aiectr_load_span *span,
						 struct aiectr_shim_check *shims);
/*
 * Returns the least cycles of the shim's channel that was at work for longest in @span. A turn's
 * working time is taken to be known to within @slack cycles.
 */
double aiectr_least_working_cycles(const struct aiectr_report *report,
				   const struct aiectr_load_span *span, double slack);
/* Returns the channels that moved data in @span, and lets it begin anew. */
struct aiectr_channels aiectr_load_span_renew(struct aiectr_load_span *span,
					      const struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_WORKING_CHANNEL_LOADS_H */
