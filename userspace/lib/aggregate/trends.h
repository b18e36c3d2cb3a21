/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_TRENDS_H
#define AIECTR_AGGREGATE_TRENDS_H

#include "aggregate/working/run_log.h"

struct aiectr_trend;

/**
 * struct aiectr_trends - adds the figures of sets and events to a report, interval by interval
 * @selections: for each selection, its counters and their sums when the interval began
 * @count: the length of @selections
 * @begin_ns: when the present interval began, in the report's time
 * @due_ns: when it is to end
 */
struct aiectr_trends {
	struct aiectr_trend *selections;
	size_t count;
	u64 begin_ns;
	u64 due_ns;
};

/* The caller frees @trends even on failure. */
int aiectr_trends_init(struct aiectr_trends *trends, struct aiectr_report *report);
/* Brings @trends, which have just been initialised, to the state of @from. */
void aiectr_trends_copy(struct aiectr_trends *trends, const struct aiectr_trends *from);
void aiectr_trends_free(struct aiectr_trends *trends);

/* Forgets the intervals so far. */
void aiectr_trends_clear(struct aiectr_trends *trends);
/* Ends the present interval at the report's present time. */
void aiectr_trends_end_interval(struct aiectr_trends *trends, const struct aiectr_report *report,
				const struct aiectr_run_log *log);

#endif /* AIECTR_AGGREGATE_TRENDS_H */
