// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "compare/setups.h"

/* A run that is timed by a host never lasts exactly as long as another. */
#define SAME_LENGTH 0.01
#define TEXT_SIZE   900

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

/* Appends one aspect of the set-up to @text. If it appends nothing, the aspect is not compared. */
typedef void describer(const struct aiectr_report *report, char *text);

#define describe(text, ...) aiectr_text_append(text, TEXT_SIZE, __VA_ARGS__)

static void describe_source(const struct aiectr_report *report, char *text)
{
	const struct aiectr_board *board = &report->board;

	if (board->modelled)
		describe(text, "modelled, on %s", board->is_model ? "a model" : "an emulated board");
	else
		describe(text, "measured");
}

static void describe_board(const struct aiectr_report *report, char *text)
{
	struct aiectr_board board = report->board;

	aiectr_board_drop_workload(&board);
	describe(text, "%s", board.name);
}

static void describe_generation(const struct aiectr_report *report, char *text)
{
	describe(text, "%s", report->board.info.generation);
}

static void describe_clock(const struct aiectr_report *report, char *text)
{
	if (report->board.info.clock_hz)
		describe(text, "%g MHz", (double)report->board.info.clock_hz / 1e6);
	else
		describe(text, "unknown");
}

static void describe_method(const struct aiectr_report *report, char *text)
{
	describe(text, "%s%s", aiectr_method_of(report),
		 report->busiest->waits_inside ?
			 ", set aside for stalls as the kernel waits inside it" :
			 "");
}

/* Lists the sets sorted by name, so that their order on the command line makes no difference. */
static void describe_sets(const struct aiectr_report *report, char *text)
{
	for (const char *last = "", *next; last; last = next) {
		next = NULL;
		for (size_t i = 0; i < report->layout->selection_count; i++) {
			const char *title = aiectr_selection_title(report->layout->selections[i]);

			if (strcmp(title, last) > 0 && (!next || strcmp(title, next) < 0))
				next = title;
		}
		if (next)
			describe(text, "%s%s", *text ? "," : "", next);
	}
	if (!*text)
		describe(text, "none");
}

static void describe_tiles(const struct aiectr_report *report, char *text)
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

static void describe_interval(const struct aiectr_report *report, char *text)
{
	if (!report->interval_ns)
		describe(text, "from mark to mark");
	else
		describe(text, "%s", aiectr_time_word((double)report->interval_ns).text);
}

/* Layers without names are paired by their positions. */
static void describe_layers(const struct aiectr_report *report, char *text)
{
	if (report->layers.count)
		describe(text, "%zu", report->layers.count);
}

static void describe_load(const struct aiectr_report *report, char *text)
{
	if (aiectr_scope_load_source(&report->run))
		describe(text, "%s", aiectr_scope_load_source(&report->run));
}

static void describe_ddr(const struct aiectr_report *report, char *text)
{
	if (report->rates.ddr_gb_per_s > 0)
		describe(text, "%g GB/s", report->rates.ddr_gb_per_s);
}

static void describe_sensor(const struct aiectr_report *report, char *text)
{
	describe(text, "%s", report->power.sensor);
}

static void describe_command(const struct aiectr_report *report, char *text)
{
	describe(text, "%s", report->origin.command ? report->origin.command : "none");
}

static void describe_version(const struct aiectr_report *report, char *text)
{
	describe(text, "%s", report->origin.version);
}

void aiectr_setups_compare(struct aiectr_party a, struct aiectr_party b,
			   struct aiectr_messages *warnings)
{
	static const struct {
		const char *subject;
		describer *describe_one;
	} aspects[] = {
		{ "sources", describe_source },
		{ "boards", describe_board },
		{ "generations", describe_generation },
		{ "clocks", describe_clock },
		{ "methods", describe_method },
		{ "metric sets", describe_sets },
		{ "tiles", describe_tiles },
		{ "intervals", describe_interval },
		{ "numbers of layers", describe_layers },
		{ "sources of the memory load", describe_load },
		{ "DDR rates", describe_ddr },
		{ "power sensors", describe_sensor },
		{ "commands", describe_command },
		{ "versions of aiectr", describe_version },
	};

	for (size_t i = 0; i < ARRAY_SIZE(aspects); i++) {
		char of_a[TEXT_SIZE] = "", of_b[TEXT_SIZE] = "";

		aspects[i].describe_one(a.report, of_a);
		aspects[i].describe_one(b.report, of_b);
		if (*of_a && *of_b && strcmp(of_a, of_b) != 0)
			aiectr_messages_add(warnings, "the %s differ: %s in %s; %s in %s",
					    aspects[i].subject, of_a, a.label, of_b, b.label);
	}
}

bool aiectr_runs_agree(const struct aiectr_report *a, const struct aiectr_report *b)
{
	return fabs(aiectr_report_measured_runs(b) / aiectr_report_measured_runs(a) - 1) < 1e-3;
}

void aiectr_lengths_compare(struct aiectr_party a, struct aiectr_party b,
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
