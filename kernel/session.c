// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Starts and stops sessions. A stopped session keeps its totals until the next one starts. */

#include <linux/pid.h>
#include <linux/sched/signal.h>

#include "budget.h"
#include "ring.h"
#include "session.h"
#include "worker.h"

static void session_free(struct kref *ref)
{
	struct aiectr_session *session = container_of(ref, struct aiectr_session, ref);

	put_pid(session->owner);
	aiectr_budget_free(session);
}

static void remove_stopped(struct aiectr_device *device)
{
	struct aiectr_session *session, *next;

	list_for_each_entry_safe(session, next, &device->sessions, node) {
		if (!session->arming.running) {
			list_del(&session->node);
			kref_put(&session->ref, session_free);
		}
	}
}

static void sample(void *arming)
{
	aiectr_arming_sample(arming);
}

static void sample_sparse(void *arming)
{
	aiectr_arming_sample_sparse(arming);
}

/* Stops the ring's timer from sampling the session, until aiectr_session_resume(). */
void aiectr_session_pause(struct aiectr_session *session)
{
	aiectr_release_if_unused(session->device);
	if (session->ring)
		aiectr_ring_pause(session->ring);
}

void aiectr_session_resume(struct aiectr_session *session)
{
	if (session->ring)
		aiectr_ring_resume(session->ring);
}

/* Call aiectr_session_pause() first. */
void aiectr_session_sample(struct aiectr_session *session, bool sparse)
{
	struct aiectr_device *device = session->device;
	u64 lost = session->arming.lost_intervals;

	if (session->arming.running)
		aiectr_in_worker(device, sparse ? sample_sparse : sample, &session->arming);
	if (session->arming.lost_intervals != lost && !device->bus_ops->fixed_poll_ms)
		aiectr_poll_soon(device);
}

int aiectr_session_start_ring(struct aiectr_session *session, struct aiectr_ring *ring)
{
	if (session->ring)
		return -EEXIST;
	/* The first sample of an arming checks every register, and would not fit a short interval. */
	aiectr_session_pause(session);
	aiectr_session_sample(session, false);
	if (!session->arming.running)
		return -ENODATA;
	aiectr_ring_start(ring, session);
	return 0;
}

static void stop(void *arming)
{
	aiectr_arming_stop(arming);
}

void aiectr_session_stop(struct aiectr_session *session)
{
	if (session->ring)
		aiectr_ring_stop(session->ring);
	if (session->arming.running)
		aiectr_in_worker(session->device, stop, &session->arming);
}

struct attempt {
	struct aiectr_session *session;
	struct aiectr_ioc_conflict *conflict;
	struct aiectr_arming *holder;
	int err;
};

static void attempt_start(void *data)
{
	struct attempt *attempt = data;
	struct aiectr_session *session = attempt->session;

	attempt->err = aiectr_arming_start(&session->arming,
					   session->arming.flags & AIECTR_START_FORCE,
					   attempt->conflict, &attempt->holder);
}

/* Calls @action on the rings of those that may have to yield to @session. */
static void for_lower_rings(const struct aiectr_session *session,
			    void (*action)(struct aiectr_ring *ring))
{
	const struct aiectr_session *other;

	list_for_each_entry(other, &session->device->sessions, node) {
		u32 priority = aiectr_arming_priority(&other->arming);

		if (other->ring && priority && priority < aiectr_arming_priority(&session->arming))
			action(other->ring);
	}
}

static int take_counters(struct aiectr_session *session, struct aiectr_ioc_conflict *conflict)
{
	struct attempt attempt = { session, conflict };
	const struct aiectr_session *other;

	/* Another device's rings need no pause: on a bus with partitions, they take aiectr_lock. */
	for_lower_rings(session, aiectr_ring_pause);
	aiectr_in_worker(session->device, attempt_start, &attempt);
	for_lower_rings(session, aiectr_ring_resume);
	if (attempt.err && attempt.holder) {
		other = container_of(attempt.holder, struct aiectr_session, arming);
		conflict->pid = pid_vnr(other->owner);
		if (other->arming.flags & AIECTR_DISARMABLE)
			conflict->holder = AIECTR_HOLDER_KEPT;
	} else if (attempt.err && conflict->holder == AIECTR_HOLDER_SESSION) {
		conflict->holder = AIECTR_HOLDER_PERF;
	}
	return attempt.err;
}

/* A displaced session holds no counter, so the counters alone do not limit how long the list gets. */
static bool has_too_many_sessions(const struct aiectr_device *device)
{
	const struct aiectr_session *session;
	u32 running = 0;

	list_for_each_entry(session, &device->sessions, node)
		running += session->arming.running;
	return running > aiectr_engine_tiles(&device->engine) * AIECTR_MAX_COUNTERS;
}

/* Fills in the outputs of @start. The caller ends the session with aiectr_session_close(). */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request,
					    struct aiectr_ioc_start *start)
{
	size_t size = aiectr_arming_size(&device->engine, request->counter_count);
	struct aiectr_session *session;
	int err;

	lockdep_assert_held(&aiectr_lock);

	if (has_too_many_sessions(device))
		return ERR_PTR(-ENOSPC);
	session = aiectr_budget_alloc(sizeof(*session) + size);
	if (IS_ERR(session))
		return session;
	session->device = device;

	err = aiectr_arming_init(&session->arming, &device->engine, session->storage, request);
	session->arming.flags = start->flags;
	if (!err)
		err = take_counters(session, &start->conflict);
	if (err) {
		aiectr_budget_free(session);
		return ERR_PTR(err);
	}

	kref_init(&session->ref);
	session->number = ++device->armings;
	session->owner = get_pid(task_tgid(current));

	remove_stopped(device);
	kref_get(&session->ref);
	list_add(&session->node, &device->sessions);
	aiectr_poll_soon(device);

	start->arming = session->number;
	start->time_ns = session->arming.end_ns;
	return session;
}

void aiectr_session_close(struct aiectr_session *session)
{
	if (session->ring)
		aiectr_ring_stop(session->ring);
	if (!(session->arming.flags & AIECTR_START_KEEP))
		aiectr_session_stop(session);
	kref_put(&session->ref, session_free);
}

/* Stops the sessions that were started with any of @flags, and returns how many there were. */
int aiectr_sessions_stop(struct aiectr_device *device, u32 flags)
{
	struct aiectr_session *session;
	int count = 0;

	list_for_each_entry(session, &device->sessions, node) {
		if ((session->arming.flags & flags) && session->arming.running) {
			aiectr_session_stop(session);
			count++;
		}
	}
	return count;
}

/* Whether a session that was started with AIECTR_START_KEEP is running. */
bool aiectr_sessions_keep(const struct aiectr_device *device)
{
	const struct aiectr_session *session;

	list_for_each_entry(session, &device->sessions, node) {
		if ((session->arming.flags & AIECTR_START_KEEP) && session->arming.running)
			return true;
	}
	return false;
}

/* Stops every session when the driver is unbound. The bus is not used after this. */
void aiectr_sessions_shut_down(struct aiectr_device *device)
{
	struct aiectr_session *session;

	mutex_lock(&aiectr_lock);
	WRITE_ONCE(device->gone, true);
	list_for_each_entry(session, &device->sessions, node)
		aiectr_session_stop(session);
	aiectr_release_if_unused(device);
	remove_stopped(device);
	mutex_unlock(&aiectr_lock);

	cancel_delayed_work_sync(&device->poll);
}
