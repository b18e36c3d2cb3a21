// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the reader of a verdict must know of the measurement behind it. */

#include <math.h>

#include "aggregate/live/warnings.h"
#include "profile/set_values.h"

#define FEWEST_SAMPLES 10
/* A window that stays open this many times longer than ever before has probably stuck. */
#define STUCK_FACTOR 10
/* Doubtful time draws a warning if it is more than one part in this many of the working time. */
#define NOTABLE_DIVISOR 10
/* A rotated count draws a warning if its standard error is more than this share of it. */
#define NOTABLE_SPREAD 0.1

static bool is_displaced(const struct aiectr_tile_result *tile)
{
	return tile->displaced;
}

static bool never_closed(const struct aiectr_tile_result *tile)
{
	return tile->no_data == AIECTR_NEVER_CLOSED;
}

static bool ends_long_open(const struct aiectr_tile_result *tile)
{
	return !tile->no_data && tile->longest_open_ns &&
	       tile->last_open_ns > STUCK_FACTOR * AIECTR_IDLE_NS &&
	       tile->last_open_ns > STUCK_FACTOR * tile->longest_open_ns;
}

static bool ends_stuck_open(const struct aiectr_tile_result *tile)
{
	return ends_long_open(tile) && !tile->waits_inside;
}

static bool ends_resting_open(const struct aiectr_tile_result *tile)
{
	return ends_long_open(tile) && tile->waits_inside;
}

static bool stalls_inside(const struct aiectr_tile_result *tile)
{
	return tile->stalls_inside;
}

static bool bursts_too_short(const struct aiectr_tile_result *tile)
{
	return tile->no_data == AIECTR_BURSTS_TOO_SHORT;
}

static void warn_of_tiles(struct aiectr_report *report,
			  bool (*matches)(const struct aiectr_tile_result *tile), const char *what)
{
	char names[AIECTR_MESSAGE_SIZE];
	size_t count = aiectr_report_format_tiles(report, matches, names, sizeof(names));

	if (count)
		aiectr_messages_add(&report->warnings, "tile%s %s: %s", aiectr_plural(count), names,
				    what);
}

static void warn_of_short_commands(struct aiectr_report *report)
{
	const struct aiectr_tile_result *tile = report->busiest;
	u64 most_ns = tile->measured.ns / NOTABLE_DIVISOR;

	if (tile->coarse_ns > most_ns)
		aiectr_messages_add(
			&report->warnings,
			"the commands are too short to tell their waiting from the host's delay in seeing them end, so the share may be too low; keep two in flight, or make them longer");
	if (tile->late_ns > most_ns)
		aiectr_messages_add(
			&report->warnings,
			"%s at the ends of commands was put down to the host's delay in seeing them end; if the design waited then, the share is too high",
			aiectr_time_word((double)tile->late_ns).text);
}

static bool misses_traffic(struct aiectr_site_range array)
{
	const struct aiectr_report *report = array.report;

	for (unsigned int column = 0; column < report->board.info.columns; column++) {
		u64 running = 0;

		for (int port = 0; port < AIECTR_SHIM_PORTS; port++)
			running += report->shims.running[column][port];
		if (running && aiectr_range_has(array, AIECTR_MODULE_SHIM) &&
		    !aiectr_range_has(aiectr_column_range(array, column), AIECTR_MODULE_SHIM))
			return true;
	}
	return false;
}

static void warn_of_selection(struct aiectr_report *report, size_t selection)
{
	const char *title = aiectr_selection_title(report->layout->selections[selection]);
	struct aiectr_site_range array = aiectr_array_range(report, selection);
	bool displaced = false, unseen = false;
	double spread = 0;

	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count;
		     use++) {
			struct aiectr_sum sum;

			if (use->selection != selection)
				continue;
			sum = aiectr_counts_sum(&report->counts, site, *use->terms, U64_MAX);
			displaced |= sum.displaced;
			unseen |= site->requests[*use->terms].turns && !sum.ns && !sum.missed_ns;
			if (site->requests[*use->terms].turns)
				spread = fmax(spread, aiectr_counts_spread(&report->counts, &sum));
		}
	}
	if (displaced)
		aiectr_messages_add(
			&report->warnings,
			"%s: another program had or took some of its counters, so its figures lack those; --force overwrites what was left behind",
			title);
	if (unseen && report->readings)
		aiectr_messages_add(
			&report->warnings,
			"%s: the run ended before each of its events had had a turn; measure for longer, or ask for less",
			title);
	if (spread > NOTABLE_SPREAD)
		aiectr_messages_add(
			&report->warnings,
			"%s: some of its events come in few bursts, so their rotated counts may be off by %.0f%% or more; measure for longer, or ask for less",
			title, 100 * spread);
	if (misses_traffic(array))
		aiectr_messages_add(
			&report->warnings,
			"%s: shims outside its columns had traffic too, so its figures are not those of the whole array; choose more --tiles",
			title);
}

static void warn_of_pace(struct aiectr_report *report)
{
	if (report->stretched_ns > report->interval_ns)
		aiectr_messages_add(
			&report->warnings,
			"the interval was lengthened from %s to %s, as the counters cannot be read more often within a quarter of a CPU; choose fewer --tiles",
			aiectr_time_word((double)report->interval_ns).text,
			aiectr_time_word((double)report->stretched_ns).text);
	if (report->metric && !report->sees_commands &&
	    report->duration_ns > report->readings * AIECTR_IDLE_NS / 2)
		aiectr_messages_add(
			&report->warnings,
			"the counters could be read only every %s, so idle gaps shorter than twice that may count as waiting; choose fewer --tiles, or leave a CPU free",
			aiectr_time_word((double)report->duration_ns / (double)report->readings)
				.text);
}

void aiectr_report_warn(struct aiectr_report *report)
{
	u64 active_ns = report->busiest->measured.ns + report->busiest->edges.ns;

	if (report->lost_intervals)
		aiectr_messages_add(
			&report->warnings,
			"%llu lost interval%s left out: the array was reset (as at each switch of context), stopped or reprogrammed, or a reading came too late to rule out a wrap",
			report->lost_intervals, aiectr_plural(report->lost_intervals));
	warn_of_tiles(report, is_displaced,
		      "another program took the counters, so counting stopped there; its settings were left alone");
	warn_of_pace(report);
	for (size_t selection = 0; report->layout && selection < report->layout->selection_count;
	     selection++)
		warn_of_selection(report, selection);
	if (report->busiest->no_data)
		return;

	warn_of_short_commands(report);
	warn_of_tiles(report, never_closed, "the PC window opened and never closed, so no verdict");
	warn_of_tiles(report, ends_stuck_open,
		      "the PC window was open at the end for far longer than ever before. Unless a call really took that long, the stop PC was missed and the share is too high; check with --metric compute_io_stalls");
	warn_of_tiles(report, ends_resting_open,
		      "the PC window was open at the end for far longer than ever before: the kernel is idle inside it, or the stop PC was missed");
	warn_of_tiles(report, stalls_inside,
		      "the core stalls inside its PC window. Unless those are bank conflicts, it waits there and the share is too high; measure compute_io_bound alone to tell");
	warn_of_tiles(report, bursts_too_short,
		      "the bursts of work are too short to measure, so no verdict");
	if (active_ns <= (FEWEST_SAMPLES - 1) * report->interval_ns)
		aiectr_messages_add(
			&report->warnings,
			"the activity lasted %s, fewer than ten samples of %s; measure for longer, or shorten --interval",
			aiectr_time_word((double)active_ns).text,
			aiectr_time_word((double)report->interval_ns).text);
}
