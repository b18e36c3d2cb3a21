/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The parts that only a report in HTML has. Each draws nothing if there is nothing to show. */
#ifndef AIECTR_OUTPUT_HTML_PICTURES_H
#define AIECTR_OUTPUT_HTML_PICTURES_H

#include "diagnose/figures.h"
#include "output/html/html.h"

/* In the units of a picture, which are pixels on a wide screen. */
#define AIECTR_PICTURE_WIDTH  1040
#define AIECTR_ROOFLINE_WIDTH 420

/* html_summary.c */
void aiectr_html_summary(struct aiectr_page *page, const struct aiectr_report *report);
/* The heat map, the timeline and the roofline. */
void aiectr_html_overview(struct aiectr_page *page, const struct aiectr_report *report);

/* html_map.c */
void aiectr_html_share_map(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_html_selection_maps(struct aiectr_page *page, struct aiectr_site_range array);

/* html_timeline.c */
void aiectr_html_timeline(struct aiectr_page *page, const struct aiectr_report *report, int width);
void aiectr_html_histories(struct aiectr_page *page, const struct aiectr_report *report);

/* html_layers.c: an import's timeline. */
void aiectr_html_layers(struct aiectr_page *page, const struct aiectr_report *report, int width);

/* html_roofline.c */
bool aiectr_roofline_can_be_drawn(const struct aiectr_roofline *roofline);
void aiectr_html_roofline(struct aiectr_page *page, const struct aiectr_report *report);

/* svg.c. Coordinates are given in tenths of a unit, since a decimal point depends on the locale. */
#define AIECTR_FINE 10

/* False if the page has no room. Otherwise a caption follows, and then the drawing. */
bool aiectr_figure_begin(struct aiectr_page *page, const char *name, int width, const char *title);
void aiectr_figure_draw(struct aiectr_page *page, int width, int height, const char *title);
/* A legend may follow. */
void aiectr_figure_drawn(struct aiectr_page *page);
void aiectr_figure_key(struct aiectr_page *page, const char *look, const char *text);
void aiectr_figure_end(struct aiectr_page *page);

/* The class that gives a verdict its colour. */
const char *aiectr_verdict_look(enum aiectr_verdict verdict);
/* @look is a list of classes. */
void aiectr_svg_label(struct aiectr_page *page, const char *look, double x, double y,
		      const char *text);
void aiectr_svg_line(struct aiectr_page *page, const char *look, double x1, double y1, double x2,
		     double y2);
int aiectr_svg_fine(double units);

#endif /* AIECTR_OUTPUT_HTML_PICTURES_H */
