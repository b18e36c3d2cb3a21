/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_SESSION_H
#define AIECTR_DEVICE_SESSION_H

#include "device/device.h"

/* Counters that start, are read and stop together. A device can have several at once. */
struct aiectr_session {
	struct aiectr_device *device;
	u32 counter_count;
	u32 flags;
	/* NULL unless it streams. */
	struct aiectr_ring *ring;
};

/* With EBUSY, the message names what is in the way and who holds it. @flags are AIECTR_START_*. */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request, u32 flags);
/* Counts something else, from zero, in a session that has stopped. */
int aiectr_session_restart(struct aiectr_session *session, const struct aiectr_request *request,
			   u32 flags);
/* Takes a reading now; or, after a stop, gives the final totals. */
int aiectr_session_read(struct aiectr_session *session, struct aiectr_reading *reading);
/* Takes a last reading and frees the counters. */
int aiectr_session_stop(struct aiectr_session *session);
/* Stops it too, unless it has AIECTR_START_KEEP. It leaves the error message and errno alone. */
void aiectr_session_close(struct aiectr_session *session);

/**
 * struct aiectr_stream - readings that the module takes by itself
 * @interval_ns: how often
 * @batch: how many are worth waking up for
 * @sparse: as AIECTR_RING_SPARSE
 */
struct aiectr_stream {
	u64 interval_ns;
	u32 batch;
	bool sparse;
};

/* Of a stream so far: the interval in force, and the readings that were due and are missing. */
struct aiectr_stream_state {
	u64 interval_ns;
	u64 dropped;
	u64 missed;
};

static inline bool aiectr_device_streams(const struct aiectr_device *device)
{
	return device->ops->stream;
}

/* The request's counters must be in the order of column, physical row, module and number. */
int aiectr_session_stream(struct aiectr_session *session, const struct aiectr_stream *stream);
/* Sleeps until a batch is there, @until_ns comes or a signal does. One system call. */
int aiectr_session_wait(struct aiectr_session *session, u64 until_ns);
/* When the oldest unread reading began; U64_MAX if there is none. This and the rest make no call. */
u64 aiectr_session_next_ns(const struct aiectr_session *session);
/* Takes that reading, and sets its @sparse. False if there is none. */
bool aiectr_session_next(struct aiectr_session *session, struct aiectr_reading *reading);
struct aiectr_stream_state aiectr_session_stream_state(const struct aiectr_session *session);

#endif
