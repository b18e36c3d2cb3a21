// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and frees an import's layers, and gives the figures that follow from their sums. */

#include <math.h>
#include <stdlib.h>

#include "profile/layers.h"
#include "profile/verdict.h"

double aiectr_layer_bytes(const struct aiectr_layer_result *layer)
{
	return layer->traffic ? round(layer->traffic->bytes / (double)layer->runs) : NAN;
}

double aiectr_layer_effcy(const struct aiectr_layer_result *layer)
{
	return layer->planned.tensor_bytes ? layer->planned.bytes / layer->planned.tensor_bytes :
					     NAN;
}

double aiectr_layer_operations(const struct aiectr_layer_result *layer)
{
	u64 macs = layer->lane->probes[layer->probe].macs;

	return macs ? 2 * (double)macs : NAN;
}

double aiectr_layer_saving(const struct aiectr_layer_result *layer)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];
	double busy = aiectr_core_busy(&layer->scope.core);

	if (!aiectr_scope_has_verdict(&layer->scope))
		return NAN;
	/* Without the channels there is no prediction, so the longer of compute and waiting is halved. */
	if (!aiectr_rank_changes(&layer->scope, changes))
		return round(layer->cycles * fmax(busy, 1 - busy) / 2);
	return round(layer->cycles * fmax(1 - 1 / layer->scope.diagnosis.speedups[*changes], 0));
}

double aiectr_layers_operations(const struct aiectr_layer_results *results)
{
	double operations = 0;

	if (!results->busiest)
		return NAN;
	aiectr_for_each_layer(layer, results->busiest)
		operations += aiectr_layer_operations(layer);
	return operations;
}

double aiectr_lane_count(const struct aiectr_lane_result *result, size_t read)
{
	double count = NAN;

	aiectr_for_each_layer(layer, result) {
		if (layer->chosen && layer->runs)
			count = fmax(count, 0) + (double)layer->gains[read] / (double)layer->runs;
	}
	return count;
}

const char *aiectr_layers_kind(const struct aiectr_layer_results *results)
{
	if (results->capture->is_timer)
		return "timer";
	return results->capture->is_trace ? "trace" : "dtrace";
}

static int compare_id(const void *id, const void *item)
{
	return strcmp(id, (*(struct aiectr_layer_result *const *)item)->id);
}

const struct aiectr_layer_result *aiectr_layers_find(const struct aiectr_layer_results *results,
						     const char *id)
{
	struct aiectr_layer_result **found = results->count ?
						     bsearch(id, results->by_id, results->count,
							     sizeof(void *), compare_id) :
						     NULL;

	return found ? *found : NULL;
}

void aiectr_layer_results_free(struct aiectr_layer_results *results)
{
	if (!results->capture)
		return;
	aiectr_for_each_lane_result(result, results) {
		aiectr_for_each_layer(layer, result) {
			free(layer->name);
			free(layer->id);
			aiectr_scope_free(&layer->scope);
		}
		free(result->cores);
		free(result->layers);
		free(result->places);
		free(result->fired);
		free(result->gains);
		free(result->plans);
	}
	free(results->lanes);
	free(results->items);
	free(results->ranked);
	free(results->by_id);
	free(results->counters);
	aiectr_capture_clear(results->capture);
	free(results->capture);
}
