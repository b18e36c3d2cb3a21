// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "aggregate/idle/idle.h"
#include "aggregate/idle/shim_check.h"
#include "aggregate/idle/waits.h"

struct aiectr_idle {
	struct aiectr_idle_context context;
	struct aiectr_cores cores;
	struct aiectr_array_step latest;
	struct aiectr_waits_check waits;
	struct aiectr_shim_log shims;
};

static int start(struct aiectr_idle *idle)
{
	const struct aiectr_report *report = idle->context.report;
	struct aiectr_cores *cores = &idle->cores;

	cores->items = aiectr_calloc(report->tile_count, sizeof(*cores->items));
	if (!cores->items)
		return -1;
	for (; cores->count < report->tile_count; cores->count++)
		cores->items[cores->count].result = report->tiles[cores->count];
	return 0;
}

static int copy(struct aiectr_idle *idle, const struct aiectr_idle *from)
{
	idle->latest = from->latest;
	idle->shims = from->shims;
	return aiectr_cores_copy(&idle->cores, &from->cores) ?
		       -1 :
		       aiectr_waits_copy(&idle->waits, &from->waits);
}

struct aiectr_idle *aiectr_idle_new(struct aiectr_idle_context context,
				    const struct aiectr_idle *from)
{
	struct aiectr_idle *idle = aiectr_calloc(1, sizeof(*idle));

	if (!idle)
		return NULL;
	idle->context = context;
	idle->cores = (struct aiectr_cores){ context.report, context.report->metric, context.pace,
					     .gauge = &idle->shims.gauge };
	idle->waits = (struct aiectr_waits_check){ context.report, &idle->cores, context.pace,
						   .progress = context.progress };
	if (!aiectr_waits_init(&idle->waits) && !(from ? copy(idle, from) : start(idle)))
		return idle;
	aiectr_idle_free(idle);
	return NULL;
}

void aiectr_idle_free(struct aiectr_idle *idle)
{
	if (!idle)
		return;
	aiectr_cores_free(&idle->cores);
	aiectr_waits_free(&idle->waits);
	free(idle);
}

static int count(struct aiectr_idle *idle, const struct aiectr_sample *sample)
{
	const struct aiectr_group_state *group = &idle->context.groups->items[sample->group];
	const struct aiectr_progress *progress = idle->context.progress;

	if (sample->group == AIECTR_GROUP_WAITS)
		return aiectr_waits_add(&idle->waits, sample,
					progress->exclusions != group->last_progress.exclusions);
	if (sample->group == AIECTR_GROUP_SHIMS && idle->shims.gauge.count)
		aiectr_shim_log_add(&idle->shims, idle->context.report, progress, group, sample);
	return 0;
}

int aiectr_idle_take(struct aiectr_idle *idle, const struct aiectr_sample *sample)
{
	struct aiectr_progress *progress = idle->context.progress;
	struct aiectr_report *report = idle->context.report;

	switch (sample->kind) {
	case AIECTR_SAMPLE_BEGIN:
		aiectr_cores_begin(&idle->cores, sample->reading, sample->idle, progress);
		break;
	case AIECTR_SAMPLE_STEP:
		idle->latest = aiectr_cores_add(&idle->cores, sample->reading, sample->commands,
						progress);
		report->lost_intervals += idle->latest.lost_intervals;
		break;
	case AIECTR_SAMPLE_MARK:
		return sample->group == AIECTR_GROUP_WAITS ?
			       aiectr_waits_begin(&idle->waits, sample) :
			       0;
	case AIECTR_SAMPLE_COUNT:
		return count(idle, sample);
	case AIECTR_SAMPLE_CLEAR:
		if (report->layout->groups[AIECTR_GROUP_SHIMS].counter_count && !idle->shims.dropped)
			aiectr_shim_log_begin(&idle->shims, report, progress);
		break;
	case AIECTR_SAMPLE_DROP_SHIMS:
		idle->shims.dropped = true;
		idle->shims.gauge.count = 0;
		break;
	case AIECTR_SAMPLE_POWER:
		break;
	}
	return 0;
}

void aiectr_idle_finish(struct aiectr_idle *idle)
{
	struct aiectr_report *report = idle->context.report;

	for (size_t i = 0; i < report->tile_count; i++) {
		aiectr_core_sum_up(&idle->cores, &idle->cores.items[i]);
		aiectr_waits_conclude(&idle->waits, i);
	}
	/* The last interval of each core takes its memory load from the shims' last steps. */
	aiectr_shim_log_finish(&idle->shims, report, idle->context.progress);

	for (size_t i = 0; i < report->tile_count; i++) {
		struct aiectr_core *core = &idle->cores.items[i];
		struct aiectr_tile_result *tile = &report->tiles[i];

		*tile = core->result;
		tile->measured = core->activity.measured;
		tile->edges = core->activity.edges;
		tile->timeline = aiectr_timeline_finish(&core->activity.log);
		tile->late_ns = core->timing.late_ns;
		tile->coarse_ns = core->timing.coarse_ns;
		tile->last_open_ns = core->open.ns;
	}
}

bool aiectr_idle_array_computes(const struct aiectr_idle *idle)
{
	return idle->latest.computes;
}

bool aiectr_idle_has_computed(const struct aiectr_idle *idle, size_t core)
{
	return idle->cores.items[core].activity.measured.compute > 0;
}

bool aiectr_idle_shows_compute(const struct aiectr_idle *idle, const struct aiectr_reading *reading)
{
	for (size_t i = 0; i < idle->cores.count; i++) {
		if (aiectr_cores_show_compute(&idle->cores,
					      &reading->values[i * AIECTR_METRIC_COUNTERS],
					      reading->end_ns - reading->begin_ns))
			return true;
	}
	return false;
}

bool aiectr_idle_is_bursty(const struct aiectr_idle *idle)
{
	const struct aiectr_gauge *gauge = &idle->shims.gauge;

	if (!gauge->count ||
	    !(idle->context.report->shims.idle_running || aiectr_gauge_saw_traffic(gauge)))
		return false;
	for (size_t i = 0; i < idle->cores.count; i++) {
		const struct aiectr_activity *activity = &idle->cores.items[i].activity;

		if (activity->idle_ns && activity->measured.ns)
			return true;
	}
	return false;
}

u64 aiectr_idle_waits_sweep_ns(const struct aiectr_idle *idle)
{
	return idle->waits.stalls_pace.fastest_sweep_ns;
}
