// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A kernel that waits inside its PC window looks busy. Its unstalled cycles show that: neither they
 * nor the window's grow in idle time, so their quotient needs only a reading now and then.
 *
 * But such a kernel may spend its idle time inside the window too, and only frequent readings can
 * tell that from waiting. So once the two disagree, the run is followed by both methods.
 */

#include <math.h>
#include <stdlib.h>

#include "diagnose/figures.h"

/* With more of the window's cycles unstalled than this, the stall method cannot prevail. */
#define SUSPECT_RATIO 0.95
/* The quotient needs this many times the cycles that could be skew, and this share of all. */
#define SKEW_MARGIN 20
#define LEAST_SEEN  0.25

int aiectr_waits_init(struct aiectr_report *report)
{
	struct aiectr_waits_check *check = &report->waits;
	struct aiectr_tile_waits *tile;

	if (!report->layout->groups[AIECTR_GROUP_WAITS].counter_count)
		return 0;
	check->tiles = aiectr_calloc(report->tile_count, sizeof(*check->tiles));
	check->reading.values = aiectr_calloc(report->tile_count, sizeof(tile->last));
	if (!check->tiles || !check->reading.values)
		return -1;

	tile = check->tiles;
	aiectr_for_each_site(site, report->layout) {
		if (!site->judged)
			continue;
		tile->checked = *site->checks != AIECTR_NO_REQUEST;
		for (int n = 0; n < AIECTR_METRIC_COUNTERS && tile->checked; n++)
			tile->places[n] = aiectr_site_assignment(site, site->checks[n],
								 AIECTR_GROUP_WAITS)
						  ->place;
		check->checked_tiles += tile++->checked;
	}
	return 0;
}

void aiectr_waits_free(struct aiectr_waits_check *check)
{
	if (check->stall_report)
		aiectr_report_free_tiles(check->stall_report);
	free(check->stall_report);
	free(check->tiles);
	free(check->reading.values);
}

static double cycles_in(const struct aiectr_report *report, u64 ns)
{
	return (double)ns * (double)report->board.info.clock_hz / 1e9;
}

static void take(struct aiectr_report *report, const struct aiectr_reading *reading)
{
	struct aiectr_waits_check *check = &report->waits;
	u64 verdict_ns = report->begin_ns + report->duration_ns;
	u64 sweep_ns = reading->end_ns - reading->begin_ns;
	size_t armed = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		struct aiectr_ioc_value *values = &check->reading.values[i * AIECTR_METRIC_COUNTERS];

		for (int n = 0; n < AIECTR_METRIC_COUNTERS && check->tiles[i].checked; n++)
			values[n] = reading->values[check->tiles[i].places[n]];
		armed += values->state == AIECTR_STATE_ARMED &&
			 (!reading->sparse || values[AIECTR_WHOLE].total);
	}
	check->reading.begin_ns = reading->begin_ns;
	check->reading.end_ns = reading->end_ns;
	check->skew_ns = reading->end_ns > verdict_ns ? reading->end_ns - verdict_ns :
							verdict_ns - reading->begin_ns;
	if (check->stall_report)
		aiectr_report_note_sweep(check->stall_report, armed, sweep_ns);
}

static void keep(struct aiectr_report *report)
{
	struct aiectr_waits_check *check = &report->waits;

	for (size_t i = 0; i < report->tile_count; i++) {
		memcpy(check->tiles[i].last, &check->reading.values[i * AIECTR_METRIC_COUNTERS],
		       sizeof(check->tiles[i].last));
		check->tiles[i].last_window = report->tiles[i].values[AIECTR_PART];
	}
}

