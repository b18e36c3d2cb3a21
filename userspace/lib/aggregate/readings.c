// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes differences between readings, and hands each tile its step. */

#include "profile/report.h"

/* Sweeping takes no more than one part in this many of a CPU. */
#define SWEEP_DUTY_DIVISOR 4

/* Where other sessions are read too, a fifth of that is left to them. */
u64 aiectr_report_least_period_ns(const struct aiectr_report *report)
{
	return (SWEEP_DUTY_DIVISOR + report->shares_time) *
	       (report->fastest_sweep_ns + report->companion_sweep_ns);
}

bool aiectr_report_note_sweep(struct aiectr_report *report, size_t tiles, u64 sweep_ns)
{
	bool changed = !tiles != report->sweeps_nothing || (tiles && tiles != report->swept_tiles);

	report->sweeps_nothing = !tiles;
	report->swept_tiles = tiles ? tiles : 1;
	if (changed || sweep_ns < report->fastest_sweep_ns)
		report->fastest_sweep_ns = sweep_ns;
	return changed;
}

static u64 cycles_in(const struct aiectr_report *report, u64 ns)
{
	return aiectr_whole((double)ns * (double)report->board.info.clock_hz / 1e9);
}

/* Tiles are read one after another, so one tile's reads take about its part of the sweep. */
static u64 usual_skew(const struct aiectr_report *report, u64 sweep_ns)
{
	return cycles_in(report, sweep_ns / report->swept_tiles);
}

/* At worst, all that held the sweep up came between one tile's two reads. */
static u64 worst_skew(const struct aiectr_report *report, u64 sweep_ns)
{
	u64 others_ns = report->fastest_sweep_ns - report->fastest_sweep_ns / report->swept_tiles;

	return cycles_in(report, sweep_ns > others_ns ? sweep_ns - others_ns : sweep_ns);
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
static u64 compute_slack(const struct aiectr_report *report, u64 skew)
{
	return report->metric && report->metric->has_window ? 0 : skew;
}

/* Whether one tile's totals, from a sweep that took @sweep_ns, hold more compute than skew could. */
bool aiectr_report_shows_compute(const struct aiectr_report *report,
				 const struct aiectr_ioc_value *values, u64 sweep_ns)
{
	static const struct aiectr_ioc_value zeros[AIECTR_METRIC_COUNTERS];

	return difference(report->metric, zeros, values, 0).compute >
	       (int64_t)compute_slack(report, worst_skew(report, sweep_ns));
}

static const struct aiectr_ioc_value *values_of(const struct aiectr_reading *reading, size_t tile)
{
	return &reading->values[tile * AIECTR_METRIC_COUNTERS];
}

static inline void keep_values(struct aiectr_report *report, struct aiectr_tile_result *tile,
			       const struct aiectr_ioc_value *values)
{
	if (values->state != tile->values->state) {
		report->progress.armings += values->state == AIECTR_STATE_ARMED;
		tile->had_clock |= values->state == AIECTR_STATE_ARMED;
		tile->displaced |= values->state == AIECTR_STATE_DISPLACED;
	}
	memcpy(tile->values, values, sizeof(tile->values));
}

static void keep_times(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	report->sweep_ns = reading->end_ns - reading->begin_ns;
	report->progress.ns = reading->begin_ns;
}

/* Sets where time begins, and forgets whatever was added before. */
void aiectr_report_begin(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	report->begin_ns = reading->begin_ns;
	report->duration_ns = 0;
	report->readings = 0;
	report->samples = 0;
	report->dropped_samples = 0;
	report->lost_intervals = 0;
	report->clock_rates = (struct aiectr_clock_rates){ 0 };
	keep_times(report, reading);

	for (size_t i = 0; i < report->tile_count; i++) {
		struct aiectr_tile_result *tile = &report->tiles[i];
		const struct aiectr_gauge *gauge = tile->activity.timeline.gauge;

		keep_values(report, tile, values_of(reading, i));
		aiectr_timeline_free(&tile->activity.timeline);
		tile->activity = (struct aiectr_activity){
			.timeline.interval_ns = report->interval_ns,
			.timeline.peers = report->tile_count,
			.timeline.gauge = gauge,
		};
		aiectr_command_timing_restart(&tile->timing);
		tile->sat_out_ns = 0;
	}
}

/* Says that nothing has computed up to the beginning. */
void aiectr_report_begin_idle(struct aiectr_report *report)
{
	for (size_t i = 0; i < report->tile_count; i++)
		aiectr_activity_begin_idle(&report->tiles[i].activity,
					   report->tiles[i].values[AIECTR_WHOLE].total);
}

static bool array_computes(const struct aiectr_report *report, const struct aiectr_reading *reading,
			   u64 slack)
{
	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_ioc_value *values = values_of(reading, i);
		struct aiectr_cycles cycles = difference(report->metric, report->tiles[i].values,
							 values, 0);

		if (cycles.total && cycles.compute > (int64_t)slack &&
		    !(values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED))
			return true;
	}
	return false;
}

