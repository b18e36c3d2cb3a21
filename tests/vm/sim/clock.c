// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The clock of the whole array, which a test can divide at any moment. Times are the boot clock's. */

#include <linux/hrtimer.h>
#include <linux/sched/signal.h>
#include <linux/wait.h>

#include "sim.h"

/* The divider, and the time and the cycle at which it was set. */
static struct rate {
	u32 divider;
	u64 since_ns;
	u64 since_cycle;
} rate = { .divider = 1 };
static DEFINE_RAW_SPINLOCK(rate_lock);
static DECLARE_WAIT_QUEUE_HEAD(rate_changed);

/* The time is read under the lock, so that no cycle is ever counted at a rate that has ended. */
static struct rate read_rate(u64 *now_ns)
{
	unsigned long flags;
	struct rate copy;

	raw_spin_lock_irqsave(&rate_lock, flags);
	copy = rate;
	*now_ns = ktime_get_boottime_ns();
	raw_spin_unlock_irqrestore(&rate_lock, flags);
	return copy;
}

static u64 cycle_at(struct rate at, u64 ns)
{
	return at.since_cycle +
	       (ns - at.since_ns) * AIECTR_MODEL_CLOCK_MHZ / (1000ULL * at.divider);
}

u32 sim_clock_divider(void)
{
	return READ_ONCE(rate.divider);
}

u64 sim_clock_hz(void)
{
	return AIECTR_MODEL_CLOCK_MHZ * 1000000ULL / sim_clock_divider();
}

u64 sim_clock_cycle(void)
{
	u64 now_ns;
	struct rate now = read_rate(&now_ns);

	return cycle_at(now, now_ns);
}

/* When @cycle will come if the rate stays as it is; or the present, if it has come. */
u64 sim_clock_time_of(u64 cycle)
{
	u64 now_ns;
	struct rate now = read_rate(&now_ns);

	if (cycle <= cycle_at(now, now_ns))
		return now_ns;
	return now.since_ns + DIV64_U64_ROUND_UP((cycle - now.since_cycle) * 1000 * now.divider,
						 AIECTR_MODEL_CLOCK_MHZ);
}

void sim_clock_set_divider(u32 divider)
{
	u64 now_ns;

	raw_spin_lock_irq(&rate_lock);
	now_ns = ktime_get_boottime_ns();
	rate = (struct rate){ divider, now_ns, cycle_at(rate, now_ns) };
	raw_spin_unlock_irq(&rate_lock);
	wake_up_all(&rate_changed);
}

/* Sleeps until @cycle or @deadline_ns, whichever comes first. It fails at a signal. */
int sim_clock_sleep(u64 cycle, u64 deadline_ns)
{
	DEFINE_WAIT(wait);
	ktime_t left;

	for (;;) {
		prepare_to_wait(&rate_changed, &wait, TASK_INTERRUPTIBLE);
		left = min(sim_clock_time_of(cycle), deadline_ns);
		left -= ktime_get_boottime_ns();
		if (left <= 0 || signal_pending(current))
			break;
		schedule_hrtimeout(&left, HRTIMER_MODE_REL);
	}
	finish_wait(&rate_changed, &wait);
	return left > 0 ? -ERESTARTSYS : 0;
}
