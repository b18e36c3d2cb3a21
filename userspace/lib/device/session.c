// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A session on a device of any kind. */

#include "device/conflict.h"
#include "device/ring.h"

int aiectr_session_restart(struct aiectr_session *session, const struct aiectr_request *request,
			   u32 flags)
{
	struct aiectr_device *device = session->device;
	struct aiectr_ioc_start start = { .flags = flags };

	aiectr_ring_close(session);
	session->flags = flags;
	session->counter_count = 0;
	if (!device->ops->start(session, request, &start)) {
		session->counter_count = request->counter_count;
		return 0;
	}
	device->conflict = start.conflict;
	return errno == EBUSY ? aiectr_explain_conflict(&start.conflict) : -1;
}

struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request, u32 flags)
{
	struct aiectr_session *session = device->ops->new_session(device);

	if (!session)
		return NULL;
	session->device = device;
	if (!aiectr_session_restart(session, request, flags))
		return session;
	aiectr_session_close(session);
	return NULL;
}

int aiectr_session_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	if (!session->counter_count)
		return aiectr_fail(ENODATA, "%s: the counters did not start", session->device->name);
	return session->device->ops->read(session, reading);
}

int aiectr_session_stop(struct aiectr_session *session)
{
	return session->device->ops->stop(session);
}

int aiectr_session_stream(struct aiectr_session *session, const struct aiectr_stream *stream)
{
	return session->device->ops->stream(session, stream);
}

void aiectr_session_close(struct aiectr_session *session)
{
	int code = errno;

	if (session) {
		aiectr_ring_close(session);
		session->device->ops->free_session(session);
	}
	errno = code;
}
