// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sums each core of an import over its layers, into a tile of the report, and judges it. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/internal.h"
#include "profile/layer_figures.h"
#include "profile/prediction.h"
#include "profile/verdict.h"

/**
 * struct lane_verdict - what holds for a lane's chosen layers together, in one mean run
 * @judgement: the verdict, with the figures of the layers that have it; or else of all
 * @load_source: the source of the memory load that covers most of the time
 * @speedups: what each change gains over all the layers
 * @cycles: how long each verdict holds
 * @planned_load: the mean load by the estimate
 */
struct lane_verdict {
	struct aiectr_judgement judgement;
	enum aiectr_load_source load_source;
	double speedups[AIECTR_CHANGES];
	double cycles[AIECTR_VERDICTS];
	double planned_load;
};

/* The shares are weighted by their layers' cycles. */
struct weighted {
	double cycles;
	double compute;
	double load;
};

struct verdict_sums {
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

static void add_prediction(struct verdict_sums *sums, const struct aiectr_scope *scope, double busy,
			   double cycles)
{
	const struct aiectr_channels *known = aiectr_scope_channels(scope);
	/* Where no channel is known, the core is taken to wait for traffic. */
	struct aiectr_channel waiting = aiectr_shim_channel(0, 0, 1 - busy);
	struct aiectr_channels assumed = { .items = &waiting, .count = 1 };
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

static struct lane_verdict verdict_of(const struct verdict_sums *sums)
{
	struct lane_verdict result = {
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
	result.judgement.verdict = verdict;
	result.judgement.compute_share = figures->compute / figures->cycles;
	result.judgement.memory_load = figures->load / figures->cycles;
	return result;
}

/*
 * Judges one @core, or with NULL the busiest core of each layer. Layers run one after another, so
 * each layer's time is divided by its own speed-up, and the times are added.
 */
static struct lane_verdict judge_lane(const struct aiectr_lane_result *result,
				      const struct aiectr_lane_core *core)
{
	struct verdict_sums sums = { 0 };

	aiectr_for_each_layer(layer, result) {
		struct aiectr_scope_core shares = core ? aiectr_layer_core(layer, core) :
							 layer->scope.core;

		if (layer->chosen && layer->runs && !isnan(shares.compute_share))
			add_prediction(&sums, &layer->scope, aiectr_core_busy(&shares),
				       shares.cycles / (double)layer->runs);
	}
	return verdict_of(&sums);
}

/* One core over its lane's layers, in one mean run. Shares are weighted by their layers' cycles. */
struct core_sums {
	double cycles;
	double compute;
	double window;
	double unstalled;
	double amd;
	/* The cycles of all runs together. */
	double all_cycles;
};

static void add_layer(struct core_sums *sums, const struct aiectr_layer_result *layer,
		      const struct aiectr_lane_core *core)
{
	struct aiectr_scope_core shares = aiectr_layer_core(layer, core);
	double cycles = shares.cycles / (double)layer->runs;

	if (isnan(shares.compute_share))
		return;
	sums->all_cycles += shares.cycles;
	sums->cycles += cycles;
	sums->compute += cycles * shares.compute_share;
	sums->window += cycles * shares.window_share;
	sums->unstalled += cycles * shares.stall_share;
	sums->amd += cycles * aiectr_core_amd_share(core, layer->gains);
}

static void sum_counters(const struct aiectr_lane_result *result,
			 const struct aiectr_lane_core *core, struct aiectr_tile_result *tile)
{
	int compute = core->reads[AIECTR_MEANS_COMPUTE];

	aiectr_for_each_layer(layer, result) {
		if (!layer->chosen || !layer->runs)
			continue;
		tile->had_clock = true;
		tile->values[AIECTR_WHOLE].total += layer->gains[core->reads[AIECTR_MEANS_TOTAL]];
		tile->values[AIECTR_PART].total +=
			compute >= 0 ? layer->gains[compute] :
				       aiectr_whole(aiectr_core_waits(core, layer->gains));
	}
	if (compute >= 0)
		tile->window = result->lane->reads[compute].window;
}

static void sum_up_tile(const struct aiectr_report *report, const struct aiectr_lane_result *result,
			const struct aiectr_lane_core *core, struct aiectr_tile_result *tile,
			struct core_sums *sums)
{
	double hz = (double)report->board.info.clock_hz;
	double idle = (double)result->lane->trace.idle_cycles;

	*tile = *aiectr_no_tile();
	*sums = (struct core_sums){ 0 };
	tile->tile = core->tile;
	sum_counters(result, core, tile);
	aiectr_for_each_layer(layer, result) {
		if (layer->chosen && layer->runs && core->computed)
			add_layer(sums, layer, core);
	}
	if (!sums->cycles) {
		if (!tile->had_clock || result->lane->trace.too_few_calls)
			tile->no_data = AIECTR_ALL_LOST;
		else if (tile->values[AIECTR_WHOLE].total)
			tile->no_data = AIECTR_NEVER_COMPUTED;
		return;
	}

	tile->no_data = AIECTR_HAS_DATA;
	tile->compute_share = sums->compute / sums->cycles;
	tile->window_share = sums->window / sums->cycles;
	tile->stall_share = sums->unstalled / sums->cycles;
	tile->waits_inside = tile->window_share - tile->stall_share >
			     aiectr_thresholds.disagreement;
	tile->idle_share = idle / (idle + sums->all_cycles);
	tile->coverage = result->coverage;
	tile->active_cycles = sums->all_cycles;
	tile->active_ns = hz ? sums->all_cycles * 1e9 / hz : NAN;
	tile->judgement = judge_lane(result, core).judgement;
}

static int by_position(const void *left, const void *right)
{
	const struct aiectr_tile *a = left, *b = right;

	return a->column != b->column ? (int)a->column - (int)b->column : (int)a->row - (int)b->row;
}

static int judge_tiles(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	double most = -INFINITY;

	aiectr_for_each_lane_result(result, results) {
		for (size_t i = 0; i < result->core_count; i++) {
			struct aiectr_tile_result *tile;
			struct core_sums sums;
			double work;

			if (!result->cores[i].chosen)
				continue;
			tile = aiectr_append(report->tiles, report->tile_count);
			if (!tile)
				return -1;
			sum_up_tile(report, result, &result->cores[i], tile, &sums);
			work = tile->no_data ? -1 : sums.compute;
			if (work <= most)
				continue;
			most = work;
			results->busiest = result;
			results->busiest_core = &result->cores[i];
			results->amd_share = sums.cycles ? sums.amd / sums.cycles : NAN;
		}
	}
	return 0;
}

/* Sums the shims' counts over the layers of the run's busiest tile. */
static void sum_shims(struct aiectr_report *report)
{
	const struct aiectr_lane_result *busiest = report->layers.busiest;
	struct aiectr_shim_check *check = &report->shims;
	double cycles = 0, ddr_cycles = 0, most = 0;

	check->channel_load = check->ddr_load = NAN;
	if (report->busiest->no_data)
		check->finding = AIECTR_SHIMS_UNCOUNTED;
	if (check->finding == AIECTR_SHIMS_UNCOUNTED)
		return;
	aiectr_for_each_layer(layer, busiest) {
		check->partial |= layer->measured.partial;
		cycles += layer->chosen ? layer->all_cycles : 0;
		ddr_cycles += layer->measured.ddr_cycles;
	}
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			double running = busiest->channels[column][port].running;

			check->running[column][port] = aiectr_whole(running);
			if (running > most)
				snprintf(check->busiest_channel, sizeof(check->busiest_channel),
					 "%s", aiectr_channel_word(column, port).text);
			most = fmax(most, running);
		}
	}
	check->channel_load = most / cycles;
	check->ddr_load = ddr_cycles / cycles;
	if (most)
		check->finding = check->partial ? AIECTR_SHIMS_LOWER_BOUND : AIECTR_SHIMS_COMPLETE;
}

/* The run's verdict is that of the busiest tile's lane, and that tile shows it. */
static void judge_run(struct aiectr_report *report, struct aiectr_tile_result *busiest)
{
	struct aiectr_layer_results *results = &report->layers;
	struct lane_verdict verdict = judge_lane(results->busiest, NULL);
	struct aiectr_channels *measured = &report->run.measured.list;

	busiest->judgement = verdict.judgement;
	results->load_source = verdict.load_source;
	memcpy(report->run.phases.speedups, verdict.speedups, sizeof(verdict.speedups));
	for (int each = 0; each < AIECTR_VERDICTS; each++) {
		results->verdict_cycles[each] = verdict.cycles[each];
		if (report->board.info.clock_hz)
			busiest->verdict_ns[each] = aiectr_cycles_ns(report, verdict.cycles[each]);
	}
	aiectr_lane_list_channels(results->busiest, measured);
	results->planned_load = verdict.planned_load;
}

int aiectr_layers_judge_tiles(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	const struct aiectr_lane_core *core;
	struct aiectr_tile_result *busiest;

	report->busiest = aiectr_no_tile();
	results->amd_share = NAN;
	if (judge_tiles(report))
		return -1;
	core = results->busiest_core;
	if (!core) {
		sum_shims(report);
		return 0;
	}

	qsort(report->tiles, report->tile_count, sizeof(*report->tiles), by_position);
	busiest = bsearch(&core->tile, report->tiles, report->tile_count, sizeof(*report->tiles),
			  by_position);
	report->busiest = busiest;
	if (!busiest->no_data) {
		aiectr_layers_join_links(results);
		judge_run(report, busiest);
	}
	sum_shims(report);
	report->metric = report->layout->metric = &report->layout->verdict;
	return aiectr_metric_named(core->reads[AIECTR_MEANS_COMPUTE] >= 0 ? AIECTR_DEFAULT_METRIC :
									    AIECTR_STALLS_METRIC,
				   &report->layout->verdict);
}
