// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Regions and copy sites for people. */

#include <math.h>

#include "output/text/regions.h"

#define MAX_TEXT_ROWS 30
#define MAX_ROWS      200
/* A region's counters take a row each, so only the longest regions have them. */
#define COUNTED_DIVISOR 5

/* The regions, or the copy sites: the first @shown of @count. */
struct rows {
	struct aiectr_region_result *const *items;
	size_t count;
	size_t shown;
};

static struct rows rows_of(const struct aiectr_page *page,
			   const struct aiectr_region_results *results, bool copies)
{
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;
	struct rows rows = { .items = results->listed };
	size_t regions = 0;

	while (regions < results->listed_count && !results->listed[regions]->is_copy)
		regions++;
	rows.items += copies ? regions : 0;
	rows.count = copies ? results->listed_count - regions : regions;
	rows.shown = rows.count < most ? rows.count : most;
	return rows;
}

static void value_cell(struct aiectr_page *page, double value, enum aiectr_figure_unit unit)
{
	aiectr_page_cell(page, "%s", aiectr_value_word(value, unit).text);
}

static void time_cell(struct aiectr_page *page, const struct aiectr_region_result *region, double ns)
{
	value_cell(page, region->sums.count ? ns / 1e9 : NAN, AIECTR_FIGURE_SECONDS);
}

static void first_cells(struct aiectr_page *page, const struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;

	aiectr_page_cell(page, "%s", region->title);
	if (sums->dropped)
		aiectr_page_cell(page, "%llu of %.0f", sums->count,
				 (double)sums->count + (double)sums->dropped);
	else
		aiectr_page_cell(page, "%llu", sums->count);
	time_cell(page, region, (double)sums->total_ns);
}

static void byte_cells(struct aiectr_page *page, const struct aiectr_region_sums *sums)
{
	value_cell(page, sums->bytes ? (double)sums->bytes : NAN, AIECTR_FIGURE_BYTES);
	value_cell(page,
		   sums->bytes && sums->total_ns ?
			   1e9 * (double)sums->bytes / (double)sums->total_ns :
			   NAN,
		   AIECTR_FIGURE_BYTES_PER_S);
}

static void note_the_rest(struct aiectr_page *page, struct rows rows)
{
	if (rows.count > rows.shown)
		aiectr_page_note(page, "%zu more took less time; JSON has them all.",
				 rows.count - rows.shown);
}

static void write_times(struct aiectr_page *page, struct rows rows)
{
	aiectr_page_table(page, (const char *const[]){ "REGION", ">CALLS", ">TOTAL", ">MIN",
						       ">MEAN", ">P50", ">P99", ">MAX", NULL });
	for (size_t i = 0; i < rows.shown; i++) {
		const struct aiectr_region_result *region = rows.items[i];
		const struct aiectr_region_sums *sums = &region->sums;

		first_cells(page, region);
		time_cell(page, region, (double)sums->min_ns);
		time_cell(page, region, (double)sums->total_ns / (double)sums->count);
		time_cell(page, region, region->percentile_ns[0]);
		time_cell(page, region, region->percentile_ns[AIECTR_PERCENTILES - 1]);
		time_cell(page, region, (double)sums->max_ns);
	}
	note_the_rest(page, rows);
}

static void explain_verdicts(struct aiectr_page *page, struct rows rows)
{
	bool any_by_waits = false;

	for (size_t i = 0; i < rows.shown; i++) {
		const struct aiectr_region_result *region = rows.items[i];

		any_by_waits |= !region->scope.no_data &&
				region->scope.diagnosis.load_source != AIECTR_LOAD_MEASURED;
		if (region->scope.diagnosis.verdict == AIECTR_VERDICT_NO_DATA)
			aiectr_page_note(page, "%s: %s.", region->title, region->scope.no_data);
		else if (region->scope.core.waits_inside)
			aiectr_page_note(page,
					 "%s waits inside its PC window, which shows %.1f%% compute; the stall method's share is used.",
					 region->title, 100 * region->scope.core.window_share);
	}
	if (any_by_waits)
		aiectr_page_note(
			page,
			"Where the load is from the waits, memory-bound means only that the core waits for data.");
}

