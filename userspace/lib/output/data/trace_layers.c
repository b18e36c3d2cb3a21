// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An import as trace events: a thread of layers for each controller, along one mean run. */

#include <math.h>

#include "output/data/trace_layers.h"
#include "profile/layer_figures.h"

static u64 moment(const struct aiectr_report *report, double cycles)
{
	if (!report->board.info.clock_hz)
		return (u64)fmin(round(cycles), AIECTR_LONGEST_NS);
	return aiectr_cycles_ns(report, cycles) - report->origin.from_ns;
}

u64 aiectr_trace_length(const struct aiectr_report *report)
{
	return aiectr_report_has_times(report) ?
		       report->duration_ns :
		       (u64)fmin(round(fmax(report->layers.cycles, 0)), AIECTR_LONGEST_NS);
}

static void put_layer(struct aiectr_trace *trace, const struct aiectr_report *report,
		      const struct aiectr_layer_result *layer, u32 thread)
{
	const struct aiectr_trace_detail details[] = {
		{ "verdict", aiectr_scope_label(&layer->scope), 0 },
		{ "cycles", NULL, layer->cycles },
		{ "compute_share", NULL, layer->scope.core.compute_share },
		{ "memory_load", NULL, layer->scope.diagnosis.judgement.memory_load },
		{ "bytes", NULL, aiectr_layer_bytes(layer) },
		{ "mem_effcy", NULL, aiectr_layer_effcy(layer) },
		{ 0 },
	};
	struct aiectr_trace_slice slice = { AIECTR_TRACE_ARRAY,
					    thread,
					    "layer",
					    layer->name,
					    moment(report, layer->begin),
					    moment(report, layer->begin + layer->cycles),
					    details,
					    &layer->scope };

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
static void put_counters(struct aiectr_trace *trace, const struct aiectr_report *report)
{
	aiectr_for_each_layer(layer, report->layers.busiest) {
		u64 ns;

		if (!layer->chosen || !aiectr_scope_has_verdict(&layer->scope))
			continue;
		ns = moment(report, layer->begin);
		aiectr_trace_counter(trace, "compute_share", "share", ns,
				     layer->scope.core.compute_share);
		aiectr_trace_counter(trace, "memory_load", "share", ns,
				     layer->scope.diagnosis.judgement.memory_load);
	}
}

void aiectr_trace_layers(struct aiectr_trace *trace, const struct aiectr_report *report, u32 thread)
{
	const char *scale = report->board.info.clock_hz ? "" :
							  " (no clock: 1 ns stands for 1 cycle)";

	aiectr_for_each_lane_result(result, &report->layers) {
		struct aiectr_word whose = aiectr_lane_title(&report->layers, result);
		char name[128];

		if (!result->shown)
			continue;
		snprintf(name, sizeof(name), "Layers of %s%s", whose.text, scale);
		aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, thread, name);
		snprintf(name, sizeof(name), "Verdicts of %s", whose.text);
		aiectr_trace_thread(trace, AIECTR_TRACE_ARRAY, thread + 1, name);
		aiectr_for_each_layer(layer, result) {
			if (layer->chosen && layer->runs)
				put_layer(trace, report, layer, thread);
		}
		thread += 2;
	}
	if (report->layers.busiest)
		put_counters(trace, report);
}
