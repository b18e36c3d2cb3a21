// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of a run to its verdict, and the warnings that qualify it. */

#include <math.h>

#include "analysis/report.h"

#define FEWEST_SAMPLES 10
/* With less of the compute than this clear of the edges, its share says nothing of the rest. */
#define LEAST_CLEAR_COMPUTE 0.1

static double compute_cycles(const struct aiectr_tile_result *tile)
{
	return (double)(tile->activity.measured.compute + tile->activity.edges.compute);
}

static bool is_displaced(const struct aiectr_tile_result *tile)
{
	return tile->values->state == AIECTR_STATE_DISPLACED;
}

static bool never_closed(const struct aiectr_tile_result *tile)
{
	return tile->values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED;
}

static bool bursts_too_short(const struct aiectr_tile_result *tile)
{
	return tile->silence == AIECTR_BURSTS_TOO_SHORT;
}

static enum aiectr_silence find_silence(const struct aiectr_tile_result *tile)
{
	const struct aiectr_activity *activity = &tile->activity;

	if (never_closed(tile))
		return AIECTR_NEVER_CLOSED;
	if (activity->measured.compute > 0 &&
	    (double)activity->measured.compute >= LEAST_CLEAR_COMPUTE * compute_cycles(tile))
		return AIECTR_HAS_DATA;
	if (activity->edges.compute > 0)
		return AIECTR_BURSTS_TOO_SHORT;
	if (is_displaced(tile))
		return AIECTR_DISPLACED;
	if (activity->lost_ns > activity->idle_ns)
		return AIECTR_ALL_LOST;
	if (tile->values[AIECTR_WHOLE].total)
		return AIECTR_NEVER_COMPUTED;
	return tile->had_clock ? AIECTR_NEVER_RAN : AIECTR_NO_CLOCK;
}

static void sum_up_tile(struct aiectr_tile_result *tile)
{
	const struct aiectr_activity *activity = &tile->activity;
	const struct aiectr_cycles *edges = &activity->edges;
	double edge_work = 0, active_ns, known_ns;

	aiectr_activity_finish(&tile->activity);
	tile->silence = find_silence(tile);
	tile->compute_share = NAN;
	tile->idle_share = NAN;
	tile->coverage = NAN;
	if (tile->silence)
		return;

	tile->compute_share = aiectr_cycles_share(&activity->measured);
	if (edges->total)
		edge_work = fmin(aiectr_cycles_share(edges) / tile->compute_share, 1);
	tile->active_cycles = (double)activity->measured.total + edge_work * (double)edges->total;

	active_ns = (double)activity->measured.ns + edge_work * (double)edges->ns;
	known_ns = (double)(activity->measured.ns + edges->ns + activity->idle_ns);
	tile->idle_share = 1 - active_ns / known_ns;
	tile->coverage = active_ns / (active_ns + (double)activity->lost_ns);
}

/* A pipeline is as fast as its slowest stage, which is the tile that computes longest. */
static bool outranks(const struct aiectr_tile_result *tile, const struct aiectr_tile_result *lead)
{
	if (!tile->silence && !lead->silence)
		return compute_cycles(tile) / tile->coverage >
		       compute_cycles(lead) / lead->coverage;
	return lead->silence && (!tile->silence || tile->silence > lead->silence);
}

static double find_static_load(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;
	const struct aiectr_ioc_info *info = &report->board.info;
	const struct aiectr_tile_result *lead = report->lead;
	double load;

	report->memory_time = aiectr_estimate_time(estimate, info->generation, info->clock_hz);
	if (lead->silence)
		return NAN;
	if (estimate->incomplete_reason) {
		aiectr_messages_add(&report->warnings, "%s is incomplete (%s), so it is not used",
				    estimate->path, estimate->incomplete_reason);
		return NAN;
	}

	/* The runs within lost intervals are left out with them. */
	load = report->memory_time.cycles * (double)report->runs * lead->coverage /
	       lead->active_cycles;
	if (load > aiectr_thresholds.plausible_load) {
		aiectr_messages_add(
			&report->warnings,
			"%s does not describe this run, so it is not used: the transfers of %llu run%s would take %.2f times as long as the core was at work",
			estimate->path, report->runs, aiectr_plural(report->runs), load);
		return NAN;
	}
	if (report->runs_assumed)
		aiectr_messages_add(
			&report->warnings,
			"one run of the design is assumed; if there were more, the memory load is too low and the verdict may be wrong: give their number with --runs");
	return load;
}

