// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "output/html/chart.h"

#define HALF_A_NAME 7

static double length_of(const struct aiectr_chart *chart)
{
	const struct aiectr_report *report = chart->report;

	return aiectr_report_has_times(report) ? (double)report->duration_ns :
						 report->layers.cycles;
}

double aiectr_chart_x(const struct aiectr_chart *chart, double ns)
{
	double share = ns / length_of(chart);

	return chart->left + (chart->right - chart->left) * fmin(fmax(share, 0), 1);
}

double aiectr_chart_y(const struct aiectr_chart *chart, double value)
{
	double share = (value - chart->least) / (chart->most - chart->least);

	return chart->bottom - (chart->bottom - chart->top) * fmin(fmax(share, 0), 1);
}

/* The least of 1, 2 and 5 times a power of ten that is not below @value. */
double aiectr_round_up(double value)
{
	double power = pow(10, floor(log10(value))), digits = value / power * (1 - 1e-9);

	return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

/* Late in a recording, four digits may not tell two marks apart. */
static struct aiectr_word mark_word(const struct aiectr_chart *chart, double ns, double end_ns)
{
	static const char *const units[] = { "ns", "\u00b5s", "ms", "s" };
	static const char *const prefixes[] = { "", "k", "M", "G" };
	int unit = (int)fmin(fmax(floor(log10(end_ns) / 3), 0), 3);
	struct aiectr_word word;

	snprintf(word.text, sizeof(word.text), "%.12g %s", ns / pow(1000, unit),
		 aiectr_report_has_times(chart->report) ? units[unit] : prefixes[unit]);
	return word;
}

void aiectr_chart_time_axis(const struct aiectr_chart *chart, double from_y, double to_y)
{
	double from = (double)chart->report->origin.from_ns;
	double length = length_of(chart);
	double marks = (chart->right - chart->left) / 60,
	       step = aiectr_round_up(fmax(length / marks, 1));

	for (int i = 0; i <= marks; i++) {
		double ns = (ceil(from / step) + i) * step, x = aiectr_chart_x(chart, ns - from);

		if (ns > from + length)
			break;
		aiectr_svg_line(chart->page, "grid", x, from_y, x, to_y + 3);
		aiectr_svg_label(chart->page, "time mid", x, to_y + 13,
				 mark_word(chart, ns, from + length).text);
	}
}

void aiectr_chart_value_axis(const struct aiectr_chart *chart, enum aiectr_figure_unit unit,
			     int parts)
{
	for (int i = 0; i <= parts; i++) {
		double value = chart->least + (chart->most - chart->least) * i / parts;
		struct aiectr_word word = aiectr_value_word(value, unit);

		if (unit == AIECTR_FIGURE_SHARE)
			snprintf(word.text, sizeof(word.text), "%g%%", 100 * value);
		else if (unit == AIECTR_FIGURE_COUNT || unit == AIECTR_FIGURE_CYCLES)
			snprintf(word.text, sizeof(word.text), "%g", value);
		aiectr_svg_line(chart->page, "grid", chart->left, aiectr_chart_y(chart, value),
				chart->right, aiectr_chart_y(chart, value));
		aiectr_svg_label(chart->page, "value end", chart->left - 6,
				 aiectr_chart_y(chart, value), word.text);
	}
}

void aiectr_band_cover(struct aiectr_band *lane, const struct aiectr_chart *chart, double begin_ns,
		       double end_ns)
{
	long first = lround(2 * aiectr_chart_x(chart, begin_ns)),
	     end = lround(2 * aiectr_chart_x(chart, end_ns));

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

void aiectr_chart_band(const struct aiectr_chart *chart, const struct aiectr_band *lane,
		       const char *look, const char *name, double y)
{
	aiectr_svg_label(chart->page, "lane end", chart->left - 6, y, aiectr_short_name(name).text);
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