static void follow_window(struct aiectr_tile_result *tile, const struct aiectr_cycles *step,
			  u64 skew)
{
	aiectr_cycles_add(&tile->open, step);
	if (tile->open.compute > 0 &&
	    tile->open.compute + (int64_t)skew >= (int64_t)tile->open.total)
		return;
	if (tile->open.ns > tile->longest_open_ns)
		tile->longest_open_ns = tile->open.ns;
	tile->open = (struct aiectr_cycles){ 0 };
}

/* A core that is enabled between its two reads shows a total whose compute is yet to come. */
static void hold_early_total(struct aiectr_tile_result *tile, struct aiectr_step *step)
{
	struct aiectr_cycles *cycles = &step->cycles;
	bool early = !tile->total_moves && !tile->early_total && !cycles->compute &&
		     cycles->total <= step->skew;

	cycles->total += tile->early_total;
	tile->early_total = early ? cycles->total : 0;
	cycles->total -= tile->early_total;
	tile->total_moves = cycles->total;
}

/* A sample is the readings that end within one interval. */
static void count_samples(struct aiectr_report *report, u64 now_ns)
{
	u64 intervals = report->samples + report->dropped_samples;

	if (now_ns >= (intervals + 1) * report->interval_ns) {
		report->samples++;
		report->dropped_samples += now_ns / report->interval_ns - intervals - 1;
	}
}

void aiectr_report_add(struct aiectr_report *report, const struct aiectr_reading *reading,
		       const struct aiectr_commands *commands)
{
	u64 now_ns = reading->begin_ns - report->begin_ns, ns = now_ns - report->duration_ns;
	u64 sweep_ns = reading->end_ns - reading->begin_ns;
	u64 late_ns = AIECTR_IDLE_NS + aiectr_report_least_period_ns(report);
	u64 late_cycles = cycles_in(report, late_ns);
	struct aiectr_step step;
	int64_t work = 0;
	u32 most_lost = 0;

	if (!ns)
		return;
	if (report->sweep_ns > sweep_ns)
		sweep_ns = report->sweep_ns;
	step.slack = compute_slack(report, usual_skew(report, sweep_ns));
	step.skew = worst_skew(report, sweep_ns);
	step.most_slack = compute_slack(report, step.skew);
	step.array_computes = array_computes(report, reading, step.most_slack);

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_ioc_value *values = values_of(reading, i);
		struct aiectr_tile_result *tile = &report->tiles[i];
		u32 lost = values->lost_intervals - tile->values->lost_intervals;

		if (lost > most_lost)
			most_lost = lost;
		tile->activity.clock_hz = (double)report->board.info.clock_hz;
		step.cycles = difference(report->metric, tile->values, values, ns);
		if (report->metric->has_window)
			hold_early_total(tile, &step);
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
			aiectr_command_timing_add(&tile->timing, &tile->activity, &step, commands);
		} else {
			aiectr_activity_add(&tile->activity, &step);
		}
		if (report->metric->has_window)
			follow_window(tile, &step.cycles, step.skew);
		keep_values(report, tile, values);
	}

	report->progress.work += (double)work;
	keep_times(report, reading);
	count_samples(report, now_ns);
	aiectr_clock_rates_add(report, ns, step.array_computes);
	report->lost_intervals += most_lost;
	report->progress.busy_readings += step.array_computes || most_lost;
	report->progress.losses += !!most_lost;
	report->progress.exclusions += commands && commands->excluded;
	report->duration_ns = now_ns;
	report->readings++;
}
