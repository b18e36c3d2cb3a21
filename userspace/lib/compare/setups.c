// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the flaws of a run, and the differences between the set-ups of two runs. */

#include <math.h>
#include <stdarg.h>

#include "compare/setups.h"

/* A run that is timed by a host never lasts exactly as long as another. */
#define SAME_LENGTH 0.01
#define TEXT_SIZE   900
#define MAX_ASPECTS 16

bool aiectr_run_is_flawed(const struct aiectr_report *report, char *why, size_t size)
{
	if (report->command_status > 0)
		snprintf(why, size, "the command failed with status %d", report->command_status);
	else if (report->origin.unfinished)
		snprintf(why, size, "the recording was cut short");
	else if (report->origin.ends_early)
		snprintf(why, size, "the run ends before --to");
	else if (aiectr_report_verdict(report) == AIECTR_VERDICT_NO_DATA)
		snprintf(why, size, "the verdict is no-data");
	else if (report->failed)
		snprintf(why, size, "the measurement was cut short by an error");
	else if (report->cut_short)
		snprintf(why, size, "the measurement was cut short, before the work had ended");
	else
		return false;
	return true;
}

void aiectr_board_drop_workload(struct aiectr_board *board)
{
	char *workload = board->is_model ? strstr(board->name, ", playing ") : NULL;

	if (workload)
		*workload = '\0';
}

const char *aiectr_method_of(const struct aiectr_report *report)
{
	return report->metric ? report->metric->method : "none";
}

bool aiectr_load_sources_differ(const struct aiectr_report *a, const struct aiectr_report *b)
{
	return !a->busiest->no_data && !b->busiest->no_data &&
	       a->run.diagnosis.load_source != b->run.diagnosis.load_source;
}

/* A run's set-up in words. All runs have the same aspects; an empty one is not compared. */
struct setup {
	struct aspect {
		const char *subject;
		char text[TEXT_SIZE];
	} aspects[MAX_ASPECTS];
	size_t count;
};

/* Adds an aspect, and returns its text. */
AIECTR_PRINTF(3)
static char *describe(struct setup *setup, const char *subject, const char *format, ...)
{
	struct aspect *aspect = &setup->aspects[setup->count++];
	va_list arguments;

	aspect->subject = subject;
	va_start(arguments, format);
	vsnprintf(aspect->text, sizeof(aspect->text), format, arguments);
	va_end(arguments);
	return aspect->text;
}

/* Lists the sets sorted by name, so that their order on the command line makes no difference. */
static void format_sets(const struct aiectr_report *report, char *text)
{
	for (const char *last = "", *next; last; last = next) {
		next = NULL;
		for (size_t i = 0; i < report->layout->selection_count; i++) {
			const char *title = aiectr_selection_title(report->layout->selections[i]);

			if (strcmp(title, last) > 0 && (!next || strcmp(title, next) < 0))
				next = title;
		}
		if (next)
			aiectr_text_append(text, TEXT_SIZE, "%s%s", *text ? "," : "", next);
	}
	if (!*text)
		aiectr_text_append(text, TEXT_SIZE, "none");
}

static void format_tiles(const struct aiectr_report *report, char *text)
{
	struct aiectr_tiles tiles = { 0 };

	aiectr_for_each_site(site, report->layout) {
		if (site->kind == AIECTR_MODULE_CORE &&
		    site->tile.column < report->board.info.columns)
			aiectr_tiles_add(&tiles, site->tile);
	}
	/* Counters that were read at marks have no sites. */
	for (size_t i = 0; i < report->tile_count && !report->layout->site_count; i++)
		aiectr_tiles_add(&tiles, report->tiles[i].tile);
	if (tiles.count)
		aiectr_tiles_format(&tiles, text, TEXT_SIZE);
	aiectr_tiles_free(&tiles);
}

