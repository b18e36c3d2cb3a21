// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as text: the verdict, then the evidence, then what to try. */

#include <math.h>

#include "renderers/layout.h"
#include "renderers/render.h"

#define MOST_TIMELINE_ROWS 12
/* Where figures are to follow, only this many tiles are shown from each end of the shares. */
#define EXTREME_TILES 4

static void write_verdict(const struct aiectr_report *report, FILE *stream)
{
	const struct aiectr_board *board = &report->board;
	char lead[32], clock[64] = "";

	if (report->counted) {
		fputs("No verdict was asked for; for one, add compute_io_bound to --metric.\n",
		      stream);
	} else {
		snprintf(lead, sizeof(lead),
			 "%s: ", aiectr_verdict_name(aiectr_report_verdict(report)));
		aiectr_paragraph(stream, lead, "%s", report->reason);
	}
	if (board->modelled)
		fprintf(stream, "These figures come from %s, not from silicon.\n",
			board->is_model ? "a model" : "an emulated board");
	if (board->info.clock_hz)
		snprintf(clock, sizeof(clock), " at %g MHz (%s)",
			 (double)board->info.clock_hz / 1e6, board->clock_source);
	aiectr_paragraph(stream, "Board: ", "%s; %s%s", board->name, board->info.generation, clock);
}

static void write_share(const struct aiectr_report *report, FILE *stream)
{
	const struct aiectr_tile_result *lead = report->lead;
	struct aiectr_word tile = aiectr_tile_word(lead->tile);
	const char *rank = report->tile_count > 1 ? " (the busiest)" : "";

	if (report->metric->has_window && !lead->waits_inside)
		aiectr_field(stream, "Compute share", "%.3f on tile %s%s, from PC 0x%x to 0x%x",
			     lead->compute_share, tile.text, rank, lead->window.start_pc,
			     lead->window.stop_pc);
	else
		aiectr_field(stream, "Compute share",
			     "%.3f on tile %s%s: all but its lock, stream and cascade stalls",
			     lead->compute_share, tile.text, rank);
}

static void write_waits_check(const struct aiectr_report *report, FILE *stream)
{
	const struct aiectr_tile_result *lead = report->lead;

	if (lead->waits_inside)
		aiectr_field(stream, "Cross-check",
			     "%.3f from PC 0x%x to 0x%x, set aside: the kernel waits inside its window",
			     lead->window_share, lead->window.start_pc, lead->window.stop_pc);
	else if (report->metric->has_window && !isnan(lead->stall_share))
		aiectr_field(stream, "Cross-check",
			     "%.3f by the stall method, so waits inside the window do not mislead",
			     lead->stall_share);
}

static void write_load(const struct aiectr_report *report, FILE *stream)
{
	double load = aiectr_report_memory_load(report);

	if (report->load_source == AIECTR_LOAD_MEASURED)
		aiectr_field(stream, "Memory load", "%s%.3f, measured at the shims",
			     report->shims.partial ? "at least " : "", load);
	else if (report->load_source == AIECTR_LOAD_STATIC)
		aiectr_field(stream, "Memory load",
			     "%.3f from the static estimate, for %llu run%s%s", load, report->runs,
			     aiectr_plural(report->runs),
			     report->runs_assumed ? " (assumed; see --runs)" : "");
	else
		aiectr_field(stream, "Memory load",
			     "%.3f, taken as 1 - compute share; so memory-bound means only \"waits for data\"",
			     load);
}

static void write_shims(const struct aiectr_report *report, FILE *stream)
{
	const struct aiectr_shim_check *shims = &report->shims;

	if (shims->finding == AIECTR_SHIMS_NO_TRAFFIC)
		aiectr_field(stream, "Shims",
			     "no DMA traffic was counted%s, which is no evidence: the data may come another way",
			     shims->partial ? " in the channels that had a counter" : "");
	else if (shims->finding != AIECTR_SHIMS_UNCOUNTED)
		aiectr_field(stream, "Shims",
			     "%s, the busiest, runs %.0f%% of the time; all together move %.0f%% of DDR's %g GB/s%s",
			     shims->busiest_channel, 100 * shims->channel_load,
			     100 * shims->ddr_load, report->rates.ddr_gb_per_s,
			     shims->finding == AIECTR_SHIMS_LOWER_BOUND ?
				     ". Not every channel had a counter, so this is a lower bound" :
				     "");
}

