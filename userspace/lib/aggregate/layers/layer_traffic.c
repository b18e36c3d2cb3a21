// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * What all the shims moved in each layer's time. A controller reads only its own columns, at its
 * own marks, so another's traffic is shared out among the layers by how far their times overlap.
 */

#include <math.h>

#include "aggregate/layers/capture_order.h"
#include "aggregate/layers/internal.h"
#include "aggregate/layers/layer_plans.h"
#include "diagnose/descriptors.h"

/* A lane as a source of traffic for the run that is being added up. @shift converts its times. */
struct source {
	const struct aiectr_lane_result *result;
	struct aiectr_lane_run run;
	int64_t shift;
	bool has_shims;
	bool has_plans;
	bool usable;
};

struct pass {
	struct aiectr_report *report;
	struct aiectr_layer_results *results;
	struct source sources[AIECTR_MAX_LANES];
	/* Each step starts from these, which hold only the flags that apply to all layers. */
	struct aiectr_layer_traffic measured;
	struct aiectr_layer_traffic planned;
	double ddr_cycles_per_byte;
	bool unaligned;
};

/* The traffic in one step. @gains and @planned_channel hold one source lane at a time. */
struct step_traffic {
	double gains[AIECTR_MAX_LANE_COUNTERS];
	double planned_channel;
	struct aiectr_layer_traffic measured;
	struct aiectr_layer_traffic planned;
};

static void add_counted(const struct pass *pass, const struct aiectr_lane *lane, size_t index,
			double part, struct step_traffic *step)
{
	for (size_t i = 0; i < lane->read_count; i++)
		step->gains[i] +=
			part *
			(double)aiectr_capture_gain(pass->results->capture,
						    aiectr_lane_firing(lane, index)->values[i],
						    aiectr_lane_firing(lane, index + 1)->values[i]);
}

