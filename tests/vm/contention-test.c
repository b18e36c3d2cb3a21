// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: contention-test SEED TURNS
 *
 * Sixteen users of the device's group contend for six counters, which share control words in pairs,
 * until each has had so many turns. No two may hold one at once, and each must get its own counts.
 */

#include <grp.h>
#include <stdatomic.h>
#include <sys/wait.h>

#include "holder.h"

#define USERS	   16
#define COUNTERS   6
#define FIRST_USER 1000
#define GROUP	   1000
/* A user event, which nothing raises. */
#define EVENT_NEVER 124

static struct {
	atomic_int held[COUNTERS];
	atomic_ulong refusals;
} * shared;

static bool take_turn(int fd, u64 *random, bool counts_cycles)
{
	u32 number = below(random, COUNTERS);
	struct aiectr_ioc_counter counter = nth_counter(number);
	struct sighting zero, now;
	int code;

	if (!counts_cycles) {
		counter.start_event = EVENT_NEVER;
		counter.stop_event = EVENT_NEVER;
	}
	require(!program(fd, &counter, 1), "cannot program: %s", strerror(errno));
	code = start_at(fd, one_in(random, 2) ? AIECTR_START_FORCE : 0, &zero);
	if (code == EBUSY)
		return false;
	require(!code, "cannot start: %s", strerror(code));
	require(!shared->held[number]++, "two users hold one counter");

	for (int i = 0; i < 2; i++) {
		usleep(below(random, 10000));
		require(!look(fd, &now), "cannot read: %s", strerror(errno));
		if (counts_cycles)
			require_exact(&zero, &now);
		else
			require(!now.value.total, "a user got another's counts");
	}
	shared->held[number]--;
	require(!call(fd, AIECTR_STOP, &plain_stop), "cannot stop: %s", strerror(errno));
	return true;
}

static void contend(unsigned int user, u64 random, u64 turns, int partition)
{
	int fd;

	require(!setgroups(0, NULL) && !setgid(GROUP) && !setuid(FIRST_USER + user), "no such user");
	fd = open(DEVICE, O_RDWR);
	require(fd >= 0 && !follow(fd, partition), "cannot use " DEVICE ": %s", strerror(errno));
	while (turns) {
		if (take_turn(fd, &random, user % 4)) {
			turns--;
		} else {
			shared->refusals++;
			usleep(below(&random, 20000));
		}
	}
}

int main(int argc, char **argv)
{
	u64 random = number_argument(argc, argv, 1), turns = number_argument(argc, argv, 2);
	int partition = lasting_partition(1), status;

	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	require(shared != MAP_FAILED && !chown(DEVICE, 0, GROUP), "cannot give the device away");
	for (unsigned int user = 0; user < USERS; user++) {
		u64 seed = random_word(&random);

		if (!fork()) {
			contend(user, seed, turns, partition);
			return 0;
		}
	}
	for (unsigned int user = 0; user < USERS; user++)
		require(wait(&status) > 0 && !status, "a user failed");
	require(shared->refusals, "nobody had to wait");
	require_all_free(partition, 1);
	printf("%u users had %llu turns, and were refused %lu times\n", USERS, USERS * turns,
	       (unsigned long)shared->refusals);
	return 0;
}
