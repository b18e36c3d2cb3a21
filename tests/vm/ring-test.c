// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests the sampling ring without the library. It runs on ve2-mmio, and prints TAP. */

#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ioctls.h"

#define MS 1000000ULL

struct ring {
	int fd;
	struct aiectr_ioc_ring shape;
	struct aiectr_ring_header *header;
};

static struct aiectr_ioc_ring shape_of(uint64_t interval_ns, uint32_t capacity, uint32_t wakeup)
{
	return (struct aiectr_ioc_ring){ interval_ns, .capacity = capacity, .wakeup = wakeup };
}

static struct ring start_ring(int fd, struct aiectr_ioc_ring shape)
{
	struct ring ring = { .fd = fd, .shape = shape };

	if (call(fd, AIECTR_START_RING, &ring.shape))
		abort();
	ring.header = mmap(NULL, ring.shape.size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (ring.header == MAP_FAILED)
		abort();
	return ring;
}

static void close_ring(const struct ring *ring)
{
	munmap(ring->header, ring->shape.size);
	close(ring->fd);
}

static uint32_t head(const struct ring *ring)
{
	return __atomic_load_n(&ring->header->head, __ATOMIC_ACQUIRE);
}

static const struct aiectr_ring_sample *sample(const struct ring *ring, uint32_t number)
{
	return (const void *)((const char *)ring->header + ring->shape.data_offset +
			      (size_t)(number % ring->shape.capacity) * ring->shape.sample_size);
}

static int events(const struct ring *ring, int timeout_ms)
{
	struct pollfd watched = { .fd = ring->fd, .events = POLLIN };

	poll(&watched, 1, timeout_ms);
	return watched.revents;
}

/* The first counter counts cycles, 1.25 in a nanosecond. */
static bool is_exact(const struct aiectr_ring_sample *before, const struct aiectr_ring_sample *after)
{
	uint64_t gain = after->values[0].total - before->values[0].total;

	return gain + 1 >= (after->begin_ns - before->end_ns) * 5 / 4 &&
	       gain <= (after->end_ns - before->begin_ns) * 5 / 4 + 1 &&
	       after->values[0].state == AIECTR_STATE_ARMED && !after->values[0].lost_intervals;
}

static void tell_sim(const char *path, const char *text)
{
	FILE *stream = fopen(path, "w");

	if (!stream || fputs(text, stream) < 0 || fclose(stream))
		abort();
}

#define REFUSES(fd, field, value)                                  \
	({                                                         \
		struct aiectr_ioc_ring bad = shape_of(MS, 16, 1);  \
		bad.field = (value);                               \
		check(call(fd, AIECTR_START_RING, &bad) == EINVAL, \
		      "refuses a ring with " #field " = " #value); \
	})

static void test_refusals(void)
{
	struct aiectr_ioc_ring shape = shape_of(MS, 16, 1);
	int fd = open(DEVICE, O_RDWR);
	struct ring ring;

	check(call(fd, AIECTR_START_RING, &shape) == ENODATA, "refuses a ring before the start");
	check(mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED && errno == ENODATA,
	      "refuses to map no ring");
	close(fd);

	fd = open_counting(cycles, 0);
	REFUSES(fd, interval_ns, 0);
	REFUSES(fd, interval_ns, UINT64_MAX);
	REFUSES(fd, capacity, 0);
	REFUSES(fd, capacity, 24);
	REFUSES(fd, capacity, 1U << 31);
	REFUSES(fd, wakeup, 0);
	REFUSES(fd, wakeup, 17);
	REFUSES(fd, flags, 2);
	REFUSES(fd, padding[2], 1);

	ring = start_ring(fd, shape);
	check(call(fd, AIECTR_START_RING, &shape) == EEXIST, "refuses a second ring");
	check(mmap(NULL, ring.shape.size + 4096, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED &&
		      mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 4096) == MAP_FAILED &&
		      mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, fd, 0) == MAP_FAILED,
	      "refuses a mapping that is too long, offset or private");
	close_ring(&ring);
}

static void test_samples(void)
{
	struct ring ring = start_ring(open_counting(cycles, 0), shape_of(2 * MS, 1024, 50));
	struct aiectr_ioc_value value;
	bool good = true;

	check(events(&ring, 30000) == POLLIN && head(&ring) >= 50, "poll waits for enough samples");
	for (int i = 0; i < 200; i++)
		good &= !read_one(ring.fd, &value) && !value.lost_intervals && !usleep(300);
	check(good, "the session can be read meanwhile");

	call(ring.fd, AIECTR_STOP, &plain_stop);
	for (uint32_t n = 1; n < head(&ring); n++)
		good &= is_exact(sample(&ring, n - 1), sample(&ring, n)) &&
			sample(&ring, n)->sequence > sample(&ring, n - 1)->sequence;
	check(good, "each sample is numbered, and its total fits its times");
	check(events(&ring, 0) == (POLLIN | POLLHUP), "a stop wakes the reader");
	ring.header->tail = head(&ring);
	check(events(&ring, 0) == POLLHUP, "and leaves only the hang-up once all is read");

	good = !start(ring.fd, 0);
	munmap(ring.header, ring.shape.size);
	ring = start_ring(ring.fd, shape_of(MS, 16, 1));
	check(good && events(&ring, 30000) == POLLIN, "the next session can have a ring too");
	close_ring(&ring);
}

/* The counter wraps in 3.4 s. */
static void test_full_ring(void)
{
	struct ring ring = start_ring(open_counting(cycles, 0), shape_of(5 * MS, 4, 1));
	const struct aiectr_ring_sample *next, *last = sample(&ring, 3);
	uint64_t dropped;

	sleep(4);
	check(head(&ring) == 4, "a full ring is not overwritten");
	dropped = ring.header->dropped;
	__atomic_store_n(&ring.header->tail, 1, __ATOMIC_RELEASE);
	while (head(&ring) == 4)
		usleep(1000);
	call(ring.fd, AIECTR_STOP, &plain_stop);

	next = sample(&ring, 4);
	check(dropped && next->sequence > 3 + dropped &&
		      next->sequence <= 4 + ring.header->dropped + ring.header->missed,
	      "what it drops is counted, and leaves a gap in the numbers");
	check(next->values[0].total > 1ULL << 32 && is_exact(last, next),
	      "the total stays exact across the gap and a wrap");
	close_ring(&ring);
}

static void test_order(void)
{
	struct aiectr_ioc_counter counters[] = { cycles, cycles, cycles };
	int fd = open(DEVICE, O_RDWR);
	const struct aiectr_ioc_value *values;
	struct ring ring;

	/* Nothing raises a user event. */
	counters[0].unit.column = 1;
	counters[0].start_event = 124;
	counters[0].stop_event = 124;
	counters[1].unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_MEMORY, 0, 0, 0 };
	counters[1].start_event = 124;
	counters[1].stop_event = 124;
	counters[2].unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_SHIM, 1, 0, 5 };
	if (program(fd, counters, 3) || start(fd, 0))
		abort();
	ring = start_ring(fd, shape_of(MS, 16, 1));
	events(&ring, 30000);
	values = sample(&ring, 0)->values;
	check(!values[0].total && values[1].total && !values[2].total,
	      "values come by column and physical row");
	close_ring(&ring);
}

