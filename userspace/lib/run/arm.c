// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Leaves counters running for sysfs: for one application, or for one after another. */

#include "common/clock.h"
#include "plan/plan.h"
#include "run/follower.h"

#define PATIENCE_SECONDS 10

static void warn_of_waiting(struct aiectr_session *session, struct aiectr_plan *plan, size_t count)
{
	struct aiectr_reading reading = { .values = aiectr_calloc(count * AIECTR_METRIC_COUNTERS,
								  sizeof(*reading.values)) };
	size_t waiting = 0;

	if (reading.values && !aiectr_session_read(session, &reading)) {
		for (size_t i = 0; i < count; i++)
			waiting += reading.values[i * AIECTR_METRIC_COUNTERS].state ==
				   AIECTR_STATE_WAITING;
	}
	if (waiting)
		aiectr_messages_add(
			&plan->warnings,
			"no clock yet on %zu tile%s; counting there starts about %d ms after the clock does",
			waiting, aiectr_plural(waiting), AIECTR_WAITING_POLL_MS);
	free(reading.values);
}

/* Returns how many tiles. */
static int start(struct aiectr_device *device, struct aiectr_plan *plan, u32 flags,
		 struct aiectr_session **session)
{
	size_t count;
	struct aiectr_tile_window *tiles = aiectr_plan_start(plan, device, flags, &count, session);

	if (!tiles)
		return -1;
	free(tiles);
	return (int)count;
}

static int await_partition(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_follower *follower = aiectr_follower_new(device);
	int found = follower ? aiectr_follower_begin(follower, PATIENCE_SECONDS * NSEC_PER_SEC) :
			       -1;

	if (!found)
		aiectr_fail(ETIMEDOUT,
			    "%s did not appear within %d s, so there is nothing to arm. Start the application first, or use 'aiectr arm --follow', which waits for each",
			    aiectr_follower_wish(follower).text, PATIENCE_SECONDS);
	else if (found > 0)
		aiectr_follower_warn(follower, &plan->warnings);
	aiectr_follower_free(follower);
	return found > 0 ? 0 : -1;
}

int aiectr_device_arm(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_session *session = NULL;
	int count;

	if (aiectr_device_check_keeps(device) || (device->follows && await_partition(device, plan)))
		return -1;
	count = start(device, plan, AIECTR_START_KEEP, &session);
	if (count < 0 || device->ops->refresh(device)) {
		count = -1;
	} else if (aiectr_device_is_detached(device)) {
		/* No partition would ever come for these counters. */
		aiectr_session_stop(session);
		count = aiectr_fail(ESRCH, "the application ended before it could be armed");
	} else {
		warn_of_waiting(session, plan, count);
	}
	aiectr_session_close(session);
	return count;
}

struct aiectr_follower *aiectr_follower_start(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_follower *follower;

	if (aiectr_device_check_keeps(device))
		return NULL;
	if (!device->follows) {
		aiectr_bad_input("%s is on the %s bus, where 'aiectr arm' alone outlasts applications",
				 device->name, device->board.info.bus);
		return NULL;
	}

	/* The counters start before any partition is attached, so that they fit every later one. */
	follower = aiectr_follower_new(device);
	if (follower && !device->ops->choose(device, NULL) &&
	    start(device, plan, AIECTR_START_FOLLOW, aiectr_follower_session(follower)) >= 0)
		return follower;
	aiectr_follower_free(follower);
	return NULL;
}

int aiectr_follower_step(struct aiectr_follower *follower)
{
	struct aiectr_device *device = aiectr_follower_device(follower);

	aiectr_sleep_until(aiectr_clock_ns() + AIECTR_LOOK_NS);
	if (aiectr_follower_look(follower) < 0)
		return -1;
	return !!(device->board.info.flags & AIECTR_INFO_RUNNING);
}

void aiectr_follower_finish(struct aiectr_follower *follower)
{
	struct aiectr_device *device = aiectr_follower_device(follower);

	aiectr_session_close(*aiectr_follower_session(follower));
	device->ops->detach(device);
	aiectr_follower_free(follower);
}
