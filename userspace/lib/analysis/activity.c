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

#include "analysis/activity.h"

static void pass_idle(struct aiectr_activity *activity, u64 ns)
{
	activity->idle_ns += ns;
	aiectr_timeline_add(&activity->timeline, ns, NULL, false);
}

static void pass_measured(struct aiectr_activity *activity, struct aiectr_cycles cycles,
			  bool borders_idle)
{
	u64 ns = cycles.ns;

	if (borders_idle)
		cycles.ns = (u64)fmin((double)ns, (double)cycles.total * 1e9 / activity->clock_hz);
	activity->idle_ns += ns - cycles.ns;
	aiectr_cycles_add(&activity->measured, &cycles);
	aiectr_timeline_add(&activity->timeline, ns, &cycles, false);
}

static void pass_held(struct aiectr_activity *activity, bool precedes_idle)
{
	if (activity->held_is_edge || (precedes_idle && activity->quiet_counts)) {
		aiectr_cycles_add(&activity->edges, &activity->held);
		aiectr_timeline_add(&activity->timeline, activity->held.ns, NULL, false);
	} else {
		pass_measured(activity, activity->held,
			      precedes_idle || activity->held_follows_idle);
	}
	activity->held = (struct aiectr_cycles){ 0 };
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

/* What a step with compute may add to the quiet stretch beside it. */
static double fringe_ns(const struct aiectr_activity *activity, const struct aiectr_cycles *step,
			bool late)
{
	double spare = (double)step->ns - (double)step->compute * 1e9 / activity->clock_hz;

	/* A late step is taken to hide idle time only once the work has been seen to have some. */
	if (!late || !activity->idle_counted)
		spare = fmin(spare, 2 * AIECTR_READING_NS);
	return fmax(spare, 0);
}

/* Skew does not add up from step to step, so the whole stretch is held against one allowance. */
static bool is_quiet(const struct aiectr_activity *activity, const struct aiectr_step *step)
{
	u64 slack = step->slack;

	if (activity->quiet.ns && activity->quiet_slack > slack)
		slack = activity->quiet_slack;
	return !step->cycles.total ||
	       activity->quiet.compute + step->cycles.compute <= (int64_t)slack;
}

static void add_quiet(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	struct aiectr_cycles cycles = step->cycles;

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
	double gap_ns = fringe_ns(activity, &activity->held, activity->held_is_late) +
			(double)activity->quiet.ns + fringe_ns(activity, &step->cycles, step->late);

	if (!activity->idle && activity->quiet.ns && gap_ns >= AIECTR_IDLE_NS)
		begin_idle(activity);
	pass_pending(activity);

	activity->idle_counted |= activity->idle && activity->quiet_counts;
	activity->held = step->cycles;
	activity->held_is_late = step->late;
	activity->held_follows_idle = activity->idle;
	activity->held_is_edge = (activity->idle && activity->quiet_counts) ||
				 (step->late && activity->idle_counted);
	activity->idle = false;
}

void aiectr_activity_add(struct aiectr_activity *activity, const struct aiectr_step *step)
{
	if (step->lost) {
		pass_pending(activity);
		activity->lost_ns += step->cycles.ns;
		aiectr_timeline_add(&activity->timeline, step->cycles.ns, NULL, true);
	} else if (is_quiet(activity, step)) {
		add_quiet(activity, step);
	} else {
		add_compute(activity, step);
	}
}

void aiectr_activity_finish(struct aiectr_activity *activity)
{
	/* Where work comes in bursts, a last quiet stretch is an idle one that we cut short. */
	if (!activity->idle && activity->quiet.ns && activity->idle_counted)
		begin_idle(activity);
	pass_pending(activity);
}
