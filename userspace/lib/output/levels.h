/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_LEVELS_H
#define AIECTR_OUTPUT_LEVELS_H

#include "profile/report.h"

/* A point of a history, in the report's time. @value is NAN where it is unknown. */
struct aiectr_level {
	u64 begin_ns;
	u64 end_ns;
	double value;
};

/* From a @level of all zeros, this goes through the whole run. @history may be NULL. */
static inline bool aiectr_next_level(const struct aiectr_report *report,
				     const struct aiectr_history *history,
				     struct aiectr_level *level)
{
	size_t index;

	if (!history || !history->count || level->end_ns >= report->duration_ns)
		return false;
	index = level->end_ns / history->width_ns;
	level->begin_ns = level->end_ns;
	level->end_ns += history->width_ns;
	if (index >= history->count || level->end_ns > report->duration_ns)
		level->end_ns = report->duration_ns;
	level->value = aiectr_history_point(history, index);
	return true;
}

#endif /* AIECTR_OUTPUT_LEVELS_H */
