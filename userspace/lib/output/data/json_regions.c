// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Regions and copy sites as JSON. */

#include <math.h>

#include "output/data/json_regions.h"
#include "output/data/json_scope.h"

static void put_times(struct aiectr_writer to, const struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;

	aiectr_put_text(to, "id", region->id);
	aiectr_put_count(to, "count", sums->count);
	aiectr_put_count(to, "warmup_calls", region->warmup_calls);
	aiectr_put_count(to, "dropped_calls", sums->dropped);
	aiectr_put_real(to, "coverage", region->coverage);
	aiectr_put_count_if(sums->count, to, "bytes", sums->bytes);
	aiectr_put_count_if(sums->count, to, "total_ns", sums->total_ns);
	aiectr_put_count_if(sums->count, to, "min_ns", sums->min_ns);
	aiectr_put_real(to, "mean_ns", (double)sums->total_ns / (double)sums->count);
	aiectr_put_count_if(sums->count, to, "max_ns", sums->max_ns);
	aiectr_put_real(to, "deviation_ns",
			1e9 * aiectr_statistic_deviation(&sums->times.statistic));
	for (int i = 0; i < AIECTR_PERCENTILES; i++) {
		char key[16];

		snprintf(key, sizeof(key), "p%u_ns", aiectr_percentiles[i]);
		aiectr_put_real(to, key, region->percentile_ns[i]);
	}
}

static void put_region(struct aiectr_writer to, const struct aiectr_region_results *results,
		       const struct aiectr_region_result *region)
{
	const struct aiectr_part_sums *part = &region->sums.parts[AIECTR_CALL_VERDICT];
	struct aiectr_writer counters, calls;
	struct aiectr_region_delta delta;

	aiectr_put_text(to, "kernel", region->kernel);
	aiectr_put_text(to, "stage", *region->stage ? region->stage : NULL);
	put_times(to, region);
	aiectr_put_count_if(region->sums.count, to, "slowest_frame", region->sums.slowest_frame);
	aiectr_put_scope(to, &region->scope);
	aiectr_put_figure(to, &region->scope, "idle_share");

	aiectr_put_real(to, "margin_ns", part->calls ? part->margin_ns : NAN);
	counters = aiectr_put_object(to, "counters");
	calls = aiectr_put_object(to, "counted_calls");
	for (size_t i = 0; aiectr_region_delta(results, region, i, &delta); i++) {
		aiectr_put_count_if(delta.calls, counters, delta.name, delta.gain);
		aiectr_put_count(calls, delta.name, delta.calls);
	}
}

static void put_events(struct aiectr_writer to, const struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;

	aiectr_put_count(to, "capacity", results->capacity);
	aiectr_put_count(to, "emitted", results->emitted);
	aiectr_put_count(to, "dropped", results->dropped);
	aiectr_put_count(to, "unmatched_ends", results->unmatched_ends);
	aiectr_put_count(to, "unfinished", results->unfinished);
	aiectr_put_count(to, "pooled", results->pooled);
	aiectr_put_count_if(results->warmed && results->warmup_end_ns >= report->begin_ns, to,
			    "warmup_end_ns", results->warmup_end_ns - report->begin_ns);
}

void aiectr_put_regions(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;
	struct aiectr_writer regions = aiectr_put_array(root, "regions");
	struct aiectr_writer sites = aiectr_put_array(root, "copy_sites");

	for (size_t i = 0; i < results->listed_count; i++) {
		const struct aiectr_region_result *region = results->listed[i];
		struct aiectr_writer to = aiectr_put_object(region->is_copy ? sites : regions, NULL);

		if (region->is_copy) {
			aiectr_put_text(to, "site", region->kernel);
			put_times(to, region);
		} else {
			put_region(to, results, region);
		}
	}
	if (results->attached)
		put_events(aiectr_put_object(root, "region_events"), report);
	else
		aiectr_put_null(root, "region_events");
}
