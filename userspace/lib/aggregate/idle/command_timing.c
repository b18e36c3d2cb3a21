// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Where we know when commands are in flight, all of that time counts, however long the core waits
 * in it, and no other time does.
 *
 * But we hear of a command's end only when its thread wakes up, which can be a millisecond late.
 * So the steps around each junction between commands are judged together: their compute took as
 * long as compute takes nearby, and the host took about as long to wake the application as to wake
 * us. Of the rest, what recurs at most junctions is the design's waiting; what comes and goes is
 * the host's.
 */

#include <math.h>
#include <sys/param.h>
#include <stdlib.h>

#include "aggregate/idle/command_timing.h"

/* Steps are gathered until a share of one part in this many would show. */
#define FAINTEST_SHARE_DIVISOR 20
/* In commands. A host that stalls lets a few go by unread. */
#define OLDEST_RATES 8
#define RECENT_NS    (8 * NSEC_PER_MSEC)

static bool is_eventful(const struct aiectr_commands *commands)
{
	return commands->idle_ns || commands->completions || commands->came_early ||
	       commands->unsure;
}

static double clamp(double value, double least, double most)
{
	return fmax(least, fmin(value, most));
}

static int compare_waits(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* Returns the lower quartile of the recent waits. */
static double recurring_wait_ns(const struct aiectr_command_timing *timing)
{
	double sorted[AIECTR_REMEMBERED_WAITS];
	size_t count = timing->wait_count < ARRAY_SIZE(sorted) ? timing->wait_count :
								 ARRAY_SIZE(sorted);

	memcpy(sorted, timing->waits_ns, sizeof(sorted));
	qsort(sorted, count, sizeof(*sorted), compare_waits);
	return fmax(0, sorted[count / 4]);
}

/* The design's part of @wait_ns, which one completion had beyond its compute and its delay. */
static double own_wait_ns(struct aiectr_command_timing *timing, double wait_ns)
{
	double own_ns;

	timing->waits_ns[timing->wait_count++ % AIECTR_REMEMBERED_WAITS] = wait_ns;
	own_ns = clamp(wait_ns, 0, recurring_wait_ns(timing));
	if (timing->wait_count < AIECTR_REMEMBERED_WAITS) {
		timing->hasty_ns += own_ns;
		timing->hasty_count++;
	}
	return own_ns;
}

/* The first completions had few to be compared with, so what has not recurred is taken back. */
static void review_first_waits(struct aiectr_command_timing *timing,
			       struct aiectr_activity *activity)
{
	struct aiectr_cycles *measured = &activity->measured;
	double excess_ns = timing->hasty_ns - timing->hasty_count * recurring_wait_ns(timing);
	u64 ns;

	timing->hasty_ns = 0;
	timing->hasty_count = 0;
	if (excess_ns <= 0 || excess_ns >= (double)measured->ns)
		return;
	ns = aiectr_whole(excess_ns);
	measured->total -= aiectr_whole((double)measured->total * excess_ns / (double)measured->ns);
	measured->ns -= ns;
	activity->idle_ns += ns;
	timing->late_ns += ns;
}

/* How long the array was at work in the pending steps, of which @in_flight_ns seemed to be in flight. */
static double working_ns(struct aiectr_command_timing *timing, double in_flight_ns,
			 double cycles_per_ns)
{
	const struct aiectr_cycles *recent = &timing->recent;
	u32 completions = timing->commands.completions;
	double delay_ns = (double)timing->commands.delay_ns, needed_ns, rest_ns, own_ns;

	if (recent->compute <= 0) {
		needed_ns = fmax(in_flight_ns - delay_ns,
				 (double)timing->pending.compute / cycles_per_ns);
		timing->coarse_ns += aiectr_whole(needed_ns);
		return needed_ns;
	}
	needed_ns = clamp((double)timing->pending.compute * (double)recent->ns /
				  (double)recent->compute,
			  0, (double)timing->pending.ns);
	rest_ns = in_flight_ns - needed_ns;

	if (timing->commands.unsure && rest_ns >= AIECTR_IDLE_NS)
		return needed_ns;
	if (!completions)
		return fmax(needed_ns, in_flight_ns);
	own_ns = completions * own_wait_ns(timing, (rest_ns - delay_ns) / completions);
	timing->late_ns += aiectr_whole(rest_ns - own_ns);
	return needed_ns + own_ns;
}

static void pass_work(struct aiectr_activity *activity, const struct aiectr_cycles *work)
{
	aiectr_cycles_add(&activity->measured, work);
	if (work->ns)
		aiectr_timeline_add(&activity->log, work->ns, work, false);
}

static void pass_idle(struct aiectr_activity *activity, u64 ns)
{
	activity->idle_ns += ns;
	aiectr_timeline_add_gap(&activity->log, ns);
}

/* Takes @fraction of @whole out of it. */
static struct aiectr_cycles take_part(struct aiectr_cycles *whole, double fraction)
{
	struct aiectr_cycles part = { (int64_t)(fraction * (double)whole->compute),
				      aiectr_whole(fraction * (double)whole->total),
				      aiectr_whole(fraction * (double)whole->ns) };

	*whole = (struct aiectr_cycles){ whole->compute - part.compute, whole->total - part.total,
					 whole->ns - part.ns };
	return part;
}

/* Firmware may slow the clock without telling the driver, so the counts come first. */
static double find_rate(const struct aiectr_command_timing *timing,
			const struct aiectr_activity *activity)
{
	if (timing->recent.ns)
		return (double)timing->recent.total / (double)timing->recent.ns;
	if (timing->counts_idle && timing->pending.total)
		return (double)timing->pending.total / (double)timing->pending.ns;
	return activity->clock_hz / 1e9;
}

static void pass_junction(struct aiectr_command_timing *timing, struct aiectr_activity *activity)
{
	const struct aiectr_cycles *pending = &timing->pending;
	double ns = (double)pending->ns, compute = (double)pending->compute;
	double rate = find_rate(timing, activity);
	double work_ns = working_ns(timing, clamp(ns - (double)timing->commands.idle_ns, 0, ns),
				    rate);
	struct aiectr_cycles work = {
		.compute = pending->compute,
		.total = MIN(aiectr_whole(fmax(work_ns * rate, compute)), pending->total),
		.ns = MIN(aiectr_whole(work_ns), pending->ns),
	};
	u64 idle_ns = pending->ns - work.ns;
	struct aiectr_cycles before;

	before = take_part(&work, compute > 0 ? clamp((double)timing->lead_in / compute, 0, 1) : 1);
	pass_work(activity, &before);
	pass_idle(activity, idle_ns);
	pass_work(activity, &work);
	if (timing->wait_count == AIECTR_REMEMBERED_WAITS)
		review_first_waits(timing, activity);
}

static void pass_pending(struct aiectr_command_timing *timing, struct aiectr_activity *activity)
{
	if (timing->commands.unsure && timing->recent.compute <= 0) {
		/* Neither the commands nor the compute say when the array was at work. */
		aiectr_cycles_add(&activity->edges, &timing->pending);
		aiectr_timeline_add_gap(&activity->log, timing->pending.ns);
	} else if (is_eventful(&timing->commands)) {
		pass_junction(timing, activity);
	} else {
		pass_work(activity, &timing->pending);
	}
	timing->pending = (struct aiectr_cycles){ 0 };
	timing->commands = (struct aiectr_commands){ 0 };
	timing->lead_in = 0;
	timing->settled = false;
}

static void pass_all(struct aiectr_command_timing *timing, struct aiectr_activity *activity)
{
	aiectr_cycles_add(&timing->pending, &timing->faint);
	timing->faint = (struct aiectr_cycles){ 0 };
	pass_pending(timing, activity);
}

static void remember_rates(struct aiectr_command_timing *timing)
{
	timing->rates_age = 0;
	aiectr_cycles_add(&timing->recent, &timing->pending);
	if (timing->recent.ns > RECENT_NS)
		take_part(&timing->recent, 0.5);
}

/* What was in flight in such a step is missing from the measurement. */
static void pass_unusable(struct aiectr_command_timing *timing, struct aiectr_activity *activity,
			  const struct aiectr_step *step, const struct aiectr_commands *commands)
{
	double ns = (double)step->cycles.ns;
	u64 in_flight_ns = aiectr_whole(fmin(ns - (double)commands->idle_ns, ns));

	timing->computing = false;
	activity->lost_ns += in_flight_ns;
	if (in_flight_ns)
		aiectr_timeline_add(&activity->log, step->cycles.ns, NULL, true);
	else
		aiectr_timeline_skip(&activity->log, step->cycles.ns);
}

static void add_step(struct aiectr_command_timing *timing, struct aiectr_activity *activity,
		     const struct aiectr_step *step, const struct aiectr_commands *commands)
{
	bool computes = step->cycles.total && step->cycles.compute > (int64_t)step->slack;
	bool unsure = commands->unsure || (commands->end_unseen && (!computes || step->late));
	bool plain = computes && !unsure && !is_eventful(commands);

	if (plain && (timing->computing || !is_eventful(&timing->commands))) {
		if (timing->settled)
			remember_rates(timing);
		pass_pending(timing, activity);
		timing->settled = timing->computing;
	} else {
		/* Whole commands go by within junctions. If that lasts, the rates are of other work. */
		if (commands->completions && timing->commands.completions) {
			if (++timing->rates_age > OLDEST_RATES)
				timing->recent = (struct aiectr_cycles){ 0 };
			pass_pending(timing, activity);
		}
		timing->settled = false;
	}

	if (!is_eventful(&timing->commands))
		timing->lead_in += step->cycles.compute;
	aiectr_cycles_add(&timing->pending, &step->cycles);
	aiectr_commands_add_times(&timing->commands, commands->idle_ns, commands->delay_ns);
	timing->commands.completions += commands->completions;
	timing->commands.came_early |= commands->came_early;
	timing->commands.unsure |= unsure;
	timing->computing = computes;
}

/* Where reads are slow and the share is low, one step's compute is lost in the skew between them. */
void aiectr_command_timing_add(struct aiectr_command_timing *timing,
			       struct aiectr_activity *activity, const struct aiectr_step *step,
			       const struct aiectr_commands *commands)
{
	struct aiectr_step gathered = *step;

	if (step->lost || commands->excluded) {
		pass_all(timing, activity);
		pass_unusable(timing, activity, step, commands);
		return;
	}

	if (commands->idle_ns >= (int64_t)step->cycles.ns && !commands->completions)
		timing->counts_idle = step->cycles.total > step->skew;
	aiectr_cycles_add(&timing->faint, &step->cycles);
	if (!is_eventful(commands) && timing->faint.compute <= (int64_t)step->slack &&
	    timing->faint.total < FAINTEST_SHARE_DIVISOR * step->slack)
		return;
	gathered.cycles = timing->faint;
	timing->faint = (struct aiectr_cycles){ 0 };
	add_step(timing, activity, &gathered, commands);
}

void aiectr_command_timing_restart(struct aiectr_command_timing *timing)
{
	struct aiectr_command_timing fresh = { .recent = timing->recent,
					       .wait_count = timing->wait_count };

	memcpy(fresh.waits_ns, timing->waits_ns, sizeof(fresh.waits_ns));
	*timing = fresh;
}

void aiectr_command_timing_finish(struct aiectr_command_timing *timing,
				  struct aiectr_activity *activity)
{
	pass_all(timing, activity);
	review_first_waits(timing, activity);
}
