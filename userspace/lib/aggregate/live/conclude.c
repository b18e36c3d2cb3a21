// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of a run to its verdict. */

#include <math.h>

#include "aggregate/live/conclude.h"
#include "aggregate/live/load.h"
#include "aggregate/live/warnings.h"
#include "aggregate/no_data.h"
#include "aggregate/region_report.h"
#include "aggregate/run_scope.h"
#include "profile/set_values.h"

/* A shorter time can fall wholly within one wait or one call, and says little by itself. */
#define SHORTEST_VOTE_NS (10 * AIECTR_IDLE_NS)

static double compute_cycles(const struct aiectr_tile_result *tile)
{
	return (double)(tile->measured.compute + tile->edges.compute);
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
static bool may_outvote(const struct aiectr_report *report, enum aiectr_verdict verdict, u64 ns)
{
	const struct aiectr_scope *run = &report->run;

	if (run->diagnosis.load_source == AIECTR_LOAD_MEASURED && run->measured.partial &&
	    verdict > AIECTR_VERDICT_MEMORY_BOUND)
		return false;
	return (isnan(report->load.whole) || report->load.by_interval) &&
	       report->interval_ns >= SHORTEST_VOTE_NS && ns >= SHORTEST_VOTE_NS;
}

/* Where the load is known by interval, the verdict that holds longest prevails. */
static void judge_tile(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	struct aiectr_scope_core core = aiectr_tile_core(tile);
	struct aiectr_run_load load = report->load;
	struct aiectr_span under[AIECTR_VERDICTS];
	double ns[AIECTR_VERDICTS];
	enum aiectr_verdict verdict;

	aiectr_timeline_join(&tile->timeline, load);
	tile->judgement = aiectr_judge(aiectr_core_busy(&core), aiectr_scope_channels(&report->run));
	if (tile->no_data)
		return;

	aiectr_timeline_by_verdict(&tile->timeline, load, under);
	for (verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		ns[verdict] = (double)under[verdict].measured.ns;
		tile->verdict_ns[verdict] += under[verdict].measured.ns;
	}
	verdict = aiectr_prevailing_verdict(ns);
	tile->outvoted = verdict != aiectr_tile_verdict(tile) &&
			 may_outvote(report, verdict, tile->verdict_ns[verdict]);
	if (tile->outvoted)
		tile->judgement = aiectr_span_judge(&under[verdict], load);
}

/* Returns the share of the working time that each interval's own limit needs; or NAN. */
static double needed_by_intervals(const struct aiectr_report *report)
{
	struct aiectr_span under[AIECTR_VERDICTS];
	double ns = 0, needed_ns = 0;

	if (!report->load.by_interval || report->interval_ns < SHORTEST_VOTE_NS)
		return NAN;
	aiectr_timeline_by_verdict(&report->busiest->timeline, report->load, under);
	for (const struct aiectr_span *span = under; span < under + AIECTR_VERDICTS; span++) {
		struct aiectr_judgement phase = aiectr_span_judge(span, report->load);

		if (phase.verdict == AIECTR_VERDICT_NO_DATA)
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

static void find_busiest(struct aiectr_report *report)
{
	report->busiest = &report->tiles[0];
	for (size_t i = 1; i < report->tile_count; i++) {
		if (outranks(&report->tiles[i], report->busiest))
			report->busiest = &report->tiles[i];
	}
}

static void do_without_verdict(struct aiectr_report *report)
{
	report->busiest = aiectr_no_tile();
	for (size_t selection = 0; selection < report->layout->selection_count; selection++)
		report->counted |= aiectr_range_counted(aiectr_array_range(report, selection), 0);
}

void aiectr_report_conclude(struct aiectr_report *report)
{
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
