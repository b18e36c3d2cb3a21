// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How a run went from interval to interval, for people: its verdicts, and its figures' statistics. */

#include "output/history.h"
#include "output/html/timeline.h"
#include "output/page/table.h"
#include "output/text/intervals.h"
#include "output/text/sections.h"

#define MAX_TIMELINE_ROWS 12
#define MAX_BRIEF_ROWS	  10

static void write_time_under(struct aiectr_page *page, const struct aiectr_tile_result *tile)
{
	char text[AIECTR_MESSAGE_SIZE] = "";

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (tile->verdict_ns[verdict])
			aiectr_text_append(text, sizeof(text), "%s%s for %s", *text ? ", " : "",
					   aiectr_verdict_name(verdict),
					   aiectr_time_word((double)tile->verdict_ns[verdict]).text);
	}
	aiectr_page_note(page, "In all: %s", text);
}

void aiectr_page_timeline(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_chronology *time = &report->chronology;
	struct aiectr_table *table = aiectr_table_on(page);

	/* Layers are the periods of their report, and have a table of their own. */
	if (!time->period_count || aiectr_scopes_are_layers(&report->scopes))
		return;
	/* A single period would repeat the verdict. */
	if (time->period_count == 1 && page->format == AIECTR_FORMAT_TEXT)
		return;
	aiectr_page_heading(page, "Over time%s",
			    report->run.diagnosis.load_source == AIECTR_LOAD_STATIC ?
				    ", at the whole run's memory load" :
				    "");
	for (size_t i = 0; i < time->period_count && i < MAX_TIMELINE_ROWS; i++) {
		const struct aiectr_period *period = &time->periods[i];

		aiectr_cell(table, ">FROM", "%s", aiectr_moment_word(report, period->begin).text);
		aiectr_cell(table, ">TO", "%s", aiectr_moment_word(report, period->end).text);
		aiectr_cell_value(table, ">SHARE", period->compute_share, AIECTR_FIGURE_SHARE);
		aiectr_cell(table, "VERDICT", "%s", period->label);
		aiectr_table_end_row(table);
	}
	aiectr_page_rest(page, time->period_count, table->rows);
	if (time->period_count > 1)
		write_time_under(page, report->busiest);
}

static void statistics_row(struct aiectr_table *table, const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *statistic = &figure->history->statistic;

	aiectr_cell(table, "FIGURE", "%s%s", figure->name, aiectr_figure_is_sum(figure) ? " *" : "");
	aiectr_cell_value(table, ">MIN", statistic->min, figure->unit);
	aiectr_cell_value(table, ">MAX", statistic->max, figure->unit);
	aiectr_cell_value(table, ">MEAN", statistic->mean, figure->unit);
	aiectr_cell_value(table, ">STD DEV", aiectr_statistic_deviation(statistic), figure->unit);
	if (table->page->format != AIECTR_FORMAT_TEXT)
		aiectr_cell(table, ">INTERVALS", "%llu", statistic->count);
	aiectr_table_end_row(table);
}

void aiectr_page_statistics(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_table *table = aiectr_table_on(page);
	bool brief = aiectr_page_is_brief(page, report), has_sum = false;
	u64 counts_ns = aiectr_report_counts_interval_ns(report);
	size_t rows = 0;

	for (size_t i = 0; i < report->figures.count; i++) {
		const struct aiectr_figure *figure = &report->figures.items[i];

		if (brief ? !aiectr_figure_varies(figure) : !aiectr_figure_has_intervals(figure))
			continue;
		if (!rows++)
			aiectr_page_heading(page, "Statistics over intervals of %s",
					    aiectr_time_word((double)report->interval_ns).text);
		if (brief && rows > MAX_BRIEF_ROWS)
			continue;
		statistics_row(table, figure);
		has_sum |= aiectr_figure_is_sum(figure);
	}

	if (brief && rows > MAX_BRIEF_ROWS)
		aiectr_page_note(page, "... and %zu more that vary, which --format markdown lists",
				 rows - MAX_BRIEF_ROWS);
	if (rows && report->layout->selection_count && counts_ns != report->interval_ns)
		aiectr_page_note(page, "For sets and events, an interval is %s",
				 aiectr_time_word((double)counts_ns).text);
	if (has_sum)
		aiectr_page_note(page, "* in one interval");
	if (page->format == AIECTR_FORMAT_HTML)
		aiectr_html_histories(page, report);
}
