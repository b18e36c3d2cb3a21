// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sums each core of an import over its layers, into a tile of the report. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/lane_cores.h"
#include "aggregate/layers/lane_tiles.h"
#include "aggregate/layers/layer_scopes.h"
#include "profile/layer_figures.h"
#include "profile/verdict.h"

/* One core over its lane's layers, in one mean run. Shares are weighted by their layers' cycles. */
struct core_sums {
	double cycles;
	double compute;
	double window;
	double unstalled;
	double amd;
	double planned_load;
	double cycles_by_source[AIECTR_LOAD_SOURCES];
	double compute_by_verdict[AIECTR_VERDICTS];
	double load_by_verdict[AIECTR_VERDICTS];
	double cycles_by_verdict[AIECTR_VERDICTS];
	/* The cycles of all runs together. */
	double all_cycles;
};

static void add_layer(struct core_sums *sums, const struct aiectr_layer_result *layer,
		      const struct aiectr_lane_core *core)
{
	const struct aiectr_scope *scope = &layer->scope;
	struct aiectr_scope_core shares = aiectr_layer_core(layer, core);
	enum aiectr_load_source source = aiectr_choose_load(scope);
	struct aiectr_judgement judgement = aiectr_judge(aiectr_core_busy(&shares),
							 aiectr_scope_channels(scope));
	double cycles = shares.cycles / (double)layer->runs;

	if (isnan(shares.compute_share))
		return;
	sums->all_cycles += shares.cycles;
	sums->cycles += cycles;
	sums->compute += cycles * shares.compute_share;
	sums->window += cycles * shares.window_share;
	sums->unstalled += cycles * shares.stall_share;
	sums->amd += cycles * aiectr_core_amd_share(core, layer->gains);
	sums->planned_load += cycles * fmin(fmax(aiectr_channels_load(&scope->planned.list), 0), 1);
	sums->cycles_by_source[source] += cycles;
	sums->compute_by_verdict[judgement.verdict] += cycles * judgement.compute_share;
	sums->load_by_verdict[judgement.verdict] += cycles * judgement.memory_load;
	sums->cycles_by_verdict[judgement.verdict] += cycles;
}

/* The shims' loads over a lane's chosen layers. @channel is that of @port in @column, the busiest. */
struct lane_loads {
	double channel;
	double ddr;
	unsigned int column;
	int port;
};

static struct lane_loads loads_of(const struct aiectr_lane_result *result)
{
	struct lane_loads loads = { 0 };
	double cycles = 0;

	aiectr_for_each_layer(layer, result) {
		cycles += layer->chosen ? layer->all_cycles : 0;
		loads.ddr += layer->measured.ddr_cycles;
	}
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++) {
			if (result->running[column][port] <= loads.channel)
				continue;
			loads.channel = result->running[column][port];
			loads.column = column;
			loads.port = port;
		}
	}
	loads.channel /= cycles;
	loads.ddr /= cycles;
	return loads;
}

static enum aiectr_load_source main_source(const struct core_sums *sums)
{
	const double *cycles = sums->cycles_by_source;

	if (cycles[AIECTR_LOAD_FROM_WAITS] >
	    cycles[AIECTR_LOAD_MEASURED] + cycles[AIECTR_LOAD_STATIC])
		return AIECTR_LOAD_FROM_WAITS;
	return cycles[AIECTR_LOAD_STATIC] > cycles[AIECTR_LOAD_MEASURED] ? AIECTR_LOAD_STATIC :
									   AIECTR_LOAD_MEASURED;
}

/* The load of the whole run is from one source, also where some layers went by another. */
static double whole_load(const struct aiectr_lane_result *result, const struct core_sums *sums)
{
	struct lane_loads loads = loads_of(result);

	if (main_source(sums) == AIECTR_LOAD_MEASURED)
		return fmin(fmax(loads.channel, loads.ddr), 1);
	return main_source(sums) == AIECTR_LOAD_STATIC ? sums->planned_load / sums->cycles : NAN;
}

/* The verdict that holds longest prevails over that of the mean. */
static void vote(const struct aiectr_lane_result *result, const struct core_sums *sums,
		 struct aiectr_tile_result *tile)
{
	enum aiectr_verdict best = aiectr_prevailing_verdict(sums->cycles_by_verdict);

	tile->judgement = aiectr_judge_load(tile->compute_share, whole_load(result, sums));
	tile->outvoted = best != aiectr_tile_verdict(tile);
	if (tile->outvoted)
		tile->judgement = (struct aiectr_judgement){
			best, sums->compute_by_verdict[best] / sums->cycles_by_verdict[best],
			sums->load_by_verdict[best] / sums->cycles_by_verdict[best]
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
			struct core_sums *sums)
{
	double hz = (double)report->board.info.clock_hz;

