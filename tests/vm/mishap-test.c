// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: mishap-test SEED MISHAPS
 *
 * Counts through resets, stalls, slow reads and bus errors, which come at random accesses. One
 * session is read with ioctls and another through a ring. From one reading to the next, each total
 * must gain what the clock says, or its tile must have lost an interval. It needs --icount, one
 * CPU, and busy.json.
 */

#include <signal.h>

#include "holder.h"

#define COUNTERS 4
/* busy.json's window is open for 0.9 of each pass. */
#define PASS_CYCLES 1250

enum kind {
	RESET,
	SECOND_RESET,
	SHORT_STALL,
	LONG_STALL,
	SLOW_READS,
	ERRORS,
	KINDS
};

struct observer {
	int fd;
	bool has_window;
	struct sighting last[COUNTERS];
};

static struct observer reader = { .has_window = true }, sampler;
static struct aiectr_ioc_ring shape = { 2 * NSEC_PER_MSEC, .capacity = 256, .wakeup = 1 };
static struct aiectr_ring_header *ring;
static u64 exact, lost;

static void compare(const struct sighting *before, const struct sighting *after, bool is_window)
{
	u64 least = least_cycles(before, after), most = most_cycles(before, after);
	u64 gain = after->value.total - before->value.total;
	bool marked = after->value.lost_intervals != before->value.lost_intervals;

	if (is_window) {
		least = least > 2 * PASS_CYCLES ? (least - 2 * PASS_CYCLES) * 9 / 10 : 0;
		most = most * 9 / 10 + PASS_CYCLES;
	}
	/* A tile that waits has said so, and has lost the interval in which it began to. */
	if (marked || before->value.state != AIECTR_STATE_ARMED)
		least = 0;
	else
		require(after->value.state == AIECTR_STATE_ARMED, "a tile stopped and lost nothing");
	require(gain >= least && gain <= most, "a total gained %llu, not %llu to %llu", gain, least,
		most);
	exact += !marked && before->value.state == AIECTR_STATE_ARMED;
	lost += marked;
}

static void observe(struct observer *observer, const struct aiectr_ioc_value *values, u64 begin_ns,
		    u64 end_ns)
{
	for (int i = 0; i < COUNTERS; i++) {
		struct sighting now = { values[i], begin_ns, end_ns };

		if (observer->last[i].end_ns)
			compare(&observer->last[i], &now, observer->has_window && !i);
		observer->last[i] = now;
	}
}

/* Returns whether all tiles count. */
static bool look_around(u64 *random)
{
	struct aiectr_ioc_value values[COUNTERS];
	struct aiectr_ioc_read read = { .list = LIST(values, COUNTERS) };
	bool armed = true;

	usleep(below(random, 6000));
	require(!call(reader.fd, AIECTR_READ, &read), "cannot read: %s", strerror(errno));
	observe(&reader, values, read.begin_ns, read.end_ns);
	while (ring->tail != __atomic_load_n(&ring->head, __ATOMIC_ACQUIRE)) {
		const struct aiectr_ring_sample *sample =
			(void *)((char *)ring + shape.data_offset +
				 (size_t)(ring->tail % shape.capacity) * shape.sample_size);

		observe(&sampler, sample->values, sample->begin_ns, sample->end_ns);
		__atomic_store_n(&ring->tail, ring->tail + 1, __ATOMIC_RELEASE);
	}
	for (int i = 0; i < COUNTERS; i++)
		armed &= values[i].state == AIECTR_STATE_ARMED &&
			 sampler.last[i].value.state == AIECTR_STATE_ARMED;
	return armed;
}

/* Until both have seen all tiles count twice since now. */
static void await_recovery(u64 *random)
{
	for (int round = 0; round < 2; round++) {
		u64 since_ns = boot_ns();

		while (!look_around(random) || sampler.last[0].begin_ns < since_ns)
			require(boot_ns() - since_ns < 60 * NSEC_PER_SEC,
				"the tiles never recovered");
	}
}

static void undergo(u64 *random, const char *name, u32 most_accesses, u32 amount)
{
	char text[64];

	snprintf(text, sizeof(text), "%s %u %u", name, below(random, most_accesses), amount);
	require(put_text(SIM "mishap", text), "the board does not know '%s'", text);
	do {
		look_around(random);
	} while (get_text(SIM "mishap", text, sizeof(text)) && strcmp(text, "none\n") != 0);
}

