/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the pictures of a report are made of. */
#ifndef AIECTR_OUTPUT_HTML_SVG_H
#define AIECTR_OUTPUT_HTML_SVG_H

#include "output/page/html.h"

/* Widths are in the units of a picture, which are pixels on a wide screen. */
#define AIECTR_PICTURE_WIDTH  1040
#define AIECTR_ROOFLINE_WIDTH 420

/* Coordinates are given in tenths of a unit, since a decimal point depends on the locale. */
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

#endif /* AIECTR_OUTPUT_HTML_SVG_H */
