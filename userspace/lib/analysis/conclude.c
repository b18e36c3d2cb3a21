// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the sums of a run to its verdict, and the warnings that qualify it. */

#include <math.h>

#include "analysis/report.h"

#define FEWEST_SAMPLES 10
/* A shorter interval can fall wholly within one wait or one call, and says little by itself. */
#define SHORTEST_VOTE_NS (10 * AIECTR_IDLE_NS)
/* A window that stays open this many times longer than ever before has probably stuck. */
#define STUCK_FACTOR 10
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

static bool ends_stuck_open(const struct aiectr_tile_result *tile)
{
	return !tile->silence && tile->longest_open_ns &&
	       tile->open.ns > STUCK_FACTOR * AIECTR_IDLE_NS &&
	       tile->open.ns > STUCK_FACTOR * tile->longest_open_ns;
}

static bool bursts_too_short(const struct aiectr_tile_result *tile)
{
	return tile->silence == AIECTR_BURSTS_TOO_SHORT;
}

static enum aiectr_silence find_silence(const struct aiectr_tile_result *tile, bool computed)
{
	const struct aiectr_activity *activity = &tile->activity;

	if (never_closed(tile))
		return AIECTR_NEVER_CLOSED;
	if (computed && activity->measured.compute > 0 &&
	    (double)activity->measured.compute >= LEAST_CLEAR_COMPUTE * compute_cycles(tile))
		return AIECTR_HAS_DATA;
	if (computed && activity->edges.compute > 0)
		return AIECTR_BURSTS_TOO_SHORT;
	if (is_displaced(tile))
		return AIECTR_DISPLACED;
	if (activity->lost_ns > activity->idle_ns)
		return AIECTR_ALL_LOST;
	if (tile->values[AIECTR_WHOLE].total)
		return AIECTR_NEVER_COMPUTED;
	return tile->had_clock ? AIECTR_NEVER_RAN : AIECTR_NO_CLOCK;
}

static void sum_up_tile(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	const struct aiectr_activity *activity = &tile->activity;
	const struct aiectr_cycles *edges = &activity->edges;
	double edge_work = 0, active_ns, known_ns;

	aiectr_activity_finish(&tile->activity);
	tile->silence = find_silence(tile, aiectr_report_shows_compute(report, tile->values,
								       report->sweep_ns));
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

/* Negative for a tile whose compute is unknown, or none. */
static double busyness(const struct aiectr_tile_result *tile)
{
	if (bursts_too_short(tile))
		return compute_cycles(tile);
	return tile->silence ? -1 : compute_cycles(tile) / tile->coverage;
}

/*
 * A pipeline is as fast as its slowest stage, which is the tile that computes longest. If that one
 * has no verdict, a lesser tile's must not stand in for it.
 */
static bool outranks(const struct aiectr_tile_result *tile, const struct aiectr_tile_result *lead)
{
	if (busyness(tile) != busyness(lead))
		return busyness(tile) > busyness(lead);
	return tile->silence > lead->silence;
}

static double set_estimate_aside(struct aiectr_report *report, const char *why)
{
	aiectr_messages_add(&report->warnings, "%s is not used for the memory load: %s",
			    report->estimate->path, why);
	return NAN;
}

static double refuse_load(struct aiectr_report *report, double load)
{
	double load_with_idle = load * (1 - report->lead->idle_share);
	char why[AIECTR_MESSAGE_SIZE];

	snprintf(
		why, sizeof(why),
		"it does not describe this run, as the transfers of %llu run%s would take %.2f times as long as the core was at work",
		report->runs, aiectr_plural(report->runs), load);
	if (load_with_idle <= aiectr_thresholds.plausible_load)
		aiectr_text_append(
			why, sizeof(why),
			". If it is right all the same, then what looks idle is the core waiting 1 ms or more for data, and the memory load is %.2f",
			load_with_idle);
	return set_estimate_aside(report, why);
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
	if (estimate->incomplete_reason)
		return set_estimate_aside(report, "it is incomplete");
	if (!report->memory_time.cycles)
		return set_estimate_aside(report, "it has no transfers");
	if (report->cut_short)
		return set_estimate_aside(
			report,
			"the measurement was cut short, so the number of runs in it is unknown");

	/* The runs within lost intervals are left out with them. */
	load = report->memory_time.cycles * (double)report->runs * lead->coverage /
	       lead->active_cycles;
	if (load > aiectr_thresholds.plausible_load)
		return refuse_load(report, load);
	if (report->runs_assumed)
		aiectr_messages_add(
			&report->warnings,
			"one run of the design is assumed; if there were more, the memory load is too low and the verdict may be wrong: give their number with --runs");
	return load;
}

static void judge_tile(const struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	double static_load = report->static_load;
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
	if (isnan(static_load) && report->interval_ns >= SHORTEST_VOTE_NS && longest->ns &&
	    longest - tile->under != aiectr_tile_verdict(tile))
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
			"the counters could be read only every %s, so idle gaps shorter than twice that may count as waiting; choose fewer --tiles, or leave a CPU free",
			aiectr_time_word((double)report->duration_ns / (double)report->readings)
				.text);
	if (report->lead->silence)
		return;

	warn_of_tiles(report, never_closed, "the PC window opened and never closed, so no verdict");
	warn_of_tiles(
		report, ends_stuck_open,
		"the PC window was open at the end for far longer than ever before. Unless a call really took that long, the stop PC was missed and the share is too high; check with --metric compute_io_stalls");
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
	    (!report->samples || report->duration_ns % report->interval_ns >
					 AIECTR_IDLE_NS + aiectr_report_least_period_ns(report)))
		report->samples++;

	report->lead = &report->tiles[0];
	for (size_t i = 0; i < report->tile_count; i++) {
		sum_up_tile(report, &report->tiles[i]);
		if (outranks(&report->tiles[i], report->lead))
			report->lead = &report->tiles[i];
	}

	report->static_load = report->estimate ? find_static_load(report) : NAN;
	for (size_t i = 0; i < report->tile_count; i++)
		judge_tile(report, &report->tiles[i]);

	warn_of_limits(report);
	aiectr_report_advise(report);
}
