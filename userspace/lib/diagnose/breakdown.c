// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where the busiest tile's working time goes, as far as the sets have counted it. */

#include <math.h>

#include "diagnose/figures.h"

/* Of the working time: this much of idle time among the stalls changes nothing. */
#define NEGLIGIBLE 0.02
/* Of all the waits: what rotation can leave of them when the other kinds are taken away. */
#define ROTATION_NOISE 0.05

static const struct {
	const char *id;
	const char *name;
} names[AIECTR_TIME_PARTS] = {
	[AIECTR_TIME_VECTOR] = { "vector", "vector instructions" },
	[AIECTR_TIME_CONFLICTS] = { "bank_conflicts", "bank conflicts" },
	[AIECTR_TIME_COMPUTE] = { "other_compute", "other compute" },
	[AIECTR_TIME_WRAPPER] = { "outside_kernel", "code outside the kernel" },
	[AIECTR_TIME_LOCK] = { "lock_stall", "waiting for a lock" },
	[AIECTR_TIME_STREAM] = { "stream_stall", "waiting for a stream" },
	[AIECTR_TIME_CASCADE] = { "cascade_stall", "waiting for the cascade" },
	[AIECTR_TIME_REST] = { "rest", "not told apart" },
};

const char *aiectr_time_part_id(enum aiectr_time_part part)
{
	return names[part].id;
}

const char *aiectr_time_part_name(enum aiectr_time_part part)
{
	return names[part].name;
}

double aiectr_tile_work(const struct aiectr_tile_result *tile)
{
	return tile->compute_share * tile->active_cycles / tile->coverage;
}

/* Unlike fmin(), this leaves an unknown @value unknown. */
static double at_most(double value, double most)
{
	return value > most ? most : value;
}

static double or_zero(double value)
{
	return isnan(value) ? 0 : value;
}

static double share_of_work(const struct aiectr_report *report,
			    const struct aiectr_tile_result *tile, const char *event, u32 mask)
{
	if (aiectr_report_is_import(report))
		return mask ? NAN :
			      aiectr_layers_core_count(report, tile->tile, event) /
				       tile->active_cycles;
	if (!report->layout)
		return NAN;
	return aiectr_report_core_count(report, tile->tile, event, mask) / tile->active_cycles;
}

double aiectr_share_of_compute(const struct aiectr_report *report,
			       const struct aiectr_tile_result *tile, const char *event)
{
	return at_most(share_of_work(report, tile, event, 0) / tile->compute_share, 1);
}

static void count_waits(const struct aiectr_report *report, double *parts)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double all = share_of_work(report, busiest, "group_stall", AIECTR_STALL_WAITS), left;

	for (int part = AIECTR_TIME_LOCK; part <= AIECTR_TIME_CASCADE; part++)
		parts[part] = share_of_work(report, busiest, names[part].id, 0);

	left = all - parts[AIECTR_TIME_LOCK] - parts[AIECTR_TIME_STREAM];
	if (!isnan(parts[AIECTR_TIME_CASCADE]) || isnan(left))
		return;
	parts[AIECTR_TIME_CASCADE] =
		left > (aiectr_layout_turns(report->layout) ? ROTATION_NOISE * all : 0) ? left : 0;
}

static double sum_waits(const double *parts)
{
	return or_zero(parts[AIECTR_TIME_LOCK]) + or_zero(parts[AIECTR_TIME_STREAM]) +
	       or_zero(parts[AIECTR_TIME_CASCADE]);
}

static bool knows_waits(const double *parts)
{
	return !isnan(parts[AIECTR_TIME_LOCK] + parts[AIECTR_TIME_STREAM] +
		      parts[AIECTR_TIME_CASCADE]);
}

/*
 * The sets count through idle time, which a core mostly spends in some stall. That can be taken out
 * if just one kind is large enough to hold it. Returns whether it could.
 */
static bool take_idle_out(double *parts, double idle, double room)
{
	double excess = fmin(sum_waits(parts) - room, idle), *holder = NULL;

	if (idle < NEGLIGIBLE || (knows_waits(parts) && excess < NEGLIGIBLE))
		return true;
	for (int part = AIECTR_TIME_LOCK; part <= AIECTR_TIME_CASCADE; part++) {
		if (isnan(parts[part]) || (holder && parts[part] >= excess))
			return false;
		if (parts[part] >= excess)
			holder = &parts[part];
	}
	if (holder)
		*holder -= excess;
	return holder;
}

