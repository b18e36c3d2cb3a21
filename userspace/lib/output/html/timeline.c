// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Charts over time. Each verdict and each track has a row with its name, so colour is optional. */

#include "output/history.h"
#include "output/html/svg.h"
#include "output/html/timeline.h"
#include "profile/queries.h"

#define MAX_CHARTS 24
#define MAX_TRACKS 9
/* Only the costliest layers get a box each, which bounds the picture's size. */
#define MAX_BOXES    200
#define ROW_HEIGHT   17
#define AXIS_HEIGHT  22
#define SMALL_WIDTH  330
#define SMALL_HEIGHT 120

struct chart {
	struct aiectr_page *page;
	const struct aiectr_report *report;
	double left, right, top, bottom;
	/* The values at the bottom and at the top. */
	double min, max;
};

/* Which half pixels of a row are filled. Drawing these, and not each call, bounds the row's size. */
struct band {
	bool covered[2 * AIECTR_PICTURE_WIDTH];
	bool any;
};

static double x_of(const struct chart *chart, double time)
{
	double share = time / chart->report->chronology.length;

	return chart->left + (chart->right - chart->left) * fmin(fmax(share, 0), 1);
}

static double y_of(const struct chart *chart, double value)
{
	double share = (value - chart->min) / (chart->max - chart->min);

	return chart->bottom - (chart->bottom - chart->top) * fmin(fmax(share, 0), 1);
}

