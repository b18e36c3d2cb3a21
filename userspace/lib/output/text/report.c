// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report for people: the verdict, the evidence, and what to try. */

#include "output/estimate/estimate.h"
#include "output/html/summary.h"
#include "output/page/document.h"
#include "output/setup.h"
#include "output/text/diagnosis.h"
#include "output/text/evidence.h"
#include "output/text/functions.h"
#include "output/text/intervals.h"
#include "output/text/report.h"
#include "output/text/resources.h"
#include "output/text/scopes.h"
#include "output/text/sections.h"
#include "output/text/sets.h"
#include "output/text/summary.h"

struct request {
	const struct aiectr_report *report;
	const struct aiectr_render_options *options;
};

static void write_setup(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_origin *origin = &report->origin;
	bool brief = aiectr_page_is_brief(page, report);

	if (!brief || *report->power.sensor)
		aiectr_page_heading(page, "Set-up");
	if (!brief && origin->command)
		aiectr_page_field(page, "Command", "%s", origin->command);
	if (!brief && *origin->version)
		aiectr_page_field(page, report->description.made, "by aiectr %s%s%s",
				  origin->version, origin->started_s ? " at " : "",
				  aiectr_date_word(origin->started_s).text);
	if (origin->recording)
		aiectr_page_field(page, "Recording", "%s", origin->recording);
	if (!brief && *report->description.array)
		aiectr_page_field(page, "Array", "%s", report->description.array);
	if (*report->power.sensor) {
		aiectr_page_field(page, "Power sensor", "%s", report->power.sensor);
		aiectr_page_power(page, report);
	}
}

static void write_estimate(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (report->estimate && aiectr_has_design(report->estimate))
		aiectr_page_estimate(page, report->estimate, &report->memory_time,
				     report->board.info.clock_hz);
}

static void write_advice(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (*report->description.counted)
		aiectr_page_advice(page, &report->run.diagnosis.advice);
}

/* Layers make up the whole run, and so come before the evidence. Regions come after it. */
static void write_layers(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (aiectr_scopes_are_layers(&report->scopes))
		aiectr_page_scopes(page, report);
}

static void write_measurements(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (*report->description.counted)
		aiectr_page_evidence(page, report);
	if (!aiectr_scopes_are_layers(&report->scopes))
		aiectr_page_scopes(page, report);
	aiectr_page_kernels(page, report);
	aiectr_page_timeline(page, report);
	aiectr_page_statistics(page, report);
	aiectr_page_other_counters(page, report);
}

/* The advice comes last, so that it stays visible in a terminal. */
static int write_plain(struct aiectr_page *page, const void *data)
{
	const struct request *request = data;
	const struct aiectr_report *report = request->report;
	size_t shown = request->options->warnings_shown;

	page->is_summary = page->format == AIECTR_FORMAT_TEXT && !request->options->detail;
	page->has_colour = request->options->color;

	aiectr_page_verdict(page, report);
	aiectr_page_source(page, report);
	aiectr_page_summary(page, report);
	if (page->is_summary) {
		for (size_t i = shown; aiectr_report_warning(report, i); i++)
			aiectr_page_field(page, "Warning", "%s", aiectr_report_warning(report, i));
		aiectr_page_gap(page);
		aiectr_page_paragraph(page, "More with --detail, or --format html -o report.html");
		return 0;
	}
	aiectr_page_resources(page, report);
	aiectr_page_functions(page, report);
	write_setup(page, report);
	write_layers(page, report);
	write_measurements(page, report);
	if (aiectr_page_selections(page, report))
		return -1;
	write_estimate(page, report);
	aiectr_page_roofline(page, report);
	if (shown < report->warnings.count)
		aiectr_page_list(page, "Warnings",
				 &(struct aiectr_messages){ report->warnings.texts + shown,
							    report->warnings.count - shown });
	aiectr_page_findings(page, report);
	write_advice(page, report);
	return 0;
}

/* A browser shows the top first. Sections that can grow until the page is cut come last. */
static int write_illustrated(struct aiectr_page *page, const void *data)
{
	const struct aiectr_report *report = data;

	aiectr_html_summary(page, report);
	aiectr_page_source(page, report);
	page->is_summary = true;
	aiectr_page_summary(page, report);
	for (size_t i = 0; aiectr_report_warning(report, i); i++)
		aiectr_page_field(page, "Warning", "%s", aiectr_report_warning(report, i));
	page->is_summary = false;
	aiectr_html_overview(page, report);
	page->html.folds = true;
	aiectr_page_list(page, "Notes on the method", &report->notes);
	aiectr_page_resources(page, report);
	aiectr_page_functions(page, report);
	write_layers(page, report);
	aiectr_page_findings(page, report);
	write_advice(page, report);
	aiectr_page_roofline(page, report);
	write_measurements(page, report);
	write_setup(page, report);
	write_estimate(page, report);
	return aiectr_page_selections(page, report);
}

int aiectr_page_write_report(const struct aiectr_report *report, enum aiectr_format format,
			     const struct aiectr_render_options *options, FILE *stream)
{
	const char *subject = report->description.subject;
	char title[128];

	snprintf(title, sizeof(title), "aiectr report%s%s%s",
		 report->board.modelled ? " (modelled)" : "", subject ? ": " : "",
		 subject ? subject : "");
	if (format == AIECTR_FORMAT_HTML)
		return aiectr_page_write(report, format, title, write_illustrated, stream);
	return aiectr_page_write(&(struct request){ report, options }, format, title, write_plain,
				 stream);
}
