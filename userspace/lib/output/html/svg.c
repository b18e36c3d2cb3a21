// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The frame of a picture, and the elements of SVG that all pictures use. */

#include <math.h>

#include "output/html/svg.h"
#include "profile/diagnosis.h"

#define HALF_A_NAME 7

/* Returns what follows the first @letters UTF-8 characters of @text. */
static const char *skip(const char *text, size_t letters)
{
	for (; *text && (letters || (*text & 0xc0) == 0x80); text++)
		letters -= (*text & 0xc0) != 0x80;
	return text;
}

/* Names tend to differ at their ends, so a long one loses its middle. */
struct aiectr_short_name aiectr_short_name(const char *name)
{
	const char *middle = skip(name, HALF_A_NAME), *end = middle;
	struct aiectr_short_name label;

	while (*skip(end, HALF_A_NAME))
		end = skip(end, 1);
	if (end > skip(middle, 1))
		snprintf(label.text, sizeof(label.text), "%.*s\u2026%s", (int)(middle - name), name,
			 end);
	else
		snprintf(label.text, sizeof(label.text), "%s", name);
	return label;
}

int aiectr_svg_scale(double units)
{
	return (int)lround(fmin(fmax(units, -1e5), 1e5) * AIECTR_SVG_SCALE);
}

bool aiectr_picture_begin(struct aiectr_page *page, const char *name, int width, const char *title)
{
	if (!aiectr_html_begin_picture(page))
		return false;
	aiectr_html_markup(page,
			   "<figure class=\"%s\" style=\"flex:%d 1 %dpx;max-width:%dpx\"><figcaption><b>",
			   name, width, width * 3 / 4, width * 21 / 20);
	aiectr_html_text(page, "%s", title);
	aiectr_html_markup(page, "</b> ");
	return true;
}

/* On a narrow screen the picture scrolls before its labels get too small to read. */
void aiectr_picture_begin_svg(struct aiectr_page *page, int width, int height, const char *title)
{
	aiectr_html_markup(
		page,
		"</figcaption>\n<div class=\"scroll\"><svg viewBox=\"0 0 %d %d\" style=\"min-width:%dpx;max-width:%dpx\" role=\"img\" aria-label=\"",
		width * AIECTR_SVG_SCALE, height * AIECTR_SVG_SCALE, width * 3 / 4,
		width * 21 / 20);
	aiectr_html_text(page, "%s", title);
	aiectr_html_markup(page, "\">\n");
}

void aiectr_picture_end_svg(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</svg></div>\n<p class=\"keys\">");
}

void aiectr_picture_begin_bars(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</figcaption>\n<div class=\"rows\">\n");
}

void aiectr_picture_end_bars(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</div>\n<p class=\"keys\">");
}

void aiectr_picture_key(struct aiectr_page *page, const char *css, const char *text)
{
	aiectr_html_markup(page, "<span>");
	if (css)
		aiectr_html_markup(page, "<i class=\"%s\"></i>", css);
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</span>");
}

void aiectr_picture_end(struct aiectr_page *page)
{
	aiectr_html_markup(page, "</p></figure>\n");
}

const char *aiectr_verdict_css(enum aiectr_verdict verdict)
{
	static const char *const classes[AIECTR_VERDICTS] = {
		[AIECTR_VERDICT_COMPUTE_BOUND] = "blue",
		[AIECTR_VERDICT_MEMORY_BOUND] = "orange",
		[AIECTR_VERDICT_BALANCED] = "green",
		[AIECTR_VERDICT_LATENCY_BOUND] = "purple",
	};

	return verdict < AIECTR_VERDICTS && classes[verdict] ? classes[verdict] : "grey";
}

void aiectr_svg_label(struct aiectr_page *page, const char *css, double x, double y,
		      const char *text)
{
	aiectr_html_markup(page, "<text class=\"%s\" x=\"%d\" y=\"%d\">", css, aiectr_svg_scale(x),
			   aiectr_svg_scale(y));
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</text>\n");
}

void aiectr_svg_line(struct aiectr_page *page, const char *css, double x1, double y1, double x2,
		     double y2)
{
	aiectr_html_markup(page, "<line class=\"%s\" x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n",
			   css, aiectr_svg_scale(x1), aiectr_svg_scale(y1), aiectr_svg_scale(x2),
			   aiectr_svg_scale(y2));
}
