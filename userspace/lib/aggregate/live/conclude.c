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
#define SHORTEST_VOTE_NS    (10 * AIECTR_IDLE_NS)
#define MAX_INTERVALS_ERROR 0.02

/* Zero for a tile whose compute is unknown, or none. */
static double busyness(const struct aiectr_tile_result *tile)
{
	return tile->no_data ? tile->compute_cycles : tile->compute_cycles / tile->coverage;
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

static void judge_tile(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	struct aiectr_scope_core core = aiectr_tile_core(tile);

	tile->judgement = aiectr_judge(aiectr_core_busy(&core), aiectr_scope_channels(&report->run));
}

/* Returns the share of the working time that each interval's own limit needs. */
static double needed_by_intervals(const struct aiectr_span under[AIECTR_VERDICTS])
{
	double cycles = 0, needed = 0;

	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		cycles += under[verdict].measured.total;
		needed += fmax(under[verdict].measured.busy, under[verdict].loaded);
	}
	return needed / cycles;
}

/* The thresholds can give the mean of two phases a verdict that never holds, so the longer prevails. */
static void vote(struct aiectr_tile_result *tile, const struct aiectr_span under[AIECTR_VERDICTS])
{
	struct aiectr_scope_core core = aiectr_tile_core(tile);
	double ns[AIECTR_VERDICTS], busy = 0, total = 0;
	enum aiectr_verdict verdict;

	for (verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		ns[verdict] = under[verdict].measured.ns;
		busy += under[verdict].measured.busy;
		total += under[verdict].measured.total;
	}
	/* Readings that were held up shift time between intervals, which then do not add up to the run. */
	if (busy < (aiectr_core_busy(&core) - MAX_INTERVALS_ERROR) * total)
		return;
	verdict = aiectr_prevailing_verdict(ns);
	tile->outvoted = verdict != aiectr_tile_verdict(tile) && ns[verdict] >= SHORTEST_VOTE_NS;
	if (tile->outvoted)
		tile->judgement =
			aiectr_judge(under[verdict].measured.busy / under[verdict].measured.total,
				     NULL);
}

static void judge_intervals(struct aiectr_report *report, struct aiectr_tile_result *busiest)
{
	enum aiectr_load_source source = aiectr_choose_load(&report->run);
	struct aiectr_span under[AIECTR_VERDICTS];

	if (busiest->waits_inside && (!busiest->has_waits || report->timeline.lacks_waits))
		aiectr_timeline_scale(&report->timeline,
				      busiest->stall_share / busiest->window_share);
	aiectr_timeline_judge(&report->timeline, aiectr_scope_channels(&report->run),
			      source == AIECTR_LOAD_MEASURED, under);
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++)
		busiest->verdict_ns[verdict] = aiectr_whole(round(under[verdict].measured.ns));

	if (report->interval_ns < SHORTEST_VOTE_NS)
		return;
	if (source == AIECTR_LOAD_MEASURED)
		report->run.phases.needed = needed_by_intervals(under);
	if (source == AIECTR_LOAD_FROM_WAITS)
		vote(busiest, under);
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

	if (!report->busiest->no_data)
		judge_intervals(report, &report->tiles[report->busiest - report->tiles]);

	aiectr_report_warn(report);
	aiectr_regions_conclude(report);
	aiectr_run_scope_conclude(report, aiectr_report_setup(report), count_in_tile);
}
