// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the reader of a verdict must know of the measurement behind it. */

#include <math.h>

#include "aggregate/live/warnings.h"
#include "plan/counters.h"
#include "profile/sampling_error.h"
#include "profile/set_values.h"

#define FEWEST_SAMPLES 10
/* A command takes the host up to this long to launch, which the commands' time includes. */
#define LAUNCH_NS (50 * NSEC_PER_USEC)
/* Doubtful time draws a warning if it is more than one part in this many of the working time. */
#define NOTABLE_DIVISOR 10
/* A rotated count draws a warning if its standard error is more than this share of it. */
#define NOTABLE_SPREAD 0.1

static bool is_displaced(const struct aiectr_tile_result *tile)
{
	return tile->displaced;
}

static bool never_opened(const struct aiectr_tile_result *tile)
{
	return tile->never_opened;
}

static bool never_closed(const struct aiectr_tile_result *tile)
{
	return tile->never_closed;
}

static bool stalls_inside(const struct aiectr_tile_result *tile)
{
	return tile->stalls_inside;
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

static void warn_of_working_time(struct aiectr_report *report)
{
	double ns = report->busiest->active_ns;

	if (report->working_time_from == AIECTR_TIME_FROM_COMMANDS &&
	    (double)report->commands * LAUNCH_NS * NOTABLE_DIVISOR > ns)
		aiectr_messages_add(
			&report->warnings,
			"no shim showed when the commands ran, and they are so short that the host's time to launch them lowers the share; keep two in flight, or make them longer");
	if (report->working_time_from != AIECTR_TIME_FROM_GAPS)
		return;
	if (aiectr_report_is_sampled(report))
		aiectr_messages_add(
			&report->warnings,
			"no shim was seen to end a write task, so any idle time counts as waiting; measure only while the application is busy");
	else if (report->duration_ns > report->readings * AIECTR_IDLE_NS)
		aiectr_messages_add(
			&report->warnings,
			"no shim showed when the array worked, and the counters could be read only every %s, so idle gaps shorter than twice that may count as waiting; start the application under aiectr, or give --minimal and fewer --tiles",
			aiectr_time_word((double)report->duration_ns / (double)report->readings)
				.text);
	if (ns <= (double)((FEWEST_SAMPLES - 1) * report->interval_ns))
		aiectr_messages_add(
			&report->warnings,
			"the activity lasted %s, fewer than ten samples of %s; measure for longer, or shorten --interval",
			aiectr_time_word(ns).text,
			aiectr_time_word((double)report->interval_ns).text);
}

static void warn_of_turns(struct aiectr_report *report)
{
	if (!report->layout || report->run.diagnosis.load_source != AIECTR_LOAD_FROM_WAITS ||
	    report->working_time_from != AIECTR_TIME_FROM_ARRAY ||
	    aiectr_tile_verdict(report->busiest) == AIECTR_VERDICT_COMPUTE_BOUND)
		return;
	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_RUNNING) {
		if (counter->site->tile.column < report->board.info.columns &&
		    !aiectr_counts_sum(&report->counts, counter->site, counter->request, U64_MAX)
			     .working_cycles) {
			aiectr_messages_add(
				&report->warnings,
				"the run ended before each channel had been counted, so a full one may have been missed; measure for longer");
			return;
		}
	}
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

/* The default interval gives way to the bus without a word. */
static void warn_of_pace(struct aiectr_report *report)
{
	if (report->stretched_ns > report->interval_ns &&
	    report->interval_ns != AIECTR_DEFAULT_INTERVAL_NS)
		aiectr_messages_add(
			&report->warnings,
			"the interval was lengthened from %s to %s, as the counters cannot be read more often within their share of a CPU; give --minimal and fewer --tiles",
			aiectr_time_word((double)report->interval_ns).text,
			aiectr_time_word((double)report->stretched_ns).text);
}

void aiectr_report_warn(struct aiectr_report *report)
{
	if (report->lost_intervals)
		aiectr_messages_add(
			&report->warnings,
			"%llu lost interval%s left out: the array was reset (as at each switch of context), stopped or reprogrammed, or a reading came too late to rule out a wrap",
			report->lost_intervals, aiectr_plural(report->lost_intervals));
	warn_of_tiles(report, is_displaced,
		      "another program took the counters, so the time in which it had them is left out; its settings were left alone");
	warn_of_pace(report);
	for (size_t selection = 0; report->layout && selection < report->layout->selection_count;
	     selection++)
		warn_of_selection(report, selection);
	if (report->busiest->no_data)
		return;

	warn_of_working_time(report);
	warn_of_turns(report);
	warn_of_tiles(report, never_opened,
		      "the core computed but never reached the start PC, so its PC window is not used; the PCs may be from another build");
	warn_of_tiles(report, never_closed,
		      "the core reached the start PC but never the stop PC, so its PC window is not used; the PCs may be from another build");
	warn_of_tiles(report, stalls_inside,
		      "the core stalls inside its PC window. Unless those are bank conflicts, it waits there and the share is too high; measure compute_io_bound alone to tell");
}
