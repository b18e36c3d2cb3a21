// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * What all the shims moved in each layer's time. A controller reads only its own columns, at its
 * own marks, so another's traffic is shared out among the layers by how far their times overlap.
 */

#include <math.h>

#include "aggregate/layers/capture_order.h"
#include "aggregate/layers/layer_plans.h"
#include "aggregate/layers/layer_steps.h"
#include "aggregate/layers/layer_times.h"
#include "aggregate/layers/layer_traffic.h"
#include "diagnose/descriptors.h"

/* A lane that may add traffic to one run of the lane whose layers are being filled. */
struct neighbour {
	const struct aiectr_lane_result *result;
	struct aiectr_lane_run run;
	int64_t shift;
	bool has_shims;
	bool has_plans;
	bool usable;
};

struct survey {
	struct aiectr_report *report;
	struct aiectr_layer_results *results;
	struct neighbour neighbours[AIECTR_MAX_LANES];
	/* Whether each source is known at all, and whether every layer lacks some of it. */
	struct aiectr_layer_traffic measured;
	struct aiectr_layer_traffic planned;
	double ddr_cycles_per_byte;
	bool unaligned;
};

/* The traffic in one step of the lane. @gains and @planned_channel are of one neighbour. */
struct step_traffic {
	double gains[AIECTR_MAX_LANE_COUNTERS];
	double planned_channel;
	struct aiectr_layer_traffic measured;
	struct aiectr_layer_traffic planned;
};

static void add_counted(const struct survey *survey, const struct aiectr_lane *lane, size_t index,
			double part, struct step_traffic *step)
{
	for (size_t i = 0; i < lane->read_count; i++)
		step->gains[i] +=
			part *
			(double)aiectr_capture_gain(survey->results->capture,
						    aiectr_lane_firing(lane, index)->values[i],
						    aiectr_lane_firing(lane, index + 1)->values[i]);
}

static void add_other_step(const struct survey *survey, const struct neighbour *other, size_t index,
			   double part, struct step_traffic *step)
{
	const struct aiectr_lane_result *result = other->result;
	const struct aiectr_layer_result *layer = aiectr_step_layer(result, index);
	const struct aiectr_layer *plan = layer ? result->plans[layer->probe] : NULL;

	if (other->has_shims && aiectr_step_is_sound(survey->results, result, index))
		add_counted(survey, result->lane, index, part, step);
	else
		step->measured.partial |= other->has_shims;

	step->planned.partial |= other->has_plans && !plan;
	if (!other->has_plans || !plan)
		return;
	step->planned.bytes += part * (double)aiectr_bytes_moved(plan->moved);
	step->planned.tensor_bytes += part * (double)plan->tensor_bytes;
	step->planned_channel += part * (double)plan->busiest_bytes;
}

/* Adds the steps of @other that overlap a time. Times only rise, so steps that are over are dropped. */
static void add_overlaps(const struct survey *survey, struct neighbour *other, int64_t begin,
			 int64_t end, struct step_traffic *step)
{
	const struct aiectr_lane *lane = other->result->lane;

	for (size_t i = other->run.first; i + 1 < other->run.end; i++) {
		int64_t from = aiectr_lane_firing(lane, i)->time + other->shift;
		int64_t to = aiectr_lane_firing(lane, i + 1)->time + other->shift;
		int64_t shared = (to < end ? to : end) - (from > begin ? from : begin);

		if (from >= end)
			break;
		if (to <= end)
			other->run.first = i + 1;
		if (shared > 0 || (to == from && from >= begin))
			add_other_step(survey, other, i,
				       to > from ? (double)shared / (double)(to - from) : 1, step);
	}
}

static void add_cycles(struct aiectr_channel *sum, struct aiectr_channel more)
{
	more.running += sum->running;
	more.traffic += sum->traffic;
	more.latency += sum->latency;
	*sum = more;
}

static double busy_cycles(const struct aiectr_channel *channel)
{
	return channel->traffic + channel->latency;
}

/* Returns the cycles of the channel whose running cycles @read counts. */
static struct aiectr_channel channel_of(const struct aiectr_lane *lane,
					const struct aiectr_read *read, const double *gains)
{
	struct aiectr_channel channel = aiectr_shim_channel(read->column, (int)read->port,
							    gains[read - lane->reads]);
	double waits = read->waits ? gains[read->waits - lane->reads] : 0;

	channel.latency = read->tasks ?
				  AIECTR_FIRST_WAIT_CYCLES * gains[read->tasks - lane->reads] :
				  0;
	/* The waits include the first of each task. */
	if (read->waits) {
		channel.latency = fmin(channel.latency, waits);
		waits -= channel.latency;
	}
	channel.traffic += waits;
	return channel;
}

