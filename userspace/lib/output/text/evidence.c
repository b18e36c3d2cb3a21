// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a verdict rests on, for people. */

#include <math.h>

#include "output/page/table.h"
#include "output/text/evidence.h"

/* If the report also has sets, only this many tiles with the highest and lowest shares are shown. */
#define EXTREME_TILES 4

static struct aiectr_word window_word(const struct aiectr_report *report)
{
	const struct aiectr_window *window = &report->busiest->window;

	if (!aiectr_tile_has_pcs(report, report->busiest))
		return aiectr_word_of("within the kernel's calls");
	return aiectr_word_of("from PC 0x%x to 0x%x", window->start_pc, window->stop_pc);
}

static void write_share(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	struct aiectr_word tile = aiectr_tile_word(busiest->tile);
	const char *rank = report->tile_count > 1 ? " (the busiest)" : "";

	if (busiest->compute_share == busiest->window_share)
		aiectr_page_field(page, "Compute share", "%.1f%% on tile %s%s, %s",
				  100 * busiest->compute_share, tile.text, rank,
				  window_word(report).text);
	else
		aiectr_page_field(page, "Compute share",
				  "%.1f%% on tile %s%s: all but its lock, stream and cascade stalls",
				  100 * busiest->compute_share, tile.text, rank);
}

static void write_waits_check(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_tile_result *busiest = report->busiest;

	if (busiest->waits_inside)
		aiectr_page_field(page, "Cross-check",
				  "%.1f%% %s, set aside: the kernel waits inside its window",
				  100 * busiest->window_share, window_word(report).text);
	else if (aiectr_window_misses_code(&report->run.core))
		aiectr_page_field(page, "Cross-check",
				  "%.1f%% %s, set aside: the window misses code",
				  100 * busiest->window_share, window_word(report).text);
	else if (!isnan(busiest->window_share + busiest->stall_share))
		aiectr_page_field(page, "Cross-check",
				  "%.1f%% by the stall method, which the verdict goes by",
				  100 * busiest->stall_share);
}

static void write_load(struct aiectr_page *page, const struct aiectr_report *report)
{
	double load = 100 * aiectr_report_memory_load(report);

	if (report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED)
		aiectr_page_field(page, "Memory load", "%s%.1f%%, measured %s",
				  report->run.measured.partial ? "at least " : "", load,
				  aiectr_fullest_channel(&report->run.measured.list)->module ==
						  AIECTR_MODULE_SHIM ?
					  "at the shims" :
					  "on chip");
	else if (report->run.diagnosis.load_source == AIECTR_LOAD_STATIC && !report->runs)
		aiectr_page_field(page, "Memory load", "%.1f%% from the static estimate", load);
	else if (report->run.diagnosis.load_source == AIECTR_LOAD_STATIC)
		aiectr_page_field(page, "Memory load",
				  "%.1f%% from the static estimate, for %llu run%s%s%s", load,
				  report->runs, aiectr_plural(report->runs),
				  report->runs_assumed ? " (assumed; see --runs)" : "",
				  aiectr_shims_saw_nothing(&report->shims) ?
					  "; nothing that was counted confirms it" :
					  "");
	else
		aiectr_page_field(page, "Memory load",
				  "%.1f%%, taken as the share of waiting; so memory-bound means only \"waits for data\"",
				  load);
}

static void write_shims(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_shim_check *shims = &report->shims;

	if (shims->finding == AIECTR_SHIMS_NO_TRAFFIC)
		aiectr_page_field(page, "Shims",
				  "no DMA traffic was counted%s, which is no evidence: the data may come another way",
				  shims->partial ? " in the channels that had a counter" : "");
	else if (shims->finding != AIECTR_SHIMS_UNCOUNTED &&
		 (isnan(shims->ddr_load) || report->chronology.in_cycles))
		aiectr_page_field(page, "Shims",
				  "%s, the busiest that was read, runs %.0f%% of the time",
				  shims->busiest_channel, 100 * shims->channel_load);
	else if (shims->finding != AIECTR_SHIMS_UNCOUNTED)
		aiectr_page_field(
			page, "Shims",
			"%s, the busiest, runs %.0f%% of the time; all together move %.0f%% of DDR's %g GB/s%s",
			shims->busiest_channel, 100 * shims->channel_load, 100 * shims->ddr_load,
			report->rates.ddr_gb_per_s,
			shims->finding == AIECTR_SHIMS_LOWER_BOUND ?
				". Not every channel had a counter, so this is a lower bound" :
				"");
}

static void write_figures(struct aiectr_page *page, const struct aiectr_report *report)
{
	char rule[AIECTR_MESSAGE_SIZE];

	write_share(page, report);
	write_waits_check(page, report);
	write_load(page, report);
	write_shims(page, report);
	aiectr_format_rule(&report->run, rule, sizeof(rule));
	/* Layers' predictions are summed; their longest verdict wins only without channels. */
	if (report->run.diagnosis.outvoted &&
	    (!report->run.phases.lane ||
	     report->run.diagnosis.load_source == AIECTR_LOAD_FROM_WAITS))
		aiectr_text_append(rule, sizeof(rule), ", in the %s whose verdict holds longest",
				   aiectr_scopes_are_layers(&report->scopes) ? "layers" :
									       "intervals");
	aiectr_page_field(page, "Rule", "%s", rule);
	if (report->description.idle_rule)
		aiectr_page_field(page, "Idle", "%.1f%%, left out%s",
				  100 * report->busiest->idle_share, report->description.idle_rule);
}

