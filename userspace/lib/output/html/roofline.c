// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The roofline. Both axes are logarithmic, so the values here are exponents of ten. */

#include <math.h>

#include "output/html/roofline.h"
#include "output/html/svg.h"
#include "output/words.h"
#include "profile/queries.h"

#define HEIGHT	     262
#define LEFT	     76
#define RIGHT	     (AIECTR_ROOFLINE_WIDTH - 18)
#define TOP	     8
#define BOTTOM	     (HEIGHT - 38)
#define MAX_TICKS    6
#define MAX_LAYERS   60
#define NAMED_LAYERS 5
#define NAME_WIDTH   90

struct axis {
	double first, last;
};

/* A ceiling that is unknown is NAN, which fmin() and fmax() pass over. */
struct plot {
	struct aiectr_page *page;
	const struct aiectr_roofline *roofline;
	double intensity, achieved, compute, bandwidth;
	struct axis x, y;
	/* The costliest layers that have a point of their own. */
	struct point {
		const struct aiectr_scope *scope;
		double intensity, achieved;
	} points[MAX_LAYERS];
	size_t point_count;
};

static double power_of(double value)
{
	return value > 0 && isfinite(value) ? log10(value) : NAN;
}

bool aiectr_roofline_can_be_drawn(const struct aiectr_roofline *roofline)
{
	return roofline->exists &&
	       !isnan(power_of(roofline->intensity) + power_of(roofline->achieved));
}

static double x_of(const struct plot *plot, double power)
{
	return LEFT + (RIGHT - LEFT) * (power - plot->x.first) / (plot->x.last - plot->x.first);
}

static double y_of(const struct plot *plot, double power)
{
	return BOTTOM - (BOTTOM - TOP) * (power - plot->y.first) / (plot->y.last - plot->y.first);
}

static double roof_at(const struct plot *plot, double intensity)
{
	return fmin(plot->compute, plot->bandwidth + intensity);
}

static void find_points(struct plot *plot, const struct aiectr_scopes *scopes)
{
	const char *rate = plot->roofline->per_cycle ? "roofline.ops_per_cycle" :
						       "roofline.ops_per_s";

	for (size_t i = 0; i < scopes->count && plot->point_count < MAX_LAYERS; i++) {
		const struct aiectr_scope *scope = scopes->items[i];
		struct point point = { scope,
				       power_of(aiectr_scope_value(scope, "roofline.intensity")),
				       power_of(aiectr_scope_value(scope, rate)) };

		if (!isnan(point.intensity + point.achieved))
			plot->points[plot->point_count++] = point;
	}
}

/* Chooses axes that hold the run, its layers, the ridge and both ends of the roof. */
static void choose_axes(struct plot *plot)
{
	struct axis x = { plot->intensity, plot->intensity },
		    y = { plot->achieved, plot->achieved };
	double ridge = plot->compute - plot->bandwidth;

	for (const struct point *at = plot->points; at < plot->points + plot->point_count; at++) {
		x = (struct axis){ fmin(x.first, at->intensity), fmax(x.last, at->intensity) };
		y = (struct axis){ fmin(y.first, at->achieved), fmax(y.last, at->achieved) };
	}
	plot->x.first = floor(fmin(x.first, ridge) - 0.5);
	plot->x.last = ceil(fmax(x.last, ridge) + 0.5);
	plot->y.first = floor(fmin(y.first - 0.3, roof_at(plot, plot->x.first)));
	plot->y.last = ceil(fmax(y.last, roof_at(plot, plot->x.last)) + 0.2);
}

/* The minor lines show that the scale is logarithmic. */
static void draw_minor_lines(const struct plot *plot)
{
	for (int i = 0; i < MAX_TICKS * 8; i++) {
		int decade = i / 8;
		double power = decade + log10(2 + i % 8);
		double x = x_of(plot, plot->x.first + power), y = y_of(plot, plot->y.first + power);

		if (x < RIGHT)
			aiectr_svg_line(plot->page, "grid minor", x, TOP, x, BOTTOM);
		if (y > TOP)
			aiectr_svg_line(plot->page, "grid minor", LEFT, y, RIGHT, y);
	}
}

static void draw_axes(const struct plot *plot)
{
	int x_step = (int)ceil((plot->x.last - plot->x.first) / MAX_TICKS);
	int y_step = (int)ceil((plot->y.last - plot->y.first) / MAX_TICKS);

	if (x_step == 1 && y_step == 1)
		draw_minor_lines(plot);
	for (int power = (int)plot->x.first; power <= plot->x.last; power += x_step) {
		double x = x_of(plot, power);

		aiectr_svg_line(plot->page, "grid", x, TOP, x, BOTTOM + 3);
		aiectr_svg_label(plot->page, "intensity mid", x, BOTTOM + 13,
				 aiectr_word_of("%g", pow(10, power)).text);
	}
	for (int power = (int)plot->y.first; power <= plot->y.last; power += y_step) {
		double y = y_of(plot, power), rate = pow(10, power);

		aiectr_svg_line(plot->page, "grid", LEFT, y, RIGHT, y);
		aiectr_svg_label(plot->page, "rate end", LEFT - 6, y,
				 plot->roofline->per_cycle ?
					 aiectr_word_of("%g", rate).text :
					 aiectr_value_word(rate, AIECTR_FIGURE_OPS_PER_S).text);
	}
	aiectr_svg_label(plot->page, "mid", (LEFT + RIGHT) / 2.0, HEIGHT - 8,
			 "operations per DDR byte");
}

