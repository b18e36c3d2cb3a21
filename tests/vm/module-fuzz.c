// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: module-fuzz SEED CALLS
 *
 * Fuzzes aiectr.ko, which must be loaded, from several threads, and prints how many calls of each
 * kind succeeded. The seed fixes each thread's choices; how they interleave is up to the scheduler.
 *
 * The kernel's checks and the model's find most faults. Beside those, a witness counts cycles in the
 * thick of it and must be exact; and when all have let go, all counters must be free. Each round
 * ends with the driver being unbound under the threads.
 */

#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

#include "fuzzer.h"

#define CALLS_PER_ROUND 50000

struct aiectr_ioc_info board;

static struct fuzzer fuzzers[THREADS];
static pthread_t threads[THREADS];
static atomic_ulong calls, made[CALL_KINDS], passed[CALL_KINDS];
static atomic_bool enough, unbinding;
static int owners[PARTITIONS], lasting = -1;

bool tally(enum call_kind kind, bool succeeded)
{
	/* Most of those only meet ENODEV, and would flatter the count. */
	if (unbinding)
		return succeeded;
	calls++;
	made[kind]++;
	passed[kind] += succeeded;
	return succeeded;
}

static char *new_room(void)
{
	char *room = mmap(NULL, ROOM + 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			  -1, 0);

	require(room != MAP_FAILED && !mprotect(room + ROOM, 4096, PROT_READ) &&
			!mprotect(room + ROOM + 4096, 4096, PROT_NONE),
		"out of memory");
	return room;
}

static void *fuzz(void *data)
{
	struct fuzzer *fuzzer = data;

	while (!enough)
		fuzz_step(fuzzer);
	if (fuzzer->mapping)
		munmap(fuzzer->mapping, fuzzer->mapping_size);
	if (fuzzer->event >= 0)
		close(fuzzer->event);
	return NULL;
}

static void start_threads(void)
{
	enough = false;
	for (unsigned int i = 0; i < SLOTS; i++) {
		int fd = open(DEVICE, O_RDWR);

		require(dup2(fd, FIRST_SLOT + (int)i) >= 0, "cannot open " DEVICE);
		close(fd);
	}
	for (unsigned int i = 0; i < THREADS; i++) {
		fuzzers[i].fd = FIRST_SLOT + 2 * (int)i;
		fuzzers[i].mapping = NULL;
		fuzzers[i].event = -1;
		require(!pthread_create(&threads[i], NULL, fuzz, &fuzzers[i]), "no thread");
	}
}

static void end_threads(void)
{
	enough = true;
	for (unsigned int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	for (unsigned int i = 0; i < SLOTS; i++)
		close(FIRST_SLOT + (int)i);
}

/* Its owner ends a partition while devices follow it, and asks for the columns again. */
static void renew_partition(unsigned int number)
{
	int fd;

	dup2(FIRST_IMPOSTOR, FIRST_PARTITION + (int)number);
	call(owners[number], SIM_ZOCL_DESTROY_HW_CTX, &number);
	fd = take_columns(owners[number], BUSY_COLUMNS + number - 1, 1);
	if (fd >= 0) {
		dup2(fd, FIRST_PARTITION + (int)number);
		close(fd);
	}
}

static void watch_until(unsigned long end, u64 *random)
{
	int fd = open(DEVICE, O_RDWR);
	struct sighting before, after;

	require(!follow(fd, lasting) && !program(fd, &cycles, 1) && !start_at(fd, 0, &before),
		"the witness cannot start: %s", strerror(errno));
	start_threads();
	for (; calls < end; before = after) {
		usleep(50000);
		require(!look(fd, &after), "the witness cannot read: %s", strerror(errno));
		require_exact(&before, &after);
		if (lasting >= 0 && one_in(random, 4))
			renew_partition(1 + below(random, PARTITIONS - 1));
	}
	end_threads();
	call(fd, AIECTR_DISARM, &plain_stop);
	close(fd);
	require_all_free(lasting, lasting < 0 ? board.columns : BUSY_COLUMNS);
}

static void tell(const char *verb)
{
	char path[128];

	snprintf(path, sizeof(path), "/sys/bus/platform/drivers/aiectr-%s/%s", board.bus, verb);
	require(put_text(path, lasting < 0 ? "aie-counters" : "aiectr-partition.0"), "cannot %s",
		verb);
}

/* Devices beyond the first may have taken its name, or its partition, so the module starts anew. */
static void unbind_under_threads(void)
{
	unsigned long end = calls + 300;

	start_threads();
	while (calls < end)
		usleep(10000);
	require(unload_module() == EWOULDBLOCK, "a module in use was unloaded");
	unbinding = true;
	tell("unbind");
	tell("bind");
	usleep(20000);
	end_threads();
	unbinding = false;
	require(!unload_module() && !load_module(), "cannot load the module anew");
}

static void open_others(void)
{
	const int impostors[IMPOSTORS] = { open("/dev/null", O_RDWR), eventfd(0, 0),
					   memfd_create("aiepart_0_2", 0) };

	for (int i = 0; i < IMPOSTORS; i++)
		dup2(impostors[i], FIRST_IMPOSTOR + i);
	lasting = lasting_partition(BUSY_COLUMNS);
	for (int i = 0; i < PARTITIONS; i++) {
		dup2(lasting < 0 ? FIRST_IMPOSTOR : lasting, FIRST_PARTITION + i);
		owners[i] = open(ZOCL, O_RDWR);
	}
}

/* A kind of call that is often made and never succeeds is a sign that the fuzzer no longer gets far. */
static void report(void)
{
	static const char *const names[CALL_KINDS] = {
		"GET_INFO",	"SET_PCS",   "PROGRAM",	 "START",   "READ",	  "STOP",
		"DISARM",	"ATTACH",    "DETACH",	 "RESERVE", "SET_ROUTES", "START_RING",
		"SAMPLE_CORES", "unknown",   "open",	 "mmap",    "remap",	  "poll",
		"sysfs",	"perf_open", "perf_use",
	};
	const char *of_other_bus = lasting < 0 ? "unknown ATTACH RESERVE" :
						 "unknown perf_open perf_use";

	printf("%lu calls on the %s bus; succeeded of those made:", (unsigned long)calls, board.bus);
	for (int kind = 0; kind < CALL_KINDS; kind++)
		printf(" %s %lu/%lu", names[kind], (unsigned long)passed[kind],
		       (unsigned long)made[kind]);
	printf("\n");
	for (int kind = 0; kind < CALL_KINDS; kind++)
		require(passed[kind] || made[kind] < 200 || strstr(of_other_bus, names[kind]),
			"no %s succeeded", names[kind]);
	require(!passed[CALL_UNKNOWN], "an unknown ioctl succeeded");
}

int main(int argc, char **argv)
{
	u64 random = number_argument(argc, argv, 1), wanted = number_argument(argc, argv, 2);
	int fd = open(DEVICE, O_RDWR);

	require(!call(fd, AIECTR_GET_INFO, &board), "cannot use " DEVICE);
	close(fd);
	open_others();
	for (unsigned int i = 0; i < THREADS; i++) {
		fuzzers[i].random = random_word(&random);
		fuzzers[i].number = i;
		fuzzers[i].argument_room = new_room();
		fuzzers[i].list_room = new_room();
	}
	while (calls < wanted) {
		watch_until(calls + CALLS_PER_ROUND < wanted ? calls + CALLS_PER_ROUND : wanted,
			    &random);
		unbind_under_threads();
	}
	report();
	return 0;
}
