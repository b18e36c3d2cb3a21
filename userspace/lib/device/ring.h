/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_RING_H
#define AIECTR_DEVICE_RING_H

#include "device/session.h"

/* Starts and maps the ring of the session that @fd is. */
int aiectr_ring_open(struct aiectr_session *session, int fd, const struct aiectr_stream *stream);
void aiectr_ring_close(struct aiectr_session *session);

#endif
