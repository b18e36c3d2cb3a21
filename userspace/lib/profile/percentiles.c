// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>

#include "profile/percentiles.h"

#define BINS (1U << AIECTR_OCTAVE_BITS)
/* 3 MiB */
#define MAX_OCTAVES 6144

/* Octave 0 has the values below BINS, one to a bin; octave n those from BINS << (n - 1). */
static unsigned int octave_of(u64 value)
{
	return value < BINS ? 0 : 64 - AIECTR_OCTAVE_BITS - __builtin_clzll(value);
}

static double middle_of(unsigned int octave, unsigned int bin)
{
	double width = ldexp(1, (int)octave - 1);

	return octave ? (BINS + bin) * width + (width - 1) / 2 : bin;
}

void aiectr_histogram_add(struct aiectr_histogram *histogram, u64 value, size_t *octaves)
{
	unsigned int octave = octave_of(value);
	u64 **bins = &histogram->octaves[octave];

	if (!*bins && *octaves < MAX_OCTAVES) {
		*bins = calloc(BINS, sizeof(**bins));
		*octaves += !!*bins;
	}
	if (*bins)
		(*bins)[(octave ? value >> (octave - 1) : value) % BINS]++;
	else
		histogram->spoilt = true;
	histogram->count++;
}

double aiectr_histogram_percentile(const struct aiectr_histogram *histogram, unsigned int percent)
{
	u64 rank = (histogram->count * percent + 99) / 100, seen = 0;

	for (unsigned int octave = 0; octave < AIECTR_OCTAVES && !histogram->spoilt; octave++) {
		for (unsigned int bin = 0; bin < BINS && histogram->octaves[octave]; bin++) {
			seen += histogram->octaves[octave][bin];
			if (seen >= rank)
				return middle_of(octave, bin);
		}
	}
	return NAN;
}

void aiectr_histogram_free(struct aiectr_histogram *histogram, size_t *octaves)
{
	for (unsigned int octave = 0; octave < AIECTR_OCTAVES; octave++) {
		*octaves -= !!histogram->octaves[octave];
		free(histogram->octaves[octave]);
	}
	*histogram = (struct aiectr_histogram){ 0 };
}
