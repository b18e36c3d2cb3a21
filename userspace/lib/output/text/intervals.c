// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How a run went from interval to interval, for people: its verdicts, and its figures' statistics. */

#include "output/html/timeline.h"
#include "output/levels.h"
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
	static const char *const headings[] = { ">FROM", ">TO", ">SHARE", "VERDICT", NULL };
	const struct aiectr_timeline *log = &report->busiest->timeline;

	if (report->busiest->no_data || aiectr_report_is_import(report))
		return;
	aiectr_page_heading(page, "Over time, on tile %s%s",
			    aiectr_tile_word(report->busiest->tile).text,
			    isnan(report->load.whole) || report->load.by_interval ?
				    "" :
				    ", at the whole run's memory load");
	aiectr_page_table(page, headings);
	for (size_t i = 0; i < log->count && i < MAX_TIMELINE_ROWS; i++) {
		const struct aiectr_span *span = &log->spans[i];

		aiectr_page_cell(page, "%s", aiectr_moment_word(report, span->begin_ns).text);
		aiectr_page_cell(page, "%s", aiectr_moment_word(report, span->end_ns).text);
		aiectr_page_share_cell(page, aiectr_cycles_share(&span->measured));
		aiectr_page_cell(page, "%s", aiectr_span_label(span, report->load));
	}

	if (log->count > MAX_TIMELINE_ROWS)
		aiectr_page_note(page, "... and %zu more, which --format json lists",
				 log->count - MAX_TIMELINE_ROWS);
	if (log->count > 1)
		write_time_under(page, report->busiest);
}

static void write_row(struct aiectr_page *page, const struct aiectr_figure *figure, bool counts)
{
	const struct aiectr_statistic *statistic = &figure->history->statistic;
	const double values[] = { statistic->least, statistic->most, statistic->mean,
				  aiectr_statistic_deviation(statistic) };

	aiectr_page_cell(page, "%s%s", figure->name, aiectr_figure_is_sum(figure) ? " *" : "");
	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		aiectr_page_cell(page, "%s", aiectr_value_word(values[i], figure->unit).text);
	if (counts)
		aiectr_page_cell(page, "%llu", statistic->count);
}

void aiectr_page_statistics(struct aiectr_page *page, const struct aiectr_report *report)
{
	bool counts = page->format != AIECTR_FORMAT_TEXT;
	const char *const headings[] = {
		"FIGURE", ">MIN", ">MAX", ">MEAN", ">STD DEV", counts ? ">INTERVALS" : NULL, NULL,
	};
	bool brief = aiectr_page_is_brief(page, report), has_sum = false;
	u64 counts_ns = aiectr_report_counts_interval_ns(report);
	size_t rows = 0;

	for (size_t i = 0; i < report->figures.count; i++) {
		const struct aiectr_figure *figure = &report->figures.items[i];

		if (brief ? !aiectr_figure_varies(figure) : !aiectr_figure_has_intervals(figure))
			continue;
		if (!rows++) {
			aiectr_page_heading(page, "Statistics over intervals of %s",
					    aiectr_time_word((double)report->interval_ns).text);
			aiectr_page_table(page, headings);
		}
		if (brief && rows > MAX_BRIEF_ROWS)
			continue;
		write_row(page, figure, counts);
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
