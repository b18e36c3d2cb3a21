// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report for people: the verdict, the evidence, and what to try. */

#include <math.h>

#include "output/estimate/estimate.h"
#include "output/html/summary.h"
#include "output/page/document.h"
#include "output/setup.h"
#include "output/text/diagnosis.h"
#include "output/text/evidence.h"
#include "output/text/intervals.h"
#include "output/text/report.h"
#include "output/text/resources.h"
#include "output/text/scopes.h"
#include "output/text/sections.h"
#include "output/text/sets.h"

static void write_source(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_origin *origin = &report->origin;
	const struct aiectr_board *board = &report->board;

	if (!*board->info.generation)
		aiectr_page_lead(page, "Board", "%s", board->name);
	else if (board->info.clock_hz)
		aiectr_page_lead(page, "Board", "%s; %s at %g MHz (%s)", board->name,
				 board->info.generation, (double)board->info.clock_hz / 1e6,
				 board->clock_source);
	else
		aiectr_page_lead(page, "Board", "%s; %s at an unknown clock rate", board->name,
				 board->info.generation);
	if (origin->unfinished)
		aiectr_page_lead(page, "Cut short", "the recording ends before its run did");
	if (report->description.imported_from)
		aiectr_page_lead(page, "Imported", "from %s", report->description.imported_from);
	if (origin->tiles && !report->duration_ns)
		aiectr_page_lead(page, "Part", "on tiles %s", origin->tiles);
	else if (origin->excerpt || origin->tiles)
		aiectr_page_lead(page, "Part", "from %s to %s%s%s",
				 aiectr_moment_word(report, 0).text,
				 aiectr_moment_word(report, (double)report->duration_ns).text,
				 origin->tiles ? ", on tiles " : "",
				 origin->tiles ? origin->tiles : "");
}

static void write_verdict(struct aiectr_page *page, const struct aiectr_report *report)
{
	if (*report->description.no_verdict)
		aiectr_page_paragraph(page, "%s", report->description.no_verdict);
	else
		aiectr_page_lead(page, aiectr_verdict_name(aiectr_report_verdict(report)), "%s",
				 report->run.diagnosis.reason);
	if (report->board.modelled)
		aiectr_page_paragraph(page, "%s", aiectr_modelled_notice(report));
	if (*report->description.sampled)
		aiectr_page_paragraph(page, "%s", report->description.sampled);
}

static void write_power(struct aiectr_page *page, const struct aiectr_report *report)
{
	double watts = aiectr_figures_value(&report->figures, "power");
	double joules = aiectr_figures_value(&report->figures, "energy");

	aiectr_page_field(page, "Power sensor", "%s", report->power.sensor);
	if (isnan(watts))
		aiectr_page_field(page, "Power", "unknown: the sensor gave no reading");
	else
		aiectr_page_field(page, "Power", "%s on average; %s of energy in all",
				  aiectr_value_word(watts, AIECTR_FIGURE_WATTS).text,
				  aiectr_value_word(joules, AIECTR_FIGURE_JOULES).text);
}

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
	if (*report->power.sensor)
		write_power(page, report);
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
	const struct aiectr_report *report = data;

	write_verdict(page, report);
	write_source(page, report);
	aiectr_page_resources(page, report);
	write_setup(page, report);
	write_layers(page, report);
	write_measurements(page, report);
	if (aiectr_page_selections(page, report))
		return -1;
	write_estimate(page, report);
	aiectr_page_roofline(page, report);
	aiectr_page_list(page, "Warnings", &report->warnings);
	aiectr_page_findings(page, report);
	write_advice(page, report);
	return 0;
}

/* A browser shows the top first. Sections that can grow until the page is cut come last. */
static int write_illustrated(struct aiectr_page *page, const void *data)
{
	const struct aiectr_report *report = data;

	aiectr_html_summary(page, report);
	write_source(page, report);
	aiectr_page_list(page, "Warnings", &report->warnings);
	aiectr_html_overview(page, report);
	aiectr_page_resources(page, report);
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
			     FILE *stream)
{
	const char *subject = report->description.subject;
	char title[128];

	snprintf(title, sizeof(title), "aiectr report%s%s%s",
		 report->board.modelled ? " (modelled)" : "", subject ? ": " : "",
		 subject ? subject : "");
	return aiectr_page_write(report, format, title,
				 format == AIECTR_FORMAT_HTML ? write_illustrated : write_plain,
				 stream);
}
