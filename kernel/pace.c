// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lengthens the intervals of all devices' rings until they take a quarter of a CPU between them. */

#include <linux/atomic.h>
#include <linux/math64.h>
#include <linux/minmax.h>
#include <linux/time64.h>

#include "pace.h"

#define WHOLE_CPU	65536
#define MAX_LOAD	(WHOLE_CPU / 4)
#define MIN_INTERVAL_NS (10 * NSEC_PER_USEC)
/* A timer's interrupt costs about this much, however brief the part of it that we can time. */
#define MIN_COST_NS (2 * NSEC_PER_USEC)

#define SMOOTHING      8
#define MAX_COST_RATIO 4

/*
 * An overrun beyond this allowance is made up for by lengthening the next CATCH_UP_SAMPLES
 * intervals.
 */
#define ALLOWED_OVERRUN_NS (10 * NSEC_PER_MSEC)
#define CATCH_UP_SAMPLES   256
/* A sample that took this many times the usual was preempted, and did not use the CPU meanwhile. */
#define PREEMPTED_FACTOR 64

/* The load is shared by all devices, because a user can create more devices. */
static atomic_t users, total_load;

void aiectr_pace_start(struct aiectr_pace *pace, u64 asked_ns, u64 now_ns)
{
	asked_ns = max_t(u64, asked_ns, MIN_INTERVAL_NS);
	*pace = (struct aiectr_pace){
		.asked_ns = asked_ns,
		.interval_ns = asked_ns,
		.due_ns = now_ns,
	};
	atomic_inc(&users);
}

void aiectr_pace_stop(struct aiectr_pace *pace)
{
	atomic_sub(pace->load, &total_load);
	atomic_dec(&users);
}

/* A ring may have what the others leave, and at least an even share. */
static void choose_interval(struct aiectr_pace *pace, u64 spent_ns)
{
	int others = atomic_read(&total_load) - pace->load, load;
	int allowed = max(MAX_LOAD - others, MAX_LOAD / atomic_read(&users));
	u64 needed_ns = div_u64(pace->cost_ns * WHOLE_CPU, max(allowed, 1));

	pace->overrun_ns += div_u64(spent_ns * WHOLE_CPU, max(allowed, 1));
	pace->overrun_ns -= min(pace->overrun_ns, pace->interval_ns);
	if (pace->overrun_ns > ALLOWED_OVERRUN_NS)
		needed_ns += (pace->overrun_ns - ALLOWED_OVERRUN_NS) / CATCH_UP_SAMPLES;

	/* The margins keep the interval from changing at each sample. */
	if (needed_ns > pace->interval_ns || needed_ns < pace->interval_ns - pace->interval_ns / 4)
		pace->interval_ns = max(needed_ns + needed_ns / 8, pace->asked_ns);

	load = div64_u64(pace->cost_ns * WHOLE_CPU, pace->interval_ns);
	atomic_add(load - pace->load, &total_load);
	pace->load = load;
}

/* A sample that was preempted says little of the next, so it raises the estimate little, and briefly. */
static u64 next_estimate(u64 estimate_ns, u64 cost_ns)
{
	estimate_ns = min(estimate_ns, MAX_COST_RATIO * cost_ns);
	cost_ns = min(cost_ns, MAX_COST_RATIO * estimate_ns);
	return ((SMOOTHING - 1) * estimate_ns + cost_ns + SMOOTHING / 2) / SMOOTHING;
}

/*
 * Accounts for a sample that cost @extra_ns beside its own time, and sets when the next is due.
 * Returns how many samples were missed because their time has passed.
 */
u64 aiectr_pace_step(struct aiectr_pace *pace, u64 begin_ns, u64 end_ns, u64 extra_ns)
{
	u64 spent_ns = max_t(u64, end_ns - begin_ns + extra_ns, MIN_COST_NS);
	u64 cost_ns = spent_ns, missed = 0;

	/* The cost of the timer's interrupt cannot be measured, but shows as lateness. */
	if (begin_ns > pace->due_ns + pace->interval_ns)
		cost_ns += pace->interval_ns / 2;
	pace->cost_ns = pace->cost_ns ? next_estimate(pace->cost_ns, cost_ns) : cost_ns;
	choose_interval(pace, min(spent_ns, PREEMPTED_FACTOR * pace->cost_ns));

	pace->due_ns += pace->interval_ns;
	if (pace->due_ns <= end_ns) {
		missed = div64_u64(end_ns - pace->due_ns, pace->interval_ns) + 1;
		pace->due_ns += missed * pace->interval_ns;
	}
	return missed;
}