static void test_slow_bus(void)
{
	const struct aiectr_ring_sample *first, *last;
	uint64_t busy_ns = 0;
	struct ring ring;

	tell_sim(SIM "access_ns", "500000");
	ring = start_ring(open_counting(cycles, 0), shape_of(MS / 10, 256, 100));
	events(&ring, 60000);
	call(ring.fd, AIECTR_STOP, &plain_stop);
	tell_sim(SIM "access_ns", "0");

	first = sample(&ring, 0);
	last = sample(&ring, 99);
	for (uint32_t n = 0; n < 99; n++)
		busy_ns += sample(&ring, n)->end_ns - sample(&ring, n)->begin_ns;
	check(ring.header->interval_ns >= 4 * MS, "a slow bus lengthens the interval, and says so");
	check(busy_ns >= 99 * MS && 4 * busy_ns <= last->begin_ns - first->begin_ns,
	      "its reads take at most a quarter of the time");
	close_ring(&ring);
}

static void test_scribbling(void)
{
	struct ring ring = start_ring(open_counting(cycles, 0), shape_of(MS, 8, 1));
	struct aiectr_ioc_value value;

	for (int i = 0; i < 100; i++) {
		memset(ring.header, i * 37, ring.shape.size);
		usleep(500);
	}
	check(!read_one(ring.fd, &value) && value.state == AIECTR_STATE_ARMED &&
		      !value.lost_intervals && value.total < 1ULL << 40,
	      "a reader that scribbles on the ring spoils only the ring");
	close_ring(&ring);
}

/* Each mapping keeps its ring, after the descriptor has moved on to another. */
static void test_memory_limit(void)
{
	struct aiectr_ioc_ring shape = shape_of(1000 * MS, 1 << 18, 1);
	int fd = open_counting(cycles, 0);
	struct ring rings[5];

	for (int i = 0; i < 5; i++) {
		rings[i] = start_ring(fd, shape);
		if (call(fd, AIECTR_STOP, &plain_stop) || start(fd, 0))
			abort();
	}
	check(call(fd, AIECTR_START_RING, &shape) == ENOSPC, "a device's rings have a limit");
	for (int i = 0; i < 5; i++)
		munmap(rings[i].header, rings[i].shape.size);
	check(!call(fd, AIECTR_START_RING, &shape), "unmapping them makes room");
	close(fd);
}

static void test_endings(void)
{
	struct ring ring = start_ring(open_counting(cycles, AIECTR_START_KEEP), shape_of(MS, 16, 1));
	unsigned long reads;
	int fd;

	close_ring(&ring);
	fd = open(DEVICE, O_RDWR);
	check(ioctl(fd, AIECTR_DISARM, &plain_stop) == 1, "a kept session outlives its ring");
	close(fd);
	reads = sim_tally(SIM "reads");
	usleep(600000);
	check(reads && sim_tally(SIM "reads") == reads, "an idle module reads nothing");

	ring = start_ring(open_counting(cycles, 0), shape_of(MS, 16, 1));
	events(&ring, 30000);
	check(tell_driver(DRIVER "unbind") && (events(&ring, 0) & POLLHUP) &&
		      sample(&ring, 0)->values[0].total && tell_driver(DRIVER "bind"),
	      "unbinding ends a ring, and its mapping stays readable");
	close_ring(&ring);
}

int main(void)
{
	setlinebuf(stdout);
	test_refusals();
	test_samples();
	test_full_ring();
	test_order();
	test_slow_bus();
	test_scribbling();
	test_memory_limit();
	test_endings();
	return 0;
}
