// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Adds up what each layer's counters gained, over the runs. All time between two marks counts as
 * working time.
 */

#include <math.h>

#include "aggregate/layers/internal.h"

/* The reads of one probe are less than this far apart. */
#define SKEW_CYCLES 1000
/* If cycles per tick is this close to 1, the timer is taken to run on the cores' clock. */
#define SAME_CLOCK 0.02
/* Two counts of the same time that differ by more than this share, and the skew, disagree. */
#define TOLERANCE 0.1

static bool is_step(const struct aiectr_lane *lane, size_t index)
{
	return index + 1 < lane->firing_count &&
	       aiectr_lane_firing(lane, index)->run == aiectr_lane_firing(lane, index + 1)->run;
}

static double ticks_of(const struct aiectr_lane *lane, size_t index)
{
	return (double)(aiectr_lane_firing(lane, index + 1)->time -
			aiectr_lane_firing(lane, index)->time);
}

static void find_gains(const struct aiectr_capture *capture, const struct aiectr_lane *lane,
		       size_t index, u64 *gains)
{
	for (size_t i = 0; i < lane->read_count; i++)
		gains[i] = aiectr_capture_gain(capture, aiectr_lane_firing(lane, index)->values[i],
					       aiectr_lane_firing(lane, index + 1)->values[i]);
}

static double longest_total(const struct aiectr_lane_result *result, const u64 *gains)
{
	double longest = 0;

	for (size_t i = 0; i < result->core_count; i++)
		longest = fmax(longest, (double)gains[result->cores[i].reads[AIECTR_MEANS_TOTAL]]);
	return longest;
}

static bool fell(const struct aiectr_lane *lane, size_t index, size_t read)
{
	return aiectr_lane_firing(lane, index + 1)->values[read] <
	       aiectr_lane_firing(lane, index)->values[read];
}

/* Whether no core's total wrapped or was reset in the step. */
static bool totals_rise(const struct aiectr_lane_result *result, size_t index)
{
	if (!result->core_count || !is_step(result->lane, index))
		return false;
	for (size_t i = 0; i < result->core_count; i++) {
		if (fell(result->lane, index, result->cores[i].reads[AIECTR_MEANS_TOTAL]))
			return false;
	}
	return true;
}

/*
 * Returns the highest ratio of cycles to ticks in any long step. Short steps are distorted by skew,
 * and the ratio is too low in a step in which the cores were off.
 */
static double fastest_rate(const struct aiectr_capture *capture,
			   const struct aiectr_lane_result *result)
{
	const struct aiectr_lane *lane = result->lane;
	struct aiectr_statistic lengths = { 0 };
	u64 gains[AIECTR_MAX_LANE_COUNTERS];
	double rate = 0;

	for (size_t i = 0; i < lane->firing_count; i++) {
		if (totals_rise(result, i))
			aiectr_statistic_add(&lengths, ticks_of(lane, i));
	}
	for (size_t i = 0; i < lane->firing_count && lengths.mean; i++) {
		if (!totals_rise(result, i) ||
		    ticks_of(lane, i) < fmin(lengths.mean / 2, 10 * SKEW_CYCLES))
			continue;
		find_gains(capture, lane, i, gains);
		rate = fmax(rate, longest_total(result, gains) / ticks_of(lane, i));
	}
	return rate;
}

/* The rate of a controller's timer is not documented, so it is found from the cores' counters. */
static void find_tick_rate(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	double rate = 0;

	aiectr_for_each_lane_result(result, results)
		rate = fmax(rate, fastest_rate(results->capture, result));
	results->ticks_are_cycles = fabs(rate - 1) <= SAME_CLOCK;
	results->cycles_per_tick = results->ticks_are_cycles ? 1 : fmax(rate, 1);
	if (rate && rate < 1 - TOLERANCE)
		aiectr_messages_add(
			&report->warnings,
			"the cores counted at most %.2f cycles for each tick of the timestamps. Unless that timer is faster, they were off for the rest, which the layers' cycles and shares leave out",
			rate);
}

