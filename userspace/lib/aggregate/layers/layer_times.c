// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lays the layers out along one mean run, and chooses those that are to be reported. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/capture_order.h"
#include "aggregate/layers/internal.h"
#include "profile/layer_figures.h"

bool aiectr_lane_find_run(const struct aiectr_lane *lane, u32 run, struct aiectr_lane_run *found)
{
	size_t first = 0;

	for (size_t end = lane->firing_count; first < end;) {
		size_t middle = first + (end - first) / 2;

		if (aiectr_lane_firing(lane, middle)->run < run)
			first = middle + 1;
		else
			end = middle;
	}
	if (first == lane->firing_count || aiectr_lane_firing(lane, first)->run != run)
		return false;
	found->first = first;
	found->end = aiectr_lane_run_end(lane, first);
	return found->end - first > 1;
}

/* Runs that overlap are taken as proof of a shared clock, since that is unlikely otherwise. */
bool aiectr_lanes_align(const struct aiectr_lane *a, struct aiectr_lane_run run_a,
			const struct aiectr_lane *b, struct aiectr_lane_run run_b, int64_t *shift)
{
	int64_t a_first = aiectr_lane_firing(a, run_a.first)->time;
	int64_t b_first = aiectr_lane_firing(b, run_b.first)->time;

	*shift = a_first + (int32_t)(u32)(b_first - a_first) - b_first;
	return b_first + *shift <= aiectr_lane_firing(a, run_a.end - 1)->time &&
	       aiectr_lane_firing(b, run_b.end - 1)->time + *shift >= a_first;
}

/* Returns how many ticks after @first the lane begins, in the first run; zero if that is unknown. */
static double start_delay(const struct aiectr_lane *first, const struct aiectr_lane *lane)
{
	struct aiectr_lane_run run_a, run_b;
	int64_t shift;
	u32 run = first->firing_count ? aiectr_lane_firing(first, 0)->run : 0;

	if (!aiectr_lane_find_run(first, run, &run_a) || !aiectr_lane_find_run(lane, run, &run_b) ||
	    !aiectr_lanes_align(first, run_a, lane, run_b, &shift))
		return 0;
	return (double)(aiectr_lane_firing(lane, run_b.first)->time + shift -
			aiectr_lane_firing(first, run_a.first)->time);
}

/* A layer that was never measured still takes the time up to the next mark that fired. */
static double span_of(const struct aiectr_layer_results *results,
		      const struct aiectr_layer_result *layer)
{
	if (layer->runs)
		return layer->all_cycles / (double)layer->runs;
	return layer->gaps ? layer->gap_ticks / (double)layer->gaps * results->cycles_per_tick : 0;
}

static void lay_out(struct aiectr_layer_results *results)
{
	const struct aiectr_lane *first = results->capture->lanes;
	double earliest = 0;

	aiectr_for_each_lane_result(result, results) {
		if (result->core_count || !results->judges)
			earliest = fmin(earliest, start_delay(first, result->lane));
	}
	aiectr_for_each_lane_result(result, results) {
		double now = (start_delay(first, result->lane) - earliest) *
			     results->cycles_per_tick;

		aiectr_for_each_layer(layer, result) {
			layer->begin = now;
			layer->cycles = layer->runs ? span_of(results, layer) : NAN;
			now += span_of(results, layer);
		}
	}
}

/*
 * Returns the share of the time that was measured. It is NAN if the first or last marks never
 * fired, because the length of what is missing is then unknown.
 */
static double find_coverage(const struct aiectr_layer_results *results,
			    const struct aiectr_lane_result *result)
{
	double measured = 0, all = 0;
	bool in_known_gap = false;

	aiectr_for_each_layer(layer, result) {
		in_known_gap = layer->gaps || (in_known_gap && !result->fired[layer->probe]);
		if (!layer->chosen)
			continue;
		if (!layer->runs && !in_known_gap)
			return NAN;
		measured += layer->all_cycles;
		all += span_of(results, layer) * (double)results->runs;
	}
	return all ? fmin(round(measured / all * 1e9) / 1e9, 1) : NAN;
}

static int by_time(const void *left, const void *right)
{
	const struct aiectr_layer_result *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->begin != b->begin)
		return a->begin < b->begin ? -1 : 1;
	return a->lane != b->lane ? (a->lane > b->lane) - (a->lane < b->lane) : (a > b) - (a < b);
}

static int by_cost(const void *left, const void *right)
{
	const struct aiectr_layer_result *a = *(void *const *)left, *b = *(void *const *)right;
	double cost_a = fmax(a->cycles, -1), cost_b = fmax(b->cycles, -1);

	return cost_a != cost_b ? (cost_a < cost_b) - (cost_a > cost_b) : by_time(left, right);
}

static int by_saving(const void *left, const void *right)
{
	double a = fmax(aiectr_layer_saving(*(void *const *)left), -1);
	double b = fmax(aiectr_layer_saving(*(void *const *)right), -1);

	return a != b ? (a < b) - (a > b) : by_cost(left, right);
}

void aiectr_layers_rank(struct aiectr_layer_results *results)
{
	size_t size = sizeof(struct aiectr_layer_result *);

	/* The layers of a trace are cores, which run side by side, so no one alone saves time. */
	qsort(memcpy(results->ranked, results->items, results->count * size), results->count, size,
	      results->capture->is_trace ? by_cost : by_saving);
}

static void choose_layers(struct aiectr_report *report, double *begin, double *end)
{
	struct aiectr_layer_results *results = &report->layers;
	double hz = (double)report->board.info.clock_hz;
	double from = (double)results->from_ns * hz / 1e9;
	double to = results->to_ns ? (double)results->to_ns * hz / 1e9 : INFINITY;

	aiectr_for_each_lane_result(result, results) {
		aiectr_for_each_layer(layer, result) {
			layer->chosen = (!from || layer->begin >= from) && layer->begin < to;
			if (!result->shown)
				continue;
			report->origin.excerpt |= !layer->chosen;
			if (!layer->chosen)
				continue;
			results->items[results->count++] = layer;
			*begin = fmin(*begin, layer->begin);
			*end = fmax(*end, layer->begin + span_of(results, layer));
		}
		result->coverage = results->capture->is_timer ? 1 : find_coverage(results, result);
	}
}

int aiectr_layers_place(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	double hz = (double)report->board.info.clock_hz, begin = INFINITY, end = 0;
	size_t size = sizeof(struct aiectr_layer_result *);

	if ((results->from_ns || results->to_ns) && !hz)
		return aiectr_bad_input(
			"--from and --to are times, and this import has no clock; give one to 'aiectr import' with --clock");
	results->items = aiectr_calloc(results->capture->probe_count, size);
	results->ranked = aiectr_calloc(results->capture->probe_count, size);
	if (!results->items || !results->ranked)
		return -1;
	if (!results->capture->is_timer)
		lay_out(results);
	choose_layers(report, &begin, &end);
	if (!results->count && report->origin.excerpt)
		return aiectr_bad_input(
			"no layer begins between --from and --to, which count from the beginning of one run");

	qsort(results->items, results->count, size, by_time);
	results->cycles = end > begin ? end - begin : NAN;
	for (size_t i = 0; i < results->count; i++)
		results->items[i]->run_share = results->items[i]->cycles / results->cycles;
	if (hz && end > begin) {
		report->origin.from_ns = report->origin.excerpt ? aiectr_cycles_ns(report, begin) :
								  0;
		report->duration_ns = aiectr_cycles_ns(report, results->cycles);
	}
	return 0;
}