static void write_verdicts(struct aiectr_page *page, struct rows rows)
{
	aiectr_page_table(page, (const char *const[]){ "REGION", "VERDICT", ">COMPUTE", ">LOAD",
						       "FROM", ">BYTES", ">RATE", NULL });
	for (size_t i = 0; i < rows.shown; i++) {
		const struct aiectr_region_result *region = rows.items[i];
		const char *verdict = aiectr_verdict_name(region->scope.diagnosis.verdict);
		const char *source = region->scope.diagnosis.load_source == AIECTR_LOAD_MEASURED ?
					     "shims" :
					     "waits";

		aiectr_page_cell(page, "%s", region->title);
		aiectr_page_cell(page, "%s", verdict ? verdict : "-");
		value_cell(page, region->scope.diagnosis.judgement.compute_share,
			   AIECTR_FIGURE_SHARE);
		value_cell(page, region->scope.diagnosis.judgement.memory_load, AIECTR_FIGURE_SHARE);
		aiectr_page_cell(page, "%s", region->scope.no_data ? "-" : source);
		byte_cells(page, &region->sums);
	}
	explain_verdicts(page, rows);
}

static void write_deltas(struct aiectr_page *page, const struct aiectr_region_results *results,
			 struct rows rows)
{
	size_t most = rows.shown < MAX_TEXT_ROWS ? rows.shown : rows.shown / COUNTED_DIVISOR;
	struct aiectr_region_delta delta;
	bool begun = false;

	for (size_t i = 0; i < most; i++) {
		const char *title = rows.items[i]->title;

		for (size_t n = 0; aiectr_region_delta(results, rows.items[i], n, &delta); n++) {
			if (!delta.calls)
				continue;
			if (!begun)
				aiectr_page_table(page, (const char *const[]){ "REGION", "COUNTER",
									       ">CALLS", ">COUNT",
									       ">PER CALL", NULL });
			aiectr_page_cell(page, "%s", title);
			aiectr_page_cell(page, "%s", delta.name);
			aiectr_page_cell(page, "%llu", delta.calls);
			aiectr_page_cell(page, "%llu", delta.gain);
			aiectr_page_cell(page, "%.1f", (double)delta.gain / (double)delta.calls);
			begun = true;
			title = "";
		}
	}
	if (begun && most < rows.count)
		aiectr_page_note(page, "JSON has the counters of the other regions.");
}

static void write_copies(struct aiectr_page *page, struct rows rows)
{
	aiectr_page_table(page, (const char *const[]){ "COPY SITE", ">CALLS", ">TOTAL", ">LONGEST",
						       ">BYTES", ">RATE", NULL });
	for (size_t i = 0; i < rows.shown; i++) {
		first_cells(page, rows.items[i]);
		time_cell(page, rows.items[i], (double)rows.items[i]->sums.max_ns);
		byte_cells(page, &rows.items[i]->sums);
	}
	note_the_rest(page, rows);
}

static void write_events(struct aiectr_page *page, const struct aiectr_region_results *results)
{
	double warmup_calls = 0;

	for (size_t i = 0; i < results->listed_count; i++)
		warmup_calls += (double)results->listed[i]->warmup_calls;
	aiectr_page_field(page, "Events", "%llu emitted, %llu dropped; the ring holds %llu",
			  results->emitted, results->dropped, results->capacity);
	if (warmup_calls > 0)
		aiectr_page_field(page, "Warm-up", "%.0f call%s left out", warmup_calls,
				  warmup_calls > 1 ? "s" : "");
}

void aiectr_page_regions(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_region_results *results = &report->regions;
	struct rows regions, copies;

	if (!results->attached)
		return;
	aiectr_page_heading(page, "Regions");
	write_events(page, results);
	if (!results->listed_count)
		return;

	regions = rows_of(page, results, false);
	copies = rows_of(page, results, true);
	if (regions.count) {
		write_times(page, regions);
		write_verdicts(page, regions);
	}
	if (copies.count)
		write_copies(page, copies);
	write_deltas(page, results, regions);
}