/* Until now the two methods have agreed, so the twin takes over the run so far. */
static int make_stall_report(struct aiectr_report *report)
{
	struct aiectr_waits_check *check = &report->waits;
	struct aiectr_report *stall_report = aiectr_calloc(1, sizeof(*stall_report));

	if (stall_report)
		stall_report->tiles = aiectr_calloc(report->tile_count,
						    sizeof(*stall_report->tiles));
	check->stall_report = stall_report;
	if (!stall_report || !stall_report->tiles)
		return -1;
	stall_report->board = report->board;
	stall_report->metric = &report->layout->stalls;
	stall_report->interval_ns = report->interval_ns;
	stall_report->begin_ns = report->begin_ns;
	stall_report->duration_ns = report->duration_ns;
	stall_report->swept_tiles = check->checked_tiles;
	stall_report->fastest_sweep_ns = check->reading.end_ns - check->reading.begin_ns;

	while (stall_report->tile_count < report->tile_count) {
		struct aiectr_tile_result *tile = &stall_report->tiles[stall_report->tile_count];

		*tile = report->tiles[stall_report->tile_count];
		memcpy(tile->values, check->tiles[stall_report->tile_count++].last,
		       sizeof(tile->values));
		/* Its rates are the window's. */
		tile->timing.recent = (struct aiectr_cycles){ 0 };
		if (aiectr_timeline_unshare(&tile->activity.timeline))
			return -1;
	}
	return 0;
}

int aiectr_waits_begin(struct aiectr_report *report, const struct aiectr_reading *reading, bool idle)
{
	struct aiectr_waits_check *check = &report->waits;

	take(report, reading);
	keep(report);
	for (size_t i = 0; i < report->tile_count; i++) {
		check->tiles[i].window_cycles = 0;
		check->tiles[i].unstalled_cycles = 0;
		check->tiles[i].unfollowed_cycles = 0;
		check->tiles[i].skipped_cycles = 0;
		check->tiles[i].ratio_cycles = 0;
		check->tiles[i].first_skew = cycles_in(report, check->skew_ns);
	}
	if (!check->closely)
		return 0;
	if (!check->stall_report && make_stall_report(report))
		return -1;

	check->stall_report->board = report->board;
	aiectr_report_begin(check->stall_report, &check->reading);
	if (idle)
		aiectr_report_begin_idle(check->stall_report);
	return 0;
}

/*
 * Skew adds up to nothing but at the two ends of a stretch, and at its last to no more than the
 * @work of that step. So the stretch is chosen to begin and end at readings that were not held up.
 */
static void review_skew(struct aiectr_tile_waits *tile, double skew, double work)
{
	if (tile->window_cycles > SKEW_MARGIN * (tile->first_skew + (skew < work ? skew : work))) {
		tile->ratio_unstalled = tile->unstalled_cycles;
		tile->ratio_cycles = tile->window_cycles;
	} else if (!tile->ratio_cycles && skew < tile->first_skew / 4) {
		tile->skipped_cycles += tile->window_cycles;
		tile->window_cycles = 0;
		tile->unstalled_cycles = 0;
		tile->first_skew = skew;
	}
}

/* In cycles: at the latest reading, and at both ends of the step together. */
struct skews {
	double latest;
	double both;
};

static double gain(const struct aiectr_ioc_value *before, const struct aiectr_ioc_value *after)
{
	return (double)(int64_t)(after->total - before->total);
}

/* Returns whether the tile has waited inside its window in this step. */
static bool add_step(struct aiectr_report *report, size_t index, const struct skews *skew,
		     bool excluded)
{
	struct aiectr_tile_waits *tile = &report->waits.tiles[index];
	const struct aiectr_ioc_value *now =
		&report->waits.reading.values[index * AIECTR_METRIC_COUNTERS];
	const struct aiectr_ioc_value *window = &report->tiles[index].values[AIECTR_PART];
	double compute = gain(&tile->last_window, window);
	double active = gain(&tile->last[AIECTR_WHOLE], &now[AIECTR_WHOLE]);
	double unstalled = active - gain(&tile->last[AIECTR_PART], &now[AIECTR_PART]);

	/* The two sessions are not armed in the same moment, so a step that saw that is uneven. */
	if (excluded || !aiectr_gain_is_whole(tile->last, now, true) ||
	    !aiectr_gain_is_whole(&tile->last_window, window, true) ||
	    (tile->last->state == AIECTR_STATE_WAITING && !active)) {
		tile->skipped_cycles += compute;
		return false;
	}
	tile->window_cycles += compute;
	tile->unstalled_cycles += unstalled;
	review_skew(tile, skew->latest, compute > unstalled ? compute : unstalled);
	if (!report->waits.closely)
		tile->unfollowed_cycles = unstalled;
	return unstalled + skew->both < SUSPECT_RATIO * compute;
}

