// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Charts over time. Each verdict and each region has a lane with its name, so none needs its colour. */

#include "renderers/pictures.h"
#include "renderers/sections.h"
#include "renderers/levels.h"

#define MOST_CHARTS	  24
#define MOST_REGION_LANES 8
#define HALF_A_NAME	  7
#define LANE		  17
#define AXIS		  22
#define SMALL_WIDTH	  330
#define SMALL_HEIGHT	  120

struct chart {
	struct aiectr_page *page;
	const struct aiectr_report *report;
	double left, right, top, bottom;
	/* The values at the bottom and at the top. */
	double least, most;
};

/* The half units of a lane in which something went on. That bounds its size. */
struct lane {
	bool covered[2 * AIECTR_PICTURE_WIDTH];
	bool any;
};

static double x_of(const struct chart *chart, double ns)
{
	double share = ns / (double)chart->report->duration_ns;

	return chart->left + (chart->right - chart->left) * fmin(fmax(share, 0), 1);
}

static double y_of(const struct chart *chart, double value)
{
	double share = (value - chart->least) / (chart->most - chart->least);

	return chart->bottom - (chart->bottom - chart->top) * fmin(fmax(share, 0), 1);
}

/* The least of 1, 2 and 5 times a power of ten that is not below @value. */
static double round_up(double value)
{
	double power = pow(10, floor(log10(value))), digits = value / power * (1 - 1e-9);

	return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

/* Late in a recording, four digits may not tell two marks apart. */
static struct aiectr_word mark_word(double ns, double end_ns)
{
	static const char *const units[] = { "ns", "\u00b5s", "ms", "s" };
	int unit = (int)fmin(fmax(floor(log10(end_ns) / 3), 0), 3);
	struct aiectr_word word;

	snprintf(word.text, sizeof(word.text), "%.12g %s", ns / pow(1000, unit), units[unit]);
	return word;
}

static void draw_time_axis(const struct chart *chart, double from_y, double to_y)
{
	double from = (double)chart->report->origin.from_ns;
	double length = (double)chart->report->duration_ns;
	double marks = (chart->right - chart->left) / 60, step = round_up(fmax(length / marks, 1));

	for (int i = 0; i <= marks; i++) {
		double ns = (ceil(from / step) + i) * step, x = x_of(chart, ns - from);

		if (ns > from + length)
			break;
		aiectr_svg_line(chart->page, "grid", x, from_y, x, to_y + 3);
		aiectr_svg_label(chart->page, "time mid", x, to_y + 13,
				 mark_word(ns, from + length).text);
	}
}

static void draw_value_axis(const struct chart *chart, enum aiectr_figure_unit unit, int parts)
{
	for (int i = 0; i <= parts; i++) {
		double value = chart->least + (chart->most - chart->least) * i / parts;
		struct aiectr_word word = aiectr_value_word(value, unit);

		if (unit == AIECTR_FIGURE_SHARE)
			snprintf(word.text, sizeof(word.text), "%g%%", 100 * value);
		else if (unit == AIECTR_FIGURE_COUNT || unit == AIECTR_FIGURE_CYCLES)
			snprintf(word.text, sizeof(word.text), "%g", value);
		aiectr_svg_line(chart->page, "grid", chart->left, y_of(chart, value), chart->right,
				y_of(chart, value));
		aiectr_svg_label(chart->page, "value end", chart->left - 6, y_of(chart, value),
				 word.text);
	}
}

/* It breaks off where the figure is unknown. */
static void draw_history(const struct chart *chart, const char *look,
			 const struct aiectr_history *history)
{
	struct aiectr_level level = { 0 };
	bool joined = false;

	aiectr_html_markup(chart->page, "<path class=\"line %s\" d=\"", look);
	while (aiectr_next_level(chart->report, history, &level)) {
		int y = aiectr_svg_fine(y_of(chart, level.value));
		int end = aiectr_svg_fine(x_of(chart, (double)level.end_ns));

		if (!isnan(level.value) && joined)
			aiectr_html_markup(chart->page, "V%dH%d", y, end);
		else if (!isnan(level.value))
			aiectr_html_markup(chart->page, "M%d %dH%d",
					   aiectr_svg_fine(x_of(chart, (double)level.begin_ns)), y,
					   end);
		joined = !isnan(level.value);
	}
	aiectr_html_markup(chart->page, "\"/>\n");
}

static void cover(struct lane *lane, const struct chart *chart, double begin_ns, double end_ns)
{
	long first = lround(2 * x_of(chart, begin_ns)), end = lround(2 * x_of(chart, end_ns));

	for (long i = first; i < end || i == first; i++)
		lane->covered[i] = true;
	lane->any = true;
}

/* What follows the first @letters of @text. */
static const char *skip(const char *text, size_t letters)
{
	for (; *text && (letters || (*text & 0xc0) == 0x80); text++)
		letters -= (*text & 0xc0) != 0x80;
	return text;
}

static void draw_lane(const struct chart *chart, const struct lane *lane, const char *look,
		      const char *name, double y)
{
	const char *middle = skip(name, HALF_A_NAME), *end = middle;
	char label[8 * HALF_A_NAME + 8];

	/* Names tend to differ at their ends, so a long one loses its middle. */
	while (*skip(end, HALF_A_NAME))
		end = skip(end, 1);
	snprintf(label, sizeof(label), "%.*s\u2026%s", (int)(middle - name), name, end);
	aiectr_svg_label(chart->page, "lane end", chart->left - 6, y,
			 end > skip(middle, 1) ? label : name);

	aiectr_html_markup(chart->page, "<path class=\"band %s\" d=\"", look);
	for (int i = 1; i < (int)ARRAY_SIZE(lane->covered); i++) {
		if (lane->covered[i] && !lane->covered[i - 1])
			aiectr_html_markup(chart->page, "M%d %d", i * AIECTR_FINE / 2,
					   aiectr_svg_fine(y));
		else if (!lane->covered[i] && lane->covered[i - 1])
			aiectr_html_markup(chart->page, "H%d", i * AIECTR_FINE / 2);
	}
	aiectr_html_markup(chart->page, "\"><title>");
	aiectr_html_text(chart->page, "%s", name);
	aiectr_html_markup(chart->page, "</title></path>\n");
}

/* Without a page this only counts. */
static int draw_verdict_lanes(const struct chart *chart, double y)
{
	const struct aiectr_report *report = chart->report;
	const struct aiectr_timeline_log *log = &report->lead->activity.timeline;
	int lanes = 0;

	for (int n = AIECTR_VERDICT_NO_DATA; n < AIECTR_VERDICTS + 2; n++) {
		const char *name = n < AIECTR_VERDICTS	? aiectr_verdict_name(n) :
				   n == AIECTR_VERDICTS ? "idle" :
							  "lost";
		struct lane lane = { 0 };

		for (size_t i = 0; i < log->count && !report->lead->silence; i++) {
			if (!strcmp(aiectr_span_label(&log->spans[i], report->load), name))
				cover(&lane, chart, (double)log->spans[i].begin_ns,
				      (double)log->spans[i].end_ns);
		}
		if (lane.any && chart->page)
			draw_lane(chart, &lane, aiectr_verdict_look(n), name,
				  y + (lanes + 0.5) * LANE);
		lanes += lane.any;
	}
	return lanes;
}

static void draw_region_lane(const struct chart *chart, const struct aiectr_region_result *region,
			     double y)
{
	const struct aiectr_region_results *all = &chart->report->regions;
	struct lane lane = { 0 };

	for (size_t i = 0; i < all->slice_count; i++) {
		const struct aiectr_slice *slice = &all->slices[i];
		double begin_ns = (double)slice->begin_ns - (double)chart->report->begin_ns;

		if (all->items[slice->region] == region && begin_ns + (double)slice->ns >= 0)
			cover(&lane, chart, begin_ns, begin_ns + (double)slice->ns);
	}
	draw_lane(chart, &lane, "region", region->title, y);
}

static const struct aiectr_history *history_of(const struct aiectr_report *report, const char *name)
{
	const struct aiectr_quantity *quantity = aiectr_quantities_find(&report->quantities, name);

	return quantity ? quantity->history : NULL;
}

static void draw_shares(const struct chart *chart)
{
	const struct aiectr_history *load = history_of(chart->report, "memory_load");
	double y = y_of(chart, aiectr_report_memory_load(chart->report));

	draw_value_axis(chart, AIECTR_FIGURE_SHARE, 4);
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

	if (!report->lead->silence) {
		aiectr_figure_key(page, "share", "compute share");
		aiectr_figure_key(page, "load",
				  !history_of(report, "memory_load") ?
					  "memory load of the whole run" :
				  report->load_source == AIECTR_LOAD_FROM_WAITS ?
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
	struct chart chart = { NULL, report, 112, width - 24, 8, 8, 0, 1 };
	size_t regions = report->regions.slice_count ? report->regions.listed_count : 0;
	bool judged = !report->lead->silence;
	double lanes_y, regions_y, end_y;

	regions = regions < MOST_REGION_LANES ? regions : MOST_REGION_LANES;
	if (!report->duration_ns || (!judged && !regions) ||
	    !aiectr_figure_begin(page, "timeline", width, "Timeline"))
		return;
	chart.bottom += judged ? 190 : 0;
	lanes_y = chart.bottom + (judged ? 12 : 0);
	regions_y = lanes_y + LANE * draw_verdict_lanes(&chart, lanes_y);
	end_y = regions_y + LANE * (double)regions;
	chart.page = page;

	if (judged)
		aiectr_html_text(page, "of tile %s", aiectr_tile_word(report->lead->tile).text);
	aiectr_figure_draw(page, width, (int)end_y + AXIS, "Timeline");
	draw_time_axis(&chart, chart.top, end_y);
	if (judged)
		draw_shares(&chart);
	draw_verdict_lanes(&chart, lanes_y);
	for (size_t i = 0; i < regions; i++)
		draw_region_lane(&chart, report->regions.listed[i],
				 regions_y + ((double)i + 0.5) * LANE);
	aiectr_figure_drawn(page);
	write_keys(page, report, regions);
	aiectr_figure_end(page);
}

static void draw_small(struct aiectr_page *page, const struct aiectr_report *report,
		       const struct aiectr_quantity *quantity)
{
	const struct aiectr_statistic *over = &quantity->history->statistic;
	struct chart chart = { page,
			       report,
			       68,
			       SMALL_WIDTH - 24,
			       8,
			       SMALL_HEIGHT - AXIS,
			       over->least < 0 ? -round_up(-over->least) : 0,
			       over->most > 0 ? round_up(over->most) : 0 };

	if (!aiectr_figure_begin(page, "history", SMALL_WIDTH, quantity->name))
		return;
	if (aiectr_quantity_is_sum(quantity))
		aiectr_html_text(page, "%s in one interval",
				 aiectr_figure_unit_name(quantity->unit));
	aiectr_figure_draw(page, SMALL_WIDTH, SMALL_HEIGHT, quantity->name);
	draw_time_axis(&chart, chart.top, chart.bottom);
	draw_value_axis(&chart, quantity->unit, 2);
	draw_history(&chart, "share", quantity->history);
	aiectr_figure_drawn(page);
	aiectr_figure_end(page);
}

void aiectr_html_histories(struct aiectr_page *page, const struct aiectr_report *report)
{
	size_t charts = 0;

	for (size_t i = 0; i < report->quantities.count; i++) {
		const struct aiectr_quantity *quantity = &report->quantities.items[i];

		if (aiectr_quantity_varies(quantity) &&
		    strcmp(quantity->name, "compute_share") != 0 &&
		    strcmp(quantity->name, "memory_load") != 0 && charts++ < MOST_CHARTS)
			draw_small(page, report, quantity);
	}
	if (charts > MOST_CHARTS)
		aiectr_page_note(page,
				 "Left out: the charts of %zu more; --format trace has them all",
				 charts - MOST_CHARTS);
}