static void have_mishap(u64 *random, enum kind kind)
{
	u64 lost_before = lost;
	char text[16];

	/* What follows a reset falls in the arming that it brings on. */
	if (kind == SECOND_RESET || (kind == ERRORS && one_in(random, 2)))
		require(put_text(SIM "reset", "1"), "cannot reset");
	switch (kind) {
	case SHORT_STALL:
		undergo(random, "gap", 60, 1 + below(random, 3000));
		break;
	case LONG_STALL:
		/* At whole wraps, a counter seems hardly to have moved. */
		undergo(random, "gap", 60,
			3436 * (1 + below(random, 2)) +
				(one_in(random, 2) ? 0 : below(random, 3000)));
		break;
	case SLOW_READS:
		snprintf(text, sizeof(text), "%u", below(random, 50000));
		put_text(SIM "access_ns", text);
		await_recovery(random);
		put_text(SIM "access_ns", "0");
		break;
	case ERRORS:
		undergo(random, "errors", 200, 1 + below(random, 8));
		break;
	default:
		undergo(random, "reset", 200, 0);
	}
	await_recovery(random);

	if (kind == SHORT_STALL || kind == SLOW_READS)
		require(lost == lost_before, "an interval was lost for no good reason");
	else if (kind != ERRORS)
		require(lost != lost_before, "mishap %d went unnoticed", kind);
}

static void start_observers(int partition)
{
	struct aiectr_ioc_counter read[COUNTERS] = { nth_counter(0), nth_counter(1),
						     nth_counter(24), nth_counter(70) };
	struct aiectr_ioc_counter sampled[COUNTERS] = { nth_counter(32), nth_counter(2),
							nth_counter(12), nth_counter(38) };
	struct aiectr_ioc_pc pcs[] = { { { AIECTR_MODULE_CORE, 0, 0, 0 }, .pc = 0x337e },
				       { { AIECTR_MODULE_CORE, 0, 0, 1 }, .pc = 0x33a0 } };

	read[0].start_event = EVENT_PC_0;
	read[0].stop_event = EVENT_PC_1;
	reader.fd = open(DEVICE, O_RDWR);
	sampler.fd = open(DEVICE, O_RDWR);
	require(!follow(reader.fd, partition) &&
			!call(reader.fd, AIECTR_SET_PCS,
			      &(struct aiectr_ioc_config){ .list = LIST(pcs, 2) }) &&
			!program(reader.fd, read, COUNTERS) && !start(reader.fd, 0) &&
			!program(sampler.fd, sampled, COUNTERS) && !start(sampler.fd, 0) &&
			!map_ring(sampler.fd, &shape, &ring),
		"cannot start: %s", strerror(errno));
}

static void wake(int number)
{
}

/* The graph runs on when the wait for it is interrupted. */
static void run_graph(int partition)
{
	u64 length_ns = 100000 * NSEC_PER_SEC;

	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = wake }, NULL);
	alarm(1);
	require(call(partition, SIM_PARTITION_RUN_GRAPH, &length_ns) == EINTR, "no graph runs");
}

int main(int argc, char **argv)
{
	u64 random = number_argument(argc, argv, 1), count = number_argument(argc, argv, 2);
	int partition = lasting_partition(2);
	u32 had[KINDS] = { 0 };

	if (partition >= 0)
		run_graph(partition);
	start_observers(partition);
	await_recovery(&random);
	for (u64 i = 0; i < count; i++) {
		enum kind kind = below(&random, partition < 0 ? ERRORS : KINDS);

		have_mishap(&random, kind);
		had[kind]++;
	}
	close(reader.fd);
	munmap(ring, shape.size);
	close(sampler.fd);
	require_all_free(partition, 2);
	printf("%u resets, %u stalls short of a wrap and %u past one, %u spells of slow reads and %u of bus errors: %llu gains exact, %llu marked lost\n",
	       had[RESET] + had[SECOND_RESET], had[SHORT_STALL], had[LONG_STALL], had[SLOW_READS],
	       had[ERRORS], exact, lost);
	return 0;
}
