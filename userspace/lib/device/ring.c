// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reader's end of the module's sampling ring. */

#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "device/ring.h"

/* A reader may be kept from its CPU for this long before samples are dropped. */
#define SLACK_NS (250 * NSEC_PER_MSEC)

struct aiectr_ring {
	int fd;
	struct aiectr_ioc_ring shape;
	struct aiectr_ring_header *header;
};

static u32 choose_capacity(const struct aiectr_session *session, u64 interval_ns, u32 batch)
{
	u64 size = sizeof(struct aiectr_ring_sample) +
		   session->counter_count * sizeof(struct aiectr_ioc_value);
	u32 capacity = 16;

	while (capacity < batch + SLACK_NS / interval_ns &&
	       2 * size * capacity <= AIECTR_RING_MOST_BYTES)
		capacity *= 2;
	return capacity;
}

static int map(const struct aiectr_session *session, struct aiectr_ring *ring)
{
	if (!ioctl(ring->fd, AIECTR_START_RING, &ring->shape)) {
		ring->header = mmap(NULL, ring->shape.size, PROT_READ | PROT_WRITE, MAP_SHARED,
				    ring->fd, 0);
		if (ring->header != MAP_FAILED)
			return 0;
	}
	return aiectr_fail(errno, "%s: cannot start sampling: %s", session->device->name,
			   strerror(errno));
}

int aiectr_ring_open(struct aiectr_session *session, int fd, const struct aiectr_stream *stream)
{
	struct aiectr_ring *ring = aiectr_calloc(1, sizeof(*ring));
	struct aiectr_ioc_ring *shape;

	if (!ring)
		return -1;
	ring->fd = fd;
	shape = &ring->shape;
	shape->interval_ns = stream->interval_ns ? stream->interval_ns : 1;
	shape->capacity = choose_capacity(session, shape->interval_ns, stream->batch);
	shape->wakeup = stream->batch ? stream->batch : 1;
	if (shape->wakeup > shape->capacity / 2)
		shape->wakeup = shape->capacity / 2;
	shape->flags = stream->sparse ? AIECTR_RING_SPARSE : 0;

	if (map(session, ring)) {
		free(ring);
		return -1;
	}
	session->ring = ring;
	return 0;
}

void aiectr_ring_close(struct aiectr_session *session)
{
	if (session->ring)
		munmap(session->ring->header, session->ring->shape.size);
	free(session->ring);
	session->ring = NULL;
}

int aiectr_session_wait(struct aiectr_session *session, u64 until_ns)
{
	struct pollfd watched = { .fd = session->ring->fd, .events = POLLIN };
	u64 now_ns = aiectr_clock_ns(), left_ns = until_ns > now_ns ? until_ns - now_ns : 0;
	struct timespec left = { (time_t)(left_ns / NSEC_PER_SEC), (long)(left_ns % NSEC_PER_SEC) };

	if (ppoll(&watched, 1, &left, NULL) < 0 && errno != EINTR)
		return aiectr_fail(errno, "%s: %s", session->device->name, strerror(errno));
	if ((watched.revents & POLLHUP) && aiectr_session_next_ns(session) == U64_MAX)
		return aiectr_fail(ENODEV, "%s: cannot read the counters: %s",
				   session->device->name, strerror(ENODEV));
	return 0;
}

static const struct aiectr_ring_sample *oldest(const struct aiectr_ring *ring)
{
	u32 tail = ring->header->tail;

	if (__atomic_load_n(&ring->header->head, __ATOMIC_ACQUIRE) == tail)
		return NULL;
	return (const void *)((const char *)ring->header + ring->shape.data_offset +
			      (size_t)(tail % ring->shape.capacity) * ring->shape.sample_size);
}

u64 aiectr_session_next_ns(const struct aiectr_session *session)
{
	const struct aiectr_ring_sample *sample = oldest(session->ring);

	return sample ? sample->begin_ns : U64_MAX;
}

bool aiectr_session_next(struct aiectr_session *session, struct aiectr_reading *reading)
{
	const struct aiectr_ring_sample *sample = oldest(session->ring);
	struct aiectr_ring_header *header = session->ring->header;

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
	const struct aiectr_ring_header *header = session->ring->header;

	return (struct aiectr_stream_state){
		.interval_ns = __atomic_load_n(&header->interval_ns, __ATOMIC_RELAXED),
		.dropped = __atomic_load_n(&header->dropped, __ATOMIC_RELAXED),
		.missed = __atomic_load_n(&header->missed, __ATOMIC_RELAXED),
	};
}
