/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For the programs that put the module under strain, on either bus: counts that can be checked. */
#ifndef AIECTR_HOLDER_H
#define AIECTR_HOLDER_H

#include <err.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "engine/chip.h"
#include "ioctls.h"
#include "sim/abi.h"

#define CLASS "/sys/class/aiectr/"
#define ZOCL  "/dev/dri/renderD128"
#define PMU   "/sys/bus/event_source/devices/aiectr0/"

/* The model's counters wrap in 3.4 s. */
#define SURELY_NO_WRAP_NS (3 * NSEC_PER_SEC)

/* Ends the program unless @good. */
#define require(good, ...) ((good) ? (void)0 : errx(1, __VA_ARGS__))

/* A counter's value, from a moment between two times. */
struct sighting {
	struct aiectr_ioc_value value;
	u64 begin_ns;
	u64 end_ns;
};

static inline u64 random_word(u64 *state)
{
	u64 word = *state += 0x9e3779b97f4a7c15;

	word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
	word = (word ^ word >> 27) * 0x94d049bb133111eb;
	return word ^ word >> 31;
}

static inline u32 below(u64 *state, u32 limit)
{
	return (random_word(state) >> 32) * limit >> 32;
}

static inline bool one_in(u64 *state, u32 odds)
{
	return !below(state, odds);
}

static inline u64 boot_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_BOOTTIME, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

static inline u64 number_argument(int argc, char **argv, int place)
{
	require(place < argc, "too few arguments; see the top of its source");
	return strtoull(argv[place], NULL, 10);
}

static inline bool put_text(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);
	bool done = write(fd, text, strlen(text)) > 0;

	close(fd);
	return done;
}

static inline bool get_text(const char *path, char *text, size_t size)
{
	int fd = open(path, O_RDONLY);
	ssize_t got = read(fd, text, size - 1);

	close(fd);
	text[got > 0 ? got : 0] = '\0';
	return got > 0;
}

static inline int open_device(unsigned int number, int flags)
{
	char path[32];

	snprintf(path, sizeof(path), "/dev/aiectr%u", number);
	return open(path, flags);
}

/* Returns the errno, or 0. */
static inline int load_module(void)
{
	int fd = open("/root/aiectr.ko", O_RDONLY);
	int code = syscall(SYS_finit_module, fd, "", 0) ? errno : 0;

	close(fd);
	return code;
}

static inline int unload_module(void)
{
	return syscall(SYS_delete_module, "aiectr", O_NONBLOCK) ? errno : 0;
}

/* Has @zocl own some columns, and returns their partition's file; or -1. */
static inline int take_columns(int zocl, u32 first, u32 count)
{
	struct sim_xclbin xclbin = { first, count, .has_pl = false };
	struct sim_zocl_fd partition = { .fd = -1 };

	if (!call(zocl, SIM_ZOCL_CREATE_HW_CTX,
		  &(struct sim_zocl_load){ .xclbin = (uintptr_t)&xclbin }))
		call(zocl, SIM_ZOCL_AIE_FD, &partition);
	return partition.fd;
}

/* The first columns until the program ends; or -1 where the bus is mmio. */
static inline int lasting_partition(u32 columns)
{
	int zocl = open(ZOCL, O_RDWR), partition = zocl < 0 ? -1 : take_columns(zocl, 0, columns);

	require(zocl < 0 || partition >= 0, "the first columns are taken");
	return partition;
}

static inline int follow(int fd, int partition)
{
	return partition < 0 ?
		       0 :
		       call(fd, AIECTR_ATTACH, &(struct aiectr_ioc_attach){ .fd = partition });
}

static inline int look(int fd, struct sighting *sighting)
{
	struct aiectr_ioc_read read = { .list = LIST(&sighting->value, 1) };
	int code = call(fd, AIECTR_READ, &read);

	sighting->begin_ns = read.begin_ns;
	sighting->end_ns = read.end_ns;
	return code;
}

