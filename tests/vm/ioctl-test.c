// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests the ioctls without the library. It runs on ve2-mmio, and prints TAP. */

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ioctls.h"

static int set_pc(int fd, struct aiectr_ioc_pc pc)
{
	return call(fd, AIECTR_SET_PCS, &(struct aiectr_ioc_config){ .list = LIST(&pc, 1) });
}

static int set_route(int fd, struct aiectr_ioc_route route)
{
	return call(fd, AIECTR_SET_ROUTES, &(struct aiectr_ioc_config){ .list = LIST(&route, 1) });
}

static unsigned long with_size(unsigned long request, size_t size)
{
	return (request & ~(unsigned long)IOCSIZE_MASK) | size << _IOC_SIZESHIFT;
}

static int sample_cores(int fd, struct aiectr_ioc_core *cores, unsigned int count)
{
	return call(fd, AIECTR_SAMPLE_CORES,
		    &(struct aiectr_ioc_sample_cores){ .list = LIST(cores, count) });
}

#define REFUSES_COUNTER(fd, field, value)                             \
	({                                                            \
		struct aiectr_ioc_counter bad = cycles;               \
		bad.field = (value);                                  \
		check(program(fd, &bad, 1) == EINVAL,                 \
		      "refuses a counter with " #field " = " #value); \
	})

static void test_bad_entries(int fd)
{
	const struct aiectr_ioc_unit event = { AIECTR_MODULE_CORE, 0, 0, 0 };

	REFUSES_COUNTER(fd, unit.module, 0);
	REFUSES_COUNTER(fd, unit.module, 5);
	REFUSES_COUNTER(fd, unit.column, 36);
	REFUSES_COUNTER(fd, unit.row, 4);
	REFUSES_COUNTER(fd, unit.index, 0);
	REFUSES_COUNTER(fd, unit.index, 1);
	REFUSES_COUNTER(fd, unit.index, 4);
	REFUSES_COUNTER(fd, start_event, 0);
	REFUSES_COUNTER(fd, stop_event, 128);
	REFUSES_COUNTER(fd, start_event, EVENT_GROUP_STALL);
	REFUSES_COUNTER(fd, group_mask, 1);
	REFUSES_COUNTER(fd, padding[2], 1);
	REFUSES_COUNTER(fd, label[0], 0);
	REFUSES_COUNTER(fd, label[0], '$');
	REFUSES_COUNTER(fd, label[31], 'x');

	check(set_pc(fd, (struct aiectr_ioc_pc){ .unit = event, .pc = 0x4000 }) == EINVAL,
	      "refuses a PC of 0x4000");
	check(set_pc(fd, (struct aiectr_ioc_pc){ .unit = { AIECTR_MODULE_CORE, 0, 0, 4 } }) ==
		      EINVAL,
	      "refuses a fifth PC event");
	check(set_pc(fd, (struct aiectr_ioc_pc){ .unit = event, .padding = { 1 } }) == EINVAL,
	      "refuses a PC event with padding");
}

#define REFUSES_ROUTE(fd, ...)                                                   \
	check(set_route(fd, (struct aiectr_ioc_route){ __VA_ARGS__ }) == EINVAL, \
	      "refuses the route " #__VA_ARGS__)

#define CORE(n)	   .unit = { AIECTR_MODULE_CORE, 0, 0, n }
#define MEMORY(n)  .unit = { AIECTR_MODULE_MEMORY, 0, 0, n }
#define MEMTILE(n) .unit = { AIECTR_MODULE_MEMTILE, 0, 0, n }
#define SHIM(n)	   .unit = { AIECTR_MODULE_SHIM, 0, 0, n }
#define PORT	   .resource = AIECTR_RESOURCE_PORT_SLOT
#define SELECTOR   .resource = AIECTR_RESOURCE_DMA_SELECTOR
#define BROADCAST  .resource = AIECTR_RESOURCE_BROADCAST
#define COMBO(a, b, how) \
	.resource = AIECTR_RESOURCE_COMBO, .source = (a), .second = (b), .operation = (how)

static void test_bad_routes(int fd)
{
	REFUSES_ROUTE(fd, CORE(0), .resource = AIECTR_RESOURCE_COUNTER);
	REFUSES_ROUTE(fd, CORE(8), PORT);
	REFUSES_ROUTE(fd, MEMORY(0), PORT);
	REFUSES_ROUTE(fd, CORE(0), PORT, .source = 0x40);
	REFUSES_ROUTE(fd, CORE(0), PORT, .padding = { 1 });
	REFUSES_ROUTE(fd, CORE(0), SELECTOR);
	REFUSES_ROUTE(fd, MEMTILE(4), SELECTOR);
	REFUSES_ROUTE(fd, MEMTILE(0), SELECTOR, .source = 6);
	REFUSES_ROUTE(fd, MEMTILE(3), BROADCAST, .source = 1);
	REFUSES_ROUTE(fd, CORE(6), BROADCAST, .source = 1);
	REFUSES_ROUTE(fd, CORE(16), BROADCAST, .source = 1);
	REFUSES_ROUTE(fd, CORE(3), BROADCAST, .source = 110);
	REFUSES_ROUTE(fd, CORE(3), BROADCAST, .source = EVENT_GROUP_STALL);
	REFUSES_ROUTE(fd, SHIM(0), PORT, .second = 1);
	REFUSES_ROUTE(fd, SHIM(0), PORT, .operation = AIECTR_COMBO_AND);
	REFUSES_ROUTE(fd, CORE(0), COMBO(1, 1, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(2), COMBO(1, 1, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(1, 1, 0));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(1, 1, 5));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(0, 1, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(1, 256, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(2, 1, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(1, 10, AIECTR_COMBO_OR));
	REFUSES_ROUTE(fd, SHIM(0), COMBO(13, 1, AIECTR_COMBO_OR), .group_mask = 1);

	check(!set_route(fd, (struct aiectr_ioc_route){ MEMTILE(0), PORT }) &&
		      !program(fd, &cycles, 1) && start(fd, 0) == EINVAL,
	      "refuses a route in a tile without a counter");
}

static void test_bad_calls(int fd)
{
	struct aiectr_ioc_counter twice[] = { cycles, cycles }, window = cycles;
	void *read_only = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int reader = open(DEVICE, O_RDONLY);
	struct aiectr_ioc_value value;

	check(call(fd, _IO(AIECTR_IOCTL_TYPE, 0x7f), NULL) == ENOTTY, "refuses an unknown ioctl");
	check(call(fd, AIECTR_GET_INFO, NULL) == EFAULT, "refuses a bad argument pointer");
	check(program(fd, NULL, 1) == EFAULT, "refuses a bad list pointer");
	check(program(fd, twice, 1U << 31) == EINVAL, "refuses a list longer than the array");
	check(start(fd, 0) == EINVAL, "refuses to start nothing");
	check(read_one(fd, &value) == ENODATA, "refuses to read before the start");
	check(!program(fd, twice, 2) && start(fd, 0) == EINVAL, "refuses one counter twice");

	window.start_event = EVENT_PC_0;
	window.stop_event = EVENT_PC_1;
	check(!program(fd, &window, 1) && start(fd, 0) == EINVAL, "refuses a window without PCs");
	check(!program(fd, &cycles, 1) && start(fd, 1U << 31) == EINVAL, "refuses an unknown flag");
	check(call(fd, AIECTR_DISARM, &(struct aiectr_ioc_stop){ { 1 } }) == EINVAL,
	      "refuses to disarm with padding");
	check(call(fd, AIECTR_START, read_only) == EFAULT, "refuses a start that it cannot answer");
	check(program(reader, &cycles, 1) == EBADF &&
		      call(reader, AIECTR_DISARM, &plain_stop) == EBADF,
	      "refuses changes through a read-only descriptor");
	close(reader);
}

static void test_refusals(void)
{
	unsigned long writes = sim_tally(SIM "writes");
	int fd = open(DEVICE, O_RDWR);

	test_bad_entries(fd);
	test_bad_calls(fd);
	test_bad_routes(fd);
	close(fd);
	check(sim_tally(SIM "writes") == writes, "no refused ioctl wrote a register");
}

static void test_growth(void)
{
	struct {
		struct aiectr_ioc_info info;
		uint64_t more;
	} answer = { .more = 1 };
	struct {
		struct aiectr_ioc_counter counter;
		uint64_t more;
	} entry = { .counter = cycles };
	struct {
		struct aiectr_ioc_config config;
		uint64_t more;
	} longer = { .config.list = LIST(&entry, 1) };
	unsigned long request = with_size(AIECTR_PROGRAM, sizeof(longer));
	int fd = open(DEVICE, O_RDWR);

	check(AIECTR_GET_INFO == 0x8040a140 && AIECTR_SET_PCS == 0x4020a141 &&
		      AIECTR_PROGRAM == 0x4020a142 && AIECTR_START == 0xc030a143 &&
		      AIECTR_READ == 0xc030a144 && AIECTR_STOP == 0x4010a145 &&
		      AIECTR_DISARM == 0x4010a146,
	      "the numbers are those of the first release");
	check(!call(fd, with_size(AIECTR_GET_INFO, sizeof(answer)), &answer) && !answer.more,
	      "a newer caller's extra outputs are zero");
	check(!strcmp(answer.info.generation, "aie2ps") && !strcmp(answer.info.bus, "mmio") &&
		      answer.info.clock_hz == 1250000000 && answer.info.columns == 36 &&
		      answer.info.first_core_row == 3 && answer.info.core_rows == 4 &&
		      answer.info.first_memtile_row == 1 && answer.info.memtile_rows == 2,
	      "the description is the device tree's");
	check(!call(fd, request, &longer), "a newer caller's extra inputs pass if zero");
	entry.more = 1;
	check(call(fd, request, &longer) == E2BIG, "an entry's unknown field is refused");
	entry.more = 0;
	longer.more = 1;
	check(call(fd, request, &longer) == E2BIG, "an argument's unknown field is refused");
	check(call(fd, with_size(AIECTR_PROGRAM, 8), &longer) == EINVAL, "a short one is refused");
	close(fd);
}

static void test_counting(void)
{
	struct aiectr_ioc_value first, second, last, wide[2] = { [1].total = 1 };
	struct aiectr_ioc_read before = { .list = LIST(&first, 1) };
	struct aiectr_ioc_read after = { .list = LIST(&second, 1) };
	int fd = open_counting(cycles, 0);
	uint64_t gain;

	call(fd, AIECTR_READ, &before);
	usleep(100000);
	call(fd, AIECTR_READ, &after);
	gain = second.total - first.total;
	check(gain + 1 >= (after.begin_ns - before.end_ns) * 5 / 4 &&
		      gain <= (after.end_ns - before.begin_ns) * 5 / 4 + 1 &&
		      second.state == AIECTR_STATE_ARMED,
	      "a cycle counter gains 1.25 a nanosecond");
	check(!call(fd, AIECTR_READ,
		    &(struct aiectr_ioc_read){ .list = { (uintptr_t)wide, 1, sizeof(wide) },
					       .flags = AIECTR_READ_SPARSE }) &&
		      wide[0].total > second.total && !wide[1].total,
	      "a newer caller's values end in zeros");
	after.flags = 1 << 1;
	check(call(fd, AIECTR_READ, &after) == EINVAL, "a read refuses an unknown flag");
	check(start(fd, 0) == EALREADY && program(fd, &cycles, 1) == EALREADY,
	      "a running session cannot be changed");

	check(!call(fd, AIECTR_STOP, &plain_stop) && !read_one(fd, &second) && !usleep(10000) &&
		      !read_one(fd, &last) && last.total == second.total && last.total > gain &&
		      last.state == AIECTR_STATE_IDLE,
	      "the total stays readable after the stop");
	check(!start(fd, 0), "a stopped session can start again");
	close(fd);
}

static void test_sharing(void)
{
	struct aiectr_ioc_counter both[] = { cycles, cycles }, other = cycles;
	struct aiectr_ioc_start refused = { .flags = AIECTR_START_FORCE };
	int holder, neighbour, fd = open(DEVICE, O_RDWR);
	struct aiectr_ioc_value value;
	unsigned long writes;

	both[1].unit.column = 5;
	holder = open_counting(both[1], 0);
	writes = sim_tally(SIM "writes");
	check(!program(fd, both, 2) && call(fd, AIECTR_START, &refused) == EBUSY,
	      "a second user of a counter gets EBUSY, even with force");
	check(refused.conflict.unit.column == 5 && refused.conflict.unit.index == 2 &&
		      refused.conflict.resource == AIECTR_RESOURCE_COUNTER &&
		      refused.conflict.holder == AIECTR_HOLDER_SESSION &&
		      refused.conflict.pid == (unsigned int)getpid(),
	      "the refusal names the counter and its holder");
	check(sim_tally(SIM "writes") == writes, "the tile that was free was not touched either");

	other.unit = (struct aiectr_ioc_unit){ AIECTR_MODULE_CORE, 5, 0, 3 };
	neighbour = open_counting(other, 0);
	close(holder);
	check(!start(fd, 0), "closing a descriptor frees its counter");
	check(!read_one(neighbour, &value) && value.state == AIECTR_STATE_ARMED && value.total &&
		      !value.lost_intervals,
	      "the other counter in the same control word is undisturbed");
	close(neighbour);
	close(fd);
}

/* Event 30, a DMA's starvation, is never high on this board, and 8 is combo_event_1. */
static void test_combos(void)
{
	const struct aiectr_ioc_route always = { SHIM(1), COMBO(1, 30, AIECTR_COMBO_AND_NOT) };
	struct aiectr_ioc_counter counter = { SHIM(0), 8, 8, .label = "combo" };
	int fd = open(DEVICE, O_RDWR), other = open(DEVICE, O_RDWR);
	struct aiectr_ioc_start refused = { 0 };
	struct aiectr_ioc_value value;

	check(!set_route(fd, always) && !program(fd, &counter, 1) && !start(fd, 0) &&
		      !usleep(10000) && !read_one(fd, &value) && value.total >= 12500000,
	      "a combo that is always high counts every cycle");
	counter.unit.index = 1;
	check(!set_route(other, always) && !program(other, &counter, 1) &&
		      call(other, AIECTR_START, &refused) == EBUSY &&
		      refused.conflict.resource == AIECTR_RESOURCE_COMBO &&
		      refused.conflict.unit.index == 1,
	      "a second user of a combo is told which is busy");
	close(fd);
	check(!start(other, 0), "closing a descriptor frees its combo");
	close(other);
}

static void test_bad_cores(int fd)
{
	static const struct aiectr_ioc_unit bad[] = {
		{ .module = AIECTR_MODULE_MEMORY },
		{ AIECTR_MODULE_CORE, .column = 36 },
		{ AIECTR_MODULE_CORE, .row = 4 },
		{ AIECTR_MODULE_CORE, .index = 1 },
	};
	unsigned long reads = sim_tally(SIM "reads");
	struct aiectr_ioc_core cores[36 * 4 + 1];

	for (unsigned int i = 0; i <= 36 * 4; i++)
		cores[i] = (struct aiectr_ioc_core){ CORE(0) };
	check(sample_cores(fd, cores, 36 * 4 + 1) == EINVAL,
	      "refuses more cores than the array has");
	check(sample_cores(fd, NULL, 1) == EFAULT, "refuses a bad list of cores");
	check(call(fd, AIECTR_SAMPLE_CORES,
		   &(struct aiectr_ioc_sample_cores){ LIST(cores, 1), .padding = { 1 } }) == EINVAL,
	      "refuses to sample cores with padding");
	for (unsigned int i = 0; i < sizeof(bad) / sizeof(*bad); i++) {
		cores[1].unit = bad[i];
		check(sample_cores(fd, cores, 2) == EINVAL, "refuses to sample what is no core");
	}
	check(sim_tally(SIM "reads") == reads, "no refused sample of cores read a register");
}

static bool gate(const char *columns)
{
	FILE *stream = fopen(SIM "gated", "w");

	return stream && fputs(columns, stream) >= 0 && !fclose(stream);
}

/* The workload has a program for core 0_0, and none for the last core. */
static void test_cores(void)
{
	struct aiectr_ioc_core cores[] = { { CORE(0) },
					   { .unit = { AIECTR_MODULE_CORE, 35, .row = 3 } } };
	struct aiectr_ioc_sample_cores sample = { .list = LIST(cores, 2) };
	unsigned long writes = sim_tally(SIM "writes");
	int fd = open(DEVICE, O_RDONLY);

	test_bad_cores(fd);
	check(!call(fd, AIECTR_SAMPLE_CORES, &sample) && sample.begin_ns &&
		      sample.begin_ns <= sample.end_ns,
	      "a read-only descriptor without a session samples cores");
	check(cores[0].flags == (AIECTR_CORE_HAS_STATUS | AIECTR_CORE_HAS_PC) && cores[0].pc &&
		      cores[0].pc <= AIECTR_PC_MAX,
	      "a core with a program has a PC");
	check(cores[1].flags == AIECTR_CORE_HAS_STATUS && cores[1].status == 2,
	      "a core in reset has only a status");
	check(gate("1") && !sample_cores(fd, cores, 2) && !cores[0].flags && !cores[0].pc &&
		      cores[1].flags && gate("0"),
	      "a gated column is passed over");
	check(sim_tally(SIM "writes") == writes, "sampling cores writes no register");
	close(fd);
}

static void test_keeping(void)
{
	struct aiectr_ioc_start refused = { 0 };
	int fd = open(DEVICE, O_RDWR);

	close(open_counting(cycles, AIECTR_START_KEEP));
	check(!program(fd, &cycles, 1) && call(fd, AIECTR_START, &refused) == EBUSY &&
		      refused.conflict.holder == AIECTR_HOLDER_KEPT,
	      "a kept session outlives its descriptor");
	check(ioctl(fd, AIECTR_DISARM, &plain_stop) == 1 && !start(fd, 0), "disarming frees it");
	check(!ioctl(fd, AIECTR_DISARM, &plain_stop) && start(fd, 0) == EALREADY,
	      "disarming leaves open sessions alone");
	close(fd);
}

static void test_unbinding(void)
{
	int fd = open_counting(cycles, 0);
	struct aiectr_ioc_value value;

	check(tell_driver(DRIVER "unbind") && read_one(fd, &value) == ENODEV &&
		      start(fd, 0) == ENODEV,
	      "an open descriptor gets ENODEV once the device is gone");
	check(tell_driver(DRIVER "bind"), "the driver binds again");
	close(open_counting(cycles, 0));
	close(fd);
}

int main(void)
{
	setlinebuf(stdout);
	test_refusals();
	test_growth();
	test_cores();
	test_counting();
	test_sharing();
	test_combos();
	test_keeping();
	test_unbinding();
	return 0;
}
