// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Tests how much memory and time one user can make the module take. It runs on ve2, under --icount
 * and with one CPU, and prints TAP.
 */

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "holder.h"

#define DEVICES 6
#define MAX_FDS 2000
#define TILES	(36 * 7)

static int fds[MAX_FDS], fd_count, partition;

static int open_another(unsigned int device)
{
	require(fd_count < MAX_FDS, "too many descriptors");
	fds[fd_count] = open_device(device, O_RDWR);
	require(fds[fd_count] >= 0, "cannot open device %u", device);
	return fds[fd_count++];
}

static void close_all(void)
{
	while (fd_count)
		close(fds[--fd_count]);
}

static int start_another(unsigned int device, u32 number)
{
	struct aiectr_ioc_counter counter = nth_counter(number);
	int fd = open_another(device);

	require(!program(fd, &counter, 1) && !start(fd, 0), "cannot start: %s", strerror(errno));
	return fd;
}

static int start_ring(int fd, u64 interval_ns, u32 capacity)
{
	return call(fd, AIECTR_START_RING,
		    &(struct aiectr_ioc_ring){ interval_ns, .capacity = capacity, .wakeup = 1 });
}

static void make_devices(void)
{
	for (unsigned int device = 0; device + 1 < DEVICES; device++) {
		call(open_another(device), AIECTR_RESERVE, &plain_stop);
		call(open_another(device), AIECTR_RESERVE, &plain_stop);
	}
	close_all();
}

static u64 free_bytes(void)
{
	struct sysinfo info;

	sysinfo(&info);
	return (u64)info.freeram * info.mem_unit;
}

/* Each ring has 12 MiB, and each list 330 KiB. */
static void test_memory(void)
{
	static struct aiectr_ioc_counter list[24 * TILES];
	int rings = 0, lists = 0, code = 0;
	u64 before;

	for (size_t i = 0; i < ARRAY_SIZE(list); i++)
		list[i] = cycles;
	before = free_bytes();
	for (unsigned int i = 0; i < 3 * DEVICES; i++)
		rings += !start_ring(start_another(i / 3, i), NSEC_PER_SEC, 1 << 18);
	check(rings == 10, "rings on many devices have one limit");

	while (lists < 40 && !(code = program(open_another(0), list, ARRAY_SIZE(list))))
		lists++;
	check(code == ENOSPC && lists, "lists count towards it");
	/* The allocator's caches take some 5 MiB more. With no limit, the rings alone would take 216. */
	check(before - free_bytes() < 140 << 20, "all take about 128 MiB");
	close_all();
	check(!program(open_another(0), list, ARRAY_SIZE(list)), "closing makes room");
	close_all();
}

/* What the module leaves of the CPU. Any step of the clock that is not brief was not ours. */
static double share_left(void)
{
	u64 begin_ns, now_ns, ours_ns = 0;

	usleep(100000);
	begin_ns = boot_ns();
	now_ns = begin_ns;
	while (now_ns - begin_ns < 150 * NSEC_PER_MSEC) {
		u64 before_ns = now_ns;

		for (volatile int i = 0; i < 100; i++)
			;
		now_ns = boot_ns();
		ours_ns += now_ns - before_ns < 1500 ? now_ns - before_ns : 0;
	}
	return (double)ours_ns / (double)(now_ns - begin_ns);
}

static void test_time(void)
{
	for (unsigned int device = 0; device < DEVICES; device++)
		require(!start_ring(start_another(device, 0), 1, 16), "no ring");
	check(share_left() > 0.7, "rings on many devices take a quarter of a CPU between them");
	close_all();

	require(!follow(open_another(0), partition), "cannot attach");
	for (u32 i = 0; i < 2 * COUNTERS_PER_COLUMN; i++)
		start_another(0, i);
	put_text(SIM "access_ns", "60000");
	check(share_left() > 0.65, "polling many sessions on a slow bus takes about as much");
	put_text(SIM "access_ns", "0");
	close_all();
}

/* A stall makes them all due while a call, which needs a worker twice, holds the device's lock. */
static void test_many_rings(void)
{
	bool good = true;

	require(!follow(open_another(0), partition), "cannot attach");
	for (u32 i = 0; i < 300; i++)
		require(!start_ring(start_another(0, 2 * COUNTERS_PER_COLUMN + i), NSEC_PER_SEC, 1),
			"no ring");
	for (u32 i = 0; i < 3; i++) {
		int fd = start_another(0, i);

		good &= put_text(SIM "mishap", "gap 0 2000") && !start_ring(fd, NSEC_PER_SEC, 1);
	}
	check(good, "more rings than a work queue has places do not deadlock");
	close_all();
}

/* A session that another program has displaced holds no counter, and runs on. */
static void test_displaced_sessions(void)
{
	struct aiectr_ioc_value value;
	int sessions = 0, code;

	require(!follow(open_another(0), partition), "cannot attach");
	put_text(SIM "address", "0x337504");
	do {
		int fd = open_another(0);

		code = program(fd, &cycles, 1) ?: start(fd, AIECTR_START_FORCE);
		put_text(SIM "value", "0x1c1c");
		read_one(fd, &value);
	} while (!code && ++sessions < 7 * TILES);
	check(code == ENOSPC && sessions >= 36 * COUNTERS_PER_COLUMN,
	      "a device's sessions have a limit, above the number of its counters");
	close_all();
}

int main(void)
{
	setlinebuf(stdout);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ MAX_FDS + 64, MAX_FDS + 64 });
	partition = lasting_partition(2);
	make_devices();
	test_memory();
	test_time();
	test_many_rings();
	test_displaced_sessions();
	return 0;
}
