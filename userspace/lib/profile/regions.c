// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The percentiles of a region's calls, and what the counters gained in them. */

#include <math.h>
#include <stdlib.h>

#include "profile/regions.h"

#define BINS (1U << AIECTR_OCTAVE_BITS)
/* Limits all histograms together to 3 MiB. */
#define MAX_OCTAVES 6144

const unsigned int aiectr_percentiles[AIECTR_PERCENTILES] = { 50, 90, 95, 99 };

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

bool aiectr_region_delta(const struct aiectr_region_results *results,
			 const struct aiectr_region_result *region, size_t index,
			 struct aiectr_region_delta *delta)
{
	static const char *const names[][AIECTR_CALL_PARTS * AIECTR_METRIC_COUNTERS] = {
		[AIECTR_REGIONS_BY_WINDOW] = { "compute_cycles", "total_cycles", "wait_cycles",
					       "active_cycles", "channel_cycles", "shim_cycles" },
		[AIECTR_REGIONS_BY_STALLS] = { "wait_cycles", "total_cycles", NULL, NULL,
					       "channel_cycles", "shim_cycles" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(*names); i++) {
		const struct aiectr_part_sums *part =
			&region->sums.parts[i / AIECTR_METRIC_COUNTERS];

		if (names[results->method][i] && !index--) {
			*delta = (struct aiectr_region_delta){
				.name = names[results->method][i],
				.is_cycles = true,
				.calls = part->calls,
				.gain = part->gains[i % AIECTR_METRIC_COUNTERS],
			};
			return true;
		}
	}
	if (index >= results->counter_count)
		return false;
	*delta = (struct aiectr_region_delta){
		.name = results->counter_names[index],
		.calls = region->sums.counters[index].calls,
		.gain = region->sums.counters[index].gain,
	};
	return true;
}

void aiectr_region_results_free(struct aiectr_region_results *results)
{
	for (size_t i = 0; i < results->count; i++) {
		if (!results->items[i])
			continue;
		aiectr_histogram_free(&results->items[i]->sums.histogram, &results->octaves);
		aiectr_scope_free(&results->items[i]->scope);
		free(results->items[i]);
	}
	for (size_t i = 0; i < results->counter_count; i++)
		free(results->counter_names[i]);
	free(results->items);
	free(results->listed);
	free(results->slices);
}
