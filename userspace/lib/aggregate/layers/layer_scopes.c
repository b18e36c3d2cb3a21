// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes a scope of each layer, and has those that are reported diagnosed. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/lane_cores.h"
#include "aggregate/layers/layer_scopes.h"
#include "diagnose/diagnosis.h"

struct aiectr_scope_core aiectr_layer_core(const struct aiectr_layer_result *layer,
					   const struct aiectr_lane_core *core)
{
	struct aiectr_scope_core result =
		aiectr_core_shares(core, layer->gains, layer->stretched ? layer->all_cycles : 0);

	for (int count = 0; count < AIECTR_CORE_COUNTS; count++) {
		if (core->counts[count] >= 0)
			result.counts[count] = (double)layer->gains[core->counts[count]];
	}
	return result;
}

static const char *explain_no_data(const struct aiectr_layer_results *results,
				   const struct aiectr_layer_result *layer)
{
	if (layer->lost && !layer->runs)
		return "its counters were reset within it";
	if (!layer->runs)
		return results->capture->is_trace ? "the core made no whole kernel call" :
						    "a probe at one of its ends gave no sample";
	return results->judges ? "no core that computes was running in it" :
				 "no counter that gives a verdict was read";
}

/* Layers are many, so each lists only its busiest channel of each direction. */
static void list_channels(const struct aiectr_layer_traffic *sums, double cycles, double highest,
			  struct aiectr_scope_traffic *traffic)
{
	struct aiectr_channel unplaced = aiectr_shim_channel(0, 0, sums->channel_cycles / cycles);

	for (int way = 0; way < AIECTR_DIRECTIONS; way++) {
		const struct aiectr_read *read = sums->busiest[way];
		double running = fmin(sums->busiest_cycles[way] / cycles, highest);

		if (read)
			aiectr_channels_add(&traffic->list,
					    aiectr_shim_channel(read->column, read->port, running));
	}
	unplaced.name = traffic->channel;
	if (!traffic->list.count)
		aiectr_channels_add(&traffic->list, unplaced);
	traffic->list.partial = sums->partial;
	traffic->list.ddr_floor = fmin(fmax(sums->ddr_cycles / cycles, 0), highest);
}

/* The shares are limited to @highest. */
static void fill_traffic(const struct aiectr_layer_result *layer,
			 const struct aiectr_layer_traffic *sums, double highest,
			 struct aiectr_scope_traffic *traffic)
{
	if (!sums->known || !layer->all_cycles)
		return;
	traffic->partial = sums->partial;
	list_channels(sums, layer->all_cycles, highest, traffic);
	traffic->ddr_load = sums->ddr_cycles / layer->all_cycles;
	traffic->ddr_limits = sums->ddr_cycles > sums->channel_cycles;
	if (!sums->partial) {
		traffic->bytes = sums->bytes / (double)layer->runs;
		traffic->tensor_bytes = sums->tensor_bytes / (double)layer->runs;
	}
}

static void fill_scope(const struct aiectr_report *report, const struct aiectr_lane_result *result,
		       struct aiectr_layer_result *layer)
{
	const struct aiectr_lane_core *core = aiectr_busiest_core(result, layer->gains);
	struct aiectr_scope *scope = &layer->scope;

	*scope = aiectr_scope_of(AIECTR_SCOPE_LAYER, layer->name, layer->id);
	scope->count = (double)layer->runs;
	scope->coverage = scope->count / fmax((double)report->layers.runs, 1);
	if (report->board.info.clock_hz)
		scope->ns = layer->cycles * 1e9 / (double)report->board.info.clock_hz;
	scope->unjudged = !report->layers.judges && layer->runs;
	if (core)
		scope->core = aiectr_layer_core(layer, core);
	else
		scope->no_data = explain_no_data(&report->layers, layer);
	layer->amd_share = core ? aiectr_core_amd_share(core, layer->gains) : NAN;

	/* A measured load above 1 is skew, while an estimated one shows that the estimate does not fit. */
	fill_traffic(layer, &layer->measured, 1, &scope->measured);
	fill_traffic(layer, &layer->planned, INFINITY, &scope->planned);
	scope->planned.channel_bytes = layer->planned.channel_cycles * report->rates.port_bytes /
				       scope->count;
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

/* A layer could spread its traffic over all the @columns that the run uses. */
static void fill_channels(struct aiectr_layer_result *layer, unsigned int columns)
{
	const struct aiectr_layer_traffic *sums = &layer->measured;
	struct aiectr_scope_traffic *traffic = &layer->scope.measured;
	enum aiectr_direction way = sums->busiest_cycles[AIECTR_WRITE_DDR] >
				    sums->busiest_cycles[AIECTR_READ_DDR];
	const struct aiectr_read *busiest = sums->busiest[way];

	if (!busiest)
		return;
	traffic->channel =
		aiectr_scope_keep(&layer->scope,
				  aiectr_channel_word(busiest->column, busiest->port).text);
	traffic->spread = (struct aiectr_channel_spread){
		.columns = sums->partial ? 0 : columns,
		.all = { sums->way_cycles[AIECTR_READ_DDR], sums->way_cycles[AIECTR_WRITE_DDR] },
		.busiest = sums->channel_cycles,
		.busiest_way = way,
	};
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
		fill_channels(layer, report->run.measured.spread.columns);
		aiectr_diagnose(&layer->scope, cores, setup);
	}
	free(cores.items);
	return 0;
}

static void fill_phases(const struct aiectr_layer_results *results,
			struct aiectr_scope_phases *phases)
{
	double cycles = 0, needed = 0;

	phases->are_layers = true;
	/* The layers of a trace are cores, which run side by side. */
	if (results->count > 1 && !results->capture->is_trace) {
		phases->costliest = &results->costliest[0]->scope;
		phases->costliest_share = results->costliest[0]->run_share;
	}
	if (!results->busiest || results->busiest->layer_count < 2)
		return;
	aiectr_for_each_layer(layer, results->busiest) {
		const struct aiectr_judgement *judgement = &layer->scope.diagnosis.judgement;

		if (!aiectr_scope_has_verdict(&layer->scope))
			continue;
		cycles += layer->cycles;
		needed += layer->cycles * fmax(judgement->compute_share, judgement->memory_load);
	}
	phases->needed = needed / cycles;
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
	fill_phases(results, &report->run.phases);
	return 0;
}
