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

#include "aggregate/idle/waits.h"
#include "plan/counters.h"
#include "profile/set_values.h"

/* With more of the window's cycles unstalled than this, the stall method cannot prevail. */
#define SUSPECT_RATIO 0.95
/* The quotient needs this many times the cycles that could be skew, and this share of all. */
#define SKEW_MARGIN 20
#define LEAST_SEEN  0.25

int aiectr_waits_init(struct aiectr_waits_check *check)
{
	const struct aiectr_layout *layout = check->report->layout;

	check->stalls = (struct aiectr_cores){ check->report, &layout->stalls, &check->stalls_pace,
					       .gauge = check->window->gauge };
	if (!layout->groups[AIECTR_GROUP_WAITS].counter_count)
		return 0;
	check->tiles = aiectr_calloc(layout->core_count, sizeof(*check->tiles));
	check->reading.values = aiectr_calloc(layout->core_count, sizeof(check->tiles->last));
	if (!check->tiles || !check->reading.values)
		return -1;
	aiectr_for_each_counter(waits, layout, AIECTR_ROLE_WAITS)
		check->tiles[waits->site->core].checked = true;
	return 0;
}

int aiectr_waits_copy(struct aiectr_waits_check *check, const struct aiectr_waits_check *from)
{
	if (check->tiles)
		memcpy(check->tiles, from->tiles, check->window->count * sizeof(*check->tiles));
	check->reading.begin_ns = from->reading.begin_ns;
	check->skew_ns = from->skew_ns;
	check->stalls_pace = from->stalls_pace;
	check->stalls_progress = from->stalls_progress;
	return from->stalls.items ? aiectr_cores_copy(&check->stalls, &from->stalls) : 0;
}

void aiectr_waits_free(struct aiectr_waits_check *check)
{
	aiectr_cores_free(&check->stalls);
	free(check->tiles);
	free(check->reading.values);
}

static double cycles_in(const struct aiectr_report *report, u64 ns)
{
	return (double)ns * (double)report->board.info.clock_hz / 1e9;
}

static void take(struct aiectr_waits_check *check, const struct aiectr_reading *reading)
{
	u64 verdict_ns = check->progress->ns;
	size_t armed = 0;

	aiectr_counters_pick(check->report->layout, check->stalls.metric, reading, &check->reading);
	for (size_t i = 0; i < check->window->count; i++) {
		struct aiectr_ioc_value *values = &check->reading.values[i * AIECTR_METRIC_COUNTERS];

		armed += values->state == AIECTR_STATE_ARMED &&
			 (!reading->sparse || values[AIECTR_WHOLE].total);
	}
	check->skew_ns = reading->end_ns > verdict_ns ? reading->end_ns - verdict_ns :
							verdict_ns - reading->begin_ns;
	if (check->stalls.items)
		aiectr_pace_note_sweep(&check->stalls_pace, armed,
				       reading->end_ns - reading->begin_ns);
}

static void keep(struct aiectr_waits_check *check)
{
	for (size_t i = 0; i < check->window->count; i++) {
		memcpy(check->tiles[i].last, &check->reading.values[i * AIECTR_METRIC_COUNTERS],
		       sizeof(check->tiles[i].last));
		check->tiles[i].last_window = check->window->items[i].result.values[AIECTR_PART];
	}
}

/* Until now the two methods have agreed, so the stall method starts from the window's sums. */
static int follow_stalls(struct aiectr_waits_check *check)
{
	size_t checked = aiectr_role_count(check->report->layout, AIECTR_ROLE_WAITS);

	if (aiectr_cores_copy(&check->stalls, check->window))
		return -1;
	check->stalls.sweep_ns = 0;
	check->stalls_progress.ns = check->progress->ns;
	aiectr_pace_note_sweep(&check->stalls_pace, checked,
			       check->reading.end_ns - check->reading.begin_ns);
	for (size_t i = 0; i < check->stalls.count; i++) {
		struct aiectr_core *core = &check->stalls.items[i];

		memcpy(core->result.values, check->tiles[i].last, sizeof(core->result.values));
		/* The recent rates of compute were measured by the window. */
		core->timing.recent = (struct aiectr_cycles){ 0 };
	}
	return 0;
}

