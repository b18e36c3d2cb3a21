// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A figure's statistics and its course over time. */

#include <math.h>
#include <stdlib.h>

#include "profile/history.h"

/* This is Welford's algorithm, since a sum of squares loses a small spread around a large mean. */
void aiectr_statistic_add(struct aiectr_statistic *statistic, double value)
{
	double distance = value - statistic->mean;

	if (!statistic->count || value < statistic->min)
		statistic->min = value;
	if (!statistic->count || value > statistic->max)
		statistic->max = value;
	statistic->mean += distance / (double)++statistic->count;
	statistic->scatter += distance * (value - statistic->mean);
}

double aiectr_statistic_deviation(const struct aiectr_statistic *statistic)
{
	return statistic->count < 2 ? NAN :
				      sqrt(statistic->scatter / (double)(statistic->count - 1));
}

static void halve(struct aiectr_history *history)
{
	struct aiectr_point *points = history->points;

	for (size_t i = 0; i < AIECTR_MAX_POINTS / 2; i++)
		points[i] = (struct aiectr_point){ points[2 * i].sum + points[2 * i + 1].sum,
						   points[2 * i].weight + points[2 * i + 1].weight };
	memset(&points[AIECTR_MAX_POINTS / 2], 0, AIECTR_MAX_POINTS / 2 * sizeof(*points));
	history->count = (history->count + 1) / 2;
	history->width_ns *= 2;
}

/*
 * A reading comes a little after its interval's end. So that this does not spill into the next
 * point, half an interval is trimmed off each end of the stretch.
 */
static void add_points(struct aiectr_history *history, const struct aiectr_stretch *stretch,
		       double value)
{
	u64 ns = stretch->end_ns - stretch->begin_ns;
	u64 margin_ns = (ns < stretch->interval_ns ? ns : stretch->interval_ns) / 2;
	size_t first, last;
	double weight;

	while ((stretch->end_ns - margin_ns - 1) / history->width_ns >= AIECTR_MAX_POINTS)
		halve(history);
	first = (stretch->begin_ns + margin_ns - !!margin_ns) / history->width_ns;
	last = (stretch->end_ns - margin_ns - 1) / history->width_ns;
	weight = stretch->weight / (double)(last - first + 1);
	for (size_t i = first; i <= last; i++) {
		history->points[i].sum += weight * value;
		history->points[i].weight += weight;
	}
	if (last >= history->count)
		history->count = last + 1;
}

void aiectr_history_add(struct aiectr_history *history, const struct aiectr_stretch *stretch,
			double value)
{
	if (isnan(value) || stretch->end_ns <= stretch->begin_ns)
		return;
	/* A run's short last interval would be the minimum or maximum of nearly every figure. */
	if (!history->statistic.count ||
	    stretch->end_ns - stretch->begin_ns >= stretch->interval_ns / 2)
		aiectr_statistic_add(&history->statistic, value);

	if (!history->points) {
		history->points = aiectr_calloc(AIECTR_MAX_POINTS, sizeof(*history->points));
		history->width_ns = stretch->interval_ns;
	}
	if (history->points)
		add_points(history, stretch, value);
}

double aiectr_history_point(const struct aiectr_history *history, size_t index)
{
	if (index >= history->count || history->points[index].weight <= 0)
		return NAN;
	return history->points[index].sum / history->points[index].weight;
}

void aiectr_history_map(struct aiectr_history *history, double factor, double offset)
{
	struct aiectr_statistic *statistic = &history->statistic;
	double a = factor * statistic->min + offset, b = factor * statistic->max + offset;

	statistic->min = fmin(a, b);
	statistic->max = fmax(a, b);
	statistic->mean = factor * statistic->mean + offset;
	statistic->scatter *= factor * factor;
	for (size_t i = 0; i < history->count; i++)
		history->points[i].sum = factor * history->points[i].sum +
					 offset * history->points[i].weight;
}

int aiectr_history_unshare(struct aiectr_history *history)
{
	return aiectr_unshare(&history->points, AIECTR_MAX_POINTS * sizeof(*history->points));
}

void aiectr_history_free(struct aiectr_history *history)
{
	free(history->points);
	*history = (struct aiectr_history){ 0 };
}
