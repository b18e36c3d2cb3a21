// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where the busiest core's working time goes, as far as its events were counted. */

#include <math.h>

#include "diagnose/breakdown.h"
#include "profile/verdict.h"

/* Idle time among the stalls changes nothing if it is less than this share of the working time. */
#define NEGLIGIBLE 0.02
/* The error of rotation can leave this share of all waits when the counted kinds are taken away. */
#define ROTATION_NOISE 0.05
/* A PC window that misses code and has less of the time than this is on no kernel at all. */
#define STALE_WINDOW 0.05

/* Unlike fmin(), this leaves an unknown @value unknown. */
static double at_most(double value, double most)
{
	return value > most ? most : value;
}

static double or_zero(double value)
{
	return isnan(value) ? 0 : value;
}

/* Where cascade stalls were not counted, they are what the other two kinds leave of all waits. */
static void count_waits(const struct aiectr_scope_core *core, bool rotated, double *parts)
{
	double all = core->counts[AIECTR_COUNT_WAITS] / core->cycles, left;

	parts[AIECTR_TIME_LOCK] = core->counts[AIECTR_COUNT_LOCK_STALL] / core->cycles;
	parts[AIECTR_TIME_STREAM] = core->counts[AIECTR_COUNT_STREAM_STALL] / core->cycles;
	parts[AIECTR_TIME_CASCADE] = core->counts[AIECTR_COUNT_CASCADE_STALL] / core->cycles;

	left = all - parts[AIECTR_TIME_LOCK] - parts[AIECTR_TIME_STREAM];
	if (isnan(parts[AIECTR_TIME_CASCADE]) && !isnan(left))
		parts[AIECTR_TIME_CASCADE] = left > (rotated ? ROTATION_NOISE * all : 0) ? left : 0;
}

static double sum_waits(const double *parts)
{
	return or_zero(parts[AIECTR_TIME_LOCK]) + or_zero(parts[AIECTR_TIME_STREAM]) +
	       or_zero(parts[AIECTR_TIME_CASCADE]);
}

bool aiectr_knows_waits(const double *parts)
{
	return !isnan(parts[AIECTR_TIME_LOCK] + parts[AIECTR_TIME_STREAM] +
		      parts[AIECTR_TIME_CASCADE]);
}

/*
 * Stalls are counted through idle time, which a core mostly spends in one of them. Takes the idle
 * time out if just one kind of stall is large enough to hold it, and returns whether it could.
 */
static bool take_idle_out(double *parts, double idle, double room)
{
	double excess = fmin(sum_waits(parts) - room, idle), *holder = NULL;

	if (idle < NEGLIGIBLE || (aiectr_knows_waits(parts) && excess < NEGLIGIBLE))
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

/* Stalls can coincide, and rotated counts are not exact, so the kinds are scaled to fit @room. */
static void fit_waits(double *parts, double idle_share, double room)
{
	double scale = NAN;

	if (take_idle_out(parts, idle_share / (1 - idle_share), room))
		scale = sum_waits(parts) > room ? room / sum_waits(parts) : 1;
	for (int part = AIECTR_TIME_LOCK; part <= AIECTR_TIME_CASCADE; part++)
		parts[part] *= scale;
	parts[AIECTR_TIME_REST] = fmax(room - sum_waits(parts), 0);
}

static void split_time(const struct aiectr_scope_core *core,
		       const struct aiectr_diagnosis_setup *setup, double *parts)
{
	bool is_stale = aiectr_window_misses_code(core) && core->window_share < STALE_WINDOW;
	bool by_window = !isnan(core->window_share) && !core->waits_inside && !is_stale;
	double unstalled = aiectr_core_busy(core);
	double compute = by_window ? fmin(core->window_share, unstalled) : unstalled;

	count_waits(core, setup->rotated, parts);
	fit_waits(parts, setup->counts_omit_idle ? 0 : core->idle_share, 1 - unstalled);
	parts[AIECTR_TIME_WRAPPER] = by_window && !isnan(core->stall_share) ? unstalled - compute :
									      NAN;
	if (by_window && isnan(core->stall_share) && aiectr_knows_waits(parts)) {
		parts[AIECTR_TIME_WRAPPER] = parts[AIECTR_TIME_REST];
		parts[AIECTR_TIME_REST] = 0;
	}

	parts[AIECTR_TIME_CONFLICTS] =
		at_most(core->counts[AIECTR_COUNT_MEMORY_STALL] / core->cycles, compute);
	compute -= or_zero(parts[AIECTR_TIME_CONFLICTS]);
	parts[AIECTR_TIME_VECTOR] = at_most(core->counts[AIECTR_COUNT_VECTOR] / core->cycles,
					    compute);
	parts[AIECTR_TIME_COMPUTE] = compute - or_zero(parts[AIECTR_TIME_VECTOR]);
}

void aiectr_break_down(struct aiectr_scope *scope, const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_breakdown *breakdown = &scope->diagnosis.breakdown;

	split_time(&scope->core, setup, breakdown->parts);
	for (int part = 0; part < AIECTR_TIME_REST; part++)
		breakdown->detailed |= part != AIECTR_TIME_COMPUTE && part != AIECTR_TIME_WRAPPER &&
				       !isnan(breakdown->parts[part]);
}

double aiectr_buffer_waiting(const struct aiectr_scope *scope)
{
	const double *parts = scope->diagnosis.breakdown.parts;

	return parts[AIECTR_TIME_REST] + or_zero(parts[AIECTR_TIME_LOCK]);
}

double aiectr_whole_load(const struct aiectr_scope *scope)
{
	return aiectr_scope_traffic(scope)->partial ?
		       NAN :
		       at_most(aiectr_channels_load(aiectr_scope_channels(scope)), 1);
}

double aiectr_latency_share(const struct aiectr_scope *scope)
{
	const struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;
	double on_streams = 1 - pipeline->compute - aiectr_buffer_waiting(scope);

	if (isnan(aiectr_whole_load(scope)))
		return NAN;
	return aiectr_slowest_channel(pipeline->channels)->latency +
	       fmax(pipeline->unexplained - on_streams, 0);
}