static void describe_setup(const struct aiectr_report *report, struct setup *setup)
{
	const char *load_source = aiectr_scope_load_source(&report->run);
	double ddr_rate = report->rates.ddr_gb_per_s;
	struct aiectr_board board = report->board;
	const char *modelled = board.is_model ? "modelled, on a model" :
						"modelled, on an emulated board";

	aiectr_board_drop_workload(&board);
	describe(setup, "sources", "%s", board.modelled ? modelled : "measured");
	describe(setup, "boards", "%s", board.name);
	describe(setup, "generations", "%s", board.info.generation);
	describe(setup, "clocks", board.info.clock_hz ? "%g MHz" : "unknown",
		 (double)board.info.clock_hz / 1e6);
	describe(setup, "methods", "%s%s", aiectr_method_of(report),
		 report->busiest->waits_inside ?
			 ", set aside for stalls as the kernel waits inside it" :
			 "");
	format_sets(report, describe(setup, "metric sets", "%s", ""));
	format_tiles(report, describe(setup, "tiles", "%s", ""));
	describe(setup, "intervals", "%s",
		 report->interval_ns ? aiectr_time_word((double)report->interval_ns).text :
				       "from mark to mark");
	/* Layers without names are paired by their positions. */
	describe(setup, "numbers of layers", "%s",
		 report->layers.count ? aiectr_word_of("%zu", report->layers.count).text : "");
	describe(setup, "sources of the memory load", "%s", load_source ? load_source : "");
	describe(setup, "DDR rates", "%s",
		 ddr_rate > 0 ? aiectr_word_of("%g GB/s", ddr_rate).text : "");
	describe(setup, "power sensors", "%s", report->power.sensor);
	describe(setup, "commands", "%s", report->origin.command ? report->origin.command : "none");
	describe(setup, "versions of aiectr", "%s", report->origin.version);
}

void aiectr_setups_compare(struct aiectr_compared a, struct aiectr_compared b,
			   struct aiectr_messages *warnings)
{
	struct setup setup_a = { 0 }, setup_b = { 0 };

	describe_setup(a.report, &setup_a);
	describe_setup(b.report, &setup_b);
	for (size_t i = 0; i < setup_a.count; i++) {
		const char *of_a = setup_a.aspects[i].text, *of_b = setup_b.aspects[i].text;

		if (*of_a && *of_b && strcmp(of_a, of_b) != 0)
			aiectr_messages_add(warnings, "the %s differ: %s in %s; %s in %s",
					    setup_a.aspects[i].subject, of_a, a.label, of_b,
					    b.label);
	}
}

bool aiectr_runs_agree(const struct aiectr_report *a, const struct aiectr_report *b)
{
	return fabs(aiectr_report_measured_runs(b) / aiectr_report_measured_runs(a) - 1) < 1e-3;
}

void aiectr_lengths_compare(struct aiectr_compared a, struct aiectr_compared b,
			    struct aiectr_messages *warnings)
{
	double runs_a = aiectr_report_measured_runs(a.report);
	double runs_b = aiectr_report_measured_runs(b.report);
	double ns_a = (double)a.report->duration_ns, ns_b = (double)b.report->duration_ns;

	if (aiectr_runs_agree(a.report, b.report))
		return;
	if (!isnan(runs_a + runs_b))
		aiectr_messages_add(
			warnings,
			"the numbers of runs differ: %.0f in %s; %.0f in %s. So do all sums, such as counts and working_time: go by shares, rates and figures per run",
			runs_a, a.label, runs_b, b.label);
	else if (aiectr_report_has_times(a.report) && aiectr_report_has_times(b.report) &&
		 fabs(ns_a - ns_b) > SAME_LENGTH * fmax(ns_a, ns_b))
		aiectr_messages_add(
			warnings,
			"the lengths differ: %s in %s; %s in %s. Sums, such as counts and working_time, compare only if both hold the same work; to say so, record with --runs",
			aiectr_time_word(ns_a).text, a.label, aiectr_time_word(ns_b).text, b.label);
}
