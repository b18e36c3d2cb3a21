// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A verdict for each layer; and from those, for each tile and for the run. */

#include <math.h>
#include <stdlib.h>

#include "profile/report.h"

struct load {
	enum aiectr_load_source source;
	double value;
};

/* A lower bound decides only if no higher load would give another verdict. */
static bool decides(const struct aiectr_layer_traffic *traffic, double share, double load)
{
	return traffic->known &&
	       (!traffic->partial || aiectr_judge(share, load).rule == aiectr_judge(share, 1).rule);
}

static struct load find_load(const struct aiectr_layer_result *layer, double share)
{
	double measured = fmin(aiectr_layer_load(layer, &layer->measured), 1);
	double planned = aiectr_layer_load(layer, &layer->planned);

	if (decides(&layer->measured, share, measured))
		return (struct load){ AIECTR_LOAD_MEASURED, measured };
	if (planned <= aiectr_thresholds.plausible_load && decides(&layer->planned, share, planned))
		return (struct load){ AIECTR_LOAD_STATIC, planned };
	return (struct load){ AIECTR_LOAD_FROM_WAITS, NAN };
}

static struct aiectr_shares shares_in(const struct aiectr_layer_result *layer,
				      const struct aiectr_lane_core *core)
{
	return aiectr_core_shares(core, layer->gains, layer->stretched ? layer->all_cycles : 0);
}

