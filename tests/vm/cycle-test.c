// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: cycle-test SEED CYCLES
 *
 * Loads aiectr.ko, has a child count in ways that vary, kills it at a random moment, and unloads,
 * while another process reads sysfs throughout. The next cycle must find the registers free.
 */

#include <linux/perf_event.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "holder.h"

static int partition;

static pid_t start_child(void)
{
	pid_t pid = fork();

	require(pid >= 0, "cannot fork");
	if (!pid)
		prctl(PR_SET_PDEATHSIG, SIGKILL);
	return pid;
}

static void kill_child(pid_t pid)
{
	int status;

	kill(pid, SIGKILL);
	require(waitpid(pid, &status, 0) == pid && WIFSIGNALED(status) &&
			WTERMSIG(status) == SIGKILL,
		"a child failed");
}

static void read_sysfs_for_ever(void)
{
	char text[256];

	for (;; usleep(5000)) {
		get_text(CLASS "aiectr0/core/0_0/snapshot", text, sizeof(text));
		get_text(CLASS "aiectr0/state", text, sizeof(text));
	}
}

/* Holds the module by a descriptor, and perhaps by a mapping and a perf event. */
static void count_for_ever(u64 *random, int ready)
{
	struct aiectr_ioc_ring shape = { NSEC_PER_MSEC, .capacity = 16, .wakeup = 1 };
	struct perf_event_attr attr = { .size = sizeof(attr), .config = EVENT_TRUE | 1 << 24 };
	u32 flags = one_in(random, 3) ? AIECTR_START_KEEP : 0;
	struct aiectr_ring_header *header;
	int fd = open(DEVICE, O_RDWR);
	struct sighting zero, now;

	require(!follow(fd, partition) && !program(fd, &cycles, 1) && !start_at(fd, flags, &zero),
		"cannot start: %s", strerror(errno));
	require(one_in(random, 2) || !map_ring(fd, &shape, &header), "no ring");
	if (partition < 0 && one_in(random, 2)) {
		attr.type = sim_tally(PMU "type");
		require(syscall(SYS_perf_event_open, &attr, -1, 0, -1, 0) >= 0, "no perf event");
	}
	for (bool first = true;; first = false) {
		require(!look(fd, &now), "cannot read: %s", strerror(errno));
		require_exact(&zero, &now);
		if (first)
			close(ready);
		if (!flags && one_in(random, 4))
			require(!call(fd, AIECTR_STOP, &plain_stop) && !start_at(fd, 0, &zero),
				"cannot start again: %s", strerror(errno));
	}
}

static void cycle(u64 *random)
{
	u64 childs_random = random_word(random);
	int ready[2];
	char nothing;
	pid_t child;

	require(!load_module() && !pipe(ready), "cannot load: %s", strerror(errno));
	require_all_free(partition, 1);
	child = start_child();
	if (!child)
		count_for_ever(&childs_random, ready[1]);
	close(ready[1]);

	/* Some are killed before they are ready. */
	if (!one_in(random, 4))
		require(!read(ready[0], &nothing, 1) && unload_module() == EWOULDBLOCK,
			"a module in use was unloaded");
	close(ready[0]);
	usleep(below(random, 20000));
	kill_child(child);
	require(!unload_module(), "cannot unload: %s", strerror(errno));
}

int main(int argc, char **argv)
{
	u64 random = number_argument(argc, argv, 1), count = number_argument(argc, argv, 2);
	pid_t reader = start_child();

	if (!reader)
		read_sysfs_for_ever();
	partition = lasting_partition(1);
	for (u64 i = 0; i < count; i++)
		cycle(&random);
	require(!load_module(), "cannot load: %s", strerror(errno));
	require_all_free(partition, 1);
	kill_child(reader);
	printf("%llu cycles of load, arm, kill and unload\n", count);
	return 0;
}
