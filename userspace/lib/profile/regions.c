// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lists what the counters gained in a region, and frees the regions. */

#include <stdlib.h>

#include "profile/regions.h"

const unsigned int aiectr_percentiles[AIECTR_PERCENTILES] = { 50, 90, 95, 99 };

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
				names[results->method][i], true, part->calls,
				part->gains[i % AIECTR_METRIC_COUNTERS]
			};
			return true;
		}
	}
	if (index >= results->counter_count)
		return false;
	*delta = (struct aiectr_region_delta){ results->counter_names[index], false,
					       region->sums.counters[index].calls,
					       region->sums.counters[index].gain };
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
