/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_SESSION_SET_H
#define AIECTR_PLAN_SESSION_SET_H

#include "device/session.h"
#include "plan/layout.h"

/*
 * Who yields to whom, as flags for the start. 'aiectr arm' has no priority, and so never yields. The
 * odd priorities are for the turns after a run's first round.
 */
enum {
	AIECTR_AS_SERVICE = AIECTR_START_PRIORITY(2) | AIECTR_START_WAIT,
	AIECTR_AS_BACKGROUND_RUN = AIECTR_START_PRIORITY(4) | AIECTR_START_WAIT,
	AIECTR_AS_ATTACHED_RUN = AIECTR_START_PRIORITY(6),
	AIECTR_AS_LATER_RUN = AIECTR_START_PRIORITY(8),
	AIECTR_AS_COMMAND_RUN = AIECTR_START_PRIORITY(10),
};

/* A layout that has been started. An empty group has no session; the turns' one has stopped. */
struct aiectr_session_set {
	struct aiectr_layout *layout;
	struct aiectr_session *sessions[AIECTR_FIRST_TURN + 1];
	u32 flags;
};

/* Starts the sessions, avoiding what others hold, where it can. @flags are AIECTR_START_*. */
int aiectr_session_set_start(struct aiectr_session_set *session_set, const struct aiectr_plan *plan,
			     struct aiectr_device *device, enum aiectr_purpose purpose, u32 flags);
/* The flags with which to start @group. */
u32 aiectr_session_set_flags(const struct aiectr_session_set *session_set, unsigned int group);
/* Closes the sessions, and leaves the layout to the caller. */
void aiectr_session_set_close(struct aiectr_session_set *session_set);

#endif /* AIECTR_PLAN_SESSION_SET_H */
