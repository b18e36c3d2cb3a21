// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An import's timeline: one mean run, with a lane for each verdict and one for each controller. */

#include <math.h>

#include "output/html/chart.h"
#include "output/html/layers.h"
#include "output/layers.h"

#define MAX_LANES    9
#define LETTER_WIDTH 7
/* The costliest are drawn one by one, which bounds the picture's size. */
#define MAX_BOXES 200

/* On the chart's scale. */
static double moment(const struct aiectr_report *report, double cycles)
{
	if (!aiectr_report_has_times(report))
		return cycles - report->layers.items[0]->begin;
	return cycles * 1e9 / (double)report->board.info.clock_hz - (double)report->origin.from_ns;
}

static double begin_of(const struct aiectr_chart *chart, const struct aiectr_layer_result *layer)
{
	return aiectr_chart_x(chart, moment(chart->report, layer->begin));
}

static double end_of(const struct aiectr_chart *chart, const struct aiectr_layer_result *layer)
{
	return aiectr_chart_x(chart, moment(chart->report, layer->begin + layer->cycles));
}

static void cover(struct aiectr_band *band, const struct aiectr_chart *chart,
		  const struct aiectr_layer_result *layer)
{
	if (layer->chosen && layer->runs)
		aiectr_band_cover(band, chart, moment(chart->report, layer->begin),
				  moment(chart->report, layer->begin + layer->cycles));
}

/* It breaks off where a layer has no verdict. Of layers within one half unit, the last is drawn. */
static void draw_figure(const struct aiectr_chart *chart, const char *look, bool of_load)
{
	bool joined = false;
	long drawn = -1;

	aiectr_html_markup(chart->page, "<path class=\"line %s\" d=\"", look);
	aiectr_for_each_layer(layer, chart->report->layers.busiest) {
		const struct aiectr_judgement *figures = &layer->scope.diagnosis.judgement;
		int y;

		joined &= layer->chosen && aiectr_scope_has_verdict(&layer->scope);
		if (!layer->chosen || !aiectr_scope_has_verdict(&layer->scope) ||
		    lround(2 * end_of(chart, layer)) == drawn)
			continue;
		drawn = lround(2 * end_of(chart, layer));
		y = aiectr_svg_fine(aiectr_chart_y(chart, of_load ? figures->memory_load :
								    figures->compute_share));
		if (joined)
			aiectr_html_markup(chart->page, "V%d", y);
		else
			aiectr_html_markup(chart->page, "M%d %d",
					   aiectr_svg_fine(begin_of(chart, layer)), y);
		aiectr_html_markup(chart->page, "H%d", aiectr_svg_fine(end_of(chart, layer)));
		joined = true;
	}
	aiectr_html_markup(chart->page, "\"/>\n");
}

/* Without a page this only counts. */
static int draw_verdicts(const struct aiectr_chart *chart, double y)
{
	const struct aiectr_layer_results *results = &chart->report->layers;
	int lanes = 0;

	for (unsigned int verdict = AIECTR_VERDICT_NO_DATA;
	     verdict < AIECTR_VERDICTS && results->busiest; verdict++) {
		struct aiectr_band band = { 0 };

		aiectr_for_each_layer(layer, results->busiest) {
			if (layer->scope.diagnosis.verdict == verdict)
				cover(&band, chart, layer);
		}
		if (band.any && chart->page)
			aiectr_chart_band(chart, &band, aiectr_verdict_look(verdict),
					  aiectr_verdict_name(verdict),
					  y + (lanes + 0.5) * AIECTR_LANE_HEIGHT);
		lanes += band.any;
	}
	return lanes;
}