/* Adds one neighbour's channels to the sums of @step, and clears them for the next neighbour. */
static void add_channels(const struct survey *survey, const struct aiectr_lane *lane,
			 struct aiectr_lane_result *result, struct step_traffic *step)
{
	struct aiectr_layer_traffic *measured = &step->measured;
	double port_bytes = survey->report->rates.port_bytes;

	for (size_t i = 0; i < lane->read_count; i++) {
		const struct aiectr_read *read = &lane->reads[i];
		u32 way = read->port / AIECTR_SHIM_CHANNELS;
		struct aiectr_channel channel;

		if (read->meaning != AIECTR_MEANS_RUNNING || !step->gains[i])
			continue;
		channel = channel_of(lane, read, step->gains);
		add_cycles(&result->channels[read->column][read->port], channel);
		measured->bytes += channel.running * port_bytes;
		measured->way_cycles[way] += channel.running;
		measured->channel_cycles = fmax(measured->channel_cycles, channel.running);
		if (busy_cycles(&channel) > busy_cycles(&measured->busiest[way]))
			measured->busiest[way] = channel;
	}
	memset(step->gains, 0, lane->read_count * sizeof(*step->gains));
	step->planned.channel_cycles = fmax(step->planned.channel_cycles,
					    step->planned_channel / port_bytes);
	step->planned_channel = 0;
}

static void add_traffic(const struct survey *survey, struct aiectr_layer_traffic *sum,
			const struct aiectr_layer_traffic *more)
{
	sum->known = more->known;
	sum->has_waits = more->has_waits;
	sum->partial |= more->partial;
	sum->bytes += more->bytes;
	sum->tensor_bytes += more->tensor_bytes;
	sum->channel_cycles += more->channel_cycles;
	sum->ddr_cycles += more->bytes * survey->ddr_cycles_per_byte;
	for (int way = 0; way < AIECTR_DIRECTIONS; way++) {
		if (more->busiest[way].running)
			add_cycles(&sum->busiest[way], more->busiest[way]);
		sum->way_cycles[way] += more->way_cycles[way];
	}
}

static void add_step(struct survey *survey, struct aiectr_lane_result *result, size_t index,
		     struct aiectr_layer_result *layer)
{
	struct step_traffic step = { .measured = survey->measured, .planned = survey->planned };

	for (size_t n = 0; n < survey->results->capture->lane_count; n++) {
		struct neighbour *other = &survey->neighbours[n];

		if (!other->usable) {
			step.measured.partial |= other->has_shims;
			step.planned.partial |= other->has_plans;
			continue;
		}
		if (other->result == result)
			add_other_step(survey, other, index, 1, &step);
		else
			add_overlaps(survey, other, aiectr_lane_firing(result->lane, index)->time,
				     aiectr_lane_firing(result->lane, index + 1)->time, &step);
		add_channels(survey, other->result->lane, result, &step);
	}
	add_traffic(survey, &layer->measured, &step.measured);
	add_traffic(survey, &layer->planned, &step.planned);
}

static void add_run(struct survey *survey, struct aiectr_lane_result *result,
		    struct aiectr_lane_run run)
{
	const struct aiectr_lane *lane = result->lane;

	for (size_t n = 0; n < survey->results->capture->lane_count; n++) {
		struct neighbour *other = &survey->neighbours[n];
		bool ran = (other->has_shims || other->has_plans) &&
			   aiectr_lane_find_run(other->result->lane,
						aiectr_lane_firing(lane, run.first)->run,
						&other->run);

		other->usable = ran && aiectr_lanes_align(lane, run, other->result->lane,
							  other->run, &other->shift);
		survey->unaligned |= ran && !other->usable;
	}
	for (size_t i = run.first; i + 1 < run.end; i++) {
		struct aiectr_layer_result *layer = aiectr_step_layer(result, i);

		if (layer && layer->chosen && aiectr_step_is_sound(survey->results, result, i))
			add_step(survey, result, i, layer);
	}
}

/* Shims that never ran are no evidence: the data may come another way. */
static void survey_shims(struct survey *survey)
{
	struct aiectr_shim_check *check = &survey->report->shims;
	u8 ports[AIECTR_SHIM_COLUMNS] = { 0 };
	bool counted = false;

	survey->measured.has_waits = true;
	aiectr_for_each_lane_result(result, survey->results) {
		struct neighbour *neighbour = &survey->neighbours[result - survey->results->lanes];

		neighbour->result = result;
		for (size_t i = 0; i < result->lane->read_count; i++) {
			const struct aiectr_read *read = &result->lane->reads[i];

			if (read->meaning != AIECTR_MEANS_RUNNING)
				continue;
			ports[read->column] |= BIT(read->port);
			counted = neighbour->has_shims = true;
			survey->measured.has_waits &= !!read->waits;
			aiectr_for_each_layer(layer, result)
				survey->measured.known |= layer->gains[i] > 0;
		}
	}
	for (unsigned int column = 0; column < survey->report->board.info.columns; column++)
		survey->measured.partial |= ports[column] != BIT(AIECTR_SHIM_PORTS) - 1;
	check->partial = counted && survey->measured.partial;
	check->finding = counted ? AIECTR_SHIMS_NO_TRAFFIC : AIECTR_SHIMS_UNCOUNTED;
}

