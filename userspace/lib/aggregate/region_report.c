// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of regions to their scopes and warnings. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/region_report.h"
#include "aggregate/region_scope.h"
#include "aggregate/run_scope.h"
#include "diagnose/diagnosis.h"
#include "profile/verdict.h"

#define warn(report, ...) aiectr_messages_add(&(report)->warnings, __VA_ARGS__)

/* A region draws a warning if a smaller share of its calls than this has counts. */
#define NOTABLE_COUNTED_SHARE 0.9

static double share_of_calls(const struct aiectr_region_result *region, u64 calls)
{
	double all = (double)region->sums.count + (double)region->sums.dropped;

	return all > 0 ? (double)calls / all : NAN;
}

static void sum_up(const struct aiectr_report *report, const struct aiectr_diagnosis_setup *setup,
		   struct aiectr_region_result *region)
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
	aiectr_region_fill_scope(report, region);
	aiectr_diagnose(&region->scope, (struct aiectr_scope_cores){ 0 }, setup);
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

static bool is_latency_bound(const struct aiectr_region_result *region)
{
	return region->scope.diagnosis.verdict == AIECTR_VERDICT_LATENCY_BOUND;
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
	warn_of(report, is_latency_bound,
		"waits for DDR look like latency in a region, so it may be memory-bound; 'aiectr run' tells them apart");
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

/*
 * The mean of regions that run in turn looks like poor overlap, but buffers gain only within each.
 * The time outside them is taken to be like the whole run.
 */
static void limit_buffers_gain(const struct aiectr_region_results *results, struct aiectr_scope *run)
{
	double saved = 0, rest = 1;

	for (size_t i = 0; i < results->listed_count; i++) {
		const struct aiectr_scope *scope = &results->listed[i]->scope;
		double share = scope->core.cycles / run->core.cycles * run->core.coverage;
		double speedup = scope->diagnosis.speedups[AIECTR_MORE_BUFFERS];

		if (results->listed[i]->sums.overlaps || isnan(speedup))
			continue;
		saved += share * (1 - 1 / speedup);
		rest -= share;
	}
	saved += fmax(rest, 0) * (1 - fmax(aiectr_core_busy(&run->core),
					   aiectr_channels_load(aiectr_scope_channels(run))));
	if (rest < 1 && saved < 1)
		run->phases.buffers_gain = 1 / (1 - fmax(saved, 0));
}

void aiectr_regions_conclude(struct aiectr_report *report)
{
	struct aiectr_region_results *results = &report->regions;
	struct aiectr_diagnosis_setup setup;

	if (!results->attached)
		return;
	/* A report with regions and no counters has no verdict, which is not the same as no-data. */
	report->counted |= !report->layout->site_count;
	if (!*report->board.info.generation)
		report->rates = (struct aiectr_rates){ NAN, NAN };
	setup = aiectr_report_setup(report);
	list_regions(results);
	for (size_t i = 0; i < results->listed_count; i++) {
		struct aiectr_region_result *region = results->listed[i];

		sum_up(report, &setup, region);
		aiectr_scopes_add(&report->scopes, &region->scope);
	}
	limit_buffers_gain(results, &report->run);
	add_warnings(report);
}