/* Stalls can coincide, and rotated counts are not exact, so the kinds are scaled down to fit. */
static void split_waiting(const struct aiectr_report *report, double *parts, double room)
{
	double idle = report->busiest->idle_share / (1 - report->busiest->idle_share), scale = NAN;

	count_waits(report, parts);
	if (take_idle_out(parts, idle, room))
		scale = sum_waits(parts) > room ? room / sum_waits(parts) : 1;
	for (int part = AIECTR_TIME_LOCK; part <= AIECTR_TIME_CASCADE; part++)
		parts[part] *= scale;
	parts[AIECTR_TIME_REST] = fmax(room - sum_waits(parts), 0);
}

static void split_time(const struct aiectr_report *report, double *parts)
{
	const struct aiectr_tile_result *busiest = report->busiest;
	double unstalled = isnan(busiest->stall_share) ? busiest->compute_share :
							 busiest->stall_share;
	double compute = fmin(busiest->compute_share, unstalled);
	bool by_window = report->metric->has_window && !busiest->waits_inside;

	split_waiting(report, parts, 1 - unstalled);
	parts[AIECTR_TIME_WRAPPER] = by_window && !isnan(busiest->stall_share) ?
					     unstalled - compute :
					     NAN;
	if (by_window && isnan(busiest->stall_share) && knows_waits(parts)) {
		parts[AIECTR_TIME_WRAPPER] = parts[AIECTR_TIME_REST];
		parts[AIECTR_TIME_REST] = 0;
	}

	parts[AIECTR_TIME_CONFLICTS] = at_most(share_of_work(report, busiest, "memory_stall", 0),
					       compute);
	compute -= or_zero(parts[AIECTR_TIME_CONFLICTS]);
	parts[AIECTR_TIME_VECTOR] = at_most(share_of_work(report, busiest, "instr_vector", 0),
					    compute);
	parts[AIECTR_TIME_COMPUTE] = compute - or_zero(parts[AIECTR_TIME_VECTOR]);
}

void aiectr_breakdown_conclude(struct aiectr_report *report)
{
	struct aiectr_breakdown *breakdown = &report->run.diagnosis.breakdown;
	bool too_low = report->run.diagnosis.load_source == AIECTR_LOAD_MEASURED ?
			       report->shims.partial :
			       report->runs_assumed;

	split_time(report, breakdown->parts);
	for (int part = 0; part < AIECTR_TIME_REST; part++)
		breakdown->detailed |= part != AIECTR_TIME_COMPUTE && part != AIECTR_TIME_WRAPPER &&
				       !isnan(breakdown->parts[part]);
	breakdown->memory_load = at_most(report->load.whole, 1);
	breakdown->whole_load = too_low ? NAN : breakdown->memory_load;
}

double aiectr_buffer_waiting(const struct aiectr_report *report)
{
	const struct aiectr_breakdown *breakdown = &report->run.diagnosis.breakdown;

	return 1 - report->busiest->compute_share - or_zero(breakdown->parts[AIECTR_TIME_WRAPPER]) -
	       or_zero(breakdown->parts[AIECTR_TIME_STREAM]) -
	       or_zero(breakdown->parts[AIECTR_TIME_CASCADE]);
}

double aiectr_unexplained_share(const struct aiectr_report *report)
{
	return aiectr_buffer_waiting(report) - report->run.diagnosis.breakdown.whole_load;
}

static bool has_set(const struct aiectr_report *report, const char *title)
{
	for (size_t i = 0; report->layout && i < report->layout->selection_count; i++) {
		if (!strcmp(aiectr_selection_title(report->layout->selections[i]), title))
			return true;
	}
	return false;
}

void aiectr_report_advise_on_breakdown(struct aiectr_report *report)
{
	const double *parts = report->run.diagnosis.breakdown.parts;
	bool code = aiectr_core_limits(report) &&
		    isnan(parts[AIECTR_TIME_VECTOR] + parts[AIECTR_TIME_CONFLICTS]);
	bool waits = report->busiest->compute_share < aiectr_thresholds.core_full &&
		     !knows_waits(parts);

	/* Its events take turns, which they cannot do between two marks. */
	if ((code || waits) && !has_set(report, "speed_of_light") &&
	    !aiectr_report_is_import(report))
		aiectr_messages_add(&report->run.diagnosis.advice,
				    "To %s%s%s, measure with --metric %s,speed_of_light.",
				    code ? "look for scalar code and bank conflicts" : "",
				    code && waits ? ", and to " : "",
				    waits ? "see what the core waits for" : "",
				    report->metric->name);
}
