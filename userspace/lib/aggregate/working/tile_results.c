// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>

#include "aggregate/choice.h"
#include "aggregate/working/tile_results.h"
#include "profile/sampling_error.h"
#include "profile/set_values.h"

/* Waits that were counted for less of the work than this say nothing of the rest. */
#define LEAST_CHECKED 0.25
/* With this many times as much work lost as counted, in short pieces, resets outran the arming. */
#define MAX_LOST       3
#define SHORT_PIECE_NS (10 * NSEC_PER_MSEC)

/* Where the waits had no counters of their own, the most that some set has counted stands in. */
static double unstalled_by_sets(const struct aiectr_report *report, const struct aiectr_core *core,
				struct aiectr_tile_result *tile)
{
	static const char *const kinds[] = { "lock_stall", "stream_stall", "cascade_stall" };
	double waits, stalls, active, excess;
	bool has_all_waits;

	if (!report->layout->selection_count || report->layout->minimal)
		return NAN;
	waits = aiectr_report_core_count(report, tile->tile, "group_stall", AIECTR_STALL_WAITS);
	has_all_waits = !isnan(waits);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		waits = fmax(waits, aiectr_report_core_count(report, tile->tile, kinds[i], 0));
	stalls = aiectr_report_core_count(report, tile->tile, "group_stall",
					  AIECTR_STALL_WAITS | AIECTR_STALL_MEMORY);
	active = fmin(aiectr_report_core_count(report, tile->tile, "active", 0),
		      core->total.enabled);
	tile->stalls_inside = isnan(waits) &&
			      core->total.window - (active - stalls) >
				      aiectr_thresholds.disagreement * tile->active_cycles;

	/* If some kind of wait was left out, this can show waits and never rule them out. */
	excess = core->total.window - (active - waits);
	if ((has_all_waits ? fabs(excess) : excess) >
	    aiectr_thresholds.disagreement * tile->active_cycles)
		return active - waits;
	return NAN;
}

static double unstalled_cycles(const struct aiectr_report *report, const struct aiectr_core *core,
			       struct aiectr_tile_result *tile)
{
	if (!core->site->by_role[AIECTR_ROLE_WINDOW])
		return core->total.unstalled;
	if (!core->site->by_role[AIECTR_ROLE_WAITS])
		return unstalled_by_sets(report, core, tile);
	return core->checked > LEAST_CHECKED * core->seen ?
		       core->total.unstalled * core->seen / core->checked :
		       NAN;
}

static enum aiectr_no_data_reason why_no_compute(const struct aiectr_core *core,
						 const struct aiectr_run_time *time)
{
	if (core->displaced)
		return AIECTR_DISPLACED;
	if (time->lost_ns > fmin(time->known_ns, MAX_LOST * time->ns))
		return AIECTR_ALL_LOST;
	if (core->has_run)
		return AIECTR_NEVER_COMPUTED;
	return core->had_clock ? AIECTR_NEVER_RAN : AIECTR_NO_CLOCK;
}

static double share_of(double cycles, double whole)
{
	return isnan(cycles) ? NAN : fmin(fmax(cycles / whole, 0), 1);
}

static bool is_certain(double share, const struct aiectr_run_time *time)
{
	double most = share_of(share * time->cycles, fmax(time->cycles - time->doubt, 1));

	return !isnan(time->cycles) &&
	       aiectr_judge(share, NULL).verdict == aiectr_judge(most, NULL).verdict;
}

static struct aiectr_tile_result result_of(const struct aiectr_report *report,
					   const struct aiectr_cores *cores,
					   const struct aiectr_core *core,
					   const struct aiectr_run_time *time)
{
	double seen = core->seen < time->weight ? core->seen / time->weight : 1;
	double skew = aiectr_cores_skew(cores, (double)report->board.info.clock_hz);
	double lead = time->lead * (1 - (double)(core - cores->items) / (double)cores->count);
	struct aiectr_tile_result tile = *aiectr_no_tile();
	struct aiectr_scope_core shares = aiectr_scope_core_of(core->site->tile);
	double known_cycles = time->known_ns * (double)report->board.info.clock_hz / 1e9;
	double window = core->total.window, unstalled;

	tile.tile = core->site->tile;
	tile.window = core->site->judged ? core->site->window : (struct aiectr_window){ 0 };
	tile.by_stalls = !core->site->by_role[AIECTR_ROLE_WINDOW];
	tile.has_waits = core->site->by_role[AIECTR_ROLE_WAITS];
	memcpy(tile.values, core->values, sizeof(tile.values));
	tile.had_clock = core->had_clock;
	tile.displaced = core->displaced;
	/* Cores that take turns are each disabled while the others work. */
	tile.active_cycles = fmin((time->cycles + lead) * seen, core->total.enabled);
	unstalled = unstalled_cycles(report, core, &tile);
	tile.never_closed = core->values[AIECTR_PART].flags & AIECTR_VALUE_UNCLOSED;
	tile.never_opened = !tile.by_stalls && !window && unstalled > skew;
	if (tile.by_stalls || tile.never_closed || !window)
		window = NAN;

	tile.compute_cycles = isnan(unstalled) ? window : unstalled;
	if (aiectr_samples_in(report, tile.compute_cycles > 0 ? tile.active_cycles : known_cycles) <
	    AIECTR_LEAST_SAMPLES) {
		tile.no_data = AIECTR_FEW_SAMPLES;
		return tile;
	}
	if (!(tile.compute_cycles > (isnan(window) ? skew : 0)) || !tile.active_cycles) {
		tile.no_data = tile.never_closed ? AIECTR_NEVER_CLOSED : why_no_compute(core, time);
		tile.compute_cycles = 0;
		return tile;
	}
	tile.no_data = AIECTR_ALL_LOST;
	if (time->lost_ns > MAX_LOST * time->ns &&
	    time->ns < (double)report->lost_intervals * SHORT_PIECE_NS)
		return tile;
	tile.no_data = time->doubt ? AIECTR_ENDS_UNSEEN : AIECTR_BURSTS_TOO_SHORT;
	if (!is_certain(share_of(tile.compute_cycles, tile.active_cycles), time))
		return tile;

	shares.window_share = share_of(window, tile.active_cycles);
	shares.stall_share = share_of(unstalled, tile.active_cycles);
	aiectr_choose_share(&shares);
	tile.no_data = AIECTR_HAS_DATA;
	tile.window_share = shares.window_share;
	tile.stall_share = shares.stall_share;
	tile.compute_share = shares.compute_share;
	tile.waits_inside = shares.waits_inside;
	tile.active_ns = time->ns * tile.active_cycles / time->cycles;
	tile.idle_share = 1 - tile.active_ns / (time->known_ns * seen);
	tile.coverage = seen * time->ns / (time->ns + time->lost_ns);
	return tile;
}

static int by_place(const void *left, const void *right)
{
	const struct aiectr_tile *a = left, *b = right;

	return a->column != b->column ? (int)a->column - (int)b->column : (int)a->row - (int)b->row;
}

void aiectr_report_list_tiles(struct aiectr_report *report, const struct aiectr_cores *cores,
			      const struct aiectr_run_time *time)
{
	report->tile_count = 0;
	for (size_t i = 0; i < cores->count; i++) {
		struct aiectr_tile_result tile = result_of(report, cores, &cores->items[i], time);

		tile.is_shown = aiectr_site_is_shown(report, cores->items[i].site);
		if (cores->items[i].site->judged || tile.compute_cycles)
			report->tiles[report->tile_count++] = tile;
	}
	qsort(report->tiles, report->tile_count, sizeof(*report->tiles), by_place);
}