/* Starts the counter that @fd was given. @zero is when that had counted nothing. */
static inline int start_at(int fd, u32 flags, struct sighting *zero)
{
	struct aiectr_ioc_start start = { .flags = flags };
	int code;

	*zero = (struct sighting){ .value.state = AIECTR_STATE_ARMED, .begin_ns = boot_ns() };
	code = call(fd, AIECTR_START, &start);
	zero->end_ns = start.time_ns;
	return code;
}

/* The model makes 1.25 cycles in a nanosecond. */
static inline u64 most_cycles(const struct sighting *before, const struct sighting *after)
{
	return (after->end_ns - before->begin_ns) * 5 / 4 + 1;
}

static inline u64 least_cycles(const struct sighting *before, const struct sighting *after)
{
	return after->begin_ns > before->end_ns + 1 ?
		       (after->begin_ns - before->end_ns) * 5 / 4 - 1 :
		       0;
}

/* For a count of all cycles that nothing may disturb, but for a host that stalls the whole board. */
static inline void require_exact(const struct sighting *before, const struct sighting *after)
{
	u64 gain = after->value.total - before->value.total;
	u32 lost = after->value.lost_intervals - before->value.lost_intervals;

	require(lost ? after->end_ns - before->begin_ns > SURELY_NO_WRAP_NS :
		       gain >= least_cycles(before, after) && gain <= most_cycles(before, after),
		"a holder counted %llu cycles, not %llu to %llu, and lost %u intervals", gain,
		least_cycles(before, after), most_cycles(before, after), lost);
	require(after->value.state == AIECTR_STATE_ARMED, "a holder's state is %u",
		after->value.state);
}

/* Returns the errno, or 0. */
static inline int map_ring(int fd, struct aiectr_ioc_ring *shape, struct aiectr_ring_header **header)
{
	int code = call(fd, AIECTR_START_RING, shape);

	if (code)
		return code;
	*header = mmap(NULL, shape->size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	return *header == MAP_FAILED ? errno : 0;
}

/* The free counters of a VE2 in turn, column by column. */
#define COUNTERS_PER_COLUMN 38

static inline struct aiectr_ioc_counter nth_counter(u32 number)
{
	struct aiectr_ioc_counter counter = cycles;
	u32 column = number / COUNTERS_PER_COLUMN, n = number % COUNTERS_PER_COLUMN;

	if (n < 8)
		counter.unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, column, n / 2,
							 2 + n % 2 };
	else if (n < 24)
		counter.unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_MEMORY, column, n / 4 - 2,
							 n % 4 };
	else if (n < 32)
		counter.unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_MEMTILE, column, n / 4 - 6,
							 2 + n % 4 };
	else
		counter.unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_SHIM, column, 0, n - 32 };
	return counter;
}

/* Every counter and PC event of the first @columns can be had without force, so none was left set. */
static inline void require_all_free(int partition, u32 columns)
{
	u32 counter_count = columns * COUNTERS_PER_COLUMN, pc_count = columns * 16;
	struct aiectr_ioc_counter *counters = calloc(counter_count, sizeof(*counters));
	struct aiectr_ioc_pc *pcs = calloc(pc_count, sizeof(*pcs));
	struct aiectr_ioc_start start = { 0 };
	int fd = open(DEVICE, O_RDWR), code;

	require(counters && pcs, "out of memory");
	for (u32 i = 0; i < counter_count; i++)
		counters[i] = nth_counter(i);
	for (u32 i = 0; i < pc_count; i++)
		pcs[i].unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, i / 16, i / 4 % 4,
							i % 4 };
	require(!follow(fd, partition) && !program(fd, counters, counter_count) &&
			!call(fd, AIECTR_SET_PCS,
			      &(struct aiectr_ioc_config){ .list = LIST(pcs, pc_count) }),
		"cannot ask for all the counters: %s", strerror(errno));
	code = call(fd, AIECTR_START, &start);
	require(!code, "%s: resource %u, number %u, of module %u in %u_%u has holder %u",
		strerror(code), start.conflict.resource, start.conflict.unit.index,
		start.conflict.unit.module, start.conflict.unit.column, start.conflict.unit.row,
		start.conflict.holder);
	close(fd);
	free(counters);
	free(pcs);
}

#endif