static void judge_tile(struct aiectr_tile_result *tile, double static_load)
{
	const struct aiectr_cycles *longest = &tile->under[AIECTR_VERDICT_NO_DATA];

	aiectr_timeline_finish(&tile->activity.timeline, static_load);
	tile->judgement = aiectr_judge(tile->compute_share, static_load);
	if (tile->silence)
		return;

	aiectr_timeline_by_verdict(&tile->activity.timeline, static_load, tile->under);
	for (int verdict = 0; verdict < AIECTR_VERDICTS; verdict++) {
		if (tile->under[verdict].ns > longest->ns)
			longest = &tile->under[verdict];
	}
	/* The share of waiting is known by interval, so the verdict that holds longest prevails. */
	if (isnan(static_load) && longest - tile->under != aiectr_tile_verdict(tile))
		tile->judgement = aiectr_judge(aiectr_cycles_share(longest), NAN);
}

static void warn_of_tiles(struct aiectr_report *report,
			  bool (*matches)(const struct aiectr_tile_result *tile), const char *what)
{
	char names[AIECTR_MESSAGE_SIZE];
	size_t count = aiectr_report_spell_tiles(report, matches, names, sizeof(names));

	if (count)
		aiectr_messages_add(&report->warnings, "tile%s %s: %s", aiectr_plural(count), names,
				    what);
}

static void warn_of_limits(struct aiectr_report *report)
{
	const struct aiectr_activity *activity = &report->lead->activity;
	u64 active_ns = activity->measured.ns + activity->edges.ns;

	if (report->lost_intervals)
		aiectr_messages_add(
			&report->warnings,
			"%llu lost interval%s left out: the array was reset, stopped or reprogrammed, or a reading came too late to rule out a wrap",
			report->lost_intervals, aiectr_plural(report->lost_intervals));
	warn_of_tiles(
		report, is_displaced,
		"another program took the counters, so counting stopped there; its settings were left alone");
	if (report->duration_ns > report->readings * AIECTR_IDLE_NS / 2)
		aiectr_messages_add(
			&report->warnings,
			"the counters could be read only every %s, so idle gaps shorter than twice that may count as waiting; choose fewer --tiles",
			aiectr_time_word((double)report->duration_ns / (double)report->readings)
				.text);
	if (report->lead->silence)
		return;

	warn_of_tiles(report, never_closed, "the PC window opened and never closed, so no verdict");
	warn_of_tiles(report, bursts_too_short,
		      "the bursts of work are too short to measure, so no verdict");
	if (active_ns <= (FEWEST_SAMPLES - 1) * report->interval_ns)
		aiectr_messages_add(
			&report->warnings,
			"the activity lasted %s, fewer than ten samples of %s; measure for longer, or shorten --interval",
			aiectr_time_word((double)active_ns).text,
			aiectr_time_word((double)report->interval_ns).text);
}

void aiectr_report_conclude(struct aiectr_report *report)
{
	/* A tail no longer than a reading is the lateness of the last sample, not one more. */
	if (report->readings &&
	    (!report->samples || report->duration_ns % report->interval_ns > AIECTR_IDLE_NS))
		report->samples++;

	report->lead = &report->tiles[0];
	for (size_t i = 0; i < report->tile_count; i++) {
		sum_up_tile(&report->tiles[i]);
		if (outranks(&report->tiles[i], report->lead))
			report->lead = &report->tiles[i];
	}

	report->static_load = report->estimate ? find_static_load(report) : NAN;
	for (size_t i = 0; i < report->tile_count; i++)
		judge_tile(&report->tiles[i], report->static_load);

	warn_of_limits(report);
	aiectr_report_advise(report);
}
