// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of regions to their figures and warnings. */

#include <math.h>
#include <stdlib.h>

#include "profile/report.h"

#define warn(report, ...) aiectr_messages_add(&(report)->warnings, __VA_ARGS__)

/* With a smaller share of a region's calls counted, the rest are worth a word. */
#define NOTABLE_COUNTED_SHARE 0.9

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

static double share_of_calls(const struct aiectr_region_result *region, u64 calls)
{
	double all = (double)region->sums.count + (double)region->sums.dropped;

	return all > 0 ? (double)calls / all : NAN;
}

static void sum_up(const struct aiectr_report *report, struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;

	for (int i = 0; i < AIECTR_PERCENTILES; i++) {
		double ns = aiectr_histogram_percentile(&sums->histogram, aiectr_percentiles[i]);

		region->percentile_ns[i] = isnan(ns) ? NAN :
						       fmin(fmax(ns, (double)sums->min_ns),
							    (double)sums->max_ns);
	}
	region->coverage = share_of_calls(region, sums->count);
	region->counted_share = share_of_calls(region, sums->parts[AIECTR_CALL_VERDICT].calls);
	region->scope = aiectr_scope_of(region->is_copy ? AIECTR_SCOPE_COPY : AIECTR_SCOPE_REGION,
					region->title, region->id);
	region->scope.count = (double)sums->count;
	region->scope.ns = (double)sums->total_ns / (double)sums->count;
	region->scope.coverage = region->counted_share;
	region->scope.core.tile = sums->tile;
	aiectr_region_judge(report, region);
}

static void add(struct aiectr_report *report, const struct aiectr_region_result *region,
		const char *name, struct aiectr_figure quantity)
{
	aiectr_figures_add(&report->figures, quantity, "%s.%s.%s",
			   region->is_copy ? "copy" : "region", region->id, name);
}

static void add_time(struct aiectr_report *report, const struct aiectr_region_result *region,
		     const char *name, double ns, bool has_spread)
{
	add(report, region, name,
	    (struct aiectr_figure){ .unit = AIECTR_FIGURE_SECONDS,
				    .better = AIECTR_LOWER_IS_BETTER,
				    .value = region->sums.count ? ns / 1e9 : NAN,
				    .coverage = region->coverage,
				    .history = has_spread ? &region->sums.times : NULL });
}

static void add_times(struct aiectr_report *report, const struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;
	struct aiectr_figure quantity = { .unit = AIECTR_FIGURE_COUNT,
					  .value = (double)sums->count,
					  .coverage = region->coverage };

	add(report, region, "count", quantity);
	add_time(report, region, "total_time", (double)sums->total_ns, true);
	add_time(report, region, "min_time", (double)sums->min_ns, false);
	add_time(report, region, "mean_time", (double)sums->total_ns / (double)sums->count, true);
	add_time(report, region, "max_time", (double)sums->max_ns, false);
	for (int i = 0; i < AIECTR_PERCENTILES; i++) {
		char name[16];

		snprintf(name, sizeof(name), "p%u_time", aiectr_percentiles[i]);
		add_time(report, region, name, region->percentile_ns[i], false);
	}

	quantity.unit = AIECTR_FIGURE_BYTES;
	quantity.value = sums->count ? (double)sums->bytes : NAN;
	add(report, region, "bytes", quantity);
	quantity.unit = AIECTR_FIGURE_BYTES_PER_S;
	quantity.better = AIECTR_HIGHER_IS_BETTER;
	quantity.value = sums->bytes ? 1e9 * (double)sums->bytes / (double)sums->total_ns : NAN;
	add(report, region, "bytes_per_s", quantity);
}

static void add_counts(struct aiectr_report *report, const struct aiectr_region_result *region)
{
	struct aiectr_figure quantity = { .unit = AIECTR_FIGURE_SHARE,
					  .value = region->scope.diagnosis.judgement.memory_load,
					  .coverage = region->counted_share };
	struct aiectr_region_delta delta;

	add(report, region, "memory_load", quantity);
	quantity.value = region->scope.diagnosis.judgement.compute_share;
	quantity.better = AIECTR_HIGHER_IS_BETTER;
	quantity.history = region->scope.no_data || region->scope.core.waits_inside ?
				   NULL :
				   &region->sums.shares;
	add(report, region, "compute_share", quantity);

	for (size_t i = 0; aiectr_region_delta(&report->regions, region, i, &delta); i++) {
		char name[2 * AIECTR_REGION_NAME_SIZE];

		snprintf(name, sizeof(name), "counters.%s", delta.name);
		add(report, region, name,
		    (struct aiectr_figure){ .unit = delta.is_cycles ? AIECTR_FIGURE_CYCLES :
								      AIECTR_FIGURE_COUNT,
					    .value = delta.calls ? (double)delta.gain : NAN,
					    .coverage = share_of_calls(region, delta.calls) });
	}
}

static bool is_biased(const struct aiectr_region_result *region)
{
	return region->sums.dropped;
}

static bool is_partly_counted(const struct aiectr_region_result *region)
{
	return !region->scope.no_data &&
	       region->counted_share < NOTABLE_COUNTED_SHARE * region->coverage;
}

static bool has_margin(const struct aiectr_region_result *region)
{
	return !region->scope.no_data &&
	       aiectr_part_has_margin(&region->sums.parts[AIECTR_CALL_VERDICT]);
}

static bool is_unconfirmed(const struct aiectr_region_result *region)
{
	return region->scope.diagnosis.judgement.compute_share >= aiectr_thresholds.core_full &&
	       isnan(region->scope.core.stall_share);
}

