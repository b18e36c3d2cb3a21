/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_SESSION_H
#define AIECTR_DEVICE_SESSION_H

#include "device/device.h"

/* Counters that start, are read and stop together. A device can have several at once. */
struct aiectr_session {
	struct aiectr_device *device;
	u32 counter_count;
	u32 flags;
	/* On the module, its descriptor. Each session needs one of its own. */
	int fd;
	/* The module's mapped ring, after aiectr_session_stream(); else NULL. */
	struct aiectr_ring_header *ring;
	struct aiectr_ioc_ring ring_config;
};

/* After EBUSY, the error message names the resource and its holder. @flags are AIECTR_START_*. */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request, u32 flags);
/* Counts something else, from zero, in a session that has stopped. */
int aiectr_session_restart(struct aiectr_session *session, const struct aiectr_request *request,
			   u32 flags);
/* Takes a reading now; or, after a stop, gives the final totals. */
int aiectr_session_read(struct aiectr_session *session, struct aiectr_reading *reading);
/* Takes a last reading and frees the counters. */
int aiectr_session_stop(struct aiectr_session *session);
/* Frees the session, and stops it unless it has AIECTR_START_KEEP. Keeps the error and errno. */
void aiectr_session_close(struct aiectr_session *session);

/**
 * struct aiectr_stream - readings that the module takes by itself
 * @interval_ns: the time between readings
 * @batch: how many readings must be waiting before the reader is woken
 * @sparse: as AIECTR_RING_SPARSE
 */
struct aiectr_stream {
	u64 interval_ns;
	u32 batch;
	bool sparse;
};

/* The interval in force, and how many readings were lost to a full ring or a late timer. */
struct aiectr_stream_state {
	u64 interval_ns;
	u64 dropped;
	u64 missed;
};

static inline bool aiectr_device_streams(const struct aiectr_device *device)
{
	return device->has_ring;
}

/*
 * Starts the module's ring. The request's counters must be sorted by column, physical row, module
 * and number.
 */
int aiectr_session_stream(struct aiectr_session *session, const struct aiectr_stream *stream);
/* Sleeps, in one system call, until a batch is ready, @until_ns passes or a signal arrives. */
int aiectr_session_wait(struct aiectr_session *session, u64 until_ns);
/* When the oldest unread reading began, or U64_MAX. This and the next two make no system call. */
u64 aiectr_session_next_ns(const struct aiectr_session *session);
/* Takes the oldest unread reading, and sets its @sparse. Returns false if there is none. */
bool aiectr_session_next(struct aiectr_session *session, struct aiectr_reading *reading);
struct aiectr_stream_state aiectr_session_stream_state(const struct aiectr_session *session);

#endif
