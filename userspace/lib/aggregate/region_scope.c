// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Makes a region's scope from what the counters gained in its calls.
 *
 * Counters are read just before a call and just after it, so their gains are of a little more time
 * than the call. Where that margin is notable, a share lies between two bounds: the array may have
 * gone on in the margin as in the call, or have rested. A verdict must then hold for both.
 */

#include <math.h>
#include <sys/param.h>

#include "aggregate/region_scope.h"
#include "diagnose/diagnosis.h"
#include "profile/sampling_error.h"
#include "profile/verdict.h"

/* A margin is notable if it is more than this share of the calls' time. */
#define NOTABLE_MARGIN 0.1
/* A compute share that cannot be told from skew is taken for zero, unless it may exceed this. */
#define NEGLIGIBLE_SHARE 0.02
/* A cross-check must have seen this share of the time that the verdict's counters have. */
#define LEAST_SEEN 0.9
/* Write tasks that last less than this share of the compute do not tell when the array worked. */
#define LEAST_COVERED 0.9

struct bounds {
	double low;
	double high;
};

bool aiectr_part_has_margin(const struct aiectr_part_sums *part)
{
	return part->margin_ns > NOTABLE_MARGIN * part->ns;
}

static struct bounds bounds_of(double share, const struct aiectr_part_sums *part)
{
	double stretch = aiectr_part_has_margin(part) ? 1 + part->margin_ns / fmax(part->ns, 1) : 1;

	return (struct bounds){ fmin(share, 1), fmin(share * stretch, 1) };
}

static bool is_checked(const struct aiectr_region_sums *sums, enum aiectr_call_part part)
{
	return sums->parts[part].calls &&
	       sums->parts[part].ns >= LEAST_SEEN * sums->parts[AIECTR_CALL_VERDICT].ns;
}

static double cycles_in(const struct aiectr_report *report, double ns)
{
	return ns * (double)report->board.info.clock_hz / 1e9;
}

/* A difference of two counters is not quite zero without compute, as they are read apart. */
static struct bounds stall_share(const struct aiectr_report *report,
				 const struct aiectr_region_sums *sums,
				 enum aiectr_call_part number)
{
	const struct aiectr_part_sums *part = &sums->parts[number];
	double active = (double)part->gains[AIECTR_WHOLE];
	double compute = active - (double)part->gains[AIECTR_PART];
	double skew = cycles_in(report, sums->skew_ns);

	if (compute > skew)
		return bounds_of(compute / active, part);
	return (struct bounds){ 0,
				active > 0 ? bounds_of(fmax(compute, 0) / active, part).high : 0 };
}

/* Returns the bounds of the busy share. */
static struct bounds find_shares(const struct aiectr_report *report,
				 const struct aiectr_region_sums *sums,
				 struct aiectr_scope_core *core)
{
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_VERDICT];
	struct bounds window, stalls;

	core->cycles = (double)part->gains[AIECTR_WHOLE];
	if (report->regions.method == AIECTR_REGIONS_BY_STALLS) {
		stalls = stall_share(report, sums, AIECTR_CALL_VERDICT);
		core->stall_share = stalls.low;
		return stalls;
	}

	/* A window that was left open counts on, although the core is off. */
	window = bounds_of(core->cycles > 0 ? (double)part->gains[AIECTR_PART] / core->cycles : 0,
			   part);
	core->window_share = window.low;
	if (!is_checked(sums, AIECTR_CALL_WAITS))
		return window;
	stalls = stall_share(report, sums, AIECTR_CALL_WAITS);
	/* The stall share is left unknown where the margin alone may have made the two differ. */
	if (window.low - stalls.high > aiectr_thresholds.disagreement ||
	    window.low - stalls.low <= aiectr_thresholds.disagreement)
		core->stall_share = stalls.low;
	return isnan(core->stall_share) ? window : stalls;
}

/* Returns whether the verdict holds also if all of the margin was rest. */
static bool verdict_holds(const struct aiectr_scope *scope, struct bounds load)
{
	double busy = aiectr_core_busy(&scope->core);

	return aiectr_judge_load(busy, load.low).verdict ==
	       aiectr_judge_load(fmin(busy + scope->core.share_error, 1), load.high).verdict;
}

static void find_traffic(const struct aiectr_report *report, const struct aiectr_region_sums *sums,
			 struct aiectr_scope *scope)
{
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_SHIMS];
	const struct aiectr_part_sums *verdict = &sums->parts[AIECTR_CALL_VERDICT];
	bool lacks_channels = sums->least_channels < report->board.info.columns * AIECTR_SHIM_PORTS;
	double bytes = (double)part->gains[AIECTR_WHOLE] * report->rates.port_bytes;
	double ns = part->ns + part->margin_ns;
	/* The clock may have had another rate in these calls, so the core's own count is used. */
	double cycles = ns * (double)verdict->gains[AIECTR_WHOLE] /
			(verdict->ns + verdict->margin_ns);
	struct aiectr_scope_traffic *traffic = &scope->measured;
	struct aiectr_channel busiest;

	/* No traffic at all is no evidence: the data may come from programmable logic. */
	if (!is_checked(sums, AIECTR_CALL_SHIMS) || !part->gains[AIECTR_WHOLE] || !(cycles > 0))
		return;
	busiest = aiectr_shim_channel(0, 0, fmin((double)part->gains[AIECTR_PART] / cycles, 1));
	busiest.name = AIECTR_UNPLACED_CHANNEL;
	aiectr_channels_add(&traffic->list, busiest);
	traffic->ddr_load = bytes / report->rates.ddr_gb_per_s / ns;
	traffic->list.ddr_floor = fmin(traffic->ddr_load, 1);
	traffic->list.partial =
		lacks_channels ||
		!verdict_holds(scope, bounds_of(aiectr_channels_load(&traffic->list), part));
	traffic->partial = lacks_channels || aiectr_part_has_margin(part) ||
			   aiectr_part_has_margin(verdict);
}

