// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of a run to its verdict. */

#include <math.h>

#include "aggregate/no_data.h"
#include "aggregate/run_scope.h"
#include "diagnose/figures.h"

/* A shorter time can fall wholly within one wait or one call, and says little by itself. */
#define SHORTEST_VOTE_NS (10 * AIECTR_IDLE_NS)
/* With less of the compute than this clear of the edges, its share says nothing of the rest. */
#define LEAST_CLEAR_COMPUTE 0.1

static double compute_cycles(const struct aiectr_tile_result *tile)
{
	return (double)(tile->activity.measured.compute + tile->activity.edges.compute);
}

static enum aiectr_no_data_reason find_no_data_reason(const struct aiectr_tile_result *tile,
						      bool computed)
{
	const struct aiectr_activity *activity = &tile->activity;

	if (tile->values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED)
		return AIECTR_NEVER_CLOSED;
	if (computed && activity->measured.compute > 0 &&
	    (double)activity->measured.compute >= LEAST_CLEAR_COMPUTE * compute_cycles(tile))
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

void aiectr_tile_sum_up(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	const struct aiectr_activity *activity = &tile->activity;
	const struct aiectr_cycles *edges = &activity->edges;
	double edge_work = 0, active_ns, known_ns;

	aiectr_command_timing_finish(&tile->timing, &tile->activity);
	aiectr_activity_finish(&tile->activity);
	tile->no_data = find_no_data_reason(tile, aiectr_report_shows_compute(report, tile->values,
									      report->sweep_ns));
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

/* Negative for a tile whose compute is unknown, or none. */
static double busyness(const struct aiectr_tile_result *tile)
{
	if (tile->no_data == AIECTR_BURSTS_TOO_SHORT)
		return compute_cycles(tile);
	return tile->no_data ? -1 : compute_cycles(tile) / tile->coverage;
}

/*
 * A pipeline is as fast as its slowest stage, which is the tile that computes longest. If that one
 * has no verdict, a lesser tile's must not stand in for it.
 */
static bool outranks(const struct aiectr_tile_result *tile, const struct aiectr_tile_result *busiest)
{
	if (busyness(tile) != busyness(busiest))
		return busyness(tile) > busyness(busiest);
	return tile->no_data > busiest->no_data;
}

/* A lower bound of the load cannot show the way to DDR to be idle. */
static bool may_outvote(const struct aiectr_report *report, enum aiectr_rule rule, u64 ns)
{
	const struct aiectr_scope *run = &report->run;

	if (run->diagnosis.load_source == AIECTR_LOAD_MEASURED && run->measured.partial &&
	    rule > AIECTR_RULE_MEMORY_BUSY)
		return false;
	return (isnan(report->load.whole) || report->load.by_interval) &&
	       report->interval_ns >= SHORTEST_VOTE_NS && ns >= SHORTEST_VOTE_NS;
}

/* Where the load is known by interval, the verdict that holds longest prevails. */
static void judge_tile(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	struct aiectr_run_load load = report->load;
	struct aiectr_span under[AIECTR_RULES];
	double ns[AIECTR_RULES];
	enum aiectr_rule rule;

	aiectr_timeline_finish(&tile->activity.timeline, load);
	tile->judgement = aiectr_judge(tile->compute_share, load.whole);
	if (tile->no_data)
		return;

	aiectr_timeline_by_rule(&tile->activity.timeline, load, under);
	for (rule = 0; rule < AIECTR_RULES; rule++) {
		ns[rule] = (double)under[rule].measured.ns;
		tile->verdict_ns[aiectr_rule_verdict(rule)] += under[rule].measured.ns;
	}
	rule = aiectr_prevailing_rule(ns);
	tile->outvoted = aiectr_rule_verdict(rule) != aiectr_tile_verdict(tile) &&
			 may_outvote(report, rule, tile->verdict_ns[aiectr_rule_verdict(rule)]);
	if (tile->outvoted)
		tile->judgement = aiectr_span_judge(&under[rule], load);
}

/* Returns the share of the working time that each interval's own limit needs; or NAN. */
static double needed_by_intervals(const struct aiectr_report *report)
{
	struct aiectr_span under[AIECTR_RULES];
	double ns = 0, needed_ns = 0;

	if (!report->load.by_interval || report->interval_ns < SHORTEST_VOTE_NS)
		return NAN;
	aiectr_timeline_by_rule(&report->busiest->activity.timeline, report->load, under);
	for (const struct aiectr_span *span = under; span < under + AIECTR_RULES; span++) {
		struct aiectr_judgement phase = aiectr_span_judge(span, report->load);

		if (phase.rule == AIECTR_RULE_NO_DATA)
			continue;
		ns += (double)span->measured.ns;
		needed_ns += (double)span->measured.ns *
			     fmax(phase.compute_share, phase.memory_load);
	}
	return needed_ns / ns;
}

/* Tiles that take turns are each idle, while the array is not. */
static double array_idle_share(const struct aiectr_report *report)
{
	double idle = NAN;

	for (const struct aiectr_tile_result *tile = report->tiles;
	     tile < report->tiles + report->tile_count; tile++)
		idle = fmin(idle, tile->idle_share -
					  (double)tile->sat_out_ns / (double)report->duration_ns);
	return idle;
}

static double count_in_tile(const struct aiectr_report *report, struct aiectr_tile tile,
			    enum aiectr_core_count count)
{
	return aiectr_report_core_count(report, tile, aiectr_core_count_events[count],
					count == AIECTR_COUNT_WAITS ? AIECTR_STALL_WAITS : 0);
}

static bool is_outside(const struct aiectr_report *report, size_t index)
{
	return report->tiles[index].tile.column >= report->board.info.columns;
}

/* Tiles were chosen before the partition's width was known. They are in the order of columns. */
static void drop_tiles_outside(struct aiectr_report *report)
{
	unsigned int columns = report->board.info.columns;

	if (is_outside(report, 0)) {
		aiectr_report_absence(
			report,
			"Columns count from the partition's first: check --tiles and the PC file.",
			"the partition has %u columns, and none of the chosen tiles", columns);
		return;
	}
	if (report->tiles_named && is_outside(report, report->tile_count - 1))
		aiectr_messages_add(&report->warnings,
				    "the partition has %u columns, so the tiles beyond them are left out",
				    columns);
	while (is_outside(report, report->tile_count - 1))
		aiectr_timeline_free(&report->tiles[--report->tile_count].activity.timeline);
}

static void find_busiest(struct aiectr_report *report)
{
	drop_tiles_outside(report);
	for (size_t i = 0; i < report->tile_count; i++) {
		aiectr_tile_sum_up(report, &report->tiles[i]);
		aiectr_waits_conclude(report, i);
	}
	aiectr_report_drop_unchosen(report);

	report->busiest = &report->tiles[0];
	for (size_t i = 1; i < report->tile_count; i++) {
		if (outranks(&report->tiles[i], report->busiest))
			report->busiest = &report->tiles[i];
	}
}

const struct aiectr_tile_result *aiectr_no_tile(void)
{
	static const struct aiectr_tile_result nobody = {
		.no_data = AIECTR_NEVER_RAN,
		.compute_share = NAN,
		.idle_share = NAN,
		.coverage = NAN,
		.window_share = NAN,
		.stall_share = NAN,
		.judgement = { AIECTR_RULE_NO_DATA, NAN, NAN },
	};

	return &nobody;
}

static void do_without_verdict(struct aiectr_report *report)
{
	report->busiest = aiectr_no_tile();
	report->lost_intervals = report->counts.lost_intervals;
	for (size_t selection = 0; selection < report->layout->selection_count; selection++)
		report->counted |= aiectr_range_counted(aiectr_array_range(report, selection), 0);
}

void aiectr_report_conclude(struct aiectr_report *report)
{
	/* A tail no longer than a reading is the lateness of the last sample, not one more. */
	if (report->readings &&
	    (!report->samples || report->duration_ns % report->interval_ns >
					 AIECTR_IDLE_NS + aiectr_report_least_period_ns(report)))
		report->samples++;
	/* For a part of a recording, the board has the rate at the end of the whole. */
	if (report->clock_rates.latest_hz)
		report->board.info.clock_hz = report->clock_rates.latest_hz;
	aiectr_trends_end_interval(report);
	aiectr_clock_rates_conclude(report);

	if (report->metric)
		find_busiest(report);
	else
		do_without_verdict(report);
	aiectr_report_find_load(report);
	for (size_t i = 0; i < report->tile_count; i++)
		judge_tile(report, &report->tiles[i]);

	report->run.idle_share = array_idle_share(report);
	report->run.phases.needed = needed_by_intervals(report);

	aiectr_report_warn(report);
	aiectr_regions_conclude(report);
	aiectr_run_scope_conclude(report, aiectr_report_setup(report), count_in_tile);
}
