/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_HISTORY_H
#define AIECTR_PROFILE_HISTORY_H

#include "base/base.h"

#define AIECTR_MAX_POINTS 1024

/* Statistics of values that came one by one. All zeros means no values. */
struct aiectr_statistic {
	u64 count;
	double min;
	double max;
	double mean;
	/* The sum of the squared distances from @mean. */
	double scatter;
};

void aiectr_statistic_add(struct aiectr_statistic *statistic, double value);
/* The sample's standard deviation; NAN with fewer than two values. */
double aiectr_statistic_deviation(const struct aiectr_statistic *statistic);

/**
 * struct aiectr_history - one figure, interval by interval, in memory that does not grow
 * @statistic: over the intervals in which it was known
 * @width_ns: how long a point is: the interval, doubled as often as it takes for the run to fit
 * @count: how many points there are; the first begins with the report's time
 * @points: see aiectr_history_point()
 */
struct aiectr_history {
	struct aiectr_statistic statistic;
	u64 width_ns;
	size_t count;
	struct aiectr_point {
		double sum;
		double weight;
	} * points;
};

/* The time that a value covers. @weight is its weight in the means of the points that it falls in. */
struct aiectr_stretch {
	u64 begin_ns;
	u64 end_ns;
	u64 interval_ns;
	double weight;
};

/* NAN is left out. If the points cannot be allocated, only the statistic is kept. */
void aiectr_history_add(struct aiectr_history *history, const struct aiectr_stretch *stretch,
			double value);
/* NAN where the figure was not known, as in idle time. */
double aiectr_history_point(const struct aiectr_history *history, size_t index);
/* Makes each value @factor times itself, plus @offset. */
void aiectr_history_map(struct aiectr_history *history, double factor, double offset);
/* Gives a shallow copy its own points. The copy can be freed even if this fails. */
int aiectr_history_unshare(struct aiectr_history *history);
/* Leaves the history empty. */
void aiectr_history_free(struct aiectr_history *history);

#endif /* AIECTR_PROFILE_HISTORY_H */
