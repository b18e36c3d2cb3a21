// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The first screen of a report in HTML. */

#include <math.h>

#include "output/html/bars.h"
#include "output/html/map.h"
#include "output/html/path.h"
#include "output/html/roofline.h"
#include "output/html/summary.h"
#include "output/html/svg.h"
#include "output/html/timeline.h"
#include "output/setup.h"
#include "profile/verdict.h"

#define BAR_HEIGHT 24
#define LEAST_PART 0.0005
#define GAP	   20

void aiectr_html_verdict(struct aiectr_page *page, const struct aiectr_report *report,
			 const char *prefix)
{
	enum aiectr_verdict verdict = aiectr_report_verdict(report);

	aiectr_html_begin_markup(page);
	aiectr_html_markup(page, "<p class=\"verdict %s\"><b>%s%s</b>", aiectr_verdict_css(verdict),
			   prefix, verdict ? aiectr_verdict_name(verdict) : "no verdict");
	aiectr_html_text(page, " %s",
			 *report->description.no_verdict ? report->description.no_verdict :
							   report->run.diagnosis.reason);
	aiectr_html_markup(page, "</p>\n");
}

void aiectr_html_summary(struct aiectr_page *page, const struct aiectr_report *report)
{
	aiectr_html_begin_markup(page);
	if (report->board.modelled)
		aiectr_html_markup(page, "<p class=\"modelled\">%s</p>\n",
				   aiectr_modelled_notice(report));
	if (*report->description.counted)
		aiectr_html_verdict(page, report, "");
	if (*report->description.sampled)
		aiectr_page_paragraph(page, "%s", report->description.sampled);
}

/* The legend has the parts in the order of the bar, each with its share. */
static void draw_breakdown(struct aiectr_page *page, const struct aiectr_report *report)
{
	const double *parts = report->run.diagnosis.breakdown.parts;
	double x = 0;
	char text[96];

	if (report->busiest->no_data || !report->run.diagnosis.breakdown.detailed ||
	    !aiectr_picture_begin(page, "breakdown", AIECTR_PICTURE_WIDTH, "Working time"))
		return;
	aiectr_html_text(page, "of tile %s", aiectr_tile_word(report->busiest->tile).text);
	aiectr_picture_begin_svg(page, AIECTR_PICTURE_WIDTH, BAR_HEIGHT, "Working time");
	for (int part = 0; part < AIECTR_TIME_PARTS; part++) {
		double width = parts[part] * AIECTR_PICTURE_WIDTH;

		if (!(parts[part] >= LEAST_PART))
			continue;
		aiectr_html_markup(page,
				   "<rect class=\"part %s\" x=\"%d\" width=\"%d\" height=\"%d\"/>",
				   aiectr_time_part_id(part), aiectr_svg_scale(x),
				   aiectr_svg_scale(width), aiectr_svg_scale(BAR_HEIGHT));
		if (width > AIECTR_LETTER_WIDTH * (double)strlen(aiectr_time_part_name(part)))
			aiectr_svg_label(page, "cell", x + width / 2, BAR_HEIGHT / 2.0,
					 aiectr_time_part_name(part));
		x += width;
	}
	aiectr_picture_end_svg(page);
	for (int part = 0; part < AIECTR_TIME_PARTS; part++) {
		snprintf(text, sizeof(text), "%s %s", aiectr_time_part_name(part),
			 aiectr_percent_word(parts[part]).text);
		if (parts[part] >= LEAST_PART)
			aiectr_picture_key(page,
					   aiectr_word_of("part %s", aiectr_time_part_id(part)).text,
					   text);
	}
	aiectr_picture_end(page);
}

static void draw_array(struct aiectr_page *page, const struct aiectr_report *report)
{
	int width = AIECTR_PICTURE_WIDTH;

	if (!report->chronology.bar_count &&
	    (!report->metric || aiectr_tile_never_ran(report->busiest)))
		return;
	aiectr_page_heading(page, "From DDR to the cores");
	aiectr_html_path(page, report, "The data's path,");
	if (report->metric)
		width -= aiectr_html_share_map(page, report) + GAP;
	/* The timeline goes beside the map if that leaves it half of the row. */
	aiectr_html_timeline(page, report,
			     width < AIECTR_PICTURE_WIDTH / 2 ? AIECTR_PICTURE_WIDTH : width);
	draw_breakdown(page, report);
}

static void draw_gains(struct aiectr_page *page, const struct aiectr_report *report)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];

	if (!aiectr_rank_changes(&report->run, changes) &&
	    !aiectr_roofline_can_be_drawn(&report->roofline))
		return;
	aiectr_page_heading(page, "What there is to gain");
	aiectr_html_predictions(page, &report->run);
	aiectr_html_roofline(page, report);
}

void aiectr_html_overview(struct aiectr_page *page, const struct aiectr_report *report)
{
	draw_array(page, report);
	aiectr_html_functions(page, report);
	draw_gains(page, report);
}