static bool lacks_percentiles(const struct aiectr_region_result *region)
{
	return region->sums.histogram.spoilt;
}

static bool took_no_time(const struct aiectr_region_result *region)
{
	return !region->is_copy && region->sums.count && !region->sums.total_ns;
}

/* There is one warning for all the regions that it holds for, which names the first. */
static void warn_of(struct aiectr_report *report,
		    bool (*holds)(const struct aiectr_region_result *), const char *text)
{
	const struct aiectr_region_result *first = NULL;
	char others[48] = "";
	size_t count = 0;

	for (size_t i = 0; i < report->regions.listed_count; i++) {
		if (holds(report->regions.listed[i]) && !count++)
			first = report->regions.listed[i];
	}
	if (count > 1)
		snprintf(others, sizeof(others), " and %zu more", count - 1);
	if (first)
		warn(report, "%s %s%s: %s", first->is_copy ? "copy site" : "region", first->title,
		     others, text);
}

static void warn_of_losses(struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;

	warn_of(report, is_biased,
		"some calls were dropped, so counts and totals are too low and the other figures may be biased; give the ring more capacity, and end every region that is begun");
	if (results->unmatched_ends)
		warn(report, "%llu end%s of regions had no begin that was still open",
		     results->unmatched_ends, aiectr_plural(results->unmatched_ends));
	if (results->unfinished)
		warn(report, "%llu call%s of regions began, never ended, and count%s for nothing",
		     results->unfinished, aiectr_plural(results->unfinished),
		     results->unfinished == 1 ? "s" : "");
	if (results->pooled)
		warn(report,
		     "there was no room for more names of regions, so %llu call%s went under '(other)'; keep numbers that change, such as the frame's, out of the names",
		     results->pooled, aiectr_plural(results->pooled));
}

static void add_warnings(struct aiectr_report *report)
{
	warn_of_losses(report);
	warn_of(report, is_partly_counted,
		"over a tenth of the calls met a lost interval or had no counters running, and are left out of the counts and the verdict");
	warn_of(report, has_margin,
		"reading the counters took over a tenth as long as the calls, and the counts include that time; choose fewer tiles, or mark longer regions");
	warn_of(report, is_unconfirmed,
		"waits inside the PC window would look like compute, and were not counted; confirm the verdict with compute_io_stalls");
	warn_of(report, lacks_percentiles, "there was no room left for percentiles");
	if (report->board.is_model)
		warn_of(report, took_no_time,
			"no time passed; on a model it passes only in aiectr_regions_sleep()");
	if (report->origin.tiles && report->regions.method)
		warn(report, "the regions' figures are of all the tiles that were recorded");
}

static int by_total_time(const void *left, const void *right)
{
	const struct aiectr_region_result *a = *(struct aiectr_region_result *const *)left;
	const struct aiectr_region_result *b = *(struct aiectr_region_result *const *)right;

	if (a->is_copy != b->is_copy)
		return a->is_copy - b->is_copy;
	if (a->sums.total_ns != b->sums.total_ns)
		return a->sums.total_ns > b->sums.total_ns ? -1 : 1;
	return strcmp(a->id, b->id);
}

static void list_regions(struct aiectr_region_results *results)
{
	results->listed = aiectr_calloc(results->count, sizeof(struct aiectr_region_result *));
	if (!results->listed)
		return;
	for (size_t i = 0; i < results->count; i++) {
		struct aiectr_region_result *region = results->items[i];

		if (region && (region->sums.count || region->sums.dropped || region->warmup_calls))
			results->listed[results->listed_count++] = region;
	}
	qsort(results->listed, results->listed_count, sizeof(struct aiectr_region_result *),
	      by_total_time);
}

void aiectr_regions_conclude(struct aiectr_report *report)
{
	struct aiectr_region_results *results = &report->regions;

	if (!results->attached)
		return;
	/* Without counters of its own a report has no verdict, and lacks none. */
	report->counted |= !report->layout->site_count;
	if (!*report->board.info.generation)
		report->rates = (struct aiectr_rates){ NAN, NAN };
	list_regions(results);
	aiectr_figures_add(&report->figures,
			   (struct aiectr_figure){ .unit = AIECTR_FIGURE_COUNT,
						   .better = AIECTR_LOWER_IS_BETTER,
						   .value = (double)results->dropped,
						   .coverage = 1 },
			   "dropped_events");
	for (size_t i = 0; i < results->listed_count; i++) {
		struct aiectr_region_result *region = results->listed[i];

		sum_up(report, region);
		aiectr_scopes_add(&report->scopes, &region->scope);
		add_times(report, region);
		if (!region->is_copy)
			add_counts(report, region);
	}
	add_warnings(report);
}

static const struct aiectr_region_result *listed_region(const struct aiectr_report *report,
							size_t index)
{
	const struct aiectr_region_results *results = &report->regions;

	return index < results->listed_count && !results->listed[index]->is_copy ?
		       results->listed[index] :
		       NULL;
}

const char *aiectr_report_region(const struct aiectr_report *report, size_t index)
{
	return listed_region(report, index) ? listed_region(report, index)->id : NULL;
}

enum aiectr_verdict aiectr_report_region_verdict(const struct aiectr_report *report, const char *id)
{
	for (size_t i = 0; listed_region(report, i); i++) {
		if (!strcmp(listed_region(report, i)->id, id))
			return listed_region(report, i)->scope.diagnosis.verdict;
	}
	return AIECTR_VERDICT_NONE;
}
