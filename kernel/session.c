// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Who owns the running counters, how long their totals stay, and the poll that keeps them exact. */

#include <linux/pid.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "driver.h"

static void session_free(struct kref *ref)
{
	struct aiectr_session *session = container_of(ref, struct aiectr_session, ref);

	put_pid(session->owner);
	kvfree(session);
}

static void forget_stopped(struct aiectr_device *device)
{
	struct aiectr_session *session, *next;

	list_for_each_entry_safe(session, next, &device->sessions, node) {
		if (!session->arming.running) {
			list_del(&session->node);
			kref_put(&session->ref, session_free);
		}
	}
}

static void schedule_poll(struct aiectr_device *device)
{
	unsigned int ms = aiectr_engine_waits(&device->engine) ? AIECTR_WAITING_POLL_MS :
								 AIECTR_POLL_MS;

	/* A late poll loses an interval, so it does not queue behind ordinary work. */
	queue_delayed_work(system_highpri_wq, &device->poll, msecs_to_jiffies(ms));
}

static void poll_sessions(struct work_struct *work)
{
	struct aiectr_device *device = container_of(work, struct aiectr_device, poll.work);
	struct aiectr_session *session;

	mutex_lock(&device->lock);
	list_for_each_entry(session, &device->sessions, node)
		aiectr_arming_sample(&session->arming);
	if (device->engine.running)
		schedule_poll(device);
	mutex_unlock(&device->lock);
}

void aiectr_sessions_init(struct aiectr_device *device)
{
	INIT_LIST_HEAD(&device->sessions);
	INIT_DELAYED_WORK(&device->poll, poll_sessions);
}

static int take_counters(struct aiectr_session *session, struct aiectr_ioc_start *start)
{
	const struct aiectr_session *other;
	struct aiectr_arming *holder;
	int err;

	err = aiectr_arming_start(&session->arming, start->flags & AIECTR_START_FORCE,
				  &start->conflict, &holder);
	if (err && holder) {
		other = container_of(holder, struct aiectr_session, arming);
		start->conflict.pid = pid_vnr(other->owner);
		if (other->kept)
			start->conflict.holder = AIECTR_HOLDER_KEPT;
	}
	return err;
}

/* Fills in the outputs of @start. The caller ends the session with aiectr_session_close(). */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request,
					    struct aiectr_ioc_start *start)
{
	u32 tiles = aiectr_engine_tiles(&device->engine);
	struct aiectr_session *session;
	int err;

	lockdep_assert_held(&device->lock);

	session = kvzalloc(struct_size(session, tiles, tiles), GFP_KERNEL_ACCOUNT);
	if (!session)
		return ERR_PTR(-ENOMEM);

	err = aiectr_arming_init(&session->arming, &device->engine, session->tiles, request);
	if (!err)
		err = take_counters(session, start);
	if (err) {
		kvfree(session);
		return ERR_PTR(err);
	}

	kref_init(&session->ref);
	session->number = ++device->armings;
	session->owner = get_pid(task_tgid(current));
	session->kept = start->flags & AIECTR_START_KEEP;

	forget_stopped(device);
	kref_get(&session->ref);
	list_add(&session->node, &device->sessions);
	/* The poll chooses its own next time, and a new session may need a sooner one. */
	mod_delayed_work(system_highpri_wq, &device->poll, 0);

	start->arming = session->number;
	start->time_ns = session->arming.end_ns;
	return session;
}

void aiectr_session_close(struct aiectr_session *session)
{
	if (!session->kept)
		aiectr_arming_stop(&session->arming);
	kref_put(&session->ref, session_free);
}

/* Stops the kept sessions, and returns how many there were. */
int aiectr_sessions_disarm(struct aiectr_device *device)
{
	struct aiectr_session *session;
	int count = 0;

	list_for_each_entry(session, &device->sessions, node) {
		if (session->kept && session->arming.running) {
			aiectr_arming_stop(&session->arming);
			count++;
		}
	}
	return count;
}

/* After this, nothing touches the bus. */
void aiectr_sessions_shut_down(struct aiectr_device *device)
{
	struct aiectr_session *session;

	mutex_lock(&device->lock);
	WRITE_ONCE(device->gone, true);
	list_for_each_entry(session, &device->sessions, node)
		aiectr_arming_stop(&session->arming);
	forget_stopped(device);
	mutex_unlock(&device->lock);

	cancel_delayed_work_sync(&device->poll);
}