int aiectr_waits_begin(struct aiectr_waits_check *check, const struct aiectr_sample *sample)
{
	take(check, sample->reading);
	keep(check);
	for (size_t i = 0; i < check->window->count; i++) {
		check->tiles[i].window_cycles = 0;
		check->tiles[i].unstalled_cycles = 0;
		check->tiles[i].unfollowed_cycles = 0;
		check->tiles[i].skipped_cycles = 0;
		check->tiles[i].ratio_cycles = 0;
		check->tiles[i].first_skew = cycles_in(check->report, check->skew_ns);
	}
	if (!check->pace->waits_closely)
		return 0;
	if (!check->stalls.items && follow_stalls(check))
		return -1;
	aiectr_cores_begin(&check->stalls, &check->reading, sample->idle, &check->stalls_progress);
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
static bool add_step(struct aiectr_waits_check *check, size_t index, const struct skews *skew,
		     bool excluded)
{
	struct aiectr_tile_waits *tile = &check->tiles[index];
	const struct aiectr_ioc_value *now = &check->reading.values[index * AIECTR_METRIC_COUNTERS];
	const struct aiectr_ioc_value *window =
		&check->window->items[index].result.values[AIECTR_PART];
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
	if (!check->pace->waits_closely)
		tile->unfollowed_cycles = unstalled;
	return unstalled + skew->both < SUSPECT_RATIO * compute;
}

int aiectr_waits_add(struct aiectr_waits_check *check, const struct aiectr_sample *sample,
		     bool excluded)
{
	const struct aiectr_reading *reading = sample->reading;
	u64 last_skew_ns = check->skew_ns;
	bool suspect = false;
	struct skews skew;

	if (reading->begin_ns <= check->reading.begin_ns)
		return 0;
	take(check, reading);
	skew = (struct skews){ cycles_in(check->report, check->skew_ns),
			       cycles_in(check->report, last_skew_ns + check->skew_ns) };
	for (size_t i = 0; i < check->window->count; i++) {
		if (check->tiles[i].checked)
			suspect |= add_step(check, i, &skew, excluded);
	}
	keep(check);

	if (check->stalls.items && reading->begin_ns != check->stalls_progress.ns)
		aiectr_cores_add(&check->stalls, &check->reading, sample->commands,
				 &check->stalls_progress);
	check->pace->waits_closely |= suspect;
	return check->pace->waits_closely && !check->stalls.items ? follow_stalls(check) : 0;
}

/* The core keeps the window's counters and PCs, and takes the stall method's times and shares. */
static void adopt(struct aiectr_core *core, struct aiectr_core *stalls)
{
	struct aiectr_activity activity = core->activity;

	core->activity = stalls->activity;
	stalls->activity = activity;
	core->timing = stalls->timing;
	core->result.no_data = stalls->result.no_data;
	core->result.compute_share = stalls->result.compute_share;
	core->result.idle_share = stalls->result.idle_share;
	core->result.coverage = stalls->result.coverage;
	core->result.active_cycles = stalls->result.active_cycles;
	core->result.active_ns = stalls->result.active_ns;
}

static void scale_compute(struct aiectr_core *core, double ratio, double share)
{
	aiectr_cycles_scale(&core->activity.measured, ratio);
	aiectr_cycles_scale(&core->activity.edges, ratio);
	aiectr_timeline_scale(&core->activity.log, ratio);
	core->result.compute_share = share;
}

/* Returns NULL unless the stall method has followed most of the core's work. */
static struct aiectr_core *sum_up_stalls(struct aiectr_waits_check *check, size_t index)
{
	const struct aiectr_tile_waits *waits = &check->tiles[index];
	struct aiectr_core *core;
	double idle_share;

	if (index >= check->stalls.count || 2 * waits->unfollowed_cycles > waits->unstalled_cycles)
		return NULL;
	core = &check->stalls.items[index];
	aiectr_core_sum_up(&check->stalls, core);
	if (core->result.no_data != AIECTR_BURSTS_TOO_SHORT)
		return core->result.no_data ? NULL : core;

	/* The quotient still holds, unless the stalls show idle time that the window has missed. */
	idle_share = (double)core->activity.idle_ns / (double)check->report->duration_ns;
	return idle_share > check->window->items[index].result.idle_share +
				       aiectr_thresholds.disagreement ?
		       core :
		       NULL;
}

/* The share of the window's cycles that were unstalled; NAN unless that holds for most of them. */
static double unstalled_ratio(const struct aiectr_tile_waits *waits)
{
	return 2 * waits->ratio_cycles > waits->window_cycles ?
		       fmax(waits->ratio_unstalled / waits->ratio_cycles, 0) :
		       NAN;
}

static bool any_is_suspect(const struct aiectr_waits_check *check)
{
	for (size_t i = 0; i < check->window->count; i++) {
		if (unstalled_ratio(&check->tiles[i]) < SUSPECT_RATIO)
			return true;
	}
	return false;
}

/* Another tile that is idle inside its window looks busy, and makes this one's idle time waiting. */
static void mend_idle_time(struct aiectr_waits_check *check, size_t index, double ratio)
{
	struct aiectr_core *stalls = any_is_suspect(check) ? sum_up_stalls(check, index) : NULL;
	struct aiectr_core *core = &check->window->items[index];

	if (!stalls || stalls->result.no_data ||
	    stalls->result.idle_share - core->result.idle_share <= aiectr_thresholds.disagreement)
		return;
	adopt(core, stalls);
	core->result.window_share = fmin(stalls->result.compute_share / ratio, 1);
	scale_compute(core, 1 / ratio, core->result.window_share);
}

/* Without counters of its own, the check goes by the most waits that some set has counted. */
static void conclude_from_sets(struct aiectr_report *report, struct aiectr_core *core)
{
	static const char *const kinds[] = { "lock_stall", "stream_stall", "cascade_stall" };
	struct aiectr_tile_result *tile = &core->result;
	double compute = (double)(core->activity.measured.compute + core->activity.edges.compute);
	double waits, any_stall, active, ratio;

	if (!report->layout->selection_count || report->layout->minimal)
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
		scale_compute(core, ratio, tile->stall_share);
		aiectr_messages_add(
			&report->warnings,
			"waits inside the window are known only from the sets, so idle time there counts as waiting; measure compute_io_bound alone to tell them apart");
	} else if (isnan(waits) && (1 - (active - any_stall) / compute) * tile->window_share >
					   aiectr_thresholds.disagreement) {
		tile->stalls_inside = true;
	}
}