static bool exceeds(double part, double whole)
{
	return part > (1 + TOLERANCE) * whole + SKEW_CYCLES;
}

/* A counter that fell has wrapped if there was the time for that, and otherwise was cleared. */
bool aiectr_step_is_sound(const struct aiectr_layer_results *results,
			  const struct aiectr_lane_result *result, size_t index)
{
	const struct aiectr_lane *lane = result->lane;
	double most = 2 * ticks_of(lane, index) * results->cycles_per_tick;
	u64 gains[AIECTR_MAX_LANE_COUNTERS];

	find_gains(results->capture, lane, index, gains);
	for (size_t i = 0; i < lane->read_count; i++) {
		if (fell(lane, index, i) && exceeds((double)gains[i], most))
			return false;
	}
	for (size_t i = 0; i < result->core_count; i++) {
		const struct aiectr_lane_core *core = &result->cores[i];
		int compute = core->reads[AIECTR_MEANS_COMPUTE],
		    waits = core->reads[AIECTR_MEANS_WAITS];
		double whole = fmax((double)gains[core->reads[AIECTR_MEANS_TOTAL]], most / 2);

		if ((compute >= 0 && exceeds((double)gains[compute], whole)) ||
		    (waits >= 0 && exceeds((double)gains[waits], whole)))
			return false;
	}
	return true;
}

static u32 place_of(const struct aiectr_lane_result *result, size_t index)
{
	return result->places[aiectr_lane_firing(result->lane, index)->probe];
}

struct aiectr_layer_result *aiectr_step_layer(const struct aiectr_lane_result *result, size_t index)
{
	u32 place = place_of(result, index);

	return place != AIECTR_NONE && place_of(result, index + 1) == place + 1 ?
		       &result->layers[place] :
		       NULL;
}

static void add_step(const struct aiectr_layer_results *results, struct aiectr_lane_result *result,
		     size_t index, struct aiectr_layer_result *layer)
{
	double ticks = ticks_of(result->lane, index), cycles;
	u64 gains[AIECTR_MAX_LANE_COUNTERS];
	const struct aiectr_lane_core *core;
	bool stretched;

	find_gains(results->capture, result->lane, index, gains);
	for (size_t i = 0; i < result->lane->read_count; i++)
		layer->gains[i] += gains[i];
	for (size_t i = 0; i < result->core_count; i++)
		result->cores[i].computed |= !result->lane->trace.too_few_calls &&
					     aiectr_core_compute(&result->cores[i], gains) > 0;

	cycles = longest_total(result, gains);
	stretched = !cycles || (results->ticks_are_cycles && exceeds(ticks, cycles));
	if (stretched)
		cycles = ticks * results->cycles_per_tick;
	layer->stretched |= stretched;
	layer->all_cycles += cycles;
	layer->ticks += ticks;
	layer->runs++;

	core = aiectr_busiest_core(result, gains);
	aiectr_statistic_add(&layer->cycle_history.statistic, cycles);
	if (core)
		aiectr_statistic_add(&layer->share_history.statistic,
				     aiectr_core_shares(core, gains, stretched ? cycles : 0)
					     .compute_share);
}

static void add_lane(struct aiectr_report *report, struct aiectr_lane_result *result)
{
	const struct aiectr_lane *lane = result->lane;

	for (size_t i = 0; i < lane->firing_count; i++) {
		struct aiectr_layer_result *layer;
		bool whole;

		if (!is_step(lane, i) || place_of(result, i) >= result->layer_count)
			continue;
		layer = &result->layers[place_of(result, i)];
		whole = aiectr_step_layer(result, i);
		if (whole && aiectr_step_is_sound(&report->layers, result, i)) {
			add_step(&report->layers, result, i, layer);
			continue;
		}
		layer->gap_ticks += ticks_of(lane, i);
		layer->gaps++;
		layer->lost |= whole;
		report->lost_intervals += whole && result->shown;
	}
}

void aiectr_layers_add_steps(struct aiectr_report *report)
{
	find_tick_rate(report);
	aiectr_for_each_lane_result(result, &report->layers)
		add_lane(report, result);
}