int aiectr_waits_add(struct aiectr_report *report, const struct aiectr_reading *reading,
		     const struct aiectr_commands *commands)
{
	const struct aiectr_group_counts *group = &report->counts.groups[AIECTR_GROUP_WAITS];
	bool excluded = report->progress.exclusions != group->last_progress.exclusions;
	struct aiectr_waits_check *check = &report->waits;
	u64 last_skew_ns = check->skew_ns;
	bool suspect = false;
	struct skews skew;

	if (reading->begin_ns <= check->reading.begin_ns)
		return 0;
	take(report, reading);
	skew = (struct skews){ cycles_in(report, check->skew_ns),
			       cycles_in(report, last_skew_ns + check->skew_ns) };
	for (size_t i = 0; i < report->tile_count; i++) {
		if (check->tiles[i].checked)
			suspect |= add_step(report, i, &skew, excluded);
	}
	keep(report);

	if (check->stall_report) {
		check->stall_report->board.info.clock_hz = report->board.info.clock_hz;
		aiectr_report_add(check->stall_report, &check->reading, commands);
	}
	check->closely |= suspect;
	return check->closely && !check->stall_report ? make_stall_report(report) : 0;
}

/* The window's counters and PCs stay; all that was made of them is exchanged. */
static void adopt(struct aiectr_tile_result *tile, struct aiectr_tile_result *stall_report)
{
	struct aiectr_activity activity = tile->activity;

	tile->activity = stall_report->activity;
	stall_report->activity = activity;
	tile->timing = stall_report->timing;
	tile->no_data = stall_report->no_data;
	tile->compute_share = stall_report->compute_share;
	tile->idle_share = stall_report->idle_share;
	tile->coverage = stall_report->coverage;
	tile->active_cycles = stall_report->active_cycles;
	tile->active_ns = stall_report->active_ns;
}

static void scale_compute(struct aiectr_tile_result *tile, double ratio, double share)
{
	aiectr_cycles_scale(&tile->activity.measured, ratio);
	aiectr_cycles_scale(&tile->activity.edges, ratio);
	aiectr_timeline_scale(&tile->activity.timeline, ratio);
	tile->compute_share = share;
}

/* NULL unless the stall method has followed most of the tile's work. */
static struct aiectr_tile_result *sum_up_stall_report(struct aiectr_report *report, size_t index)
{
	const struct aiectr_tile_waits *waits = &report->waits.tiles[index];
	struct aiectr_report *stall_report = report->waits.stall_report;
	struct aiectr_tile_result *tile;

	if (!stall_report || index >= stall_report->tile_count ||
	    2 * waits->unfollowed_cycles > waits->unstalled_cycles)
		return NULL;
	tile = &stall_report->tiles[index];
	aiectr_tile_sum_up(stall_report, tile);
	/* Unless it has found idle time that the window has not, the quotient holds all the same. */
	if (tile->no_data == AIECTR_BURSTS_TOO_SHORT)
		return (double)tile->activity.idle_ns / (double)report->duration_ns >
				       report->tiles[index].idle_share +
					       aiectr_thresholds.disagreement ?
			       tile :
			       NULL;
	return tile->no_data ? NULL : tile;
}

/* The share of the window's cycles that were unstalled; NAN unless that holds for most of them. */
static double unstalled_ratio(const struct aiectr_tile_waits *waits)
{
	return 2 * waits->ratio_cycles > waits->window_cycles ?
		       fmax(waits->ratio_unstalled / waits->ratio_cycles, 0) :
		       NAN;
}

static bool any_is_suspect(const struct aiectr_report *report)
{
	for (size_t i = 0; i < report->tile_count; i++) {
		if (unstalled_ratio(&report->waits.tiles[i]) < SUSPECT_RATIO)
			return true;
	}
	return false;
}

