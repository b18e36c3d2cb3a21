// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: ring-bench cost TILES INTERVAL_US | hold TILES INTERVAL_US | allocations INTERVAL_US
 * For bench-ring.sh, on one CPU of ve2-ram under -icount, where an instruction takes a nanosecond.
 *
 * cost:        prints the instructions for each counter and sample. They are found by how much a
 *              busy loop slows down, so the timer's interrupt is in them.
 * hold:        fails unless the interval holds for a second, with no sample dropped or missed.
 * allocations: prints how often the library allocates in a run's second second.
 */

#include <stdlib.h>

#include "base/clock.h"
#include "device/session.h"
#include "window.h"

#define BATCH 128

static struct aiectr_ioc_value values[2 * WINDOW_TILES];
static unsigned long allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size)
{
	allocations++;
	return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
	allocations++;
	return __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
	allocations++;
	return __real_realloc(old, size);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void require(bool good)
{
	if (good)
		return;
	fprintf(stderr, "ring-bench: %s\n", aiectr_error_message());
	exit(2);
}

static struct aiectr_session *start(struct aiectr_device *device, u32 tiles)
{
	const struct aiectr_request request = window_request(tiles);
	struct aiectr_session *session = aiectr_session_start(device, &request, 0);

	require(session);
	return session;
}

static u64 spin_ns(void)
{
	u64 begin_ns = aiectr_clock_ns();

	for (int i = 0; i < 10000000; i++)
		__asm__ volatile("");
	return aiectr_clock_ns() - begin_ns;
}

static u64 samples_between(struct aiectr_session *session, u64 begin_ns, u64 end_ns)
{
	struct aiectr_reading reading = { .values = values };
	u64 count = 0;

	while (aiectr_session_next(session, &reading))
		count += reading.begin_ns >= begin_ns && reading.begin_ns < end_ns;
	return count;
}

static int cost(struct aiectr_session *session, const struct aiectr_stream *stream)
{
	u64 alone_ns = U64_MAX;
	double best = 1e9;

	for (int round = 0; round < 5; round++) {
		u64 ns = spin_ns();

		alone_ns = ns < alone_ns ? ns : alone_ns;
	}
	require(!aiectr_session_stream(session, stream));
	for (int round = 0; round < 5; round++) {
		u64 begin_ns = aiectr_clock_ns(), ns = spin_ns();
		double each = (double)(ns - alone_ns) / session->counter_count /
			      (double)samples_between(session, begin_ns, begin_ns + ns);

		best = each < best ? each : best;
	}
	printf("%.1f\n", best);
	return 0;
}

static int hold(struct aiectr_session *session, const struct aiectr_stream *stream)
{
	u64 begin_ns, count = 0;
	struct aiectr_stream_state state;

	require(!aiectr_session_stream(session, stream));
	begin_ns = aiectr_clock_ns();
	while (aiectr_clock_ns() < begin_ns + NSEC_PER_SEC + stream->interval_ns) {
		require(!aiectr_session_wait(session, aiectr_clock_ns() + NSEC_PER_SEC));
		count += samples_between(session, begin_ns, begin_ns + NSEC_PER_SEC);
	}
	state = aiectr_session_stream_state(session);
	printf("%llu samples, %llu dropped, %llu missed, ending at %llu ns\n", count, state.dropped,
	       state.missed, state.interval_ns);
	return state.dropped || state.missed || count + 1 < NSEC_PER_SEC / stream->interval_ns;
}

static unsigned long allocations_in_a_second(struct aiectr_run *run)
{
	u64 end_ns = aiectr_clock_ns() + NSEC_PER_SEC;

	allocations = 0;
	while (aiectr_clock_ns() < end_ns)
		require(aiectr_run_sample(run) > 0);
	return allocations;
}

static int count_allocations(struct aiectr_device *device, u64 interval_ns)
{
	struct aiectr_run_options options = { .size = sizeof(options), .interval_ns = interval_ns };
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_run *run;

	require(plan && !aiectr_plan_set_metric(plan, "compute_io_stalls"));
	run = aiectr_run_start(device, plan, &options);
	require(run);
	allocations_in_a_second(run);
	printf("%lu\n", allocations_in_a_second(run));
	return 0;
}

int main(int argc, char **argv)
{
	struct aiectr_device *device = aiectr_device_open(NULL);
	const struct aiectr_stream stream = {
		.interval_ns = strtoull(argv[argc - 1], NULL, 10) * NSEC_PER_USEC,
		.batch = BATCH,
	};

	require(device && argc >= 3);
	if (!strcmp(argv[1], "allocations"))
		return count_allocations(device, stream.interval_ns);
	return (strcmp(argv[1], "hold") ? cost : hold)(start(device, strtoul(argv[2], NULL, 10)),
						       &stream);
}
