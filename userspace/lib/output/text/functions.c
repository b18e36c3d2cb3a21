// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Time by function, for people. */

#include "output/page/table.h"
#include "output/text/functions.h"
#include "output/text/sections.h"

#define MAX_SUMMARY_ROWS 3
#define MAX_TEXT_ROWS	 6
#define MAX_ROWS	 32
#define MAX_SPOTS	 3
/* A loop or a line with less of the time than this is not named. */
#define LEAST_SHARE 0.02

static void clipped_cell(struct aiectr_table *table, const char *heading, const char *text,
			 size_t width)
{
	aiectr_cell(table, heading, "%s",
		    table->page->format == AIECTR_FORMAT_TEXT ?
			    aiectr_clipped_word(text, width).text :
			    text);
}

static void write_time(struct aiectr_table *table, const struct aiectr_function_time *time)
{
	double stalled = aiectr_stalled_share(time);
	int most = 0;

	for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
		most = time->stalls[kind] > time->stalls[most] ? kind : most;
	aiectr_cell_value(table, ">SHARE", time->share, AIECTR_FIGURE_SHARE);
	aiectr_cell_value(table, ">ERROR", time->error, AIECTR_FIGURE_SHARE);
	aiectr_cell_value(table, ">STALLED", stalled, AIECTR_FIGURE_SHARE);
	aiectr_cell_text(table, "MOSTLY ON", NULL, stalled ? aiectr_stall_name(most) : NULL);
	aiectr_table_end_row(table);
}

static void write_spots(struct aiectr_page *page, const struct aiectr_functions *functions,
			size_t shown, bool are_loops)
{
	const char *label = are_loops ? "Hottest loops" : "Hottest lines";
	size_t taken[MAX_ROWS] = { 0 };

	for (int row = 0; row < MAX_SPOTS; row++) {
		const struct aiectr_hot_spot *best = NULL;
		char place[AIECTR_MESSAGE_SIZE] = "";
		size_t owner = 0;

		for (size_t i = 0; i < shown; i++) {
			const struct aiectr_hot_spots *spots = are_loops ?
								       &functions->items[i].loops :
								       &functions->items[i].lines;

			if (taken[i] < spots->count &&
			    spots->items[taken[i]].share > (best ? best->share : LEAST_SHARE)) {
				best = &spots->items[taken[i]];
				owner = i;
			}
		}
		if (!best)
			return;
		taken[owner]++;
		if (are_loops)
			aiectr_text_append(place, sizeof(place), ", %u bytes at 0x%x", best->bytes,
					   best->pc);
		if (best->file)
			aiectr_text_append(place, sizeof(place), ", %s:%u", basename(best->file),
					   best->line);
		aiectr_page_field(page, row ? "" : label, "%.1f%% in %s%s", 100 * best->share,
				  functions->items[owner].name, place);
	}
}

static void write_remarks(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_functions *functions = &report->functions;
	bool has_lines = false, has_unknown = false, has_several = false;

	for (size_t i = 0; i < functions->seen; i++) {
		has_lines |= functions->items[i].lines.count;
		has_unknown |= !strcmp(functions->items[i].name, AIECTR_UNNAMED_CODE) &&
			       functions->items[i].time.share > LEAST_SHARE;
	}
	for (size_t i = 0; i < report->symbols->count; i++)
		has_several |= report->symbols->tiles[i].has_several_programs;
	if (has_unknown)
		aiectr_page_note(
			page, AIECTR_UNNAMED_CODE " is code %s",
			has_several ?
				"that differs between a tile's programs. If those are of several designs, give --design the xclbin." :
				"outside the design's functions. Is this the build that ran?");
	if (!has_lines)
		aiectr_page_note(page,
				 "For source lines, compile the kernel with -g and keep its ELF files.");
}

static void write_tiles(struct aiectr_page *page, const struct aiectr_functions *functions,
			size_t shown)
{
	struct aiectr_table *table = aiectr_table_on(page);
	size_t rows = 0;

	for (size_t i = 0; i < shown; i++) {
		const struct aiectr_function_result *function = &functions->items[i];

		for (size_t n = 0; function->program->count > 1 && n < function->tile_count; n++) {
			if (rows++ >= (size_t)2 * MAX_ROWS)
				continue;
			if (rows == 1)
				aiectr_page_subheading(page, "By tile");
			aiectr_cell(table, "FUNCTION", "%s", function->name);
			aiectr_cell(table, "TILE", "%s",
				    aiectr_tile_word(function->by_tile[n].tile).text);
			write_time(table, &function->by_tile[n].time);
		}
	}
	aiectr_page_rest(page, rows, table->rows);
}

void aiectr_page_functions(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_functions *functions = &report->functions;
	size_t most = page->format == AIECTR_FORMAT_TEXT ? MAX_TEXT_ROWS : MAX_ROWS;
	struct aiectr_table *table = aiectr_table_on(page);

	if (!report->symbols || !aiectr_scope_has_verdict(&report->run))
		return;
	aiectr_page_heading(page, "Working time by function");
	if (!functions->seen) {
		aiectr_page_note(page, "Unknown: %s.", aiectr_report_why_no_functions(report));
		return;
	}
	for (size_t i = 0; i < functions->seen && i < most; i++) {
		clipped_cell(table, "FUNCTION", functions->items[i].name, 28);
		clipped_cell(table, "TILES", functions->items[i].program->text, 14);
		write_time(table, &functions->items[i].time);
	}
	aiectr_page_rest(page, functions->seen, table->rows);
	aiectr_page_gap(page);
	write_spots(page, functions, table->rows, true);
	write_spots(page, functions, table->rows, false);
	write_remarks(page, report);
	if (page->format != AIECTR_FORMAT_TEXT)
		write_tiles(page, functions, table->rows);
}

void aiectr_page_top_functions(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_functions *functions = &report->functions;

	if (!report->symbols || !aiectr_scope_has_verdict(&report->run))
		return;
	aiectr_page_gap(page);
	if (!functions->seen)
		aiectr_page_field(page, "Functions", "unknown: %s",
				  aiectr_report_why_no_functions(report));
	for (size_t i = 0; i < functions->seen && i < MAX_SUMMARY_ROWS; i++) {
		const struct aiectr_function_result *function = &functions->items[i];
		double stalled = aiectr_stalled_share(&function->time);
		char name[AIECTR_MESSAGE_SIZE] = "";

		if (i && function->time.share < LEAST_SHARE)
			break;
		aiectr_text_append(name, sizeof(name), "%s",
				   aiectr_clipped_word(function->name, 24).text);
		if (functions->programs->next)
			aiectr_text_append(name, sizeof(name), " on %s%s",
					   aiectr_tile_word(*function->program->tiles).text,
					   function->program->count > 1 ?
						   aiectr_word_of(" (+%zu alike)",
								  function->program->count - 1)
							   .text :
						   "");
		aiectr_page_pair(page, i ? "" : "Functions", name, NAN, "%s%s",
				 aiectr_percent_word(function->time.share).text,
				 stalled >= LEAST_SHARE ?
					 aiectr_word_of(" (%s stalled)",
							aiectr_percent_word(stalled).text)
						 .text :
					 "");
	}
}