static void write_figures(const struct aiectr_report *report, FILE *stream)
{
	const struct aiectr_tile_result *lead = report->lead;
	char rule[AIECTR_MESSAGE_SIZE];

	write_share(report, stream);
	write_waits_check(report, stream);
	write_load(report, stream);
	write_shims(report, stream);
	aiectr_judgement_spell(&lead->judgement, rule, sizeof(rule));
	aiectr_field(stream, "Rule", "%s%s", rule,
		     lead->outvoted ? ", in the intervals whose verdict holds longest" : "");
	aiectr_field(stream, "Idle", "%.1f%%, left out%s", 100 * lead->idle_share,
		     report->contexts ? ": no command was in flight" :
					"; gaps shorter than 1 ms count as waiting");
}

static void write_extent(const struct aiectr_report *report, FILE *stream)
{
	char flaws[AIECTR_MESSAGE_SIZE] = "";

	if (report->dropped_samples)
		aiectr_text_append(flaws, sizeof(flaws), "; %llu dropped by late readings",
				   report->dropped_samples);
	aiectr_text_append(flaws, sizeof(flaws), "; %llu lost interval%s", report->lost_intervals,
			   aiectr_plural(report->lost_intervals));
	if (aiectr_report_coverage(report) < 1)
		aiectr_text_append(flaws, sizeof(flaws), ", so %.1f%% of the activity is covered",
				   floor(1000 * aiectr_report_coverage(report)) / 10);

	aiectr_field(stream, "Counted", "%s%sfor %s, in %llu sample%s%s",
		     report->metric ? report->metric->name : "", report->metric ? " " : "",
		     aiectr_time_word((double)report->duration_ns).text, report->samples,
		     aiectr_plural(report->samples), flaws);
	if (report->contexts)
		aiectr_field(stream, "Submitted",
			     "%llu command%s after %llu of warm-up, in %u context%s",
			     report->commands, aiectr_plural(report->commands),
			     report->warmup_commands, report->contexts,
			     aiectr_plural(report->contexts));
	if (report->command_status != AIECTR_NO_COMMAND)
		aiectr_field(stream, "Command", "exit status %d", report->command_status);
}

static void share_cell(struct aiectr_table *table, double share)
{
	if (isnan(share))
		aiectr_table_cell(table, "-");
	else
		aiectr_table_cell(table, "%.3f", share);
}

static void tile_row(struct aiectr_table *table, const struct aiectr_report *report,
		     const struct aiectr_tile_result *tile)
{
	const struct aiectr_ioc_info *info = &report->board.info;

	aiectr_table_cell(table, "%s", aiectr_tile_word(tile->tile).text);
	if (aiectr_report_knows_columns(report))
		aiectr_table_cell(table, "%u", info->start_column + tile->tile.column);
	else
		aiectr_table_cell(table, "-");
	aiectr_table_cell(table, "%u", info->first_core_row + tile->tile.row);
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		if (tile->had_clock)
			aiectr_table_cell(table, "%llu", tile->values[n].total);
		else
			aiectr_table_cell(table, "-");
	}
	share_cell(table, tile->idle_share);
	share_cell(table, tile->compute_share);
	aiectr_table_cell(table, "%s", aiectr_verdict_name(aiectr_tile_verdict(tile)));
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