/* Returns the least of 1, 2 and 5 times a power of ten that is not below @value. */
static double round_up(double value)
{
	double power = pow(10, floor(log10(value))), digits = value / power * (1 - 1e-9);

	return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

/* Late in a recording, the usual four digits may not tell two ticks of the axis apart. */
static struct aiectr_word tick_word(const struct chart *chart, double ns, double end_ns)
{
	static const char *const units[] = { "ns", "\u00b5s", "ms", "s" };
	static const char *const prefixes[] = { "", "k", "M", "G" };
	int unit = (int)fmin(fmax(floor(log10(end_ns) / 3), 0), 3);

	return aiectr_word_of("%.12g %s", ns / pow(1000, unit),
			      chart->report->chronology.in_cycles ? prefixes[unit] : units[unit]);
}

static void draw_time_axis(const struct chart *chart, double from_y, double to_y)
{
	double from = (double)chart->report->origin.from_ns;
	double length = chart->report->chronology.length;
	double ticks = (chart->right - chart->left) / 60, step = round_up(fmax(length / ticks, 1));

	for (int i = 0; i <= ticks; i++) {
		double ns = (ceil(from / step) + i) * step, x = x_of(chart, ns - from);

		if (ns > from + length)
			break;
		aiectr_svg_line(chart->page, "grid", x, from_y, x, to_y + 3);
		aiectr_svg_label(chart->page, "time mid", x, to_y + 13,
				 tick_word(chart, ns, from + length).text);
	}
}

static void draw_value_axis(const struct chart *chart, enum aiectr_figure_unit unit, int parts)
{
	for (int i = 0; i <= parts; i++) {
		double value = chart->min + (chart->max - chart->min) * i / parts;
		struct aiectr_word word = aiectr_value_word(value, unit);

		if (unit == AIECTR_FIGURE_SHARE)
			word = aiectr_word_of("%g%%", 100 * value);
		else if (unit == AIECTR_FIGURE_COUNT || unit == AIECTR_FIGURE_CYCLES)
			word = aiectr_word_of("%g", value);
		aiectr_svg_line(chart->page, "grid", chart->left, y_of(chart, value), chart->right,
				y_of(chart, value));
		aiectr_svg_label(chart->page, "value end", chart->left - 6, y_of(chart, value),
				 word.text);
	}
}

static void cover(struct band *band, const struct chart *chart, double begin, double end)
{
	long first = lround(2 * x_of(chart, begin)), last = lround(2 * x_of(chart, end));

	for (long i = first; i < last || i == first; i++)
		band->covered[i] = true;
	band->any = true;
}

static void draw_band(const struct chart *chart, const struct band *band, const char *css,
		      const char *name, double y)
{
	aiectr_svg_label(chart->page, "lane end", chart->left - 6, y, aiectr_short_name(name).text);
	aiectr_html_markup(chart->page, "<path class=\"band %s\" d=\"", css);
	for (int i = 1; i < (int)ARRAY_SIZE(band->covered); i++) {
		if (band->covered[i] && !band->covered[i - 1])
			aiectr_html_markup(chart->page, "M%d %d", i * AIECTR_SVG_SCALE / 2,
					   aiectr_svg_scale(y));
		else if (!band->covered[i] && band->covered[i - 1])
			aiectr_html_markup(chart->page, "H%d", i * AIECTR_SVG_SCALE / 2);
	}
	aiectr_html_markup(chart->page, "\"><title>");
	aiectr_html_text(chart->page, "%s", name);
	aiectr_html_markup(chart->page, "</title></path>\n");
}

/* Adds a level step to a path. Returns whether the next step can join it, which it cannot after a NAN. */
static bool draw_step(const struct chart *chart, bool joined, double begin, double end, double value)
{
	int y = aiectr_svg_scale(y_of(chart, value));

	if (isnan(value))
		return false;
	if (joined)
		aiectr_html_markup(chart->page, "V%d", y);
	else
		aiectr_html_markup(chart->page, "M%d %d", aiectr_svg_scale(x_of(chart, begin)), y);
	aiectr_html_markup(chart->page, "H%d", aiectr_svg_scale(x_of(chart, end)));
	return true;
}

static void draw_history(const struct chart *chart, const char *css,
			 const struct aiectr_history *history)
{
	struct aiectr_interval interval = { 0 };
	bool joined = false;

	aiectr_html_markup(chart->page, "<path class=\"line %s\" d=\"", css);
	while (aiectr_next_interval(chart->report, history, &interval))
		joined = draw_step(chart, joined, (double)interval.begin_ns,
				   (double)interval.end_ns, interval.value);
	aiectr_html_markup(chart->page, "\"/>\n");
}

/*
 * Draws the memory load or the compute share. Returns true if the figure has intervals to draw it
 * by; otherwise it is drawn by periods.
 */
static bool draw_share(const struct chart *chart, bool of_load)
{
	const struct aiectr_chronology *time = &chart->report->chronology;
	const struct aiectr_figure *figure = aiectr_figures_find(&chart->report->figures,
								 of_load ? "memory_load" :
									   "compute_share");
	const char *css = of_load ? "load" : "share";
	bool joined = false;
	long drawn = -1;

	if (figure && aiectr_figure_has_intervals(figure)) {
		draw_history(chart, css, figure->history);
		return true;
	}
	aiectr_html_markup(chart->page, "<path class=\"line %s\" d=\"", css);
	for (size_t i = 0; i < time->period_count; i++) {
		const struct aiectr_period *period = &time->periods[i];
		double value = of_load ? period->memory_load : period->compute_share;
		long end = lround(2 * x_of(chart, period->end));

		/* Of the periods that end within one half pixel, only the first is drawn. */
		if (end == drawn && !isnan(value))
			continue;
		joined = draw_step(chart, joined, period->begin, period->end, value);
		drawn = joined ? end : drawn;
	}
	aiectr_html_markup(chart->page, "\"/>\n");
	return false;
}

/* Returns how many rows the verdicts take. A chart without a page only counts them. */
static int draw_verdicts(const struct chart *chart, double y)
{
	const struct aiectr_chronology *time = &chart->report->chronology;
	int rows = 0;

	for (int n = AIECTR_VERDICT_NO_DATA; n < AIECTR_VERDICTS + 2; n++) {
		const char *name = n < AIECTR_VERDICTS	? aiectr_verdict_name(n) :
				   n == AIECTR_VERDICTS ? "idle" :
							  "lost";
		struct band band = { 0 };

		for (size_t i = 0; i < time->period_count; i++) {
			if (!strcmp(time->periods[i].label, name))
				cover(&band, chart, time->periods[i].begin, time->periods[i].end);
		}
		if (band.any && chart->page)
			draw_band(chart, &band, aiectr_verdict_css(n), name,
				  y + (rows + 0.5) * ROW_HEIGHT);
		rows += band.any;
	}
	return rows;
}

static void draw_box(const struct chart *chart, const struct aiectr_bar *bar, double y)
{
	const struct aiectr_scope *scope = bar->scope;
	double x = x_of(chart, bar->begin), width = x_of(chart, bar->end) - x;
	struct aiectr_short_name label = aiectr_short_name(scope->name);

	aiectr_html_markup(chart->page,
			   "<rect class=\"layer %s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><title>",
			   aiectr_verdict_css(scope->diagnosis.verdict), aiectr_svg_scale(x),
			   aiectr_svg_scale(y), aiectr_svg_scale(width),
			   aiectr_svg_scale(ROW_HEIGHT));
	aiectr_html_text(chart->page, "%s: %s, %s", scope->name,
			 aiectr_value_word(aiectr_scope_value(scope, "cycles"), AIECTR_FIGURE_CYCLES)
				 .text,
			 aiectr_scope_label(scope));
	aiectr_html_markup(chart->page, "</title></rect>");
	if (width > AIECTR_LETTER_WIDTH * (double)strlen(label.text))
		aiectr_svg_label(chart->page, "cell", x + width / 2, y + ROW_HEIGHT / 2.0,
				 label.text);
}

static void draw_track(const struct chart *chart, size_t track, double y)
{
	const struct aiectr_chronology *time = &chart->report->chronology;
	struct band band = { 0 };

	for (size_t i = 0; i < time->bar_count; i++) {
		const struct aiectr_bar *bar = &time->bars[i];

		if (bar->track != track || bar->end < 0)
			continue;
		if (bar->scope->kind == AIECTR_SCOPE_LAYER && i < MAX_BOXES)
			draw_box(chart, bar, y);
		else
			cover(&band, chart, bar->begin, bar->end);
	}
	draw_band(chart, &band, "region", time->tracks[track].text, y + ROW_HEIGHT / 2.0);
}

static void write_keys(struct aiectr_page *page, const struct aiectr_report *report,
		       bool load_by_interval)
{
	const struct aiectr_chronology *time = &report->chronology;
	bool layers = aiectr_scopes_are_layers(&report->scopes);
	const char *load = layers || load_by_interval ? "memory load" :
							"memory load of the whole run";
	char text[128] = "regions";

	if (load_by_interval && report->run.diagnosis.load_source == AIECTR_LOAD_FROM_WAITS)
		load = "waiting, for the memory load";
	if (time->period_count) {
		aiectr_picture_key(page, "share", "compute share");
		aiectr_picture_key(page, "load", load);
	}
	if (time->track_count > MAX_TRACKS)
		aiectr_text_append(text, sizeof(text), ": the longest %d of %zu", MAX_TRACKS,
				   time->track_count);
	if (time->kept_calls)
		aiectr_text_append(text, sizeof(text), ", in the first %zu calls", time->kept_calls);
	if (layers ? time->bar_count > MAX_BOXES : time->track_count > 0)
		aiectr_picture_key(page, "region", layers ? "shorter layers" : text);
}

void aiectr_html_timeline(struct aiectr_page *page, const struct aiectr_report *report, int width)
{
	const struct aiectr_chronology *time = &report->chronology;
	size_t tracks = time->track_count < MAX_TRACKS ? time->track_count : MAX_TRACKS;
	bool judged = time->period_count, load_by_interval = false;
	struct chart chart = {
		.report = report,
		.left = 112,
		.right = width - 24,
		.top = 8,
		.bottom = judged ? 198 : 8,
		.max = 1,
	};
	double verdicts_y = chart.bottom + (judged ? 12 : 0), tracks_y, end_y;

	if (!(time->length > 0) || (!judged && !tracks) ||
	    !aiectr_picture_begin(page, "timeline", width, "Timeline"))
		return;
	tracks_y = verdicts_y + ROW_HEIGHT * draw_verdicts(&chart, verdicts_y);
	end_y = tracks_y + ROW_HEIGHT * (double)tracks;
	chart.page = page;

	aiectr_html_text(page, "%s", time->caption);
	aiectr_picture_begin_svg(page, width, (int)end_y + AXIS_HEIGHT, "Timeline");
	draw_time_axis(&chart, chart.top, end_y);
	if (judged) {
		draw_value_axis(&chart, AIECTR_FIGURE_SHARE, 4);
		load_by_interval = draw_share(&chart, true);
		draw_share(&chart, false);
	}
	draw_verdicts(&chart, verdicts_y);
	for (size_t i = 0; i < tracks; i++)
		draw_track(&chart, i, tracks_y + (double)i * ROW_HEIGHT);
	aiectr_picture_end_svg(page);
	write_keys(page, report, load_by_interval);
	aiectr_picture_end(page);
}

static void draw_history_chart(struct aiectr_page *page, const struct aiectr_report *report,
			       const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *statistic = &figure->history->statistic;
	struct chart chart = {
		.page = page,
		.report = report,
		.left = 68,
		.right = SMALL_WIDTH - 24,
		.top = 8,
		.bottom = SMALL_HEIGHT - AXIS_HEIGHT,
		.min = statistic->min < 0 ? -round_up(-statistic->min) : 0,
		.max = statistic->max > 0 ? round_up(statistic->max) : 0,
	};

	if (!aiectr_picture_begin(page, "history", SMALL_WIDTH, figure->name))
		return;
	if (aiectr_figure_is_sum(figure))
		aiectr_html_text(page, "%s in one interval", aiectr_figure_unit_name(figure->unit));
	aiectr_picture_begin_svg(page, SMALL_WIDTH, SMALL_HEIGHT, figure->name);
	draw_time_axis(&chart, chart.top, chart.bottom);
	draw_value_axis(&chart, figure->unit, 2);
	draw_history(&chart, "share", figure->history);
	aiectr_picture_end_svg(page);
	aiectr_picture_end(page);
}

void aiectr_html_histories(struct aiectr_page *page, const struct aiectr_report *report)
{
	size_t charts = 0;

	for (size_t i = 0; i < report->figures.count; i++) {
		const struct aiectr_figure *figure = &report->figures.items[i];

		if (aiectr_figure_varies(figure) && strcmp(figure->name, "compute_share") != 0 &&
		    strcmp(figure->name, "memory_load") != 0 && charts++ < MAX_CHARTS)
			draw_history_chart(page, report, figure);
	}
	if (charts > MAX_CHARTS)
		aiectr_page_note(page,
				 "Left out: the charts of %zu more; --format trace has them all",
				 charts - MAX_CHARTS);
}
