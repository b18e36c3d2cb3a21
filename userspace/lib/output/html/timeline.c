// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Charts over time. Each verdict and each region has a lane with its name, so none needs its colour. */

#include "output/html/chart.h"
#include "output/html/timeline.h"
#include "output/levels.h"

#define MAX_CHARTS	 24
#define MAX_REGION_LANES 8
#define SMALL_WIDTH	 330
#define SMALL_HEIGHT	 120

/* It breaks off where the figure is unknown. */
static void draw_history(const struct aiectr_chart *chart, const char *look,
			 const struct aiectr_history *history)
{
	struct aiectr_level level = { 0 };
	bool joined = false;

	aiectr_html_markup(chart->page, "<path class=\"line %s\" d=\"", look);
	while (aiectr_next_level(chart->report, history, &level)) {
		int y = aiectr_svg_fine(aiectr_chart_y(chart, level.value));
		int end = aiectr_svg_fine(aiectr_chart_x(chart, (double)level.end_ns));

		if (!isnan(level.value) && joined)
			aiectr_html_markup(chart->page, "V%dH%d", y, end);
		else if (!isnan(level.value))
			aiectr_html_markup(chart->page, "M%d %dH%d",
					   aiectr_svg_fine(
						   aiectr_chart_x(chart, (double)level.begin_ns)),
					   y, end);
		joined = !isnan(level.value);
	}
	aiectr_html_markup(chart->page, "\"/>\n");
}

/* Without a page this only counts. */
static int draw_verdict_lanes(const struct aiectr_chart *chart, double y)
{
	const struct aiectr_report *report = chart->report;
	const struct aiectr_timeline *log = &report->busiest->timeline;
	int lanes = 0;

	for (int n = AIECTR_VERDICT_NO_DATA; n < AIECTR_VERDICTS + 2; n++) {
		const char *name = n < AIECTR_VERDICTS	? aiectr_verdict_name(n) :
				   n == AIECTR_VERDICTS ? "idle" :
							  "lost";
		struct aiectr_band lane = { 0 };

		for (size_t i = 0; i < log->count && !report->busiest->no_data; i++) {
			if (!strcmp(aiectr_span_label(&log->spans[i], report->load), name))
				aiectr_band_cover(&lane, chart, (double)log->spans[i].begin_ns,
						  (double)log->spans[i].end_ns);
		}
		if (lane.any && chart->page)
			aiectr_chart_band(chart, &lane, aiectr_verdict_look(n), name,
					  y + (lanes + 0.5) * AIECTR_LANE_HEIGHT);
		lanes += lane.any;
	}
	return lanes;
}

static void draw_region_lane(const struct aiectr_chart *chart,
			     const struct aiectr_region_result *region, double y)
{
	const struct aiectr_region_results *all = &chart->report->regions;
	struct aiectr_band lane = { 0 };

	for (size_t i = 0; i < all->slice_count; i++) {
		const struct aiectr_slice *slice = &all->slices[i];
		double begin_ns = (double)slice->begin_ns - (double)chart->report->begin_ns;

		if (all->items[slice->region] == region && begin_ns + (double)slice->ns >= 0)
			aiectr_band_cover(&lane, chart, begin_ns, begin_ns + (double)slice->ns);
	}
	aiectr_chart_band(chart, &lane, "region", region->title, y);
}

static const struct aiectr_history *history_of(const struct aiectr_report *report, const char *name)
{
	const struct aiectr_figure *figure = aiectr_figures_find(&report->figures, name);

	return figure ? figure->history : NULL;
}

static void draw_shares(const struct aiectr_chart *chart)
{
	const struct aiectr_history *load = history_of(chart->report, "memory_load");
	double y = aiectr_chart_y(chart, aiectr_report_memory_load(chart->report));

	aiectr_chart_value_axis(chart, AIECTR_FIGURE_SHARE, 4);
	if (load)
		draw_history(chart, "load", load);
	else
		aiectr_svg_line(chart->page, "line load", chart->left, y, chart->right, y);
	draw_history(chart, "share", history_of(chart->report, "compute_share"));
}

