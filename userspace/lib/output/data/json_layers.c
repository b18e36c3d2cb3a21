// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An import's layers and counters as JSON. */

#include <math.h>

#include "engine/events.h"
#include "output/data/json_layers.h"
#include "output/data/json_scope.h"
#include "profile/layer_figures.h"

/* Writes a mean over runs as an integer where it is whole. */
static void put_mean(struct aiectr_writer to, const char *key, double mean)
{
	if (mean >= 0 && mean < 0x1p53 && mean == floor(mean))
		aiectr_put_count(to, key, (u64)mean);
	else
		aiectr_put_real(to, key, mean);
}

static void put_place(struct aiectr_writer to, const struct aiectr_report *report,
		      const struct aiectr_layer_result *layer)
{
	const struct aiectr_jprobe *probe = &layer->lane->probes[layer->probe];
	bool timed = report->board.info.clock_hz;

	aiectr_put_text(to, "name", layer->name);
	aiectr_put_text(to, "id", layer->id);
	aiectr_put_count_if(layer->lane->controller != AIECTR_NONE, to, "controller",
			    layer->lane->controller);
	aiectr_put_count_if(probe->id != AIECTR_NONE, to, "mark", probe->id);
	aiectr_put_count_if(probe->line, to, "line", probe->line);
	aiectr_put_count(to, "runs", layer->runs);
	put_mean(to, "begin_cycles", layer->begin);
	put_mean(to, "cycles", layer->cycles);
	aiectr_put_real(to, "cycles_stddev",
			aiectr_statistic_deviation(&layer->cycle_history.statistic));
	aiectr_put_count_if(timed && layer->runs, to, "duration_ns",
			    timed ? aiectr_cycles_ns(report, layer->cycles) : 0);
	aiectr_put_real(to, "run_share", layer->run_share);
	put_mean(to, "cycles_to_win", aiectr_layer_saving(layer));
}

static void put_traffic(struct aiectr_writer to, const struct aiectr_layer_result *layer)
{
	enum aiectr_load_source source = layer->traffic == &layer->measured ? AIECTR_LOAD_MEASURED :
									      AIECTR_LOAD_STATIC;

	put_mean(to, "bytes", aiectr_layer_bytes(layer));
	aiectr_put_text(to, "bytes_from", layer->traffic ? aiectr_load_source_name(source) : NULL);
	aiectr_put_bool(to, "lower_bound", layer->traffic && layer->traffic->partial);
	aiectr_put_real(to, "mem_effcy", aiectr_layer_effcy(layer));
	put_mean(to, "operations", aiectr_layer_operations(layer));
}

static void put_layer(struct aiectr_writer to, const struct aiectr_report *report,
		      const struct aiectr_layer_result *layer)
{
	struct aiectr_writer counts;

	put_place(to, report, layer);
	aiectr_put_scope(to, &layer->scope);
	aiectr_put_real(to, "amd_compute_share", layer->amd_share);
	put_traffic(to, layer);
	aiectr_put_count(to, "group", layer->lane->group);
	counts = aiectr_put_array(to, "counts");
	for (size_t i = 0; i < layer->lane->read_count; i++)
		put_mean(counts, NULL, (double)layer->gains[i] / (double)layer->runs);
}

static void put_counters(struct aiectr_writer list, const struct aiectr_lane_result *result)
{
	for (size_t i = 0; i < result->lane->read_count; i++) {
		const struct aiectr_read *read = &result->lane->reads[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "name", read->name);
		aiectr_put_count(to, "group", result->lane->group);
		aiectr_put_text(to, "module",
				read->module ? aiectr_module_name(read->module) : NULL);
		aiectr_put_count(to, "column", read->column);
		aiectr_put_count(to, "row", read->row);
		aiectr_put_text(to, "direction", aiectr_read_way(read));
		aiectr_put_count_if(aiectr_read_way(read), to, "channel",
				    read->port % AIECTR_SHIM_CHANNELS);
		put_mean(to, "count", aiectr_lane_count(result, i));
	}
}

static void put_import(struct aiectr_writer to, const struct aiectr_layer_results *results)
{
	struct aiectr_writer under, counters;

	aiectr_put_text(to, "from", results->capture->source);
	aiectr_put_text(to, "kind",
			results->capture->is_timer ? "timer" :
			results->capture->is_trace ? "trace" :
						     "dtrace");
	if (results->capture->is_timer) {
		aiectr_put_count(to, "frames", results->runs);
		put_mean(to, "median_frame_cycles", results->median_frame);
	}
	put_mean(to, "cycles", results->cycles);
	aiectr_put_count(to, "filler_samples", results->capture->fillers);
	under = aiectr_put_object(to, "verdict_cycles");
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (results->verdict_cycles[verdict])
			put_mean(under, aiectr_verdict_name(verdict),
				 results->verdict_cycles[verdict]);
	}
	counters = aiectr_put_array(to, "counters");
	aiectr_for_each_lane_result(result, results)
		put_counters(counters, result);
}

void aiectr_put_layers(struct aiectr_writer root, const struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	struct aiectr_writer layers;

	if (!results->capture)
		return;
	aiectr_put_real(root, "amd_compute_share", results->amd_share);
	put_import(aiectr_put_object(root, "import"), results);
	layers = aiectr_put_array(root, "layers");
	for (size_t i = 0; i < results->count; i++)
		put_layer(aiectr_put_object(layers, NULL), report, results->items[i]);
}
