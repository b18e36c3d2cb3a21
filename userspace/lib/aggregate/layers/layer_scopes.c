// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes a scope of each layer, and has those that are reported diagnosed. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/internal.h"
#include "diagnose/diagnosis.h"

static const char *explain_no_data(const struct aiectr_layer_results *results,
				   const struct aiectr_layer_result *layer)
{
	if (layer->lost && !layer->runs)
		return "its counters were reset within it";
	if (!layer->runs)
		return results->capture->is_trace ?
			       "the trace times no whole kernel call of this core" :
			       "a probe at one of its ends gave no sample";
	if (results->capture->is_timer)
		return "timer records hold only times";
	if (layer->lane->trace.too_few_calls)
		return "it makes too few calls to show how long it waits for data";
	return results->judges ? "no core that computes was running in it" :
				 "no counter that gives a verdict was read";
}

static void fill_scope(const struct aiectr_report *report, const struct aiectr_lane_result *result,
		       struct aiectr_layer_result *layer)
{
	const struct aiectr_lane_core *core = aiectr_busiest_core(result, layer->gains);
	struct aiectr_scope *scope = &layer->scope;

	*scope = aiectr_scope_of(AIECTR_SCOPE_LAYER, layer->name, layer->id);
	scope->count = (double)layer->runs;
	/* A frame may hold only a part of the model, so a layer need not be in each. */
	scope->coverage = scope->count / fmax(report->layers.capture->is_timer ?
						      scope->count :
						      (double)report->layers.runs,
					      1);
	if (report->board.info.clock_hz)
		scope->ns = layer->cycles * 1e9 / (double)report->board.info.clock_hz;
	scope->unjudged = !report->layers.judges && layer->runs;
	if (core)
		scope->core = aiectr_layer_core(layer, core);
	else
		scope->no_data = explain_no_data(&report->layers, layer);
	layer->amd_share = core ? aiectr_core_amd_share(core, layer->gains) : NAN;

	aiectr_layer_fill_traffic(report, layer);
	if (layer->measured.known && !isnan(layer->measured.bytes) &&
	    (!layer->measured.partial || !layer->planned.known))
		layer->traffic = &layer->measured;
	else if (layer->planned.known)
		layer->traffic = &layer->planned;
}

void aiectr_layers_fill_scopes(struct aiectr_report *report)
{
	aiectr_for_each_lane_result(result, &report->layers) {
		aiectr_for_each_layer(layer, result)
			fill_scope(report, result, layer);
	}
}

static int diagnose_lane(const struct aiectr_report *report,
			 const struct aiectr_lane_result *result,
			 const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_scope_cores cores = { .items = aiectr_calloc(result->core_count + 1,
								   sizeof(*cores.items)) };

	if (!cores.items)
		return -1;
	aiectr_for_each_layer(layer, result) {
		if (!layer->chosen)
			continue;
		cores.count = 0;
		for (size_t i = 0; i < result->core_count; i++) {
			cores.items[cores.count] = aiectr_layer_core(layer, &result->cores[i]);
			if (result->cores[i].chosen && result->cores[i].computed &&
			    !isnan(cores.items[cores.count].compute_share))
				cores.count++;
		}
		/* A layer could spread its traffic over all the columns that the run uses. */
		if (layer->scope.measured.spread.busiest && !layer->measured.partial)
			layer->scope.measured.spread.columns = report->run.measured.spread.columns;
		aiectr_diagnose(&layer->scope, cores, setup);
	}
	free(cores.items);
	return 0;
}

static void fill_phases(const struct aiectr_layer_results *results,
			struct aiectr_scope_phases *phases)
{
	phases->lane = results->busiest;
	/* The layers of a trace are cores, which run side by side. */
	if (results->count > 1 && !results->capture->is_trace) {
		phases->first = &results->ranked[0]->scope;
		phases->first_share = results->ranked[0]->run_share;
		phases->first_saving = aiectr_layer_saving(results->ranked[0]) / results->cycles;
	}
}

int aiectr_layers_diagnose(struct aiectr_report *report, const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_layer_results *results = &report->layers;

	aiectr_for_each_lane_result(result, results) {
		if (result->shown && diagnose_lane(report, result, setup))
			return -1;
	}
	for (size_t i = 0; i < results->count; i++)
		aiectr_scopes_add(&report->scopes, &results->items[i]->scope);
	aiectr_layers_rank(results);
	fill_phases(results, &report->run.phases);
	return 0;
}