static void draw_box(const struct aiectr_chart *chart, const struct aiectr_layer_result *layer,
		     double y)
{
	const struct aiectr_report *report = chart->report;
	double x = begin_of(chart, layer), width = end_of(chart, layer) - x;
	struct aiectr_short_name label = aiectr_short_name(layer->name);

	aiectr_html_markup(chart->page,
			   "<rect class=\"layer %s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><title>",
			   aiectr_verdict_look(layer->scope.diagnosis.verdict), aiectr_svg_fine(x),
			   aiectr_svg_fine(y), aiectr_svg_fine(width),
			   aiectr_svg_fine(AIECTR_LANE_HEIGHT));
	aiectr_html_text(chart->page, "%s: %s, %s", layer->name,
			 aiectr_value_word(layer->cycles, AIECTR_FIGURE_CYCLES).text,
			 aiectr_layer_label(report, layer));
	aiectr_html_markup(chart->page, "</title></rect>");
	if (width > LETTER_WIDTH * (double)strlen(label.text))
		aiectr_svg_label(chart->page, "cell", x + width / 2, y + AIECTR_LANE_HEIGHT / 2.0,
				 label.text);
}

static void draw_lane(const struct aiectr_chart *chart, const struct aiectr_lane_result *result,
		      double y)
{
	const struct aiectr_layer_results *results = &chart->report->layers;
	struct aiectr_band rest = { 0 };

	for (size_t i = 0; i < results->count; i++) {
		const struct aiectr_layer_result *layer = results->costliest[i];

		if (layer->lane == result->lane && layer->runs && i < MAX_BOXES)
			draw_box(chart, layer, y);
		else if (layer->lane == result->lane)
			cover(&rest, chart, layer);
	}
	aiectr_chart_band(chart, &rest, "region", aiectr_lane_title(results, result).text,
			  y + AIECTR_LANE_HEIGHT / 2.0);
}

/* Likewise. */
static int draw_lanes(const struct aiectr_chart *chart, double y)
{
	int lanes = 0;

	aiectr_for_each_lane_result(result, &chart->report->layers) {
		if (!result->shown || lanes == MAX_LANES)
			continue;
		if (chart->page)
			draw_lane(chart, result, y + lanes * AIECTR_LANE_HEIGHT);
		lanes++;
	}
	return lanes;
}

void aiectr_html_layers(struct aiectr_page *page, const struct aiectr_report *report, int width)
{
	struct aiectr_chart chart = { NULL, report, 112, width - 24, 8, 8, 0, 1 };
	bool judged = !report->busiest->no_data;
	double verdicts_y, lanes_y, end_y;

	if (!(report->layers.cycles > 0) ||
	    !aiectr_figure_begin(page, "timeline", width, "Timeline"))
		return;
	chart.bottom += judged ? 150 : 0;
	verdicts_y = chart.bottom + (judged ? 12 : 0);
	lanes_y = verdicts_y + AIECTR_LANE_HEIGHT * draw_verdicts(&chart, verdicts_y) + 6;
	end_y = lanes_y + AIECTR_LANE_HEIGHT * draw_lanes(&chart, lanes_y);
	chart.page = page;

	aiectr_html_text(page, "of one run%s", aiectr_report_has_times(report) ? "" : ", in cycles");
	if (judged)
		aiectr_html_text(page, "; the verdicts are of the layers of %s",
				 aiectr_lane_title(&report->layers, report->layers.busiest).text);
	aiectr_figure_draw(page, width, (int)end_y + AIECTR_AXIS_HEIGHT, "Timeline");
	aiectr_chart_time_axis(&chart, chart.top, end_y);
	if (judged) {
		aiectr_chart_value_axis(&chart, AIECTR_FIGURE_SHARE, 4);
		draw_figure(&chart, "load", true);
		draw_figure(&chart, "share", false);
	}
	draw_verdicts(&chart, verdicts_y);
	draw_lanes(&chart, lanes_y);
	aiectr_figure_drawn(page);
	if (judged) {
		aiectr_figure_key(page, "share", "compute share");
		aiectr_figure_key(page, "load", "memory load");
	}
	if (report->layers.count > MAX_BOXES)
		aiectr_figure_key(page, "region", "shorter layers");
	aiectr_figure_end(page);
}