static void draw_roof(const struct plot *plot, const char *css, double from, double to)
{
	aiectr_svg_line(plot->page, css, x_of(plot, from), y_of(plot, roof_at(plot, from)),
			x_of(plot, to), y_of(plot, roof_at(plot, to)));
}

static void draw_run(const struct plot *plot)
{
	double x = x_of(plot, plot->intensity), y = y_of(plot, plot->achieved);
	double roof = roof_at(plot, plot->intensity);
	bool on_left = x > RIGHT - 130;

	if (!isnan(roof))
		aiectr_svg_line(plot->page, "gap", x, y, x, y_of(plot, roof));
	aiectr_html_markup(plot->page, "<circle class=\"run\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n",
			   aiectr_svg_scale(x), aiectr_svg_scale(y), aiectr_svg_scale(5.5));
	if (!isnan(plot->roofline->share))
		aiectr_svg_label(plot->page, on_left ? "reached end" : "reached",
				 x + (on_left ? -8 : 8), y + 13,
				 aiectr_word_of("%s of the ceiling",
						aiectr_percent_word(plot->roofline->share).text)
					 .text);
}

static void draw_layers(const struct plot *plot)
{
	for (size_t i = plot->point_count; i--;) {
		const struct point *at = &plot->points[i];
		enum aiectr_verdict verdict = at->scope->diagnosis.verdict;
		double x = x_of(plot, at->intensity), y = y_of(plot, at->achieved);
		bool on_left = x > RIGHT - NAME_WIDTH;

		aiectr_html_markup(plot->page,
				   "<circle class=\"layer %s\" cx=\"%d\" cy=\"%d\" r=\"%d\"><title>",
				   aiectr_verdict_css(verdict), aiectr_svg_scale(x),
				   aiectr_svg_scale(y), aiectr_svg_scale(4));
		aiectr_html_text(plot->page, "%s: %s", at->scope->name,
				 aiectr_scope_label(at->scope));
		aiectr_html_markup(plot->page, "</title></circle>\n");
		if (i < NAMED_LAYERS)
			aiectr_svg_label(plot->page, on_left ? "lane end" : "lane",
					 x + (on_left ? -7 : 7), y + 6,
					 aiectr_short_name(at->scope->name).text);
	}
}

static void write_key(const struct plot *plot, const char *css, const struct aiectr_ceiling *ceiling)
{
	bool of_bytes = ceiling == &plot->roofline->bandwidth;
	char text[256];

	if (isnan(power_of(ceiling->rate)))
		return;
	snprintf(text, sizeof(text), "%s: %s (%s%s)", of_bytes ? "bandwidth" : "compute",
		 aiectr_rate_word(plot->roofline, ceiling->rate,
				  of_bytes ? AIECTR_FIGURE_BYTES_PER_S : AIECTR_FIGURE_OPS_PER_S)
			 .text,
		 ceiling->label, ceiling->unverified ? ", unverified" : "");
	aiectr_picture_key(plot->page, css, text);
}

void aiectr_html_roofline(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	struct plot plot = { .page = page,
			     .roofline = roofline,
			     .intensity = power_of(roofline->intensity),
			     .achieved = power_of(roofline->achieved),
			     .compute = power_of(roofline->compute.rate),
			     .bandwidth = power_of(roofline->bandwidth.rate) };
	double ridge = plot.compute - plot.bandwidth;

	if (!aiectr_roofline_can_be_drawn(roofline) ||
	    !aiectr_picture_begin(page, "roofline", AIECTR_ROOFLINE_WIDTH, "Roofline"))
		return;
	find_points(&plot, &report->ranking);
	choose_axes(&plot);
	aiectr_html_text(page, "%s at %s",
			 aiectr_rate_word(roofline, roofline->achieved, AIECTR_FIGURE_OPS_PER_S).text,
			 aiectr_value_word(roofline->intensity, AIECTR_FIGURE_OPS_PER_BYTE).text);
	aiectr_picture_begin_svg(page, AIECTR_ROOFLINE_WIDTH, HEIGHT, "Roofline");
	draw_axes(&plot);
	if (!isnan(plot.bandwidth))
		draw_roof(&plot, "line load", plot.x.first, fmin(ridge, plot.x.last));
	if (!isnan(plot.compute))
		draw_roof(&plot, "line share", fmax(ridge, plot.x.first), plot.x.last);
	draw_layers(&plot);
	draw_run(&plot);
	aiectr_picture_end_svg(page);
	write_key(&plot, "share", &roofline->compute);
	write_key(&plot, "load", &roofline->bandwidth);
	if (plot.point_count)
		aiectr_picture_key(page, "layer", "a layer");
	aiectr_picture_end(page);
}
