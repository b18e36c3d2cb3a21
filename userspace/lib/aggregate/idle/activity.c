// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Idle time is not waiting for memory, but to the counters both are cycles without compute. Only
 * their length tells them apart.
 *
 * The step in which a burst of work begins or ends is partly idle, and would drag the share down.
 * Such edges are kept out of it, unless the total stands still when idle and so leaves the idle
 * part out by itself.
 */

#include <math.h>

#include "aggregate/idle/activity.h"

/* A gap's length is an estimate, and one of just a millisecond must not fall short by its error. */
#define LEAST_GAP_NS (0.98 * AIECTR_IDLE_NS)

static void pass_idle(struct aiectr_activity *activity, u64 ns)
{
	activity->idle_ns += ns;
	activity->idle_counted |= activity->quiet_counts;
	aiectr_timeline_add(&activity->log, ns, NULL, false);
}

/* Time in which even the total stood still was idle. */
static void trim_to_total(struct aiectr_activity *activity, struct aiectr_cycles *cycles)
{
	u64 ns = aiectr_whole(
		fmin((double)cycles->ns, (double)cycles->total * 1e9 / activity->clock_hz));

	activity->idle_ns += cycles->ns - ns;
	cycles->ns = ns;
}

static void pass_measured(struct aiectr_activity *activity, struct aiectr_cycles cycles,
			  bool borders_idle)
{
	u64 ns = cycles.ns;

	if (!ns)
		return;
	if (borders_idle)
		trim_to_total(activity, &cycles);
	aiectr_cycles_add(&activity->measured, &cycles);
	aiectr_timeline_add(&activity->log, ns, &cycles, false);
}

static void pass_held(struct aiectr_activity *activity, bool precedes_idle)
{
	struct aiectr_cycles held = activity->held;

	activity->held = (struct aiectr_cycles){ 0 };
	if (!held.ns)
		return;

	if (activity->held_purity == AIECTR_STEP_EDGE || (precedes_idle && activity->quiet_counts)) {
		aiectr_timeline_add_edge(&activity->log, held.ns);
		trim_to_total(activity, &held);
		aiectr_cycles_add(&activity->edges, &held);
	} else if (activity->held_purity == AIECTR_STEP_SUSPECT) {
		aiectr_cycles_add(&activity->suspects, &held);
		aiectr_timeline_skip(&activity->log, held.ns);
	} else {
		pass_measured(activity, held, precedes_idle || activity->held_follows_idle);
	}
}

static void begin_idle(struct aiectr_activity *activity)
{
	pass_held(activity, true);
	pass_idle(activity, activity->quiet.ns);
	activity->idle = true;
}

/* What is pending was work: the quiet steps, if any, were too few to be idle. */
static void pass_pending(struct aiectr_activity *activity)
{
	if (!activity->idle) {
		pass_held(activity, false);
		pass_measured(activity, activity->quiet, false);
	}
	activity->quiet = (struct aiectr_cycles){ 0 };
}

static double rate_of(const struct aiectr_cycles *cycles)
{
	return cycles->compute > 0 ? (double)cycles->compute / (double)cycles->ns : 0;
}

/* The quiet steps, and what the steps on either side did not need for their compute. */
static double gap_ns(const struct aiectr_activity *activity, const struct aiectr_cycles *next)
{
	const struct aiectr_cycles *held = &activity->held;
	double rate = fmax(rate_of(&activity->busy), fmax(rate_of(held), rate_of(next)));
	double ns = (double)activity->quiet.ns;

	if (rate > 0)
		ns += (double)held->ns * (1 - rate_of(held) / rate) +
		      (double)next->ns * (1 - rate_of(next) / rate);
	return ns;
}

/* Skew does not add up from step to step, so the whole stretch is held against one allowance. */
static bool is_quiet(const struct aiectr_activity *activity, const struct aiectr_step *step)
{
	u64 slack = activity->idle ? step->most_slack : step->slack;

	if (!step->cycles.total)
		return true;
	if (activity->quiet.ns && activity->quiet_slack > slack)
		slack = activity->quiet_slack;
	return !step->array_computes &&
	       activity->quiet.compute + step->cycles.compute <= (int64_t)slack;
}

