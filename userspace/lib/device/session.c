// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A session on a device of any kind, and the reader's end of the module's sampling ring. */

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "device/conflict.h"
#include "device/session.h"

/* The ring holds this much time beyond a batch, so that a delayed reader loses no samples. */
#define RING_RESERVE_NS (250 * NSEC_PER_MSEC)

static void unmap_ring(struct aiectr_session *session)
{
	if (session->ring)
		munmap(session->ring, session->ring_config.size);
	session->ring = NULL;
}

int aiectr_session_restart(struct aiectr_session *session, const struct aiectr_request *request,
			   u32 flags)
{
	struct aiectr_device *device = session->device;
	struct aiectr_ioc_start start = { .flags = flags };

	unmap_ring(session);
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

void aiectr_session_close(struct aiectr_session *session)
{
	int code = errno;

	if (session) {
		unmap_ring(session);
		session->device->ops->free_session(session);
	}
	errno = code;
}

int aiectr_session_stream(struct aiectr_session *session, const struct aiectr_stream *stream)
{
	u64 sample_size = sizeof(struct aiectr_ring_sample) +
			  session->counter_count * sizeof(struct aiectr_ioc_value);
	struct aiectr_ioc_ring config = {
		.interval_ns = stream->interval_ns ? stream->interval_ns : 1,
		.capacity = 16,
		.wakeup = stream->batch ? stream->batch : 1,
		.flags = stream->sparse ? AIECTR_RING_SPARSE : 0,
	};
	void *ring = MAP_FAILED;

	while (config.capacity < stream->batch + RING_RESERVE_NS / config.interval_ns &&
	       2 * sample_size * config.capacity <= AIECTR_RING_MOST_BYTES)
		config.capacity *= 2;
	if (config.wakeup > config.capacity / 2)
		config.wakeup = config.capacity / 2;

	if (!ioctl(session->fd, AIECTR_START_RING, &config))
		ring = mmap(NULL, config.size, PROT_READ | PROT_WRITE, MAP_SHARED, session->fd, 0);
	if (ring == MAP_FAILED)
		return aiectr_fail(errno, "%s: cannot start sampling: %s", session->device->name,
				   strerror(errno));
	session->ring = ring;
	session->ring_config = config;
	return 0;
}

int aiectr_session_wait(struct aiectr_session *session, u64 until_ns)
{
	struct pollfd pollfd = { .fd = session->fd, .events = POLLIN };
	u64 now_ns = aiectr_clock_ns();
	struct timespec left = aiectr_timespec(until_ns > now_ns ? until_ns - now_ns : 0);

	if (ppoll(&pollfd, 1, &left, NULL) < 0 && errno != EINTR)
		return aiectr_fail(errno, "%s: %s", session->device->name, strerror(errno));
	if ((pollfd.revents & POLLHUP) && aiectr_session_next_ns(session) == U64_MAX)
		return aiectr_fail(ENODEV, "%s: cannot read the counters: %s",
				   session->device->name, strerror(ENODEV));
	return 0;
}

static const struct aiectr_ring_sample *oldest_sample(const struct aiectr_session *session)
{
	u32 tail = session->ring->tail;

	if (__atomic_load_n(&session->ring->head, __ATOMIC_ACQUIRE) == tail)
		return NULL;
	return (const void *)((const char *)session->ring + session->ring_config.data_offset +
			      (size_t)(tail % session->ring_config.capacity) *
				      session->ring_config.sample_size);
}

u64 aiectr_session_next_ns(const struct aiectr_session *session)
{
	const struct aiectr_ring_sample *sample = oldest_sample(session);

	return sample ? sample->begin_ns : U64_MAX;
}

bool aiectr_session_next(struct aiectr_session *session, struct aiectr_reading *reading)
{
	const struct aiectr_ring_sample *sample = oldest_sample(session);
	struct aiectr_ring_header *header = session->ring;

	if (!sample)
		return false;
	reading->sparse = sample->flags & AIECTR_SAMPLE_SPARSE;
	reading->begin_ns = sample->begin_ns;
	reading->end_ns = sample->end_ns;
	memcpy(reading->values, sample->values, session->counter_count * sizeof(*sample->values));
	__atomic_store_n(&header->tail, header->tail + 1, __ATOMIC_RELEASE);
	return true;
}

struct aiectr_stream_state aiectr_session_stream_state(const struct aiectr_session *session)
{
	const struct aiectr_ring_header *header = session->ring;

	return (struct aiectr_stream_state){
		.interval_ns = __atomic_load_n(&header->interval_ns, __ATOMIC_RELAXED),
		.dropped = __atomic_load_n(&header->dropped, __ATOMIC_RELAXED),
		.missed = __atomic_load_n(&header->missed, __ATOMIC_RELAXED),
	};
}
