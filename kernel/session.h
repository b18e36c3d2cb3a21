/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SESSION_H
#define AIECTR_SESSION_H

#include "driver.h"

/* All but aiectr_sessions_shut_down() need aiectr_lock. */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request,
					    struct aiectr_ioc_start *start);
void aiectr_session_pause(struct aiectr_session *session);
void aiectr_session_resume(struct aiectr_session *session);
void aiectr_session_sample(struct aiectr_session *session, bool sparse);
int aiectr_session_start_ring(struct aiectr_session *session, struct aiectr_ring *ring);
void aiectr_session_stop(struct aiectr_session *session);
void aiectr_session_close(struct aiectr_session *session);
int aiectr_sessions_stop(struct aiectr_device *device, u32 flags);
bool aiectr_sessions_keep(const struct aiectr_device *device);
void aiectr_sessions_shut_down(struct aiectr_device *device);

#endif /* AIECTR_SESSION_H */