static void add_quiet(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	struct aiectr_cycles cycles = step->cycles;

	/* Compute is read first, so its last cycles may come a step after the total's. */
	if (!cycles.total && activity->held.ns && !activity->quiet.ns && cycles.compute > 0 &&
	    cycles.compute <= (int64_t)step->skew &&
	    activity->held.compute + cycles.compute <= (int64_t)activity->held.total)
		activity->held.compute += cycles.compute;
	/* A window that was left open counts on, although the core is off. */
	if (!cycles.total)
		cycles.compute = 0;
	if (!activity->quiet.ns)
		activity->quiet_slack = step->slack;
	aiectr_cycles_add(&activity->quiet, &cycles);
	activity->quiet_counts = cycles.total;

	if (activity->idle)
		pass_idle(activity, cycles.ns);
	else if (activity->quiet.ns >= AIECTR_IDLE_NS)
		begin_idle(activity);
}

static void add_compute(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	bool may_be_skew = !step->array_computes &&
			   step->cycles.compute <= (int64_t)step->most_slack;
	bool suspect = step->late || may_be_skew;

	if (!activity->quiet.ns && activity->held_purity == AIECTR_STEP_CLEAR) {
		activity->busy = activity->held;
		/* If this step was quiet in truth, the one before it was an edge. */
		if (may_be_skew)
			activity->held_purity = AIECTR_STEP_SUSPECT;
	}
	if (activity->quiet.ns && !activity->idle && gap_ns(activity, &step->cycles) >= LEAST_GAP_NS)
		begin_idle(activity);

	/* A quiet stretch that was under way when we began is of unknown length. */
	if (activity->quiet.ns && !activity->idle && !activity->log.current.end_ns &&
	    !activity->held.ns) {
		aiectr_cycles_add(&activity->suspects, &activity->quiet);
		aiectr_timeline_skip(&activity->log, activity->quiet.ns);
		activity->quiet = (struct aiectr_cycles){ 0 };
		suspect = true;
	}
	pass_pending(activity);

	activity->held = step->cycles;
	activity->held_follows_idle = activity->idle;
	if (activity->idle && activity->quiet_counts)
		activity->held_purity = AIECTR_STEP_EDGE;
	else
		activity->held_purity = suspect ? AIECTR_STEP_SUSPECT : AIECTR_STEP_CLEAR;
	activity->idle = false;
}

void aiectr_activity_begin_idle(struct aiectr_activity *activity, bool total_counts)
{
	activity->idle = true;
	activity->quiet_counts = total_counts;
	activity->idle_counted = total_counts;
}

/* Plain compute that follows plain compute. Nearly all steps are so, and need none of the above. */
static bool is_steady(const struct aiectr_activity *activity, const struct aiectr_step *step)
{
	return step->array_computes && step->cycles.total && !step->lost && !step->late &&
	       activity->held.ns && activity->held_purity == AIECTR_STEP_CLEAR &&
	       !activity->held_follows_idle && !activity->quiet.ns && !activity->idle;
}

/* The copies come last, since reading a copy straight back stalls the CPU. */
static void add_steady(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	aiectr_cycles_add(&activity->measured, &activity->held);
	aiectr_timeline_add(&activity->log, activity->held.ns, &activity->held, false);
	activity->busy = activity->held;
	activity->held = step->cycles;
}

void aiectr_activity_add(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	if (is_steady(activity, step)) {
		add_steady(activity, step);
	} else if (step->lost) {
		pass_pending(activity);
		activity->lost_ns += step->cycles.ns;
		aiectr_timeline_add(&activity->log, step->cycles.ns, NULL, true);
	} else if (is_quiet(activity, step)) {
		add_quiet(activity, step);
	} else {
		add_compute(activity, step);
	}
}

void aiectr_activity_finish(struct aiectr_activity *activity)
{
	struct aiectr_cycles *suspects = &activity->suspects;

	/* Where work comes in bursts, a last quiet stretch is an idle one that we cut short. */
	if (!activity->idle && activity->quiet.ns && activity->idle_counted)
		begin_idle(activity);
	pass_pending(activity);

	if (activity->idle_ns)
		trim_to_total(activity, suspects);
	if (activity->idle_counted) {
		aiectr_cycles_add(&activity->edges, suspects);
		return;
	}
	if (!activity->measured.total)
		aiectr_timeline_add(&activity->log, 0, suspects, false);
	aiectr_cycles_add(&activity->measured, suspects);
}
