// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes differences between readings, and hands each core its step. */

#include <math.h>
#include <stdlib.h>

#include "aggregate/idle/cores.h"

/* With less of the compute than this clear of the edges, its share says nothing of the rest. */
#define LEAST_CLEAR_COMPUTE 0.1

int aiectr_cores_copy(struct aiectr_cores *cores, const struct aiectr_cores *from)
{
	cores->items = aiectr_calloc(from->count, sizeof(*cores->items));
	if (!cores->items)
		return -1;
	while (cores->count < from->count) {
		struct aiectr_core *core = &cores->items[cores->count];

		*core = from->items[cores->count++];
		core->activity.log.gauge = cores->gauge;
		if (aiectr_timeline_unshare(&core->activity.log))
			return -1;
	}
	cores->sweep_ns = from->sweep_ns;
	return 0;
}

void aiectr_cores_free(struct aiectr_cores *cores)
{
	for (size_t i = 0; i < cores->count; i++)
		aiectr_timeline_free(&cores->items[i].activity.log.timeline);
	free(cores->items);
}

static u64 cycles_in(const struct aiectr_cores *cores, u64 ns)
{
	return aiectr_whole((double)ns * (double)cores->report->board.info.clock_hz / 1e9);
}

/* Tiles are read one after another, so one tile's reads take about its part of the sweep. */
static u64 usual_skew(const struct aiectr_cores *cores, u64 sweep_ns)
{
	return cycles_in(cores, sweep_ns / cores->pace->swept_tiles);
}

/* At worst, all that held the sweep up came between one tile's two reads. */
static u64 worst_skew(const struct aiectr_cores *cores, u64 sweep_ns)
{
	u64 others_ns = cores->pace->fastest_sweep_ns -
			cores->pace->fastest_sweep_ns / cores->pace->swept_tiles;

	return cycles_in(cores, sweep_ns > others_ns ? sweep_ns - others_ns : sweep_ns);
}

static struct aiectr_cycles difference(const struct aiectr_metric *metric,
				       const struct aiectr_ioc_value *before,
				       const struct aiectr_ioc_value *after, u64 ns)
{
	int64_t part = (int64_t)(after[AIECTR_PART].total - before[AIECTR_PART].total);
	u64 total = after[AIECTR_WHOLE].total - before[AIECTR_WHOLE].total;

	/* The module has taken back what may have been another program's counts. */
	if (part < 0 || (int64_t)total < 0)
		return (struct aiectr_cycles){ .ns = ns };
	return (struct aiectr_cycles){ metric->has_window ? part : (int64_t)total - part, total,
				       ns };
}

/* A window's counter stands still without compute; a difference of two counters only nearly does. */
static u64 compute_slack(const struct aiectr_cores *cores, u64 skew)
{
	return cores->metric && cores->metric->has_window ? 0 : skew;
}

bool aiectr_cores_show_compute(const struct aiectr_cores *cores,
			       const struct aiectr_ioc_value *values, u64 sweep_ns)
{
	static const struct aiectr_ioc_value zeros[AIECTR_METRIC_COUNTERS];

	return difference(cores->metric, zeros, values, 0).compute >
	       (int64_t)compute_slack(cores, worst_skew(cores, sweep_ns));
}

static const struct aiectr_ioc_value *values_of(const struct aiectr_reading *reading, size_t tile)
{
	return &reading->values[tile * AIECTR_METRIC_COUNTERS];
}

static inline void keep_values(struct aiectr_tile_result *tile,
			       const struct aiectr_ioc_value *values,
			       struct aiectr_progress *progress)
{
	if (values->state != tile->values->state) {
		progress->armings += values->state == AIECTR_STATE_ARMED;
		tile->had_clock |= values->state == AIECTR_STATE_ARMED;
		tile->displaced |= values->state == AIECTR_STATE_DISPLACED;
	}
	memcpy(tile->values, values, sizeof(tile->values));
}

void aiectr_cores_begin(struct aiectr_cores *cores, const struct aiectr_reading *reading, bool idle,
			struct aiectr_progress *progress)
{
	cores->sweep_ns = reading->end_ns - reading->begin_ns;
	progress->ns = reading->begin_ns;

	for (size_t i = 0; i < cores->count; i++) {
		struct aiectr_core *core = &cores->items[i];

		keep_values(&core->result, values_of(reading, i), progress);
		aiectr_timeline_free(&core->activity.log.timeline);
		core->activity = (struct aiectr_activity){
			.log.interval_ns = cores->report->interval_ns,
			.log.peers = cores->count,
			.log.gauge = cores->gauge,
		};
		aiectr_command_timing_restart(&core->timing);
		core->result.sat_out_ns = 0;
		if (idle)
			aiectr_activity_begin_idle(&core->activity,
						   core->result.values[AIECTR_WHOLE].total);
	}
}

static bool array_computes(const struct aiectr_cores *cores, const struct aiectr_reading *reading,
			   u64 slack)
{
	for (size_t i = 0; i < cores->count; i++) {
		const struct aiectr_ioc_value *values = values_of(reading, i);
		struct aiectr_cycles cycles = difference(cores->metric,
							 cores->items[i].result.values, values, 0);

		if (cycles.total && cycles.compute > (int64_t)slack &&
		    !(values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED))
			return true;
	}
	return false;
}

static void follow_window(struct aiectr_core *core, const struct aiectr_cycles *step, u64 skew)
{
	aiectr_cycles_add(&core->open, step);
	if (core->open.compute > 0 &&
	    core->open.compute + (int64_t)skew >= (int64_t)core->open.total)
		return;
	if (core->open.ns > core->result.longest_open_ns)
		core->result.longest_open_ns = core->open.ns;
	core->open = (struct aiectr_cycles){ 0 };
}

