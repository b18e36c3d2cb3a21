// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "output/setup.h"
#include "output/text/functions.h"
#include "output/text/resources.h"
#include "output/text/scopes.h"
#include "output/text/sections.h"
#include "output/text/sets.h"
#include "output/text/summary.h"
#include "output/words.h"
#include "profile/queries.h"

#define MAX_PREDICTIONS 3
/* Idle time is left out of the verdict, so this finding comes after what answers that. */
#define IDLE_FINDING "idle_array"
#define MAX_STEPS    2

/* What the reader has been told to do so far: @count steps, of which @last is the latest. */
struct steps {
	struct aiectr_page *page;
	int count;
	const char *last;
};

void aiectr_page_verdict(struct aiectr_page *page, const struct aiectr_report *report)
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

static void write_board(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_board *board = &report->board;
	size_t cores = report->run.cores.count;
	char text[128] = "";

	if (cores && page->is_summary)
		aiectr_text_append(text, sizeof(text), "; %zu core%s", cores, aiectr_plural(cores));
	if (!page->is_summary && *board->info.generation && board->info.clock_hz)
		aiectr_text_append(text, sizeof(text), "; %s at %g MHz (%s)",
				   board->info.generation, (double)board->info.clock_hz / 1e6,
				   board->clock_source);
	else if (!page->is_summary && *board->info.generation)
		aiectr_text_append(text, sizeof(text), "; %s at an unknown clock rate",
				   board->info.generation);
	aiectr_page_lead(page, "Board", "%s%s", board->name, text);
}

void aiectr_page_source(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_origin *origin = &report->origin;

	write_board(page, report);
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
	if (report->command_status > 0 && page->is_summary)
		aiectr_page_lead(page, "Command", "exit status %d", report->command_status);
}

static void write_time(struct aiectr_page *page, const struct aiectr_report *report)
{
	double launch = report->commands ? aiectr_scope_value(&report->run, "launch_share") : NAN;
	double per_run = aiectr_scope_value(&report->run, "time_per_run");
	double idle = report->busiest->idle_share;
	double rest = fmax(idle - fmax(launch, 0), 0);
	const char *label = "Time";
	char launching[128] = "";

	if (!isnan(launch))
		snprintf(launching, sizeof(launching), ", launching %s (%s a command)",
			 aiectr_percent_word(launch).text,
			 aiectr_time_word(aiectr_report_launch_ns(report)).text);
	aiectr_page_gap(page);
	if (aiectr_report_time_source(report) && aiectr_scope_has_verdict(&report->run)) {
		aiectr_page_field(page, label, "%s: working %s%s, idle %s%s",
				  aiectr_time_word((double)report->duration_ns).text,
				  aiectr_percent_word(1 - idle).text, launching,
				  rest >= 0.995 ? ">99%" : aiectr_percent_word(rest).text,
				  idle >= 0.5 ? ". What follows is of the working time" : "");
		label = "";
	} else if (page->is_summary && !aiectr_scope_has_verdict(&report->run) &&
		   *report->description.counted) {
		aiectr_page_field(page, "Counted", "%s", report->description.counted);
	}
	/* A single run's work is the working time above. */
	if (!isnan(per_run) && (*label || report->runs != 1))
		aiectr_page_field(page, label, "%llu run%s%s with %s of work%s", report->runs,
				  aiectr_plural(report->runs),
				  report->runs_assumed ? " (assumed)" : "",
				  aiectr_time_word(1e9 * per_run).text,
				  report->runs == 1 ? "" : " each");
}

/* The figures of the whole run that come with --design, --macs and --power. */
static void write_figures(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	const struct aiectr_ceiling *ceiling = roofline->bandwidth_limits ? &roofline->bandwidth :
									    &roofline->compute;

	if (roofline->exists && !isnan(roofline->achieved + roofline->share))
		aiectr_page_field(page, "Roofline", "%s: %s of the %s%s ceiling%s",
				  aiectr_rate_word(roofline, roofline->achieved,
						   AIECTR_FIGURE_OPS_PER_S)
					  .text,
				  aiectr_percent_word(roofline->share).text,
				  ceiling->unverified ? "unverified " : "",
				  roofline->bandwidth_limits ? "bandwidth" : "compute",
				  !roofline->notes.count	     ? "" :
				  page->format == AIECTR_FORMAT_HTML ? "; see below" :
								       "; see --detail");
	if (*report->power.sensor)
		aiectr_page_power(page, report);
}

void aiectr_page_power(struct aiectr_page *page, const struct aiectr_report *report)
{
	double watts = aiectr_figures_value(&report->figures, "power");
	double joules = aiectr_figures_value(&report->figures, "energy");

	if (isnan(watts))
		aiectr_page_field(page, "Power", "unknown: the sensor gave no reading");
	else
		aiectr_page_field(page, "Power", "%s on average; %s of energy in all",
				  aiectr_value_word(watts, AIECTR_FIGURE_WATTS).text,
				  aiectr_value_word(joules, AIECTR_FIGURE_JOULES).text);
}

