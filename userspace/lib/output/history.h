/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reads a figure's history for the tables and charts over time. */
#ifndef AIECTR_OUTPUT_HISTORY_H
#define AIECTR_OUTPUT_HISTORY_H

#include <math.h>

#include "profile/report.h"

/* One point of a history, with the part of the report's time that it covers. @value is NAN where it is unknown. */
struct aiectr_interval {
	u64 begin_ns;
	u64 end_ns;
	double value;
};

/* Steps @interval, zeroed at first, through the run. Returns false at the end or with no @history. */
static inline bool aiectr_next_interval(const struct aiectr_report *report,
					const struct aiectr_history *history,
					struct aiectr_interval *interval)
{
	size_t index;

	if (!history || !history->count || interval->end_ns >= report->duration_ns)
		return false;
	index = interval->end_ns / history->width_ns;
	interval->begin_ns = interval->end_ns;
	interval->end_ns += history->width_ns;
	if (index >= history->count || interval->end_ns > report->duration_ns)
		interval->end_ns = report->duration_ns;
	interval->value = aiectr_history_point(history, index);
	return true;
}

/* A region's or layer's history is over calls or runs, and has no points in time. */
static inline bool aiectr_figure_has_intervals(const struct aiectr_figure *figure)
{
	return figure->history && figure->history->count;
}

/* Whether the figure varies between intervals by over 1%, which is more than the counters' jitter. */
static inline bool aiectr_figure_varies(const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *statistic;

	if (!aiectr_figure_has_intervals(figure))
		return false;
	statistic = &figure->history->statistic;
	return statistic->max - statistic->min >
	       0.01 * (figure->unit == AIECTR_FIGURE_SHARE ? 1 : fabs(statistic->mean));
}

#endif /* AIECTR_OUTPUT_HISTORY_H */
