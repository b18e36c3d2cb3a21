// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: starve-test load | calls STEP
 *
 * Has the kernel fail each allocation, or copy to or from user space, in turn: while aiectr.ko loads,
 * or in a session's calls. Whatever fails must say why, succeed when tried again, and leave nothing
 * behind. The caller sets the kernel's filter, which says which allocations count. With a STEP
 * above 1, only every so many fail.
 */

#include <linux/perf_event.h>

#include "holder.h"

static int partition, countdown;

static void fail_nth(unsigned int n)
{
	require(dprintf(countdown, "%u", n) > 0, "this kernel injects no faults");
}

/* Ends the countdown, and says whether it had run out. */
static bool one_failed(void)
{
	char text[16] = "";

	require(pread(countdown, text, sizeof(text) - 1, 0) > 0, "cannot read the countdown");
	fail_nth(0);
	return text[0] == '0';
}

static void require_starved(int code, const char *what)
{
	require(code == ENOMEM || code == EFAULT, "%s: %s", what, strerror(code));
}

/* @good is tried again if it fails. Only one thing fails in a round. */
#define INSIST(good)                                                           \
	({                                                                     \
		if (!(good)) {                                                 \
			require_starved(errno, #good);                         \
			require(good, "again %s: %s", #good, strerror(errno)); \
		}                                                              \
	})

/* A result that cannot be delivered leaves the deed done. */
static bool done(int code, int if_done_before)
{
	return !code || code == if_done_before;
}

static void use_perf(void)
{
	struct perf_event_attr attr = { .type = sim_tally(PMU "type"), .size = sizeof(attr) };
	static const u64 events[] = { EVENT_PC_0, 75 /* port_running_0 */ };
	int event;

	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		attr.config = events[i] | 1 << 24;
		INSIST((event = (int)syscall(SYS_perf_event_open, &attr, -1, 0, -1, 0)) >= 0);
		close(event);
	}
}

static void use_session(void)
{
	struct aiectr_ioc_route route = { .unit = cycles.unit,
					  .resource = AIECTR_RESOURCE_PORT_SLOT };
	struct aiectr_ioc_ring shape = { 10 * NSEC_PER_MSEC, .capacity = 16, .wakeup = 1 };
	struct aiectr_ioc_pc pc = { .unit = cycles.unit };
	struct sighting before, after;
	void *mapping;
	int fd;

	INSIST((fd = open(DEVICE, O_RDWR)) >= 0);
	INSIST(!follow(fd, partition));
	INSIST(!call(fd, AIECTR_SET_PCS, &(struct aiectr_ioc_config){ .list = LIST(&pc, 1) }));
	INSIST(!call(fd, AIECTR_SET_ROUTES, &(struct aiectr_ioc_config){ .list = LIST(&route, 1) }));
	INSIST(!program(fd, &cycles, 1));
	INSIST(done(start(fd, 0), EALREADY));
	INSIST(!look(fd, &before));
	INSIST(done(call(fd, AIECTR_START_RING, &shape), EEXIST));
	INSIST((mapping = mmap(NULL, 8192, PROT_READ, MAP_SHARED, fd, 0)) != MAP_FAILED);
	INSIST(!look(fd, &after));
	require_exact(&before, &after);
	munmap(mapping, 8192);
	close(fd);
	if (partition < 0)
		use_perf();
}

/* The second device's allocations are the first's again, so only the first few need to fail. */
static void ask_for_second_device(void)
{
	int holder = open(DEVICE, O_RDWR), fd = open(DEVICE, O_RDWR), code = ENOMEM;

	require(!call(holder, AIECTR_RESERVE, &plain_stop), "cannot reserve");
	for (unsigned int n = 1; code != EBUSY; n += 1 + n / 32 * n) {
		require_starved(code, "reserving");
		fail_nth(n);
		code = call(fd, AIECTR_RESERVE, &plain_stop);
		one_failed();
	}
	require(!access("/dev/aiectr1", F_OK), "there is no second device");
	close(holder);
	close(fd);
}

static bool starve_calls(unsigned int n)
{
	fail_nth(n);
	use_session();
	return one_failed();
}

/* A device that cannot be made does not fail the load, as with any driver. */
static bool starve_load(unsigned int n)
{
	bool failed;
	int code;

	fail_nth(n);
	code = load_module();
	failed = one_failed();
	if (code) {
		require_starved(code, "loading");
		return failed;
	}
	if (!failed || !access(DEVICE, F_OK))
		require_all_free(partition, 1);
	require(!unload_module(), "cannot unload: %s", strerror(errno));
	return failed;
}

int main(int argc, char **argv)
{
	bool loading = argc > 1 && !strcmp(argv[1], "load");
	unsigned int n = 1, step = number_argument(argc, argv, 2);

	countdown = open("/proc/self/fail-nth", O_RDWR);
	partition = lasting_partition(1);
	while (loading ? starve_load(n) : starve_calls(n))
		n += step;
	require(n > 10, "only %u things could fail", n - 1);
	if (!loading) {
		require_all_free(partition, 1);
		if (partition >= 0)
			ask_for_second_device();
	}
	printf("%u failures in turn\n", (n - 1) / step);
	return 0;
}