static struct aiectr_word gain_word(double gain)
{
	return aiectr_word_of("%.*f x", gain < 10 ? 2 : 0, gain);
}

static void write_predictions(struct aiectr_page *page, const struct aiectr_scope *run)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];
	size_t count = aiectr_rank_changes(run, changes);

	aiectr_page_gap(page);
	for (size_t i = 0; i < count && (i < MAX_PREDICTIONS || !page->is_summary); i++)
		aiectr_page_pair(page, i ? "" : "If you", aiectr_what_if_words(changes[i]), NAN,
				 "%s%s", gain_word(run->diagnosis.speedups[changes[i]]).text,
				 i ? "" : " as fast");
}

static void write_step(struct steps *steps, const struct aiectr_scope *scope, const char *cause,
		       const char *remedy)
{
	bool is_layer = scope->kind == AIECTR_SCOPE_LAYER;

	if (strcmp(remedy, steps->last) != 0)
		aiectr_page_field(steps->page, steps->count++ ? "Then" : "Do this", "%s%s%s%s%s",
				  is_layer ? "Start with the layer " : "",
				  is_layer ? scope->name : "", is_layer ? ". " : "", cause, remedy);
	steps->last = remedy;
}

/* A gain is given unless it is among the predictions, and the symptom only for the first step. */
static void write_finding(struct steps *steps, const struct aiectr_scope *scope,
			  const struct aiectr_finding *finding)
{
	struct aiectr_word gain = aiectr_word_of(" (up to %s as fast)",
						 gain_word(finding->gain).text);
	bool has_symptom = finding->adds_figures && !steps->count && steps->page->is_summary;
	char text[AIECTR_MESSAGE_SIZE];

	for (int change = 0; change < AIECTR_CHANGES; change++) {
		if (isnan(finding->gain) ||
		    fabs(finding->gain - scope->diagnosis.speedups[change]) < 0.005)
			*gain.text = '\0';
	}
	snprintf(text, sizeof(text), "%s%s. %s%s", finding->title, gain.text,
		 has_symptom ? finding->symptom : "", has_symptom ? " " : "");
	write_step(steps, scope, text, finding->remedy);
}

/* The verdict's own remedy comes before any finding that would gain less than halving its cause. */
static void write_remedies(struct steps *steps, const struct aiectr_scope *scope, int most)
{
	const struct aiectr_findings *findings = &scope->diagnosis.findings;
	const char *remedy = scope->diagnosis.first_advice[AIECTR_ADVICE_REMEDY];
	const double *speedups = scope->diagnosis.speedups;
	double gain = fmax(speedups[AIECTR_FASTER_KERNEL],
			   fmax(speedups[AIECTR_LESS_TRAFFIC], speedups[AIECTR_LESS_LATENCY]));

	for (size_t next = 0; steps->count < most && (remedy || next < findings->count);) {
		if (remedy && (next == findings->count || findings->items[next].gain < gain)) {
			write_step(steps, scope, "", remedy);
			remedy = NULL;
		} else if (strcmp(findings->items[next++].id, IDLE_FINDING) != 0) {
			write_finding(steps, scope, &findings->items[next - 1]);
		}
	}
}

static void write_steps(struct aiectr_page *page, const struct aiectr_scope *run)
{
	const struct aiectr_diagnosis *diagnosis = &run->diagnosis;
	const struct aiectr_finding *idle = aiectr_scope_finding_named(run, IDLE_FINDING);
	struct steps steps = { page, .last = "" };

	if (run->phases.first)
		write_remedies(&steps, run->phases.first, 1);
	write_remedies(&steps, run, MAX_STEPS - !!idle);
	if (idle)
		write_step(&steps, run, "The array is mostly idle. ", idle->remedy);
	if (!page->is_summary)
		return;
	if (diagnosis->first_advice[AIECTR_ADVICE_CHECK])
		write_step(&steps, run, "", diagnosis->first_advice[AIECTR_ADVICE_CHECK]);
	else if (diagnosis->first_advice[AIECTR_ADVICE_MEASURE] && !diagnosis->findings.count &&
		 steps.count < MAX_STEPS)
		write_step(&steps, run, "", diagnosis->first_advice[AIECTR_ADVICE_MEASURE]);
}

void aiectr_page_summary(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_messages *advice = &report->run.diagnosis.advice;

	page->has_margin_labels = true;
	write_time(page, report);
	if (page->is_summary)
		write_figures(page, report);
	aiectr_page_busiest(page, &report->run);
	if (page->is_summary) {
		aiectr_page_top_functions(page, report);
		aiectr_page_top_scopes(page, report);
		page->failed |= aiectr_page_selections(page, report) < 0;
	}
	write_predictions(page, &report->run);

	aiectr_page_gap(page);
	if (aiectr_scope_has_verdict(&report->run))
		write_steps(page, &report->run);
	else if (page->is_summary && *report->description.counted)
		for (size_t i = 0; i < advice->count; i++)
			aiectr_page_field(page, i ? "Or" : "Do this", "%s", advice->texts[i]);
	page->has_margin_labels = page->is_summary;
	aiectr_page_gap(page);
}
