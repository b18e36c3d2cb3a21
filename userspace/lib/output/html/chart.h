/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What charts over time are made of. An import without a clock has cycles for nanoseconds. */
#ifndef AIECTR_OUTPUT_HTML_CHART_H
#define AIECTR_OUTPUT_HTML_CHART_H

#include "output/html/svg.h"
#include "profile/report.h"

#define AIECTR_LANE_HEIGHT 17
#define AIECTR_AXIS_HEIGHT 22

struct aiectr_chart {
	struct aiectr_page *page;
	const struct aiectr_report *report;
	double left, right, top, bottom;
	/* The values at the bottom and at the top. */
	double least, most;
};

/* The half units of a lane in which something went on. That bounds its size. */
struct aiectr_band {
	bool covered[2 * AIECTR_PICTURE_WIDTH];
	bool any;
};

struct aiectr_short_name {
	char text[64];
};

double aiectr_chart_x(const struct aiectr_chart *chart, double ns);
double aiectr_chart_y(const struct aiectr_chart *chart, double value);
void aiectr_chart_time_axis(const struct aiectr_chart *chart, double from_y, double to_y);
void aiectr_chart_value_axis(const struct aiectr_chart *chart, enum aiectr_figure_unit unit,
			     int parts);
void aiectr_band_cover(struct aiectr_band *lane, const struct aiectr_chart *chart, double begin_ns,
		       double end_ns);
void aiectr_chart_band(const struct aiectr_chart *chart, const struct aiectr_band *lane,
		       const char *look, const char *name, double y);

double aiectr_round_up(double value);
/* At most 15 letters. */
struct aiectr_short_name aiectr_short_name(const char *name);

#endif /* AIECTR_OUTPUT_HTML_CHART_H */