static void write_what_was_counted(struct aiectr_page *page, const struct aiectr_report *report)
{
	double amd_share = aiectr_figures_value(&report->run.figures, "amd_compute_share");

	if (!isnan(amd_share))
		aiectr_page_field(page, "By AMD", "%.1f%%, with the memory stalls taken away too",
				  100 * amd_share);
	aiectr_page_field(page, "Counted", "%s", report->description.counted);
	if (aiectr_report_counts_commands(report))
		aiectr_page_field(page, "Submitted",
				  "%llu command%s after %llu of warm-up, in %u context%s",
				  report->commands, aiectr_plural(report->commands),
				  report->warmup_commands, report->contexts,
				  aiectr_plural(report->contexts));
	if (report->command_status != AIECTR_NO_COMMAND)
		aiectr_page_field(page, "Command", "exit status %d", report->command_status);
}

static void tile_row(struct aiectr_table *table, const struct aiectr_report *report,
		     const struct aiectr_tile_result *tile)
{
	const struct aiectr_ioc_info *info = &report->board.info;

	aiectr_cell(table, "TILE", "%s", aiectr_tile_word(tile->tile).text);
	aiectr_cell_count(table, ">COL", NULL, info->start_column + tile->tile.column,
			  aiectr_report_knows_columns(report));
	aiectr_cell(table, ">ROW", "%u", info->first_core_row + tile->tile.row);
	aiectr_cell_count(table, report->metric->has_window ? ">COMPUTE CYCLES" : ">WAIT CYCLES",
			  NULL, tile->values[AIECTR_PART].total,
			  tile->had_clock && aiectr_tile_metric(report, tile) == report->metric);
	aiectr_cell_count(table, ">TOTAL CYCLES", NULL, tile->values[AIECTR_WHOLE].total,
			  tile->had_clock);
	aiectr_cell_value(table, ">IDLE", tile->idle_share, AIECTR_FIGURE_SHARE);
	aiectr_cell_value(table, ">SHARE", tile->compute_share, AIECTR_FIGURE_SHARE);
	aiectr_cell(table, "VERDICT", "%s", aiectr_verdict_name(aiectr_tile_verdict(tile)));
	aiectr_table_end_row(table);
}

static bool is_extreme(const struct aiectr_report *report, const struct aiectr_tile_result *tile)
{
	size_t above = 0, below = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *other = &report->tiles[i];
		bool tied = other->compute_share == tile->compute_share;

		above += other->compute_share > tile->compute_share || (tied && other < tile);
		below += other->compute_share < tile->compute_share || (tied && other > tile);
	}
	return above < EXTREME_TILES || below < EXTREME_TILES;
}

static void write_tiles(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_table *table = aiectr_table_on(page);
	char names[2 * AIECTR_MESSAGE_SIZE];
	size_t hidden = 0;

	if (report->tile_count > 1 &&
	    aiectr_report_format_tiles(report, aiectr_tile_never_ran, names, sizeof(names)))
		aiectr_page_field(page, "Never ran", "%s", names);

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];

		if (tile != report->busiest && aiectr_tile_never_ran(tile))
			continue;
		if (tile == report->busiest || !report->layout->selection_count ||
		    is_extreme(report, tile))
			tile_row(table, report, tile);
		else
			hidden++;
	}
	if (hidden)
		aiectr_page_note(page,
				 "... and %zu with shares in between, which --format json lists",
				 hidden);
}

void aiectr_page_evidence(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_limiter *limiter = &report->run.diagnosis.limiter;

	aiectr_page_heading(page, "Evidence");
	if (limiter->id)
		aiectr_page_field(page, "Top limiter", "%s: %s", limiter->name, limiter->evidence);
	if (!report->busiest->no_data)
		write_figures(page, report);
	write_what_was_counted(page, report);
	if (report->metric)
		write_tiles(page, report);
}

void aiectr_page_other_counters(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_table table = { .page = page, .title = "Other counters, in one run" };

	for (size_t i = 0; i < report->description.counter_count; i++) {
		const struct aiectr_other_counter *counter = &report->description.counters[i];

		aiectr_cell(&table, "COUNTER", "%s", counter->name);
		aiectr_cell_text(&table, "MODULE", NULL, counter->module);
		aiectr_cell(&table, ">HOW MANY", "%zu", counter->count);
		aiectr_cell_value(&table, ">SUM", counter->sum, AIECTR_FIGURE_COUNT);
		aiectr_cell_value(&table, ">MEAN SHARE", counter->mean_share, AIECTR_FIGURE_SHARE);
		aiectr_table_end_row(&table);
	}
}