/* A core that is enabled between its two reads shows a total whose compute is yet to come. */
static void hold_early_total(struct aiectr_core *core, struct aiectr_step *step)
{
	struct aiectr_cycles *cycles = &step->cycles;
	bool early = !core->total_moves && !core->early_total && !cycles->compute &&
		     cycles->total <= step->skew;

	cycles->total += core->early_total;
	core->early_total = early ? cycles->total : 0;
	cycles->total -= core->early_total;
	core->total_moves = cycles->total;
}

struct aiectr_array_step aiectr_cores_add(struct aiectr_cores *cores,
					  const struct aiectr_reading *reading,
					  const struct aiectr_commands *commands,
					  struct aiectr_progress *progress)
{
	u64 ns = reading->begin_ns - progress->ns;
	u64 sweep_ns = reading->end_ns - reading->begin_ns;
	u64 late_ns = AIECTR_IDLE_NS + aiectr_pace_least_period_ns(cores->pace);
	u64 late_cycles = cycles_in(cores, late_ns);
	struct aiectr_step step;
	int64_t work = 0;
	u32 most_lost = 0;

	if (cores->sweep_ns > sweep_ns)
		sweep_ns = cores->sweep_ns;
	step.slack = compute_slack(cores, usual_skew(cores, sweep_ns));
	step.skew = worst_skew(cores, sweep_ns);
	step.most_slack = compute_slack(cores, step.skew);
	step.array_computes = array_computes(cores, reading, step.most_slack);

	for (size_t i = 0; i < cores->count; i++) {
		const struct aiectr_ioc_value *values = values_of(reading, i);
		struct aiectr_core *core = &cores->items[i];
		struct aiectr_tile_result *tile = &core->result;
		u32 lost = values->lost_intervals - tile->values->lost_intervals;

		if (lost > most_lost)
			most_lost = lost;
		core->activity.clock_hz = (double)cores->report->board.info.clock_hz;
		step.cycles = difference(cores->metric, tile->values, values, ns);
		if (cores->metric->has_window)
			hold_early_total(core, &step);
		/* A tile that sparse readings skipped brings all of that time with it. */
		step.late = ns > late_ns || step.cycles.total > late_cycles;
		step.lost = lost || values->state == AIECTR_STATE_DISPLACED;
		if (!step.lost && step.cycles.total && !(commands && commands->excluded))
			work += step.cycles.compute;
		if (!step.cycles.total && !step.lost && step.array_computes)
			tile->sat_out_ns += ns;
		if (commands) {
			/* Work goes on while a tile waits to be armed again. */
			step.lost |= tile->had_clock &&
				     tile->values->state == AIECTR_STATE_WAITING &&
				     commands->idle_ns <= 0;
			aiectr_command_timing_add(&core->timing, &core->activity, &step, commands);
		} else {
			aiectr_activity_add(&core->activity, &step);
		}
		if (cores->metric->has_window)
			follow_window(core, &step.cycles, step.skew);
		keep_values(tile, values, progress);
	}

	cores->sweep_ns = reading->end_ns - reading->begin_ns;
	progress->ns = reading->begin_ns;
	progress->work += (double)work;
	progress->busy_readings += step.array_computes || most_lost;
	progress->losses += !!most_lost;
	progress->exclusions += commands && commands->excluded;
	return (struct aiectr_array_step){ step.array_computes, most_lost };
}

static enum aiectr_no_data_reason find_no_data_reason(const struct aiectr_core *core, bool computed)
{
	const struct aiectr_tile_result *tile = &core->result;
	const struct aiectr_activity *activity = &core->activity;

	if (tile->values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED)
		return AIECTR_NEVER_CLOSED;
	if (computed && activity->measured.compute > 0 &&
	    (double)activity->measured.compute >=
		    LEAST_CLEAR_COMPUTE *
			    (double)(activity->measured.compute + activity->edges.compute))
		return AIECTR_HAS_DATA;
	if (computed && activity->edges.compute > 0)
		return AIECTR_BURSTS_TOO_SHORT;
	if (tile->displaced)
		return AIECTR_DISPLACED;
	if (activity->lost_ns > activity->idle_ns)
		return AIECTR_ALL_LOST;
	if (tile->values[AIECTR_WHOLE].total)
		return AIECTR_NEVER_COMPUTED;
	return tile->had_clock ? AIECTR_NEVER_RAN : AIECTR_NO_CLOCK;
}

void aiectr_core_sum_up(const struct aiectr_cores *cores, struct aiectr_core *core)
{
	struct aiectr_tile_result *tile = &core->result;
	const struct aiectr_activity *activity = &core->activity;
	const struct aiectr_cycles *edges = &activity->edges;
	double edge_work = 0, active_ns, known_ns;

	aiectr_command_timing_finish(&core->timing, &core->activity);
	aiectr_activity_finish(&core->activity);
	tile->no_data = find_no_data_reason(core, aiectr_cores_show_compute(cores, tile->values,
									    cores->sweep_ns));
	tile->compute_share = NAN;
	tile->idle_share = NAN;
	tile->coverage = NAN;
	if (tile->no_data)
		return;

	tile->compute_share = aiectr_cycles_share(&activity->measured);
	if (edges->total)
		edge_work = fmin(aiectr_cycles_share(edges) / tile->compute_share, 1);
	tile->active_cycles = (double)activity->measured.total + edge_work * (double)edges->total;

	active_ns = (double)activity->measured.ns + edge_work * (double)edges->ns;
	known_ns = (double)(activity->measured.ns + edges->ns + activity->idle_ns);
	tile->active_ns = active_ns;
	tile->idle_share = 1 - active_ns / known_ns;
	tile->coverage = active_ns / (active_ns + (double)activity->lost_ns);
}
