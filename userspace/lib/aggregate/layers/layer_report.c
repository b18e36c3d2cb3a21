// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes the report of a capture, by calling the other files of this folder in turn. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/layers/capture_order.h"
#include "aggregate/layers/internal.h"
#include "aggregate/layers/layer_plans.h"
#include "aggregate/layers/layer_report.h"
#include "aggregate/run_scope.h"
#include "diagnose/roofline.h"
#include "profile/layer_figures.h"
#include "profile/verdict.h"

/* This bounds the work of adding counters up by name. */
#define MAX_COUNTER_SUMS 256

struct aiectr_report *aiectr_layers_new_report(void)
{
	struct aiectr_layout *layout = aiectr_calloc(1, sizeof(*layout));
	struct aiectr_report *report;

	if (!layout)
		return NULL;
	/* An import has no plan, so its layout is empty. */
	layout->chip = aiectr_chip_find(AIECTR_AIE2PS);
	layout->group_count = AIECTR_FIRST_TURN;
	report = aiectr_report_new(layout);
	if (!report)
		return NULL;
	/* A recording's set-up must have an interval. */
	report->interval_ns = 1;
	report->layers.capture = aiectr_calloc(1, sizeof(*report->layers.capture));
	if (report->layers.capture)
		return report;
	aiectr_report_free(report);
	return NULL;
}

static int set_up_lane(const struct aiectr_report *report, const struct aiectr_lane *lane,
		       struct aiectr_lane_result *result)
{
	size_t count = aiectr_lane_layers(lane);

	result->lane = lane;
	result->layers = aiectr_calloc(count, sizeof(*result->layers));
	result->gains = aiectr_calloc(count * lane->read_count, sizeof(*result->gains));
	result->places = aiectr_calloc(lane->probe_count, sizeof(*result->places));
	result->fired = aiectr_calloc(lane->probe_count, sizeof(*result->fired));
	result->plans = aiectr_calloc(lane->probe_count, sizeof(void *));
	if (!result->layers || !result->gains || !result->places || !result->fired || !result->plans)
		return -1;

	result->layer_count = count;
	memset(result->places, 0xff, lane->probe_count * sizeof(*result->places));
	for (size_t i = 0; i < lane->order_count; i++)
		result->places[lane->order[i]] = i;
	for (size_t i = 0; i < count; i++)
		result->layers[i] = (struct aiectr_layer_result){
			.lane = lane,
			.probe = lane->order[i],
			.gains = result->gains + i * lane->read_count,
		};
	for (size_t i = 0; i < lane->firing_count; i++)
		result->fired[aiectr_lane_firing(lane, i)->probe]++;
	return aiectr_lane_find_cores(result, report->board.info.first_core_row);
}

/* A controller whose cores are not read only adds its traffic to the others' layers. */
static int choose_lanes(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	bool any = false;

	aiectr_for_each_lane_result(result, results) {
		result->shown = !results->judges;
		for (size_t i = 0; i < result->core_count; i++) {
			struct aiectr_lane_core *core = &result->cores[i];

			core->chosen = !report->origin.tiles ||
				       aiectr_tiles_contain(&report->chosen, core->tile);
			result->shown |= core->chosen;
			any |= core->chosen;
		}
	}
	if (report->origin.tiles && !any)
		return aiectr_bad_input("--tiles: none of %s was measured", report->origin.tiles);
	return 0;
}

static int count_runs(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	bool *has_sample = aiectr_calloc(results->capture->run_count, sizeof(*has_sample));

	if (!has_sample)
		return -1;
	aiectr_for_each_lane(lane, results->capture) {
		for (size_t i = 0; i < lane->firing_count; i++) {
			u32 run = aiectr_lane_firing(lane, i)->run;

			results->runs += !has_sample[run];
			has_sample[run] = true;
		}
		report->samples += lane->firing_count;
	}
	free(has_sample);

	/* A trace does not say how many runs of the design it holds. */
	if (!results->capture->is_trace)
		report->runs = results->runs;
	else if (report->estimate && !report->runs)
		report->runs = report->runs_assumed = true;
	return 0;
}

static int set_up(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;
	struct aiectr_capture *capture = results->capture;

	results->lanes = aiectr_calloc(capture->lane_count, sizeof(*results->lanes));
	if (!results->lanes || aiectr_capture_settle(capture) ||
	    (report->estimate && aiectr_capture_take_marks(capture, report->estimate)))
		return -1;
	for (size_t i = 0; i < capture->lane_count; i++) {
		if (set_up_lane(report, &capture->lanes[i], &results->lanes[i]))
			return -1;
		results->judges |= results->lanes[i].core_count > 0;
	}
	report->interval_ns = 0;
	if (report->estimate)
		aiectr_report_time_estimate(report);
	/* The width of another array's ports is not known. */
	if (capture->foreign && !report->estimate)
		report->rates.port_bytes = NAN;
	return choose_lanes(report) ? -1 : count_runs(report);
}

static struct aiectr_counter_sum *sum_of(struct aiectr_layer_results *results,
					 const struct aiectr_read *read)
{
	struct aiectr_counter_sum *sum = results->counters;

	for (; sum < results->counters + results->counter_count; sum++) {
		if (sum->first->module == read->module && !strcmp(sum->first->name, read->name) &&
		    aiectr_read_way(sum->first) == aiectr_read_way(read))
			return sum;
	}
	if (results->counter_count == MAX_COUNTER_SUMS)
		return NULL;
	results->counter_count++;
	*sum = (struct aiectr_counter_sum){ .first = read, .value = NAN };
	return sum;
}

