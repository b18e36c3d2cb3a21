/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bars in plain HTML, which fit any width of screen. */
#ifndef AIECTR_OUTPUT_HTML_BARS_H
#define AIECTR_OUTPUT_HTML_BARS_H

#include "output/page/html.h"
#include "profile/report.h"
#include "profile/resources.h"

/**
 * struct aiectr_html_bar - a bar with its label and its value
 * @css: CSS classes; may be NULL
 * @label: what the bar stands for
 * @remark: follows the label in small print; may be NULL
 * @parts: the shares of the full length, each in the colour of its cause
 * @value: the figure, as it is to be shown
 */
struct aiectr_html_bar {
	const char *css;
	const char *label;
	const char *remark;
	double parts[AIECTR_CAUSES];
	struct aiectr_word value;
};

void aiectr_html_bar(struct aiectr_page *page, struct aiectr_html_bar bar);

/* Each writes nothing if the report has nothing for it. */
void aiectr_html_functions(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_html_predictions(struct aiectr_page *page, const struct aiectr_scope *run);
/* Draws the time of one run in A and in B, which are given in seconds. */
void aiectr_html_times(struct aiectr_page *page, double a, double b, bool is_within_spread);

#endif /* AIECTR_OUTPUT_HTML_BARS_H */
