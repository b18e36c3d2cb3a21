// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sums each core of an import over its layers, into a tile of the report. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/lane_cores.h"
#include "aggregate/layers/lane_tiles.h"
#include "aggregate/layers/layer_channels.h"
#include "aggregate/layers/layer_verdicts.h"
#include "profile/layer_figures.h"
#include "profile/verdict.h"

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
	tile->judgement = aiectr_lane_judge(result, core).judgement;
}

static void take_busiest(struct aiectr_layer_results *results,
			 const struct aiectr_lane_result *result,
			 const struct aiectr_lane_core *core, const struct core_sums *sums)
{
	results->busiest = result;
	results->busiest_core = core;
	results->amd_share = sums->cycles ? sums->amd / sums->cycles : NAN;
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
				take_busiest(&report->layers, result, &result->cores[i], &sums);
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
	struct aiectr_lane_verdict verdict = aiectr_lane_judge(results->busiest, NULL);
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

	qsort(report->tiles, report->tile_count, sizeof(*report->tiles), by_place);
	busiest = bsearch(&core->tile, report->tiles, report->tile_count, sizeof(*report->tiles),
			  by_place);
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
