/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Percentiles of times, from a histogram whose bins are never wider than 1/64 of what they hold. */
#ifndef AIECTR_PROFILE_PERCENTILES_H
#define AIECTR_PROFILE_PERCENTILES_H

#include "base/base.h"

#define AIECTR_OCTAVE_BITS 6
#define AIECTR_OCTAVES	   (64 - AIECTR_OCTAVE_BITS + 1)

/* All zeros is an empty one. An octave gets its bins when the first value falls in it. */
struct aiectr_histogram {
	u64 *octaves[AIECTR_OCTAVES];
	u64 count;
	/* A value found no room, so no percentile is known. */
	bool spoilt;
};

/* @octaves counts those that some histograms have between them, to hold that to a limit. */
void aiectr_histogram_add(struct aiectr_histogram *histogram, u64 value, size_t *octaves);
/* The middle of the bin that has the least value with @percent of all at or below it; or NAN. */
double aiectr_histogram_percentile(const struct aiectr_histogram *histogram, unsigned int percent);
/* Leaves it empty. */
void aiectr_histogram_free(struct aiectr_histogram *histogram, size_t *octaves);

#endif /* AIECTR_PROFILE_PERCENTILES_H */
