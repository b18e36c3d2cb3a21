// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads the running sessions periodically, so that no counter wraps unseen. */

#include <linux/ktime.h>

#include "poller.h"
#include "session.h"

/* Polls take at most one part in this many of the time: while a tile waits to be armed, and else. */
#define WAITING_DUTY_DIVISOR 4
#define ARMED_DUTY_DIVISOR   100

/* Returns zero if nothing needs polling. */
static unsigned int poll_period_ms(const struct aiectr_device *device)
{
	if (device->bus_ops->fixed_poll_ms)
		return device->engine.detached ? 0 : device->bus_ops->fixed_poll_ms;
	if (!device->engine.running)
		return 0;
	return aiectr_engine_waits(&device->engine) ? AIECTR_WAITING_POLL_MS : AIECTR_POLL_MS;
}

/* The least time between polls that keeps all sessions together within their part of the time. */
static u64 min_pause_ns(const struct aiectr_device *device)
{
	const struct aiectr_session *session;
	u64 poll_ns = 0;

	list_for_each_entry(session, &device->sessions, node) {
		if (session->arming.running && !session->ring)
			poll_ns += session->poll_ns;
	}
	return poll_ns *
	       (aiectr_engine_waits(&device->engine) ? WAITING_DUTY_DIVISOR : ARMED_DUTY_DIVISOR);
}

/*
 * A session that a reader or its ring has just sampled is skipped. On a slow bus the poll also
 * waits for @pause_ns, unless the next one would come too late to rule out a wrap.
 */
static bool needs_poll(const struct aiectr_session *session, u64 period_ns, u64 pause_ns, u64 now_ns)
{
	u64 stale_ns = now_ns - min(aiectr_arming_oldest_read_ns(&session->arming), now_ns);

	if (stale_ns + min_t(u64, period_ns, AIECTR_POLL_MS / 2 * NSEC_PER_MSEC) >=
	    AIECTR_POLL_MS * NSEC_PER_MSEC)
		return true;
	return !session->ring && stale_ns >= pause_ns;
}

static void poll_session(struct aiectr_session *session, u64 period_ns, u64 pause_ns)
{
	u64 now_ns = ktime_get_boottime_ns();

	if (!session->arming.running || !needs_poll(session, period_ns, pause_ns, now_ns))
		return;
	aiectr_session_pause(session);
	aiectr_arming_sample(&session->arming);
	aiectr_session_resume(session);
	/* The estimate grows slowly, as one poll may have been preempted or armed tiles. */
	session->poll_ns = min(ktime_get_boottime_ns() - now_ns,
			       2 * session->poll_ns + period_ns / 32);
}

static void poll_device(struct work_struct *work)
{
	struct aiectr_device *device = container_of(work, struct aiectr_device, poll.work);
	struct aiectr_session *session;
	u64 period_ns, pause_ns;

	mutex_lock(&aiectr_lock);
	aiectr_release_if_unused(device);
	period_ns = (u64)poll_period_ms(device) * NSEC_PER_MSEC;
	pause_ns = max(period_ns / 2, min_pause_ns(device));
	list_for_each_entry_reverse(session, &device->sessions, node)
		poll_session(session, period_ns, pause_ns);

	/* A late poll loses an interval, so it does not queue behind ordinary work. */
	if (poll_period_ms(device))
		queue_delayed_work(system_highpri_wq, &device->poll,
				   msecs_to_jiffies(poll_period_ms(device)));
	mutex_unlock(&aiectr_lock);
}

void aiectr_poll_init(struct aiectr_device *device)
{
	INIT_DELAYED_WORK(&device->poll, poll_device);
}
