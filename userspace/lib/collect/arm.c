// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Leaves counters running for sysfs: for one application, or for one after another. */

#include "base/clock.h"
#include "collect/follower.h"
#include "plan/session_set.h"

#define PATIENCE_SECONDS 10

static void warn_of_waiting(struct aiectr_session *session, const struct aiectr_layout *layout,
			    struct aiectr_plan *plan)
{
	struct aiectr_reading reading = { .values = aiectr_calloc(session->counter_count,
								  sizeof(*reading.values)) };
	size_t waiting = 0;

	if (reading.values && !aiectr_session_read(session, &reading)) {
		aiectr_for_each_site(site, layout)
			waiting += !site->requests->optional &&
				   reading.values[site->assignments->place].state ==
					   AIECTR_STATE_WAITING;
	}
	if (waiting)
		aiectr_messages_add(
			&plan->warnings,
			"no clock yet on %zu tile%s; counting there starts about %d ms after the clock does",
			waiting, aiectr_plural(waiting), AIECTR_WAITING_POLL_MS);
	free(reading.values);
}

/* An arming has one session. The caller closes that, and frees the layout that this returns. */
static struct aiectr_layout *start(struct aiectr_device *device, struct aiectr_plan *plan,
				   u32 flags, struct aiectr_session **session)
{
	struct aiectr_session_set session_set;

	if (aiectr_session_set_start(&session_set, plan, device, AIECTR_FOR_ARM, flags))
		return NULL;
	*session = session_set.sessions[AIECTR_GROUP_VERDICT];
	aiectr_messages_add_all(&plan->warnings, &session_set.layout->warnings);
	return session_set.layout;
}

static int await_partition(struct aiectr_device *device, struct aiectr_plan *plan)
{
	int found = aiectr_await_partition(device, PATIENCE_SECONDS * NSEC_PER_SEC, &plan->warnings);

	if (!found)
		aiectr_fail(ETIMEDOUT,
			    "%s did not appear within %d s, so there is nothing to arm. Start the application first, or use 'aiectr arm --follow', which waits for each",
			    aiectr_wanted_partition(device).text, PATIENCE_SECONDS);
	return found > 0 ? 0 : -1;
}

int aiectr_device_arm(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_session *session = NULL;
	struct aiectr_layout *layout;
	int count;

	if (aiectr_require(device && plan))
		return -1;
	if (aiectr_device_check_keeps(device) || (device->follows && await_partition(device, plan)))
		return -1;
	layout = start(device, plan, AIECTR_START_KEEP, &session);
	if (!layout || device->ops->refresh(device)) {
		count = -1;
	} else if (aiectr_device_is_detached(device)) {
		/* No partition would ever come for these counters. */
		aiectr_session_stop(session);
		count = aiectr_fail(ESRCH, "the application ended before it could be armed");
	} else {
		warn_of_waiting(session, layout, plan);
		count = 0;
		aiectr_for_each_site(site, layout)
			count += !site->requests->optional;
	}
	aiectr_session_close(session);
	aiectr_layout_free(layout);
	return count;
}

struct aiectr_follower *aiectr_follower_start(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_layout *layout = NULL;
	struct aiectr_follower *follower;

	if (aiectr_require(device && plan))
		return NULL;
	if (aiectr_device_check_keeps(device))
		return NULL;

	/* The counters start before any partition is attached, so that they fit every later one. */
	follower = aiectr_follower_new(device);
	if (follower && !device->ops->choose(device, NULL))
		layout = start(device, plan, AIECTR_START_FOLLOW | AIECTR_AS_SERVICE,
			       aiectr_follower_session(follower));
	if (layout) {
		aiectr_layout_free(layout);
		return follower;
	}
	aiectr_follower_free(follower);
	return NULL;
}

int aiectr_follower_step(struct aiectr_follower *follower)
{
	struct aiectr_device *device;

	if (aiectr_require(follower))
		return -1;
	device = aiectr_follower_device(follower);
	aiectr_sleep_until(aiectr_clock_ns() + AIECTR_LOOK_NS);
	/* The mmio bus has no partition to look for. */
	if ((device->follows ? aiectr_follower_look(follower) : device->ops->refresh(device)) < 0)
		return -1;
	return !!(device->board.info.flags & AIECTR_INFO_RUNNING);
}

void aiectr_follower_finish(struct aiectr_follower *follower)
{
	struct aiectr_device *device;

	if (!follower)
		return;
	device = aiectr_follower_device(follower);
	aiectr_session_close(*aiectr_follower_session(follower));
	device->ops->detach(device);
	aiectr_follower_free(follower);
}