void aiectr_waits_conclude(struct aiectr_waits_check *check, size_t index)
{
	const struct aiectr_tile_waits *waits = check->tiles ? &check->tiles[index] : NULL;
	struct aiectr_core *core = &check->window->items[index], *stalls;
	struct aiectr_tile_result *tile = &core->result;
	struct aiectr_report *report = check->report;
	double ratio;

	tile->window_share = report->metric->has_window ? tile->compute_share : NAN;
	tile->stall_share = report->metric->has_window ? NAN : tile->compute_share;
	if (tile->no_data || !report->metric->has_window)
		return;
	if (!waits || !waits->checked) {
		conclude_from_sets(report, core);
		return;
	}
	if (waits->window_cycles <= LEAST_SEEN * (waits->window_cycles + waits->skipped_cycles))
		return;

	ratio = unstalled_ratio(waits);
	if (ratio >= SUSPECT_RATIO) {
		mend_idle_time(check, index, ratio);
		tile->stall_share = fmin(ratio * tile->window_share, 1);
		return;
	}
	stalls = sum_up_stalls(check, index);
	if (stalls && !stalls->result.no_data)
		tile->stall_share = stalls->result.compute_share;
	else if (!isnan(ratio))
		tile->stall_share = fmin(ratio * tile->window_share, 1);
	tile->waits_inside = tile->window_share - tile->stall_share >
				     aiectr_thresholds.disagreement ||
			     (stalls && stalls->result.idle_share - tile->idle_share >
						aiectr_thresholds.disagreement);
	if (!tile->waits_inside)
		return;
	if (stalls)
		adopt(core, stalls);
	else
		scale_compute(core, ratio, tile->stall_share);
	tile->stall_share = tile->compute_share;
}
