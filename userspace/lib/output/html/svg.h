/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the pictures of a report are made of. */
#ifndef AIECTR_OUTPUT_HTML_SVG_H
#define AIECTR_OUTPUT_HTML_SVG_H

#include "base/units.h"
#include "output/page/html.h"

/* Widths are in the units of a picture, which are pixels on a wide screen. */
#define AIECTR_PICTURE_WIDTH  1040
#define AIECTR_ROOFLINE_WIDTH 420
#define AIECTR_LETTER_WIDTH   7

/* Coordinates are given in tenths of a unit, since a decimal point depends on the locale. */
#define AIECTR_SVG_SCALE 10

/*
 * A picture is written in this order: begin, the caption, begin_svg, the drawing, end_svg, the keys
 * of the legend, end. If the page has no room, begin returns false, and nothing else may follow.
 */
bool aiectr_picture_begin(struct aiectr_page *page, const char *name, int width, const char *title);
void aiectr_picture_begin_svg(struct aiectr_page *page, int width, int height, const char *title);
void aiectr_picture_end_svg(struct aiectr_page *page);
/* A picture that is made of bars uses these two in place of begin_svg and end_svg. */
void aiectr_picture_begin_bars(struct aiectr_page *page);
void aiectr_picture_end_bars(struct aiectr_page *page);
/* Adds a key to the legend: a swatch with the CSS classes @css, unless that is NULL, and @text. */
void aiectr_picture_key(struct aiectr_page *page, const char *css, const char *text);
void aiectr_picture_end(struct aiectr_page *page);

/* The CSS class that gives a verdict its colour. */
const char *aiectr_verdict_css(enum aiectr_verdict verdict);
/* @css is a list of CSS classes. */
void aiectr_svg_label(struct aiectr_page *page, const char *css, double x, double y,
		      const char *text);
void aiectr_svg_line(struct aiectr_page *page, const char *css, double x1, double y1, double x2,
		     double y2);
/* Converts a length to tenths of a unit. */
int aiectr_svg_scale(double units);

struct aiectr_short_name {
	char text[64];
};

/* Shortens a name to at most 15 characters. */
struct aiectr_short_name aiectr_short_name(const char *name);

#endif /* AIECTR_OUTPUT_HTML_SVG_H */