	*tile = *aiectr_no_tile();
	*sums = (struct core_sums){ 0 };
	tile->tile = core->tile;
	sum_counters(result, core, tile);
	aiectr_for_each_layer(layer, result) {
		if (layer->chosen && layer->runs && core->computed)
			add_layer(sums, layer, core);
	}
	if (!sums->cycles) {
		if (tile->values[AIECTR_WHOLE].total)
			tile->no_data = AIECTR_NEVER_COMPUTED;
		else if (!tile->had_clock)
			tile->no_data = AIECTR_ALL_LOST;
		return;
	}

	tile->no_data = AIECTR_HAS_DATA;
	tile->compute_share = sums->compute / sums->cycles;
	tile->window_share = sums->window / sums->cycles;
	tile->stall_share = sums->unstalled / sums->cycles;
	tile->waits_inside = tile->window_share - tile->stall_share >
			     aiectr_thresholds.disagreement;
	tile->idle_share = 0;
	tile->coverage = result->coverage;
	tile->active_cycles = sums->all_cycles;
	tile->active_ns = hz ? sums->all_cycles * 1e9 / hz : NAN;
	vote(result, sums, tile);
	for (int verdict = 0; verdict < AIECTR_VERDICTS && hz; verdict++)
		tile->verdict_ns[verdict] = aiectr_cycles_ns(report,
							     sums->cycles_by_verdict[verdict]);
}

static void take_busiest(struct aiectr_report *report, const struct aiectr_lane_result *result,
			 const struct aiectr_lane_core *core, const struct core_sums *sums)
{
	struct aiectr_layer_results *results = &report->layers;

	results->busiest = result;
	results->busiest_core = core;
	results->amd_share = sums->cycles ? sums->amd / sums->cycles : NAN;
	memcpy(results->verdict_cycles, sums->cycles_by_verdict, sizeof(sums->cycles_by_verdict));
	results->load_source = sums->cycles ? main_source(sums) : AIECTR_LOAD_FROM_WAITS;
	report->load.whole = sums->cycles ? whole_load(result, sums) : NAN;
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
			struct core_sums sums;
			double work;

			if (!result->cores[i].chosen)
				continue;
			tile = aiectr_append(report->tiles, report->tile_count);
			if (!tile)
				return -1;
			sum_up_tile(report, result, &result->cores[i], tile, &sums);
			work = tile->no_data ? -1 : sums.compute;
			if (work > most)
				take_busiest(report, result, &result->cores[i], &sums);
			most = fmax(most, work);
		}
	}
	return 0;
}

/* Sums the shims' counts over the layers of the run's busiest tile. */
static void sum_shims(struct aiectr_report *report)
{
	const struct aiectr_lane_result *busiest = report->layers.busiest;
	struct aiectr_shim_check *check = &report->shims;
	struct lane_loads loads;

	check->channel_load = check->ddr_load = NAN;
	if (report->busiest->no_data)
		check->finding = AIECTR_SHIMS_UNCOUNTED;
	if (check->finding == AIECTR_SHIMS_UNCOUNTED)
		return;
	aiectr_for_each_layer(layer, busiest)
		check->partial |= layer->measured.partial;
	for (unsigned int column = 0; column < AIECTR_SHIM_COLUMNS; column++) {
		for (int port = 0; port < AIECTR_SHIM_PORTS; port++)
			check->running[column][port] = aiectr_whole(busiest->running[column][port]);
	}

	loads = loads_of(busiest);
	check->channel_load = loads.channel;
	check->ddr_load = loads.ddr;
	if (!loads.channel)
		return;
	snprintf(check->busiest_channel, sizeof(check->busiest_channel), "%s",
		 aiectr_channel_word(loads.column, loads.port).text);
	check->finding = check->partial ? AIECTR_SHIMS_LOWER_BOUND : AIECTR_SHIMS_COMPLETE;
}

int aiectr_layers_judge_tiles(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	const struct aiectr_lane_core *core;

	report->busiest = aiectr_no_tile();
	report->load.whole = results->amd_share = NAN;
	if (judge_tiles(report))
		return -1;
	core = results->busiest_core;
	if (!core) {
		sum_shims(report);
		return 0;
	}

	qsort(report->tiles, report->tile_count, sizeof(*report->tiles), by_place);
	report->busiest = bsearch(&core->tile, report->tiles, report->tile_count,
				  sizeof(*report->tiles), by_place);
	sum_shims(report);
	report->metric = report->layout->metric = &report->layout->verdict;
	return aiectr_metric_named(core->reads[AIECTR_MEANS_COMPUTE] >= 0 ? AIECTR_DEFAULT_METRIC :
									    AIECTR_STALLS_METRIC,
				   &report->layout->verdict);
}