static int write_tiles(const struct aiectr_report *report, FILE *stream)
{
	const char *part = report->metric->has_window ? ">COMPUTE CYCLES" : ">WAIT CYCLES";
	const char *const headings[] = {
		"TILE", ">COL", ">ROW", part, ">TOTAL CYCLES", ">IDLE", ">SHARE", "VERDICT", NULL,
	};
	char names[2 * AIECTR_MESSAGE_SIZE];
	struct aiectr_table table;
	size_t hidden = 0;

	if (report->tile_count > 1 &&
	    aiectr_report_spell_tiles(report, aiectr_tile_never_ran, names, sizeof(names)))
		aiectr_field(stream, "Never ran", "%s", names);

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_tile_result *tile = &report->tiles[i];

		if (tile != report->lead && aiectr_tile_never_ran(tile))
			continue;
		if (tile == report->lead || !report->layout->topic_count || is_extreme(report, tile))
			tile_row(&table, report, tile);
		else
			hidden++;
	}
	fputc('\n', stream);
	if (aiectr_table_print(&table, stream))
		return -1;
	if (hidden)
		fprintf(stream, "  ... and %zu with shares in between, which --format json lists\n",
			hidden);
	return 0;
}

static void write_time_under(const struct aiectr_tile_result *tile, FILE *stream)
{
	char text[AIECTR_MESSAGE_SIZE] = "";

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (tile->verdict_ns[verdict])
			aiectr_text_append(text, sizeof(text), "%s%s for %s", *text ? ", " : "",
					   aiectr_verdict_name(verdict),
					   aiectr_time_word((double)tile->verdict_ns[verdict]).text);
	}
	aiectr_paragraph(stream, "  ", "In all: %s", text);
}

static int write_timeline(const struct aiectr_report *report, FILE *stream)
{
	static const char *const headings[] = { ">FROM", ">TO", ">SHARE", "VERDICT", NULL };
	const struct aiectr_timeline_log *log = &report->lead->activity.timeline;
	struct aiectr_table table;

	fprintf(stream, "\nOver time, on tile %s%s\n", aiectr_tile_word(report->lead->tile).text,
		isnan(report->load.whole) || report->load.by_interval ?
			"" :
			", at the whole run's memory load");
	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < log->count && i < MOST_TIMELINE_ROWS; i++) {
		const struct aiectr_span *span = &log->spans[i];

		aiectr_table_cell(&table, "%s", aiectr_time_word((double)span->begin_ns).text);
		aiectr_table_cell(&table, "%s", aiectr_time_word((double)span->end_ns).text);
		share_cell(&table, aiectr_cycles_share(&span->measured));
		aiectr_table_cell(&table, "%s", aiectr_span_label(span, report->load));
	}
	if (aiectr_table_print(&table, stream))
		return -1;

	if (log->count > MOST_TIMELINE_ROWS)
		fprintf(stream, "  ... and %zu more, which --format json lists\n",
			log->count - MOST_TIMELINE_ROWS);
	if (log->count > 1)
		write_time_under(report->lead, stream);
	return 0;
}

static void write_list(const char *heading, const struct aiectr_messages *list, FILE *stream)
{
	if (list->count)
		fprintf(stream, "\n%s\n", heading);
	for (size_t i = 0; i < list->count; i++)
		aiectr_paragraph(stream, "  - ", "%s", list->texts[i]);
}

int aiectr_text_write_report(const struct aiectr_report *report, FILE *stream)
{
	bool has_data = !report->lead->silence;

	write_verdict(report, stream);

	fputs("\nEvidence\n", stream);
	if (has_data)
		write_figures(report, stream);
	write_extent(report, stream);
	if ((report->metric && write_tiles(report, stream)) ||
	    (has_data && write_timeline(report, stream)) ||
	    aiectr_text_write_topics(report, stream))
		return -1;

	if (report->estimate) {
		fputc('\n', stream);
		if (aiectr_text_write_estimate(report->estimate, &report->memory_time, stream))
			return -1;
	}
	write_list("Warnings", &report->warnings, stream);
	write_list("What to try", &report->advice, stream);
	return 0;
}