static int sum_counters(struct aiectr_layer_results *results)
{
	results->counters = aiectr_calloc(MAX_COUNTER_SUMS, sizeof(*results->counters));
	if (!results->counters)
		return -1;
	aiectr_for_each_lane_result(result, results) {
		for (size_t i = 0; i < result->lane->read_count; i++) {
			struct aiectr_counter_sum *sum = sum_of(results, &result->lane->reads[i]);
			double count = aiectr_lane_count(result, i);

			if (!sum || isnan(count))
				continue;
			sum->count++;
			sum->value = fmax(sum->value, 0) + count;
		}
	}
	return 0;
}

/* Returns why a trace cannot hold the whole of its runs; NULL if it may. */
static const char *why_not_whole(struct aiectr_report *report)
{
	double most = aiectr_thresholds.plausible_load / (double)report->runs, compute_cycles = 0;

	aiectr_for_each_lane_result(result, &report->layers) {
		const struct aiectr_lane_core *core = result->cores;
		int vector = core ? core->counts[AIECTR_COUNT_VECTOR] : -1;

		if (result->lane->trace.is_cut)
			return "it begins or ends within a call or a transfer, as when the trace buffer fills up";
		if (!core || !result->layer_count || !result->layers->runs)
			continue;
		compute_cycles += vector >= 0 && result->gains[vector] ?
					  (double)result->gains[vector] :
					  aiectr_core_compute(core, result->gains);
	}
	if (report->estimate && report->memory_time.cycles > most * report->layers.cycles)
		return "it is shorter than the estimate's transfers take, so it was cut short or is of another design";
	if (report->estimate && aiectr_roofline_least_cycles(report) > most * compute_cycles)
		return "its cores cannot have done all the operations, so it was cut short or leaves cores out";
	return NULL;
}

/* A part of a run must not be set against a whole run's operations and bytes. */
static void check_trace_runs(struct aiectr_report *report)
{
	const char *why = report->layers.capture->is_trace && report->runs ? why_not_whole(report) :
									     NULL;

	if (!why)
		return;
	aiectr_messages_add(
		&report->warnings,
		"the trace does not hold whole runs: %s. The figures that need a whole run are left out",
		why);
	report->runs = 0;
	report->runs_assumed = false;
	report->layers.lacks_whole_runs = true;
}

static void convert_to_seconds(struct aiectr_report *report)
{
	for (size_t i = 0; i < report->layers.count && report->board.info.clock_hz; i++) {
		struct aiectr_layer_result *layer = report->layers.items[i];

		layer->time_history = layer->cycle_history;
		aiectr_history_map(&layer->time_history, 1 / (double)report->board.info.clock_hz, 0);
	}
}

static double count_in_tile(const struct aiectr_report *report, struct aiectr_tile tile,
			    enum aiectr_core_count count)
{
	if (count == AIECTR_COUNT_CALLS && report->layers.capture->is_trace)
		return aiectr_layers_core_count(report, tile, "calls");
	return count == AIECTR_COUNT_WAITS ?
		       NAN :
		       aiectr_layers_core_count(report, tile, aiectr_core_count_events[count]);
}

static int diagnose(struct aiectr_report *report)
{
	const struct aiectr_layer_results *results = &report->layers;
	struct aiectr_diagnosis_setup setup = aiectr_report_setup(report);
	struct aiectr_scope_traffic *measured = &report->run.measured;

	setup.has_layer_operations = aiectr_layers_operations(results) > 0;
	setup.counts_omit_idle = true;
	setup.can_change_metric = !results->capture->is_trace;
	/* The events of speed_of_light take turns, which they cannot do between two marks. */
	setup.can_count_more = false;

	/* The layers have chosen the source of the run's load. */
	aiectr_run_scope_fill(report, aiectr_layers_measured_bytes(report));
	measured->list.partial = results->load_source != AIECTR_LOAD_MEASURED;
	if (results->load_source == AIECTR_LOAD_STATIC)
		aiectr_run_scope_set_planned_load(report, results->planned_load);

	if (aiectr_layers_diagnose(report, &setup))
		return -1;
	aiectr_layers_warn(report);
	aiectr_run_scope_conclude(report, setup, count_in_tile);
	return 0;
}

int aiectr_layers_conclude(struct aiectr_report *report)
{
	struct aiectr_layer_results *results = &report->layers;

	if (set_up(report))
		return -1;
	if (!results->capture->is_timer)
		aiectr_layers_add_steps(report);
	else if (aiectr_layers_add_timer(results))
		return -1;
	if (aiectr_layers_place(report) || aiectr_layers_name(results) || sum_counters(results))
		return -1;
	check_trace_runs(report);
	aiectr_layers_add_traffic(report);
	aiectr_layers_fill_scopes(report);
	if (aiectr_layers_judge_tiles(report))
		return -1;
	convert_to_seconds(report);
	if (report->duration_ns && results->busiest)
		report->duration_ns +=
			aiectr_cycles_ns(report, (double)results->busiest->lane->trace.idle_cycles);

	for (size_t i = 0; i < results->counter_count && !results->judges; i++)
		report->counted |= results->counters[i].value > 0;
	report->counted |= results->capture->is_timer && results->runs;
	/* The estimate is of a whole run, so it does not describe some of the layers. */
	if (report->origin.excerpt)
		report->runs = 0;
	return diagnose(report);
}