/* Another tile that is idle inside its window looks busy, and makes this one's idle time waiting. */
static void mend_idle_time(struct aiectr_report *report, size_t index, double ratio)
{
	struct aiectr_tile_result *stall_report = any_is_suspect(report) ?
							  sum_up_stall_report(report, index) :
							  NULL;
	struct aiectr_tile_result *tile = &report->tiles[index];

	if (!stall_report || stall_report->no_data ||
	    stall_report->idle_share - tile->idle_share <= aiectr_thresholds.disagreement)
		return;
	adopt(tile, stall_report);
	tile->window_share = fmin(stall_report->compute_share / ratio, 1);
	scale_compute(tile, 1 / ratio, tile->window_share);
}

/* Without counters of its own, the check goes by the most waits that some set has counted. */
static void conclude_from_sets(struct aiectr_report *report, struct aiectr_tile_result *tile)
{
	static const char *const kinds[] = { "lock_stall", "stream_stall", "cascade_stall" };
	double compute = (double)(tile->activity.measured.compute + tile->activity.edges.compute);
	double waits, any_stall, active, ratio;

	if (!report->layout || !report->layout->selection_count || report->layout->minimal)
		return;
	waits = aiectr_report_core_count(report, tile->tile, "group_stall", AIECTR_STALL_WAITS);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		waits = fmax(waits, aiectr_report_core_count(report, tile->tile, kinds[i], 0));
	any_stall = aiectr_report_core_count(report, tile->tile, "group_stall",
					     AIECTR_STALL_WAITS | AIECTR_STALL_MEMORY);
	active = fmin(aiectr_report_core_count(report, tile->tile, "active", 0),
		      cycles_in(report, report->duration_ns));

	ratio = fmax(active - waits, 0) / compute;
	if (!isnan(waits) && (1 - ratio) * tile->window_share > aiectr_thresholds.disagreement) {
		tile->waits_inside = true;
		tile->stall_share = ratio * tile->window_share;
		scale_compute(tile, ratio, tile->stall_share);
		aiectr_messages_add(
			&report->warnings,
			"waits inside the window are known only from the sets, so idle time there counts as waiting; measure compute_io_bound alone to tell them apart");
	} else if (isnan(waits) && (1 - (active - any_stall) / compute) * tile->window_share >
					   aiectr_thresholds.disagreement) {
		tile->stalls_inside = true;
	}
}

void aiectr_waits_conclude(struct aiectr_report *report, size_t index)
{
	const struct aiectr_tile_waits *waits = report->waits.tiles ? &report->waits.tiles[index] :
								      NULL;
	struct aiectr_tile_result *tile = &report->tiles[index], *stall_report;
	double ratio;

	tile->window_share = report->metric->has_window ? tile->compute_share : NAN;
	tile->stall_share = report->metric->has_window ? NAN : tile->compute_share;
	if (tile->no_data || !report->metric->has_window)
		return;
	if (!waits || !waits->checked) {
		conclude_from_sets(report, tile);
		return;
	}
	if (waits->window_cycles <= LEAST_SEEN * (waits->window_cycles + waits->skipped_cycles))
		return;

	ratio = unstalled_ratio(waits);
	if (ratio >= SUSPECT_RATIO) {
		mend_idle_time(report, index, ratio);
		tile->stall_share = fmin(ratio * tile->window_share, 1);
		return;
	}
	stall_report = sum_up_stall_report(report, index);
	if (stall_report && !stall_report->no_data)
		tile->stall_share = stall_report->compute_share;
	else if (!isnan(ratio))
		tile->stall_share = fmin(ratio * tile->window_share, 1);
	tile->waits_inside = tile->window_share - tile->stall_share >
				     aiectr_thresholds.disagreement ||
			     (stall_report && stall_report->idle_share - tile->idle_share >
						      aiectr_thresholds.disagreement);
	if (!tile->waits_inside)
		return;
	if (stall_report)
		adopt(tile, stall_report);
	else
		scale_compute(tile, ratio, tile->stall_share);
	tile->stall_share = tile->compute_share;
}
