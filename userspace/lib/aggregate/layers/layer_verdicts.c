// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Judges layers together. They run in turn, so what one gains cannot hide behind another: each
 * layer's time is divided by its own speed-up, and the times are added.
 */

#include <math.h>

#include "aggregate/layers/lane_cores.h"
#include "aggregate/layers/layer_verdicts.h"
#include "profile/verdict.h"

/* The shares are weighted by their layers' cycles. */
struct weighted {
	double cycles;
	double compute;
	double load;
};

struct sums {
	struct weighted all;
	struct weighted by_verdict[AIECTR_VERDICTS];
	double by_source[AIECTR_LOAD_SOURCES];
	double after_change[AIECTR_CHANGES];
	double planned_load;
};

static void add_weighted(struct weighted *sum, struct aiectr_judgement judgement, double cycles)
{
	sum->cycles += cycles;
	sum->compute += cycles * judgement.compute_share;
	sum->load += cycles * judgement.memory_load;
}

static void add_layer(struct sums *sums, const struct aiectr_scope *scope, double busy,
		      double cycles)
{
	const struct aiectr_channels *known = aiectr_scope_channels(scope);
	/* Where no channel is known, the core is taken to wait for traffic. */
	struct aiectr_channel waiting = aiectr_shim_channel(0, 0, 1 - busy);
	struct aiectr_channels assumed = { &waiting, .count = 1 };
	struct aiectr_pipeline pipeline = aiectr_pipeline_fit(busy, known ? known : &assumed);
	struct aiectr_judgement judgement = aiectr_judge(busy, NULL);
	double speedups[AIECTR_CHANGES];

	for (enum aiectr_what_if change = 0; change <= AIECTR_MORE_BUFFERS; change++) {
		speedups[change] = aiectr_predict(&pipeline, change);
		sums->after_change[change] += cycles / speedups[change];
	}
	if (known) {
		judgement.verdict = aiectr_best_change_verdict(speedups);
		judgement.memory_load = fmin(aiectr_channels_load(known), 1);
	}
	add_weighted(&sums->all, judgement, cycles);
	add_weighted(&sums->by_verdict[judgement.verdict], judgement, cycles);
	sums->by_source[aiectr_choose_load(scope)] += cycles;
	sums->planned_load += cycles * fmin(fmax(aiectr_channels_load(&scope->planned.list), 0), 1);
}

static enum aiectr_load_source main_source(const double cycles[AIECTR_LOAD_SOURCES])
{
	if (cycles[AIECTR_LOAD_FROM_WAITS] >
	    cycles[AIECTR_LOAD_MEASURED] + cycles[AIECTR_LOAD_STATIC])
		return AIECTR_LOAD_FROM_WAITS;
	return cycles[AIECTR_LOAD_STATIC] > cycles[AIECTR_LOAD_MEASURED] ? AIECTR_LOAD_STATIC :
									   AIECTR_LOAD_MEASURED;
}

static struct aiectr_lane_verdict conclude(const struct sums *sums)
{
	struct aiectr_lane_verdict result = {
		.load_source = main_source(sums->by_source),
		.planned_load = sums->planned_load / sums->all.cycles,
	};
	const struct weighted *figures;
	enum aiectr_verdict verdict;

	for (verdict = 0; verdict < AIECTR_VERDICTS; verdict++)
		result.cycles[verdict] = sums->by_verdict[verdict].cycles;
	for (enum aiectr_what_if change = 0; change <= AIECTR_MORE_BUFFERS; change++)
		result.speedups[change] = sums->all.cycles / sums->after_change[change];

	/* Waits alone do not predict a gain, so there the verdict that holds longest prevails. */
	verdict = result.load_source == AIECTR_LOAD_FROM_WAITS ?
			  aiectr_prevailing_verdict(result.cycles) :
			  aiectr_best_change_verdict(result.speedups);
	figures = result.cycles[verdict] ? &sums->by_verdict[verdict] : &sums->all;
	result.judgement = (struct aiectr_judgement){ verdict, figures->compute / figures->cycles,
						      figures->load / figures->cycles };
	return result;
}

struct aiectr_lane_verdict aiectr_lane_judge(const struct aiectr_lane_result *result,
					     const struct aiectr_lane_core *core)
{
	struct sums sums = { 0 };

	aiectr_for_each_layer(layer, result) {
		struct aiectr_scope_core shares = core ? aiectr_layer_core(layer, core) :
							 layer->scope.core;

		if (layer->chosen && layer->runs && !isnan(shares.compute_share))
			add_layer(&sums, &layer->scope, aiectr_core_busy(&shares),
				  shares.cycles / (double)layer->runs);
	}
	return conclude(&sums);
}
