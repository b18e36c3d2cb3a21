// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* When and where the bus is used: the poll that keeps totals exact, and the way to a worker. */

#include <linux/sched.h>
#include <linux/timekeeping.h>

#include "driver.h"

#define POLL_DUTY_DIVISOR 8

struct call {
	struct work_struct work;
	void (*function)(void *data);
	void *data;
};

/* The boot clock runs on through a suspend, which then shows as a read that came too late. */
u64 aiectr_now_ns(struct aiectr_bus *bus)
{
	return ktime_get_boottime_ns();
}

static void run_call(struct work_struct *work)
{
	struct call *call = container_of(work, struct call, work);

	call->function(call->data);
}

/*
 * Calls @function, which may use the bus. AMD's driver takes its lock interruptibly, so a task
 * with a signal pending, as every killed one has, could not even clear its registers.
 */
void aiectr_in_worker(struct aiectr_device *device, void (*function)(void *data), void *data)
{
	struct call call = { .function = function, .data = data };

	lockdep_assert_held(&device->lock);

	if (!aiectr_has_partition_bus(device) || (current->flags & PF_WQ_WORKER)) {
		function(data);
		return;
	}
	INIT_WORK_ONSTACK(&call.work, run_call);
	queue_work(system_highpri_wq, &call.work);
	flush_work(&call.work);
	destroy_work_on_stack(&call.work);
}

/* Zero if there is nothing to do. */
static unsigned int poll_period_ms(const struct aiectr_device *device)
{
	if (aiectr_has_partition_bus(device))
		return device->engine.detached ? 0 : AIECTR_WAITING_POLL_MS;
	if (!device->engine.running)
		return 0;
	return aiectr_engine_waits(&device->engine) ? AIECTR_WAITING_POLL_MS : AIECTR_POLL_MS;
}

/* One session may have an eighth of the time, and all of them together a quarter. */
static u64 common_rest_ns(const struct aiectr_device *device)
{
	const struct aiectr_session *session;
	u64 poll_ns = 0;

	list_for_each_entry(session, &device->sessions, node) {
		if (session->arming.running && !session->ring)
			poll_ns += session->poll_ns;
	}
	return POLL_DUTY_DIVISOR / 2 * poll_ns;
}

/* A reader or a ring may have done the job. Short of a wrap, a slow bus is given its rest too. */
static bool needs_poll(const struct aiectr_session *session, u64 rest_ns, u64 now_ns)
{
	u64 stale_ns = now_ns - min(aiectr_arming_stalest_ns(&session->arming), now_ns);

	if (stale_ns >= AIECTR_POLL_MS / 2 * NSEC_PER_MSEC)
		return true;
	return !session->ring && stale_ns >= max(rest_ns, POLL_DUTY_DIVISOR * session->poll_ns);
}

static void poll_session(struct aiectr_session *session, u64 period_ns, u64 rest_ns)
{
	u64 now_ns = ktime_get_boottime_ns();

	if (!session->arming.running || !needs_poll(session, rest_ns, now_ns))
		return;
	aiectr_session_hold(session);
	aiectr_arming_sample(&session->arming);
	aiectr_session_resume(session);
	/* One poll that was preempted, or that armed the tiles, says little of the next. */
	session->poll_ns = min(ktime_get_boottime_ns() - now_ns,
			       2 * session->poll_ns + period_ns / 32);
}

static void poll_device(struct work_struct *work)
{
	struct aiectr_device *device = container_of(work, struct aiectr_device, poll.work);
	struct aiectr_session *session;
	u64 period_ns, rest_ns;

	mutex_lock(&device->lock);
	aiectr_partition_review(device);
	period_ns = (u64)poll_period_ms(device) * NSEC_PER_MSEC;
	rest_ns = max(period_ns / 2, common_rest_ns(device));
	list_for_each_entry_reverse(session, &device->sessions, node)
		poll_session(session, period_ns, rest_ns);

	/* A late poll loses an interval, so it does not queue behind ordinary work. */
	if (poll_period_ms(device))
		queue_delayed_work(system_highpri_wq, &device->poll,
				   msecs_to_jiffies(poll_period_ms(device)));
	mutex_unlock(&device->lock);
}

void aiectr_poll_init(struct aiectr_device *device)
{
	INIT_DELAYED_WORK(&device->poll, poll_device);
}

/* The poll chooses its own next time, and a tile that has begun to wait needs a sooner one. */
void aiectr_poll_soon(struct aiectr_device *device)
{
	mod_delayed_work(system_highpri_wq, &device->poll, 0);
}
