/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RECORDING_EXCERPT_H
#define AIECTR_RECORDING_EXCERPT_H

#include "aggregate/measurement.h"

enum aiectr_excerpt_phase {
	AIECTR_NO_TIME_YET,
	AIECTR_BEFORE_EXCERPT,
	AIECTR_WITHIN_EXCERPT,
	AIECTR_AFTER_EXCERPT,
};

/**
 * struct aiectr_excerpt - passes on those of a recording's samples that lie between two times
 * @measurement: gets the samples
 * @from_ns: where the excerpt begins, in the run's time; the caller sets this
 * @to_ns: where it ends, or U64_MAX; the caller sets this too
 * @phase: where the latest step was
 * @origin_ns: when the run's time began, on the readings' clock
 * @latest_ns: when the latest step was
 * @marked: which groups have had a reading within the excerpt
 * @fresh: the readings that have come since the latest step; NULL for the other groups
 * @base: the verdict's counters at the beginning, if that is not the run's
 * @rebased: the latest step's counters, less @base
 */
struct aiectr_excerpt {
	struct aiectr_measurement *measurement;
	u64 from_ns;
	u64 to_ns;
	enum aiectr_excerpt_phase phase;
	u64 origin_ns;
	u64 latest_ns;
	bool marked[AIECTR_LAYOUT_GROUPS];
	const struct aiectr_reading *fresh[AIECTR_FIRST_TURN];
	struct aiectr_ioc_value *base;
	struct aiectr_reading rebased;
};

/* The caller frees @excerpt either way. */
int aiectr_excerpt_init(struct aiectr_excerpt *excerpt, struct aiectr_measurement *measurement);
void aiectr_excerpt_free(struct aiectr_excerpt *excerpt);
int aiectr_excerpt_take(struct aiectr_excerpt *excerpt, const struct aiectr_sample *sample);

#endif /* AIECTR_RECORDING_EXCERPT_H */
