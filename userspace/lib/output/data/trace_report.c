// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as a trace: slices for its verdicts and regions, and a counter track for each history. */

#include <math.h>

#include "output/data/trace.h"
#include "output/data/trace_layers.h"
#include "output/data/trace_regions.h"
#include "output/data/trace_report.h"
#include "output/levels.h"
#include "output/render.h"
#include "output/setup.h"

/* Counters go on the thread that has the group's own number. */
enum {
	RUN_THREAD = AIECTR_TRACE_ARRAY,
	VERDICT_THREAD
};

/* A viewer shows a slice's details, but not always the trace's. */
static void put_run(struct aiectr_trace *trace, const struct aiectr_report *report,
		    const struct aiectr_trace_detail *about)
{
	const char *verdict = aiectr_verdict_name(aiectr_report_verdict(report));
	char name[64];

	snprintf(name, sizeof(name), "%s%s%s", verdict ? verdict : "no verdict",
		 report->origin.unfinished ? ", cut short" : "",
		 report->board.modelled ? " (modelled)" : "");
	aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, RUN_THREAD, "Whole run");
	aiectr_trace_slice(trace, &(struct aiectr_trace_slice){
					  AIECTR_TRACE_ARRAY, RUN_THREAD, "run", name, 0,
					  aiectr_trace_length(report), about, &report->run });
}

static void put_periods(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, VERDICT_THREAD,
			    aiectr_word_of("Verdict %s", report->chronology.caption).text);
	for (size_t i = 0; i < report->chronology.period_count; i++) {
		const struct aiectr_period *period = &report->chronology.periods[i];
		const struct aiectr_trace_detail details[] = {
			{ "compute_share", NULL, period->compute_share },
			{ "memory_load", NULL, period->memory_load },
			{ 0 },
		};

		aiectr_trace_slice(trace, &(struct aiectr_trace_slice){
						  AIECTR_TRACE_ARRAY, VERDICT_THREAD, "verdict",
						  period->label, aiectr_whole(period->begin),
						  aiectr_whole(period->end), details, NULL });
	}
}

/* A counter track cannot have gaps, so a second track marks where the figure is unknown. */
static void put_history(struct aiectr_trace *trace, const struct aiectr_report *report,
			const struct aiectr_figure *figure)
{
	struct aiectr_level level = { 0 };
	char unit[64], gaps[AIECTR_MESSAGE_SIZE + 16];
	bool in_gap = false;

	snprintf(unit, sizeof(unit), "%s%s", aiectr_figure_unit_name(figure->unit),
		 aiectr_figure_is_sum(figure) ? "_per_interval" : "");
	snprintf(gaps, sizeof(gaps), "%s is unknown", figure->name);
	while (aiectr_next_level(report, figure->history, &level)) {
		if (in_gap != !!isnan(level.value)) {
			in_gap = !in_gap;
			aiectr_trace_counter(trace, gaps, "flag", level.begin_ns, in_gap);
		}
		if (!in_gap)
			aiectr_trace_counter(trace, figure->name, unit, level.begin_ns, level.value);
	}
}

int aiectr_trace_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct aiectr_setup_facts setup;
	struct aiectr_trace_detail about[ARRAY_SIZE(setup.facts) + 3] = {
		{ "modelled", report->board.modelled ? "true" : "false", 0 },
		{ "clock_hz", NULL,
		  report->board.info.clock_hz ? (double)report->board.info.clock_hz : NAN },
		{ "reason", *report->run.diagnosis.reason ? report->run.diagnosis.reason : NULL,
		  NAN },
	};
	struct aiectr_trace trace;

	aiectr_setup_of(report, &setup);
	for (size_t i = 0; setup.facts[i].key; i++)
		about[3 + i] = (struct aiectr_trace_detail){ setup.facts[i].key,
							     setup.facts[i].text, 0 };

	aiectr_trace_begin(&trace, stream, report->origin.from_ns);
	aiectr_trace_group(&trace, AIECTR_TRACE_ARRAY,
			   report->board.modelled ? "AI Engine array (modelled, not silicon)" :
						    "AI Engine array");
	put_run(&trace, report, about);
	if (report->layers.count)
		aiectr_trace_layers(&trace, report, VERDICT_THREAD);
	else if (!report->busiest->no_data)
		put_periods(&trace, report);
	for (size_t i = 0; i < report->figures.count; i++)
		put_history(&trace, report, &report->figures.items[i]);
	aiectr_trace_regions(&trace, report);
	return aiectr_trace_end(&trace, about);
}