static const char *find_reason(const struct aiectr_layer_results *results,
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

static void judge_layer(const struct aiectr_report *report, const struct aiectr_lane_result *result,
			struct aiectr_layer_result *layer)
{
	const struct aiectr_lane_core *core = aiectr_busiest_core(result, layer->gains);
	struct aiectr_shares shares = core ? shares_in(layer, core) :
					     (struct aiectr_shares){ NAN, NAN, NAN, NAN, false };
	struct load load = find_load(layer, shares.compute);
	struct aiectr_scope *scope = &layer->scope;

	*scope = aiectr_scope_of(AIECTR_SCOPE_LAYER, layer->name, layer->id);
	scope->count = (double)layer->runs;
	scope->coverage = scope->count / fmax((double)report->layers.runs, 1);
	if (report->board.info.clock_hz)
		scope->ns = layer->cycles * 1e9 / (double)report->board.info.clock_hz;
	if (core)
		scope->core = (struct aiectr_scope_core){ core->tile, shares.compute, shares.window,
							  shares.stalls, shares.waits_inside };
	else
		scope->no_data = find_reason(&report->layers, layer);
	layer->amd_share = shares.amd;
	scope->diagnosis.judgement = aiectr_judge(shares.compute, load.value);
	scope->diagnosis.load_source = load.source;
	if (report->layers.judges || !layer->runs)
		scope->diagnosis.verdict = aiectr_rule_verdict(scope->diagnosis.judgement.rule);

	if (layer->measured.known && !isnan(layer->measured.bytes) &&
	    (!layer->measured.partial || !layer->planned.known))
		layer->traffic = &layer->measured;
	else if (layer->planned.known)
		layer->traffic = &layer->planned;
}

/* One tile over its lane's layers. All but the cycles are weighted by them, and of one run. */
struct tally {
	double cycles;
	struct aiectr_shares shares;
	double planned_load;
	double by_source[AIECTR_LOAD_MEASURED + 1];
	struct {
		double cycles;
		double share;
		double load;
	} under[AIECTR_RULES];
	double by_verdict[AIECTR_VERDICTS];
	double all_cycles;
};

static void add_layer(struct tally *tally, const struct aiectr_layer_result *layer,
		      const struct aiectr_lane_core *core)
{
	struct aiectr_shares shares = shares_in(layer, core);
	struct load load = find_load(layer, shares.compute);
	struct aiectr_judgement judgement = aiectr_judge(shares.compute, load.value);
	double all = layer->stretched ? layer->all_cycles :
					(double)layer->gains[core->reads[AIECTR_MEANS_TOTAL]];
	double cycles = all / (double)layer->runs;

	if (isnan(shares.compute))
		return;
	tally->all_cycles += all;
	tally->cycles += cycles;
	tally->shares.compute += cycles * shares.compute;
	tally->shares.window += cycles * shares.window;
	tally->shares.stalls += cycles * shares.stalls;
	tally->shares.amd += cycles * shares.amd;
	tally->planned_load += cycles * fmin(fmax(aiectr_layer_load(layer, &layer->planned), 0), 1);
	tally->by_source[load.source] += cycles;
	tally->under[judgement.rule].cycles += cycles;
	tally->under[judgement.rule].share += cycles * judgement.compute_share;
	tally->under[judgement.rule].load += cycles * judgement.memory_load;
	tally->by_verdict[aiectr_rule_verdict(judgement.rule)] += cycles;
}

static enum aiectr_load_source main_source(const struct tally *tally)
{
	const double *cycles = tally->by_source;

	if (cycles[AIECTR_LOAD_FROM_WAITS] >
	    cycles[AIECTR_LOAD_MEASURED] + cycles[AIECTR_LOAD_STATIC])
		return AIECTR_LOAD_FROM_WAITS;
	return cycles[AIECTR_LOAD_STATIC] > cycles[AIECTR_LOAD_MEASURED] ? AIECTR_LOAD_STATIC :
									   AIECTR_LOAD_MEASURED;
}

/* It is all from one source, also where some layers went by another. */
static double whole_load(const struct aiectr_lane_result *result, const struct tally *tally)
{
	struct aiectr_lane_loads loads = aiectr_lane_loads(result);

	if (main_source(tally) == AIECTR_LOAD_MEASURED)
		return fmin(fmax(loads.channel, loads.ddr), 1);
	return main_source(tally) == AIECTR_LOAD_STATIC ? tally->planned_load / tally->cycles : NAN;
}

/* The verdict that holds longest prevails, by the rule of it that does. */
static void vote(const struct aiectr_lane_result *result, const struct tally *tally,
		 struct aiectr_tile_result *tile)
{
	enum aiectr_rule best = AIECTR_RULE_NO_DATA;

	for (enum aiectr_rule rule = 0; rule < AIECTR_RULES; rule++) {
		double cycles = tally->by_verdict[aiectr_rule_verdict(rule)];
		double most = tally->by_verdict[aiectr_rule_verdict(best)];

		if (cycles > most ||
		    (cycles == most && tally->under[rule].cycles > tally->under[best].cycles))
			best = rule;
	}
	tile->judgement = aiectr_judge(tile->compute_share, whole_load(result, tally));
	tile->outvoted = aiectr_rule_verdict(best) != aiectr_tile_verdict(tile);
	if (tile->outvoted)
		tile->judgement = (struct aiectr_judgement){
			best, tally->under[best].share / tally->under[best].cycles,
			tally->under[best].load / tally->under[best].cycles
		};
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
			struct tally *tally)
{
	double hz = (double)report->board.info.clock_hz;

	*tile = *aiectr_no_tile();
	*tally = (struct tally){ 0 };
	tile->tile = core->tile;
	sum_counters(result, core, tile);
	aiectr_for_each_layer(layer, result) {
		if (layer->chosen && layer->runs && core->computed)
			add_layer(tally, layer, core);
	}
	if (!tally->cycles) {
		if (tile->values[AIECTR_WHOLE].total)
			tile->no_data = AIECTR_NEVER_COMPUTED;
		else if (!tile->had_clock)
			tile->no_data = AIECTR_ALL_LOST;
		return;
	}

	tile->no_data = AIECTR_HAS_DATA;
	tile->compute_share = tally->shares.compute / tally->cycles;
	tile->window_share = tally->shares.window / tally->cycles;
	tile->stall_share = tally->shares.stalls / tally->cycles;
	tile->waits_inside = tile->window_share - tile->stall_share >
			     aiectr_thresholds.disagreement;
	tile->idle_share = 0;
	tile->coverage = result->coverage;
	tile->active_cycles = tally->all_cycles;
	tile->active_ns = hz ? tally->all_cycles * 1e9 / hz : NAN;
	vote(result, tally, tile);
	for (int verdict = 0; verdict < AIECTR_VERDICTS && hz; verdict++)
		tile->verdict_ns[verdict] = aiectr_cycles_ns(report, tally->by_verdict[verdict]);
}

static void take_busiest(struct aiectr_report *report, const struct aiectr_lane_result *result,
			 const struct aiectr_lane_core *core, const struct tally *tally)
{
	struct aiectr_layer_results *results = &report->layers;

	results->busiest = result;
	results->busiest_core = core;
	results->amd_share = tally->cycles ? tally->shares.amd / tally->cycles : NAN;
	memcpy(results->verdict_cycles, tally->by_verdict, sizeof(tally->by_verdict));
	report->run.diagnosis.load_source = tally->cycles ? main_source(tally) :
							    AIECTR_LOAD_FROM_WAITS;
	report->load.whole = tally->cycles ? whole_load(result, tally) : NAN;
}

static int by_place(const void *left, const void *right)
{
	const struct aiectr_tile *a = left, *b = right;

	return a->column != b->column ? (int)a->column - (int)b->column : (int)a->row - (int)b->row;
}

static int judge_tiles(struct aiectr_report *report)
{
	double most = -2;

	aiectr_for_each_lane_result(result, &report->layers) {
		for (size_t i = 0; i < result->core_count; i++) {
			struct aiectr_tile_result *tile;
			struct tally tally;
			double work;

			if (!result->cores[i].chosen)
				continue;
			tile = aiectr_append(report->tiles, report->tile_count);
			if (!tile)
				return -1;
			sum_up_tile(report, result, &result->cores[i], tile, &tally);
			work = tile->no_data ? -1 : tally.shares.compute;
			if (work > most)
				take_busiest(report, result, &result->cores[i], &tally);
			most = fmax(most, work);
		}
	}
	return 0;
}

int aiectr_layers_judge(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	const struct aiectr_lane_core *core;

	aiectr_for_each_lane_result(result, results) {
		aiectr_for_each_layer(layer, result)
			judge_layer(report, result, layer);
	}
	for (size_t i = 0; i < results->count; i++)
		aiectr_scopes_add(&report->scopes, &results->items[i]->scope);
	report->busiest = aiectr_no_tile();
	report->load.whole = results->amd_share = NAN;
	if (judge_tiles(report))
		return -1;
	core = results->busiest_core;
	if (!core)
		return 0;

	qsort(report->tiles, report->tile_count, sizeof(*report->tiles), by_place);
	report->busiest = bsearch(&core->tile, report->tiles, report->tile_count,
				  sizeof(*report->tiles), by_place);
	report->metric = report->layout->metric = &report->layout->verdict;
	return aiectr_metric_named(core->reads[AIECTR_MEANS_COMPUTE] >= 0 ? AIECTR_DEFAULT_METRIC :
									    AIECTR_STALLS_METRIC,
				   &report->layout->verdict);
}
