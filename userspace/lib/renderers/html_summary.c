// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The first screen of a report in HTML. */

#include "renderers/pictures.h"
#include "renderers/sections.h"
#include "renderers/setup.h"

static void put_element(struct aiectr_page *page, const char *tag, const char *text)
{
	aiectr_html_markup(page, "<%s>", tag);
	aiectr_html_text(page, "%s", text);
	aiectr_html_markup(page, "</%s>", tag);
}

static void put_card(struct aiectr_page *page, const char *look, const char *label,
		     const char *value, const char *remark)
{
	aiectr_html_markup(page, "<div class=\"%s\">", look);
	put_element(page, "small", label);
	put_element(page, "b", value);
	put_element(page, "small", remark);
	aiectr_html_markup(page, "</div>\n");
}

static void put_share_card(struct aiectr_page *page, const char *label, double share,
			   const char *remark)
{
	if (!isnan(share))
		put_card(page, "number", label, aiectr_value_word(share, AIECTR_FIGURE_SHARE).text,
			 remark);
}

static void put_cards(struct aiectr_page *page, const struct aiectr_report *report)
{
	static const char *const sources[] = {
		[AIECTR_LOAD_FROM_WAITS] = "taken as the time spent waiting",
		[AIECTR_LOAD_STATIC] = "from the static estimate",
		[AIECTR_LOAD_MEASURED] = "measured at the shims",
	};
	const struct aiectr_insight *insight = &report->insight;
	const struct aiectr_finding *finding = insight->findings.items;
	char text[128];

	aiectr_html_markup(page, "<div class=\"cards\">\n");
	snprintf(text, sizeof(text), "on tile %s", aiectr_tile_word(report->lead->tile).text);
	put_share_card(page, "Compute share", report->lead->compute_share, text);
	put_share_card(page, "Memory load", aiectr_report_memory_load(report),
		       sources[report->load_source]);
	if (report->lead->idle_share >= 0.005)
		put_share_card(page, "Idle", report->lead->idle_share, "left out of the verdict");
	if (insight->roofline.exists)
		put_share_card(page, "Roofline", insight->roofline.share,
			       insight->roofline.bandwidth_limits ? "of the bandwidth ceiling" :
								    "of the compute ceiling");
	if (insight->limiter.id)
		put_card(page, "words", "Top limiter", insight->limiter.name, "");
	if (insight->findings.count) {
		snprintf(text, sizeof(text), "up to %.3g times as fast", finding->gain);
		put_card(page, "words", "Top finding", finding->title,
			 isnan(finding->gain) ? "" : text);
	}
	aiectr_html_markup(page, "</div>\n");
}

void aiectr_html_summary(struct aiectr_page *page, const struct aiectr_report *report)
{
	const char *verdict = aiectr_verdict_name(aiectr_report_verdict(report));

	aiectr_html_begin_markup(page);
	if (report->board.modelled)
		aiectr_html_markup(page, "<p class=\"modelled\">%s</p>\n",
				   aiectr_modelled_notice(report));
	if (aiectr_report_has_only_regions(report))
		return;

	aiectr_html_markup(page, "<p class=\"verdict %s\">", verdict ? verdict : "none");
	put_element(page, "b", verdict ? verdict : "no verdict");
	aiectr_html_text(page, " %s", report->counted ? AIECTR_NO_VERDICT_ASKED : report->reason);
	aiectr_html_markup(page, "</p>\n");
	if (!report->lead->silence)
		put_cards(page, report);
}

void aiectr_html_overview(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->insight.roofline;

	if (!report->metric && !report->regions.slice_count)
		return;
	aiectr_page_heading(page, "At a glance");
	if (report->metric)
		aiectr_html_share_map(page, report);
	aiectr_html_timeline(page, report,
			     AIECTR_PICTURE_WIDTH - (aiectr_roofline_can_be_drawn(roofline) ?
							     AIECTR_ROOFLINE_WIDTH + 20 :
							     0));
	aiectr_html_roofline(page, roofline);
}
