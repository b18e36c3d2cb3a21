// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A report as a Perfetto trace: slices for verdicts, layers and regions, and counters for figures. */

#include <math.h>

#include "output/data/formats.h"
#include "output/data/trace.h"
#include "output/data/trace_regions.h"
#include "output/history.h"
#include "output/render.h"
#include "output/setup.h"
#include "profile/layer_figures.h"

/* The array's threads in the viewer. Counters belong to the thread whose number is the process's. */
enum {
	RUN_THREAD = AIECTR_TRACE_ARRAY,
	VERDICT_THREAD
};

/* Without a clock, a cycle is shown as a nanosecond. */
static u64 cycles_to_ns(const struct aiectr_report *report, double cycles)
{
	if (!report->board.info.clock_hz)
		return (u64)fmin(round(cycles), AIECTR_LONGEST_NS);
	return aiectr_cycles_ns(report, cycles) - report->origin.from_ns;
}

static u64 length_ns(const struct aiectr_report *report)
{
	return aiectr_report_has_times(report) ?
		       report->duration_ns :
		       (u64)fmin(round(fmax(report->layers.cycles, 0)), AIECTR_LONGEST_NS);
}

static void put_layer(struct aiectr_trace *trace, const struct aiectr_report *report,
		      const struct aiectr_layer_result *layer, u32 thread)
{
	const struct aiectr_trace_detail details[] = {
		{ "verdict", .text = aiectr_scope_label(&layer->scope) },
		{ "cycles", .number = layer->cycles },
		{ "compute_share", .number = layer->scope.core.compute_share },
		{ "memory_load", .number = layer->scope.diagnosis.judgement.memory_load },
		{ "bytes", .number = aiectr_layer_bytes(layer) },
		{ "mem_effcy", .number = aiectr_layer_effcy(layer) },
		{ 0 },
	};
	struct aiectr_trace_slice slice = {
		.group = AIECTR_TRACE_ARRAY,
		.thread = thread,
		.category = "layer",
		.name = layer->name,
		.begin_ns = cycles_to_ns(report, layer->begin),
		.end_ns = cycles_to_ns(report, layer->begin + layer->cycles),
		.details = details,
		.scope = &layer->scope,
	};

	aiectr_trace_slice(trace, &slice);
	if (!aiectr_scope_has_verdict(&layer->scope))
		return;
	slice.thread++;
	slice.category = "verdict";
	slice.name = aiectr_scope_label(&layer->scope);
	slice.details = NULL;
	slice.scope = NULL;
	aiectr_trace_slice(trace, &slice);
}

/* A counter track cannot have gaps, so a layer without a verdict keeps the previous value. */
static void put_layer_counters(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	aiectr_for_each_layer(layer, report->layers.busiest) {
		u64 ns;

		if (!layer->chosen || !aiectr_scope_has_verdict(&layer->scope))
			continue;
		ns = cycles_to_ns(report, layer->begin);
		aiectr_trace_counter(trace, "compute_share", "share", ns,
				     layer->scope.core.compute_share);
		aiectr_trace_counter(trace, "memory_load", "share", ns,
				     layer->scope.diagnosis.judgement.memory_load);
	}
}

/* Each controller gets a thread for its layers, in one mean run, and a thread for their verdicts. */
static void put_layers(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	u32 thread = VERDICT_THREAD;
	const char *scale = report->board.info.clock_hz ? "" :
							  " (no clock: 1 ns stands for 1 cycle)";

	aiectr_for_each_lane_result(result, &report->layers) {
		struct aiectr_word lane = aiectr_lane_title(&report->layers, result);
		char name[128];

		if (!result->shown)
			continue;
		snprintf(name, sizeof(name), "Layers of %s%s", lane.text, scale);
		aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, thread, name);
		snprintf(name, sizeof(name), "Verdicts of %s", lane.text);
		aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, thread + 1, name);
		aiectr_for_each_layer(layer, result) {
			if (layer->chosen && layer->runs)
				put_layer(trace, report, layer, thread);
		}
		thread += 2;
	}
	if (report->layers.busiest)
		put_layer_counters(trace, report);
}

