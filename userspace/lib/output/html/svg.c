// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "output/html/svg.h"

int aiectr_svg_fine(double units)
{
	return (int)lround(fmin(fmax(units, -1e5), 1e5) * AIECTR_FINE);
}

bool aiectr_figure_begin(struct aiectr_page *page, const char *name, int width, const char *title)
{
	if (!aiectr_html_begin_picture(page))
		return false;
	aiectr_html_markup(page,
			   "<figure class=\"%s\" style=\"flex:%d 1 %dpx;max-width:%dpx\"><figcaption><b>",
			   name, width, width * 9 / 10, width * 21 / 20);
	aiectr_html_text(page, "%s", title);
	aiectr_html_markup(page, "</b> ");
	return true;
}

/* On a narrow screen it scrolls before its labels get too small to read. */
void aiectr_figure_draw(struct aiectr_page *page, int width, int height, const char *title)
{
	aiectr_html_markup(
		page,
		"</figcaption>\n<div class=\"scroll\"><svg viewBox=\"0 0 %d %d\" style=\"min-width:%dpx;max-width:%dpx\" role=\"img\" aria-label=\"",
		width * AIECTR_FINE, height * AIECTR_FINE, width * 3 / 4, width * 21 / 20);
	aiectr_html_text(page, "%s", title);
	aiectr_html_markup(page, "\">\n");
}

void aiectr_figure_drawn(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</svg></div>\n<p class=\"keys\">");
}

void aiectr_figure_key(struct aiectr_page *page, const char *look, const char *text)
{
	aiectr_html_markup(page, "<span><i class=\"%s\"></i>", look);
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</span>");
}

void aiectr_figure_end(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</p></figure>\n");
}

const char *aiectr_verdict_look(enum aiectr_verdict verdict)
{
	switch (verdict) {
	case AIECTR_VERDICT_COMPUTE_BOUND:
		return "blue";
	case AIECTR_VERDICT_MEMORY_BOUND:
		return "orange";
	case AIECTR_VERDICT_BALANCED:
		return "green";
	case AIECTR_VERDICT_LATENCY_BOUND:
		return "purple";
	default:
		return "grey";
	}
}

void aiectr_svg_label(struct aiectr_page *page, const char *look, double x, double y,
		      const char *text)
{
	aiectr_html_markup(page, "<text class=\"%s\" x=\"%d\" y=\"%d\">", look, aiectr_svg_fine(x),
			   aiectr_svg_fine(y));
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</text>\n");
}

void aiectr_svg_line(struct aiectr_page *page, const char *look, double x1, double y1, double x2,
		     double y2)
{
	aiectr_html_markup(page, "<line class=\"%s\" x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n",
			   look, aiectr_svg_fine(x1), aiectr_svg_fine(y1), aiectr_svg_fine(x2),
			   aiectr_svg_fine(y2));
}