static void add_source_step(const struct pass *pass, const struct source *other, size_t index,
			    double part, struct step_traffic *step)
{
	const struct aiectr_lane_result *result = other->result;
	const struct aiectr_layer_result *layer = aiectr_step_layer(result, index);
	const struct aiectr_layer *plan = layer ? result->plans[layer->probe] : NULL;

	if (other->has_shims && aiectr_step_is_sound(pass->results, result, index))
		add_counted(pass, result->lane, index, part, step);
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
static void add_overlaps(const struct pass *pass, struct source *other, int64_t begin, int64_t end,
			 struct step_traffic *step)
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
			add_source_step(pass, other, i,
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

/* Adds one source's channels to the sums of @step, and clears them for the next source. */
static void add_channels(const struct pass *pass, const struct aiectr_lane *lane,
			 struct aiectr_lane_result *result, struct step_traffic *step)
{
	struct aiectr_layer_traffic *measured = &step->measured;
	double port_bytes = pass->report->rates.port_bytes;

	for (size_t i = 0; i < lane->read_count; i++) {
		const struct aiectr_read *read = &lane->reads[i];
		u32 direction = read->port / AIECTR_SHIM_CHANNELS;
		struct aiectr_channel channel;

		if (read->meaning != AIECTR_MEANS_RUNNING || !step->gains[i])
			continue;
		channel = channel_of(lane, read, step->gains);
		add_cycles(&result->channels[read->column][read->port], channel);
		measured->bytes += channel.running * port_bytes;
		measured->way_cycles[direction] += channel.running;
		measured->channel_cycles = fmax(measured->channel_cycles, channel.running);
		if (busy_cycles(&channel) > busy_cycles(&measured->busiest[direction]))
			measured->busiest[direction] = channel;
	}
	memset(step->gains, 0, lane->read_count * sizeof(*step->gains));
	step->planned.channel_cycles = fmax(step->planned.channel_cycles,
					    step->planned_channel / port_bytes);
	step->planned_channel = 0;
}

static void add_traffic(const struct pass *pass, struct aiectr_layer_traffic *sum,
			const struct aiectr_layer_traffic *more)
{
	sum->known = more->known;
	sum->has_waits = more->has_waits;
	sum->partial |= more->partial;
	sum->bytes += more->bytes;
	sum->tensor_bytes += more->tensor_bytes;
	sum->channel_cycles += more->channel_cycles;
	sum->ddr_cycles += more->bytes * pass->ddr_cycles_per_byte;
	for (int direction = 0; direction < AIECTR_DIRECTIONS; direction++) {
		if (more->busiest[direction].running)
			add_cycles(&sum->busiest[direction], more->busiest[direction]);
		sum->way_cycles[direction] += more->way_cycles[direction];
	}
}

static void add_step(struct pass *pass, struct aiectr_lane_result *result, size_t index,
		     struct aiectr_layer_result *layer)
{
	struct step_traffic step = { .measured = pass->measured, .planned = pass->planned };

	for (size_t n = 0; n < pass->results->capture->lane_count; n++) {
		struct source *other = &pass->sources[n];

		if (!other->usable) {
			step.measured.partial |= other->has_shims;
			step.planned.partial |= other->has_plans;
			continue;
		}
		if (other->result == result)
			add_source_step(pass, other, index, 1, &step);
		else
			add_overlaps(pass, other, aiectr_lane_firing(result->lane, index)->time,
				     aiectr_lane_firing(result->lane, index + 1)->time, &step);
		add_channels(pass, other->result->lane, result, &step);
	}
	add_traffic(pass, &layer->measured, &step.measured);
	add_traffic(pass, &layer->planned, &step.planned);
}

static void add_run(struct pass *pass, struct aiectr_lane_result *result, struct aiectr_lane_run run)
{
	const struct aiectr_lane *lane = result->lane;

	for (size_t n = 0; n < pass->results->capture->lane_count; n++) {
		struct source *other = &pass->sources[n];
		bool ran = (other->has_shims || other->has_plans) &&
			   aiectr_lane_find_run(other->result->lane,
						aiectr_lane_firing(lane, run.first)->run,
						&other->run);

		other->usable = ran && aiectr_lanes_align(lane, run, other->result->lane,
							  other->run, &other->shift);
		pass->unaligned |= ran && !other->usable;
	}
	for (size_t i = run.first; i + 1 < run.end; i++) {
		struct aiectr_layer_result *layer = aiectr_step_layer(result, i);

		if (layer && layer->chosen && aiectr_step_is_sound(pass->results, result, i))
			add_step(pass, result, i, layer);
	}
}

/* If no shim moved anything, the traffic stays unknown: the data may take another path. */
static void find_shims(struct pass *pass)
{
	struct aiectr_shim_check *check = &pass->report->shims;
	u8 ports[AIECTR_SHIM_COLUMNS] = { 0 };
	bool counted = false;

	pass->measured.has_waits = true;
	aiectr_for_each_lane_result(result, pass->results) {
		struct source *source = &pass->sources[result - pass->results->lanes];

		source->result = result;
		for (size_t i = 0; i < result->lane->read_count; i++) {
			const struct aiectr_read *read = &result->lane->reads[i];

			if (read->meaning != AIECTR_MEANS_RUNNING)
				continue;
			ports[read->column] |= BIT(read->port);
			counted = source->has_shims = true;
			pass->measured.has_waits &= !!read->waits;
			aiectr_for_each_layer(layer, result)
				pass->measured.known |= layer->gains[i] > 0;
		}
	}
	for (unsigned int column = 0; column < pass->report->board.info.columns; column++)
		pass->measured.partial |= ports[column] != BIT(AIECTR_SHIM_PORTS) - 1;
	check->partial = counted && pass->measured.partial;
	check->finding = counted ? AIECTR_SHIMS_NO_TRAFFIC : AIECTR_SHIMS_UNCOUNTED;
}

static bool is_covered(const struct pass *pass, const struct aiectr_layer *layer)
{
	for (size_t n = 0; n < pass->results->capture->lane_count; n++) {
		if (pass->sources[n].has_plans &&
		    pass->sources[n].result->lane->controller == layer->controller)
			return true;
	}
	return layer->controller == AIECTR_NONE || !aiectr_bytes_moved(layer->moved);
}

static void find_plans(struct pass *pass)
{
	const struct aiectr_estimate *estimate = pass->report->estimate;

	aiectr_for_each_lane_result(result, pass->results) {
		bool found = aiectr_lane_find_plans(pass->results->capture, result->lane, estimate,
						    result->plans);

		pass->sources[result - pass->results->lanes].has_plans = found;
		pass->planned.known |= found;
	}
	for (size_t i = 0; i < estimate->layer_count; i++)
		pass->planned.partial |= !is_covered(pass, &estimate->layers[i]);
}

/* A lane with a single layer, such as a traced core, gets the whole estimate for that layer. */
static bool plan_whole_runs(const struct pass *pass)
{
	const struct aiectr_report *report = pass->report;
	const struct aiectr_estimate *estimate = report->estimate;
	bool is_trace = pass->results->capture->is_trace, any = false;

	aiectr_for_each_lane_result(result, pass->results) {
		struct aiectr_layer_result *layer = result->layers;
		double runs;

		if (result->layer_count != 1 || !result->shown ||
		    (estimate->layer_count && !is_trace))
			continue;
		runs = (double)(is_trace ? report->runs : layer->runs);
		layer->planned = (struct aiectr_layer_traffic){ 0 };
		add_traffic(pass, &layer->planned,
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

static const char *why_unusable(const struct aiectr_estimate *estimate)
{
	if (estimate->incomplete_reason)
		return "it is incomplete";
	return aiectr_bytes_moved(estimate->moved) ? NULL : "it has no transfers";
}

void aiectr_layers_add_traffic(struct aiectr_report *report)
{
	struct pass pass = { .report = report, .results = &report->layers };
	const struct aiectr_estimate *estimate = report->layers.lacks_whole_runs ? NULL :
										   report->estimate;
	const struct aiectr_ioc_info *info = &report->board.info;
	const char *why = estimate ? why_unusable(estimate) : NULL;

	/* Converting DDR's rate to cycles needs a clock, so assume the board's usual one. */
	pass.ddr_cycles_per_byte = (info->clock_hz ? (double)info->clock_hz :
						     aiectr_board_like(info)->clock_hz) /
				   (report->rates.ddr_gb_per_s * 1e9);
	find_shims(&pass);
	if (estimate && !why)
		find_plans(&pass);

	aiectr_for_each_lane_result(result, pass.results) {
		struct aiectr_lane_run run = { 0 };

		for (; result->shown && !pass.results->capture->is_timer &&
		       run.first < result->lane->firing_count;
		     run.first = run.end) {
			run.end = aiectr_lane_run_end(result->lane, run.first);
			add_run(&pass, result, run);
		}
	}

	if (estimate && !why && !pass.planned.known && !plan_whole_runs(&pass))
		why = estimate->layer_count ?
			      "its layers are not those that were measured" :
			      "it has no timestamp marks (SAVE_TIMESTAMPS) or \"layers\" to split it by";
	if (why && aiectr_has_design(estimate))
		aiectr_messages_add(&report->warnings, "%s is not used for the layers: %s",
				    estimate->path, why);
	if (pass.unaligned)
		aiectr_messages_add(
			&report->warnings,
			"the controllers' timestamps do not overlap, so they may not share a clock; each layer has only the traffic of those that do, which is a lower bound");
}