/* Returns the working cycles in the calls that know the verdict's part, or NAN. */
static double working_cycles(const struct aiectr_report *report,
			     const struct aiectr_region_sums *sums)
{
	const struct aiectr_part_sums *verdict = &sums->parts[AIECTR_CALL_VERDICT];
	const struct aiectr_part_sums *shims = &sums->parts[AIECTR_CALL_SHIMS];
	double tasks = sums->task_cycles * verdict->ns / sums->task_calls_ns;
	double running = (double)shims->gains[AIECTR_PART] * verdict->ns / shims->ns;

	if (report->working_time_from != AIECTR_TIME_FROM_ARRAY ||
	    sums->task_calls_ns < LEAST_SEEN * verdict->ns ||
	    !(tasks > LEAST_COVERED * sums->compute))
		return NAN;
	/* The tasks may have been in the margin, and not in the calls. */
	if (aiectr_part_has_margin(verdict) || aiectr_part_has_margin(shims))
		return NAN;
	return fmax(tasks, fmax(sums->compute, running));
}

/* Cuts @sums down to the array's working time, as a run's are. Returns the share that was idle. */
static double leave_out_idle_time(const struct aiectr_report *report,
				  struct aiectr_region_sums *sums)
{
	/* The run has found the clock's true rate, which firmware may have lowered. */
	double cycles_per_ns = report->busiest->active_cycles / report->busiest->active_ns;
	double share = working_cycles(report, sums) / cycles_per_ns /
		       sums->parts[AIECTR_CALL_VERDICT].ns;

	if (!(share < 1))
		return isnan(share) ? NAN : 0;
	for (int number = 0; number < AIECTR_CALL_PARTS; number++) {
		struct aiectr_part_sums *part = &sums->parts[number];
		u64 *gains = part->gains, idle;

		part->ns *= share;
		part->margin_ns = 0;
		if (number == AIECTR_CALL_SHIMS)
			continue;
		/* A core that stays enabled in idle time waits all through it. */
		idle = aiectr_whole(fmax((double)gains[AIECTR_WHOLE] - part->ns * cycles_per_ns, 0));
		gains[AIECTR_WHOLE] -= MIN(idle, gains[AIECTR_WHOLE]);
		if (number == AIECTR_CALL_WAITS ||
		    report->regions.method == AIECTR_REGIONS_BY_STALLS)
			gains[AIECTR_PART] -= MIN(idle, gains[AIECTR_PART]);
	}
	return 1 - share;
}

/* Returns why the counts allow no verdict, or NULL. */
static const char *fill_counts(const struct aiectr_report *report,
			       const struct aiectr_region_sums *sums, struct aiectr_scope *scope)
{
	const struct aiectr_part_sums *part = &sums->parts[AIECTR_CALL_VERDICT];
	struct bounds share;

	if (scope->unjudged)
		return "nothing was counted that gives a verdict";
	if (!sums->count)
		return sums->dropped ? "all its calls were dropped" : "all its calls were warm-up";
	if (!part->calls)
		return "in each call the counters were not running, lost an interval, or had a PC window that had never closed";
	if (!(part->ns > 0))
		return "no time passed in it";
	if (aiectr_samples_in(report, (double)part->gains[AIECTR_WHOLE]) < AIECTR_LEAST_SAMPLES)
		return "too few samples of the status fell in it";
	share = find_shares(report, sums, &scope->core);
	if (!(share.low > 0))
		return share.high > NEGLIGIBLE_SHARE ? AIECTR_TOO_SHORT : "no core computed in it";

	aiectr_choose_share(&scope->core);
	scope->core.share_error = share.high - share.low;
	find_traffic(report, sums, scope);
	if (aiectr_scope_channels(scope) || verdict_holds(scope, (struct bounds){ NAN, NAN }))
		return NULL;
	scope->core.compute_share = NAN;
	return AIECTR_TOO_SHORT;
}

void aiectr_region_fill_scope(const struct aiectr_report *report,
			      struct aiectr_region_result *region)
{
	const struct aiectr_region_sums *sums = &region->sums;
	struct aiectr_region_sums working = *sums;
	struct aiectr_scope *scope = &region->scope;

	*scope = aiectr_scope_of(region->is_copy ? AIECTR_SCOPE_COPY : AIECTR_SCOPE_REGION,
				 region->title, region->id);
	scope->count = (double)sums->count;
	scope->dropped = (double)sums->dropped;
	scope->ns = (double)sums->total_ns / scope->count;
	scope->coverage = region->counted_share;
	scope->unjudged = region->is_copy || !report->regions.method;
	scope->core.tile = sums->tile;
	scope->idle_share = leave_out_idle_time(report, &working);
	scope->no_data = fill_counts(report, &working, scope);
}