static bool is_covered(const struct survey *survey, const struct aiectr_layer *layer)
{
	for (size_t n = 0; n < survey->results->capture->lane_count; n++) {
		if (survey->neighbours[n].has_plans &&
		    survey->neighbours[n].result->lane->controller == layer->controller)
			return true;
	}
	return layer->controller == AIECTR_NONE || !aiectr_bytes_moved(layer->moved);
}

static void survey_plans(struct survey *survey)
{
	const struct aiectr_estimate *estimate = survey->report->estimate;

	aiectr_for_each_lane_result(result, survey->results) {
		bool found = aiectr_lane_find_plans(survey->results->capture, result->lane,
						    estimate, result->plans);

		survey->neighbours[result - survey->results->lanes].has_plans = found;
		survey->planned.known |= found;
	}
	for (size_t i = 0; i < estimate->layer_count; i++)
		survey->planned.partial |= !is_covered(survey, &estimate->layers[i]);
}

/* Where a lane's one layer is the whole run, as a traced core's is, the whole estimate is its own. */
static bool plan_whole_runs(const struct survey *survey)
{
	const struct aiectr_report *report = survey->report;
	const struct aiectr_estimate *estimate = report->estimate;
	bool is_trace = survey->results->capture->is_trace, any = false;

	aiectr_for_each_lane_result(result, survey->results) {
		struct aiectr_layer_result *layer = result->layers;
		double runs;

		if (result->layer_count != 1 || !result->shown ||
		    (estimate->layer_count && !is_trace))
			continue;
		runs = (double)(is_trace ? report->runs : layer->runs);
		layer->planned = (struct aiectr_layer_traffic){ 0 };
		add_traffic(survey, &layer->planned,
			    &(struct aiectr_layer_traffic){
				    .known = true,
				    .bytes = runs * (double)aiectr_bytes_moved(estimate->moved),
				    .tensor_bytes = runs * (double)estimate->tensor_bytes,
				    .channel_cycles = runs *
						      (double)report->memory_time.busiest_bytes /
						      report->rates.port_bytes });
		any = true;
	}
	return any;
}

static const char *flaw_of(const struct aiectr_estimate *estimate)
{
	if (estimate->incomplete_reason)
		return "it is incomplete";
	return aiectr_bytes_moved(estimate->moved) ? NULL : "it has no transfers";
}

void aiectr_layers_add_traffic(struct aiectr_report *report)
{
	struct survey survey = { .report = report, .results = &report->layers };
	const struct aiectr_estimate *estimate = report->layers.lacks_whole_runs ? NULL :
										   report->estimate;
	const struct aiectr_ioc_info *info = &report->board.info;
	const char *flaw = estimate ? flaw_of(estimate) : NULL;

	/* DDR's rate in a cycle needs some clock. */
	survey.ddr_cycles_per_byte = (info->clock_hz ? (double)info->clock_hz :
						       aiectr_board_like(info)->clock_hz) /
				     (report->rates.ddr_gb_per_s * 1e9);
	survey_shims(&survey);
	if (estimate && !flaw)
		survey_plans(&survey);

	aiectr_for_each_lane_result(result, survey.results) {
		struct aiectr_lane_run run = { 0 };

		for (; result->shown && !survey.results->capture->is_timer &&
		       run.first < result->lane->firing_count;
		     run.first = run.end) {
			run.end = aiectr_lane_run_end(result->lane, run.first);
			add_run(&survey, result, run);
		}
	}

	if (estimate && !flaw && !survey.planned.known && !plan_whole_runs(&survey))
		flaw = estimate->layer_count ?
			       "its layers are not those that were measured" :
			       "it has no timestamp marks (SAVE_TIMESTAMPS) or \"layers\" to split it by";
	if (flaw && aiectr_has_design(estimate))
		aiectr_messages_add(&report->warnings, "%s is not used for the layers: %s",
				    estimate->path, flaw);
	if (survey.unaligned)
		aiectr_messages_add(
			&report->warnings,
			"the controllers' timestamps do not overlap, so they may not share a clock; each layer has only the traffic of those that do, which is a lower bound");
}
