// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes differences between readings, and hands each tile its step. */

#include "analysis/report.h"

/* Tiles are read one after another, so one tile's reads lie within its part of the sweep. */
static u64 skew_of(const struct aiectr_report *report, const struct aiectr_reading *reading)
{
	return (reading->end_ns - reading->begin_ns) / report->tile_count;
}

static void keep_values(struct aiectr_tile_result *tile, const struct aiectr_ioc_value *values)
{
	memcpy(tile->values, values, sizeof(tile->values));
	tile->had_clock |= values->state == AIECTR_STATE_ARMED;
}

/* Sets where time begins. It may be called again, until aiectr_report_add() is. */
void aiectr_report_begin(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	report->begin_ns = reading->begin_ns;
	report->skew_ns = skew_of(report, reading);
	for (size_t i = 0; i < report->tile_count; i++)
		keep_values(&report->tiles[i], &reading->values[i * AIECTR_METRIC_COUNTERS]);
}

static void take_step(const struct aiectr_metric *metric, struct aiectr_tile_result *tile,
		      const struct aiectr_ioc_value *values, struct aiectr_step step)
{
	int64_t part = (int64_t)(values[AIECTR_PART].total - tile->values[AIECTR_PART].total);

	step.cycles.total = values[AIECTR_WHOLE].total - tile->values[AIECTR_WHOLE].total;
	step.cycles.compute = metric->has_window ? part : (int64_t)step.cycles.total - part;
	step.lost = values->lost_intervals != tile->values->lost_intervals ||
		    values->state == AIECTR_STATE_DISPLACED;
	aiectr_activity_add(&tile->activity, &step);
	keep_values(tile, values);
}

/* A sample is the readings that end within one interval. */
static void count_samples(struct aiectr_report *report, u64 now_ns)
{
	u64 intervals = report->samples + report->dropped_samples;
	u64 reached = now_ns / report->interval_ns;

	if (reached > intervals) {
		report->samples++;
		report->dropped_samples += reached - intervals - 1;
	}
}

void aiectr_report_add(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	u64 now_ns = reading->begin_ns - report->begin_ns, skew_ns = skew_of(report, reading);
	struct aiectr_step step = { .cycles.ns = now_ns - report->duration_ns };
	u32 most_lost = 0;

	if (!step.cycles.ns)
		return;
	step.late = step.cycles.ns > AIECTR_IDLE_NS &&
		    step.cycles.ns * report->readings > 3 * report->duration_ns;
	/* A window's counter stands still without compute; a difference of two only nearly does. */
	if (!report->metric->has_window)
		step.slack = (u64)((double)(skew_ns > report->skew_ns ? skew_ns : report->skew_ns) *
				   (double)report->board.info.clock_hz / 1e9);

	for (size_t i = 0; i < report->tile_count; i++) {
		const struct aiectr_ioc_value *values =
			&reading->values[i * AIECTR_METRIC_COUNTERS];
		u32 lost = values->lost_intervals - report->tiles[i].values->lost_intervals;

		if (lost > most_lost)
			most_lost = lost;
		take_step(report->metric, &report->tiles[i], values, step);
	}

	count_samples(report, now_ns);
	report->lost_intervals += most_lost;
	report->duration_ns = now_ns;
	report->skew_ns = skew_ns;
	report->readings++;
}
