/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_TRENDS_H
#define AIECTR_AGGREGATE_TRENDS_H

#include "profile/history.h"

struct aiectr_report;
struct aiectr_trend;

/* The array's figures of sets and events, interval by interval. */
struct aiectr_trends {
	struct aiectr_trend *selections;
	size_t count;
	/* The present interval, in the report's time. */
	u64 begin_ns;
	u64 due_ns;
};

/* The caller frees them either way. */
int aiectr_trends_init(struct aiectr_report *report);
void aiectr_trends_free(struct aiectr_trends *trends);
void aiectr_trends_clear(struct aiectr_trends *trends);
/* Ends it at the report's present time. */
void aiectr_trends_end_interval(struct aiectr_report *report);
/* @item is as aiectr_selection_item_count() counts. */
const struct aiectr_history *aiectr_trend_history(const struct aiectr_trends *trends,
						  size_t selection, size_t item);

#endif /* AIECTR_AGGREGATE_TRENDS_H */
