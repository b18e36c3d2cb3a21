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

static int64_t bounded(int64_t ns)
{
	const int64_t most = AIECTR_MOST_NS;

	return ns < -most ? -most : MIN(ns, most);
}

void aiectr_commands_add_times(struct aiectr_commands *commands, int64_t grounded_ns, u64 delay_ns)
{
	commands->grounded_ns = bounded(commands->grounded_ns + bounded(grounded_ns));
	commands->delay_ns += MIN(delay_ns, AIECTR_MOST_NS - commands->delay_ns);
}

static bool is_eventful(const struct aiectr_commands *commands)
{
	return commands->grounded_ns || commands->landings || commands->foretold ||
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

/* What most landings have waited at least. */
static double recurring_wait_ns(const struct aiectr_flight *flight)
{
	double sorted[AIECTR_REMEMBERED_WAITS];
	size_t count = flight->wait_count < ARRAY_SIZE(sorted) ? flight->wait_count :
								 ARRAY_SIZE(sorted);

	memcpy(sorted, flight->waits_ns, sizeof(sorted));
	qsort(sorted, count, sizeof(*sorted), compare_waits);
	return fmax(0, sorted[count / 4]);
}

/* The design's part of @wait_ns, which one landing had beyond its compute and its delay. */
static double own_wait_ns(struct aiectr_flight *flight, double wait_ns)
{
	double own_ns;

	flight->waits_ns[flight->wait_count++ % AIECTR_REMEMBERED_WAITS] = wait_ns;
	own_ns = clamp(wait_ns, 0, recurring_wait_ns(flight));
	if (flight->wait_count < AIECTR_REMEMBERED_WAITS) {
		flight->hasty_ns += own_ns;
		flight->hasty_count++;
	}
	return own_ns;
}

/* The first landings had few to be compared with, so what has not recurred is taken back. */
static void review_first_waits(struct aiectr_flight *flight, struct aiectr_activity *activity)
{
	struct aiectr_cycles *measured = &activity->measured;
	double excess_ns = flight->hasty_ns - flight->hasty_count * recurring_wait_ns(flight);
	u64 ns;

	flight->hasty_ns = 0;
	flight->hasty_count = 0;
	if (excess_ns <= 0 || excess_ns >= (double)measured->ns)
		return;
	ns = aiectr_whole(excess_ns);
	measured->total -= aiectr_whole((double)measured->total * excess_ns / (double)measured->ns);
	measured->ns -= ns;
	activity->idle_ns += ns;
	flight->late_ns += ns;
}

/* How long the array was at work in the pending steps, of which @flight_ns seemed to be in flight. */
static double working_ns(struct aiectr_flight *flight, double flight_ns, double cycles_per_ns)
{
	const struct aiectr_cycles *recent = &flight->recent;
	u32 landings = flight->commands.landings;
	double delay_ns = (double)flight->commands.delay_ns, needed_ns, rest_ns, own_ns;

	if (recent->compute <= 0) {
		needed_ns = fmax(flight_ns - delay_ns,
				 (double)flight->pending.compute / cycles_per_ns);
		flight->coarse_ns += aiectr_whole(needed_ns);
		return needed_ns;
	}
	needed_ns = clamp((double)flight->pending.compute * (double)recent->ns /
				  (double)recent->compute,
			  0, (double)flight->pending.ns);
	rest_ns = flight_ns - needed_ns;

	if (flight->commands.unsure && rest_ns >= AIECTR_IDLE_NS)
		return needed_ns;
	if (!landings)
		return fmax(needed_ns, flight_ns);
	own_ns = landings * own_wait_ns(flight, (rest_ns - delay_ns) / landings);
	flight->late_ns += aiectr_whole(rest_ns - own_ns);
	return needed_ns + own_ns;
}

static void pass_work(struct aiectr_activity *activity, const struct aiectr_cycles *work)
{
	aiectr_cycles_add(&activity->measured, work);
	if (work->ns)
		aiectr_timeline_add(&activity->timeline, work->ns, work, false);
}

static void pass_idle(struct aiectr_activity *activity, u64 ns)
{
	activity->idle_ns += ns;
	aiectr_timeline_add_gap(&activity->timeline, ns);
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
static double find_rate(const struct aiectr_flight *flight, const struct aiectr_activity *activity)
{
	if (flight->recent.ns)
		return (double)flight->recent.total / (double)flight->recent.ns;
	if (flight->counts_idle && flight->pending.total)
		return (double)flight->pending.total / (double)flight->pending.ns;
	return activity->clock_hz / 1e9;
}

static void pass_junction(struct aiectr_flight *flight, struct aiectr_activity *activity)
{
	const struct aiectr_cycles *pending = &flight->pending;
	double ns = (double)pending->ns, compute = (double)pending->compute;
	double rate = find_rate(flight, activity);
	double work_ns = working_ns(flight, clamp(ns - (double)flight->commands.grounded_ns, 0, ns),
				    rate);
	struct aiectr_cycles work = {
		.compute = pending->compute,
		.total = MIN(aiectr_whole(fmax(work_ns * rate, compute)), pending->total),
		.ns = MIN(aiectr_whole(work_ns), pending->ns),
	};
	u64 idle_ns = pending->ns - work.ns;
	struct aiectr_cycles before;

	before = take_part(&work, compute > 0 ? clamp((double)flight->lead_in / compute, 0, 1) : 1);
	pass_work(activity, &before);
	pass_idle(activity, idle_ns);
	pass_work(activity, &work);
	if (flight->wait_count == AIECTR_REMEMBERED_WAITS)
		review_first_waits(flight, activity);
}

static void pass_pending(struct aiectr_flight *flight, struct aiectr_activity *activity)
{
	if (flight->commands.unsure && flight->recent.compute <= 0) {
		/* Neither the commands nor the compute say when the array was at work. */
		aiectr_cycles_add(&activity->edges, &flight->pending);
		aiectr_timeline_add_gap(&activity->timeline, flight->pending.ns);
	} else if (is_eventful(&flight->commands)) {
		pass_junction(flight, activity);
	} else {
		pass_work(activity, &flight->pending);
	}
	flight->pending = (struct aiectr_cycles){ 0 };
	flight->commands = (struct aiectr_commands){ 0 };
	flight->lead_in = 0;
	flight->settled = false;
}

static void pass_all(struct aiectr_flight *flight, struct aiectr_activity *activity)
{
	aiectr_cycles_add(&flight->pending, &flight->faint);
	flight->faint = (struct aiectr_cycles){ 0 };
	pass_pending(flight, activity);
}

static void remember_rates(struct aiectr_flight *flight)
{
	flight->rates_age = 0;
	aiectr_cycles_add(&flight->recent, &flight->pending);
	if (flight->recent.ns > RECENT_NS)
		take_part(&flight->recent, 0.5);
}

/* What was in flight in such a step is missing from the measurement. */
static void pass_unusable(struct aiectr_flight *flight, struct aiectr_activity *activity,
			  const struct aiectr_step *step, const struct aiectr_commands *commands)
{
	double ns = (double)step->cycles.ns;
	u64 flight_ns = aiectr_whole(fmin(ns - (double)commands->grounded_ns, ns));

	flight->computing = false;
	activity->lost_ns += flight_ns;
	if (flight_ns)
		aiectr_timeline_add(&activity->timeline, step->cycles.ns, NULL, true);
	else
		aiectr_timeline_skip(&activity->timeline, step->cycles.ns);
}

static void add_step(struct aiectr_flight *flight, struct aiectr_activity *activity,
		     const struct aiectr_step *step, const struct aiectr_commands *commands)
{
	bool computes = step->cycles.total && step->cycles.compute > (int64_t)step->slack;
	bool unsure = commands->unsure || (commands->heedless && (!computes || step->late));
	bool plain = computes && !unsure && !is_eventful(commands);

	if (plain && (flight->computing || !is_eventful(&flight->commands))) {
		if (flight->settled)
			remember_rates(flight);
		pass_pending(flight, activity);
		flight->settled = flight->computing;
	} else {
		/* Whole commands go by within junctions. If that lasts, the rates are of other work. */
		if (commands->landings && flight->commands.landings) {
			if (++flight->rates_age > OLDEST_RATES)
				flight->recent = (struct aiectr_cycles){ 0 };
			pass_pending(flight, activity);
		}
		flight->settled = false;
	}

	if (!is_eventful(&flight->commands))
		flight->lead_in += step->cycles.compute;
	aiectr_cycles_add(&flight->pending, &step->cycles);
	aiectr_commands_add_times(&flight->commands, commands->grounded_ns, commands->delay_ns);
	flight->commands.landings += commands->landings;
	flight->commands.foretold |= commands->foretold;
	flight->commands.unsure |= unsure;
	flight->computing = computes;
}

/* Where reads are slow and the share is low, one step's compute is lost in the skew between them. */
void aiectr_flight_add(struct aiectr_flight *flight, struct aiectr_activity *activity,
		       const struct aiectr_step *step, const struct aiectr_commands *commands)
{
	struct aiectr_step gathered = *step;

	if (step->lost || commands->excluded) {
		pass_all(flight, activity);
		pass_unusable(flight, activity, step, commands);
		return;
	}

	if (commands->grounded_ns >= (int64_t)step->cycles.ns && !commands->landings)
		flight->counts_idle = step->cycles.total > step->skew;
	aiectr_cycles_add(&flight->faint, &step->cycles);
	if (!is_eventful(commands) && flight->faint.compute <= (int64_t)step->slack &&
	    flight->faint.total < FAINTEST_SHARE_DIVISOR * step->slack)
		return;
	gathered.cycles = flight->faint;
	flight->faint = (struct aiectr_cycles){ 0 };
	add_step(flight, activity, &gathered, commands);
}

void aiectr_flight_restart(struct aiectr_flight *flight)
{
	struct aiectr_flight fresh = { .recent = flight->recent, .wait_count = flight->wait_count };

	memcpy(fresh.waits_ns, flight->waits_ns, sizeof(fresh.waits_ns));
	*flight = fresh;
}

void aiectr_flight_finish(struct aiectr_flight *flight, struct aiectr_activity *activity)
{
	pass_all(flight, activity);
	review_first_waits(flight, activity);
}