/* Some viewers do not show a trace's metadata, so the slice of the whole run repeats it. */
static void put_run(struct aiectr_trace *trace, const struct aiectr_report *report,
		    const struct aiectr_trace_detail *metadata)
{
	const char *verdict = aiectr_verdict_name(aiectr_report_verdict(report));
	char name[64];
	const struct aiectr_trace_slice slice = {
		.group = AIECTR_TRACE_ARRAY,
		.thread = RUN_THREAD,
		.category = "run",
		.name = name,
		.end_ns = length_ns(report),
		.details = metadata,
		.scope = &report->run,
	};

	snprintf(name, sizeof(name), "%s%s%s", verdict ? verdict : "no verdict",
		 report->origin.unfinished ? ", cut short" : "",
		 report->board.modelled ? " (modelled)" : "");
	aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, RUN_THREAD, "Whole run");
	aiectr_trace_slice(trace, &slice);
}

static void put_periods(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, VERDICT_THREAD,
			    aiectr_word_of("Verdict %s", report->chronology.caption).text);
	for (size_t i = 0; i < report->chronology.period_count; i++) {
		const struct aiectr_period *period = &report->chronology.periods[i];
		const struct aiectr_trace_detail details[] = {
			{ "compute_share", .number = period->compute_share },
			{ "memory_load", .number = period->memory_load },
			{ 0 },
		};
		const struct aiectr_trace_slice slice = {
			.group = AIECTR_TRACE_ARRAY,
			.thread = VERDICT_THREAD,
			.category = "verdict",
			.name = period->label,
			.begin_ns = aiectr_whole(period->begin),
			.end_ns = aiectr_whole(period->end),
			.details = details,
		};

		aiectr_trace_slice(trace, &slice);
	}
}

/* A counter track cannot have gaps, so a second track marks where the figure is unknown. */
static void put_history(struct aiectr_trace *trace, const struct aiectr_report *report,
			const struct aiectr_figure *figure)
{
	struct aiectr_interval interval = { 0 };
	char unit[64], gaps[AIECTR_MESSAGE_SIZE + 16];
	bool in_gap = false;

	snprintf(unit, sizeof(unit), "%s%s", aiectr_figure_unit_name(figure->unit),
		 aiectr_figure_is_sum(figure) ? "_per_interval" : "");
	snprintf(gaps, sizeof(gaps), "%s is unknown", figure->name);
	while (aiectr_next_interval(report, figure->history, &interval)) {
		if (in_gap != !!isnan(interval.value)) {
			in_gap = !in_gap;
			aiectr_trace_counter(trace, gaps, "flag", interval.begin_ns, in_gap);
		}
		if (!in_gap)
			aiectr_trace_counter(trace, figure->name, unit, interval.begin_ns,
					     interval.value);
	}
}

int aiectr_trace_write_report(const struct aiectr_report *report, FILE *stream)
{
	struct aiectr_setup_facts setup;
	double clock_hz = report->board.info.clock_hz ? (double)report->board.info.clock_hz : NAN;
	const char *reason = report->run.diagnosis.reason;
	struct aiectr_trace_detail metadata[ARRAY_SIZE(setup.facts) + 3] = {
		{ "modelled", .text = report->board.modelled ? "true" : "false" },
		{ "clock_hz", .number = clock_hz },
		{ "reason", .text = *reason ? reason : NULL, .number = NAN },
	};
	struct aiectr_trace trace;

	aiectr_setup_of(report, &setup);
	for (size_t i = 0; setup.facts[i].key; i++)
		metadata[3 + i] = (struct aiectr_trace_detail){ setup.facts[i].key,
								.text = setup.facts[i].text };

	aiectr_trace_begin(&trace, stream, report->origin.from_ns);
	aiectr_trace_group(&trace, AIECTR_TRACE_ARRAY,
			   report->board.modelled ? "AI Engine array (modelled, not silicon)" :
						    "AI Engine array");
	put_run(&trace, report, metadata);
	if (report->layers.count)
		put_layers(&trace, report);
	else if (!report->busiest->no_data)
		put_periods(&trace, report);
	for (size_t i = 0; i < report->figures.count; i++)
		put_history(&trace, report, &report->figures.items[i]);
	aiectr_trace_regions(&trace, report);
	return aiectr_trace_end(&trace, metadata);
}
