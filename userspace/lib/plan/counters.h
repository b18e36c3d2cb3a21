/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The counter table, through which the analysis finds a counter by what it means. */
#ifndef AIECTR_PLAN_COUNTERS_H
#define AIECTR_PLAN_COUNTERS_H

#include "plan/layout.h"

/* Goes through the rows that have @role, in the order of their tiles. */
#define aiectr_for_each_counter(counter, layout, role)                \
	for (const struct aiectr_counter *counter =                   \
		     (layout)->counters + (layout)->role_begin[role]; \
	     counter < (layout)->counters + (layout)->role_begin[(role) + 1]; counter++)

static inline size_t aiectr_role_count(const struct aiectr_layout *layout,
				       enum aiectr_counter_role role)
{
	return layout->role_begin[role + 1] - layout->role_begin[role];
}

/* Returns the role of a method's counter @n, which is AIECTR_PART or AIECTR_WHOLE. */
static inline enum aiectr_counter_role aiectr_metric_role(const struct aiectr_metric *metric, int n)
{
	if (metric->has_window)
		return n == AIECTR_PART ? AIECTR_ROLE_WINDOW : AIECTR_ROLE_TOTAL;
	return n == AIECTR_PART ? AIECTR_ROLE_WAITS : AIECTR_ROLE_ACTIVE;
}

/* Returns which of its tile's channels a row with a channel's role counts. */
static inline unsigned int aiectr_counter_port(const struct aiectr_counter *counter)
{
	return counter->site->requests[counter->request].port;
}

/* Makes the table, once the requests have their roles and the assignments their places. */
int aiectr_counters_make_table(struct aiectr_layout *layout);
/* Returns the row with a channel's @role for @port of @site, or NULL. */
const struct aiectr_counter *aiectr_site_counter(const struct aiectr_layout *layout,
						 const struct aiectr_site *site,
						 enum aiectr_counter_role role, unsigned int port);
/* Returns a copy of the row of @request. */
struct aiectr_counter aiectr_counter_of(const struct aiectr_site *site, int request);
/* Gives @pairs the part and the whole of each judged core in turn, from the verdict's @reading. */
void aiectr_counters_pick(const struct aiectr_layout *layout, const struct aiectr_reading *reading,
			  struct aiectr_reading *pairs);

#endif /* AIECTR_PLAN_COUNTERS_H */
