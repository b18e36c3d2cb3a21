// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Layers run in turn, so a remedy is predicted for each by itself, as the run's changes are. */

#include "diagnose/descriptors.h"
#include "diagnose/gain.h"
#include "profile/layers.h"
#include "profile/verdict.h"

/* Returns the share of a scope's time that is left. */
typedef double left_fn(const struct aiectr_scope *scope, struct aiectr_saving saving);

static double mean_left(const struct aiectr_scope *scope, left_fn *left, struct aiectr_saving saving)
{
	double before = 0, after = 0;

	if (!scope->phases.lane)
		return left(scope, saving);
	aiectr_for_each_layer(layer, scope->phases.lane) {
		const struct aiectr_scope *own = &layer->scope;
		double cycles = own->core.cycles / own->count;
		struct aiectr_saving in_layer = saving;

		if (!aiectr_scope_has_verdict(own))
			continue;
		/* An estimate gives a layer only its busiest channel, which is listed as a read. */
		if (own->diagnosis.load_source == AIECTR_LOAD_STATIC &&
		    aiectr_scope_channels(scope) &&
		    aiectr_fullest_channel(aiectr_scope_channels(scope))->is_s2mm)
			in_layer.reads = saving.writes;
		before += cycles;
		after += cycles * left(own, in_layer);
	}
	return after / before;
}

static double left_by_saving(const struct aiectr_scope *scope, struct aiectr_saving saving)
{
	return 1 / aiectr_predict_saving(&scope->diagnosis.pipeline, saving);
}

static double left_by_overlap(const struct aiectr_scope *scope, struct aiectr_saving saving)
{
	return aiectr_pipeline_busiest(&scope->diagnosis.pipeline);
}

double aiectr_gain_by_saving(const struct aiectr_scope *scope, struct aiectr_saving saving)
{
	return 1 / mean_left(scope, left_by_saving, saving);
}

/* A layer saves its own re-reads, and the part @across.ddr of the rest, which other layers move too. */
static double left_by_reuse(const struct aiectr_scope *layer, struct aiectr_saving across)
{
	double part = 1 - (1 - across.ddr) *
				  fmin(layer->planned.tensor_bytes / layer->planned.bytes, 1);

	return left_by_saving(layer,
			      (struct aiectr_saving){ .reads = part, .writes = part, .ddr = part });
}

double aiectr_gain_by_reuse(const struct aiectr_scope *scope, const struct aiectr_estimate *estimate)
{
	const struct aiectr_lane_result *lane = scope->phases.lane;
	struct aiectr_saving saving = aiectr_saving_by_reuse(scope, estimate);
	double in_layers = 0, needed = (1 - saving.ddr) * scope->planned.bytes;

	if (!lane || lane->layer_count == 1)
		return aiectr_gain_by_saving(scope, saving);
	aiectr_for_each_layer(layer, lane)
		in_layers += layer->scope.planned.tensor_bytes;
	if (!(in_layers > 0))
		return aiectr_gain_by_saving(scope, saving);
	return 1 / mean_left(scope, left_by_reuse,
			     (struct aiectr_saving){ .ddr = fmax(1 - needed / in_layers, 0) });
}

double aiectr_busiest_stage_share(const struct aiectr_scope *scope)
{
	return mean_left(scope, left_by_overlap, (struct aiectr_saving){ 0 });
}