static void write_keys(struct aiectr_page *page, const struct aiectr_report *report, size_t lanes)
{
	const struct aiectr_region_results *regions = &report->regions;
	char text[128];

	if (!report->busiest->no_data) {
		aiectr_figure_key(page, "share", "compute share");
		aiectr_figure_key(page, "load",
				  !history_of(report, "memory_load") ?
					  "memory load of the whole run" :
				  report->run.diagnosis.load_source == AIECTR_LOAD_FROM_WAITS ?
					  "waiting, for the memory load" :
					  "memory load");
	}
	snprintf(text, sizeof(text), "regions");
	if (lanes < regions->listed_count)
		aiectr_text_append(text, sizeof(text), ": the longest %zu of %zu", lanes,
				   regions->listed_count);
	if (regions->slice_count < regions->emitted)
		aiectr_text_append(text, sizeof(text), ", in the first %zu calls",
				   regions->slice_count);
	if (lanes)
		aiectr_figure_key(page, "region", text);
}

void aiectr_html_timeline(struct aiectr_page *page, const struct aiectr_report *report, int width)
{
	struct aiectr_chart chart = { NULL, report, 112, width - 24, 8, 8, 0, 1 };
	size_t regions = report->regions.slice_count ? report->regions.listed_count : 0;
	bool judged = !report->busiest->no_data;
	double lanes_y, regions_y, end_y;

	regions = regions < MAX_REGION_LANES ? regions : MAX_REGION_LANES;
	if (!report->duration_ns || (!judged && !regions) ||
	    !aiectr_figure_begin(page, "timeline", width, "Timeline"))
		return;
	chart.bottom += judged ? 190 : 0;
	lanes_y = chart.bottom + (judged ? 12 : 0);
	regions_y = lanes_y + AIECTR_LANE_HEIGHT * draw_verdict_lanes(&chart, lanes_y);
	end_y = regions_y + AIECTR_LANE_HEIGHT * (double)regions;
	chart.page = page;

	if (judged)
		aiectr_html_text(page, "of tile %s", aiectr_tile_word(report->busiest->tile).text);
	aiectr_figure_draw(page, width, (int)end_y + AIECTR_AXIS_HEIGHT, "Timeline");
	aiectr_chart_time_axis(&chart, chart.top, end_y);
	if (judged)
		draw_shares(&chart);
	draw_verdict_lanes(&chart, lanes_y);
	for (size_t i = 0; i < regions; i++)
		draw_region_lane(&chart, report->regions.listed[i],
				 regions_y + ((double)i + 0.5) * AIECTR_LANE_HEIGHT);
	aiectr_figure_drawn(page);
	write_keys(page, report, regions);
	aiectr_figure_end(page);
}

static void draw_small(struct aiectr_page *page, const struct aiectr_report *report,
		       const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *over = &figure->history->statistic;
	struct aiectr_chart chart = { page,
				      report,
				      68,
				      SMALL_WIDTH - 24,
				      8,
				      SMALL_HEIGHT - AIECTR_AXIS_HEIGHT,
				      over->least < 0 ? -aiectr_round_up(-over->least) : 0,
				      over->most > 0 ? aiectr_round_up(over->most) : 0 };

	if (!aiectr_figure_begin(page, "history", SMALL_WIDTH, figure->name))
		return;
	if (aiectr_figure_is_sum(figure))
		aiectr_html_text(page, "%s in one interval", aiectr_figure_unit_name(figure->unit));
	aiectr_figure_draw(page, SMALL_WIDTH, SMALL_HEIGHT, figure->name);
	aiectr_chart_time_axis(&chart, chart.top, chart.bottom);
	aiectr_chart_value_axis(&chart, figure->unit, 2);
	draw_history(&chart, "share", figure->history);
	aiectr_figure_drawn(page);
	aiectr_figure_end(page);
}

void aiectr_html_histories(struct aiectr_page *page, const struct aiectr_report *report)
{
	size_t charts = 0;

	for (size_t i = 0; i < report->figures.count; i++) {
		const struct aiectr_figure *figure = &report->figures.items[i];

		if (aiectr_figure_varies(figure) && strcmp(figure->name, "compute_share") != 0 &&
		    strcmp(figure->name, "memory_load") != 0 && charts++ < MAX_CHARTS)
			draw_small(page, report, figure);
	}
	if (charts > MAX_CHARTS)
		aiectr_page_note(page,
				 "Left out: the charts of %zu more; --format trace has them all",
				 charts - MAX_CHARTS);
}
