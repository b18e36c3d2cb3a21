// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The calls that module-fuzz makes. Most are sound, so that the rest meet the module in mid-work. */

#include <linux/perf_event.h>
#include <poll.h>

#include "engine/events.h"
#include "fuzzer.h"

#define PAGE 4096UL

static bool on_mmio(void)
{
	return !strcmp(board.bus, "mmio");
}

static bool goes_wrong(struct fuzzer *fuzzer)
{
	return one_in(&fuzzer->random, 24);
}

/* Copies @data into @room, and returns its address; or now and then a bad one. */
static u64 place(struct fuzzer *fuzzer, char *room, const void *data, size_t size)
{
	u64 end = (uintptr_t)room + ROOM;
	const u64 bad[] = { 0,		end - size / 2, end,	   end + PAGE - size / 2,
			    end + PAGE, -PAGE,		1ULL << 55 };
	char *at = room + (goes_wrong(fuzzer) ? below(&fuzzer->random, 8) : 0);

	memset(at + size, 0, 64);
	memcpy(at, data, size);
	return goes_wrong(fuzzer) ? bad[below(&fuzzer->random, ARRAY_SIZE(bad))] : (uintptr_t)at;
}

/* A list's address is left alone, since the module would write wherever that then led. */
static bool ask(struct fuzzer *fuzzer, unsigned long request, void *argument, bool has_list)
{
	enum call_kind kind = _IOC_NR(request) - _IOC_NR(AIECTR_GET_INFO);
	size_t size = _IOC_SIZE(request), kept = has_list ? sizeof(u64) : 0;
	u64 *random = &fuzzer->random;

	if (goes_wrong(fuzzer) && request != AIECTR_ATTACH)
		mutate(random, (char *)argument + kept, size - kept);
	if (goes_wrong(fuzzer))
		request = _IOC(_IOC_DIR(request), AIECTR_IOCTL_TYPE, _IOC_NR(request),
			       below(random, one_in(random, 4) ? _IOC_SIZEMASK + 1 : 2 * size));
	return tally(kind, syscall(SYS_ioctl, fuzzer->fd, request,
				   place(fuzzer, fuzzer->argument_room, argument, size)) >= 0);
}

static void give_list(struct fuzzer *fuzzer, unsigned long request, void *entries, u32 count,
		      u32 size)
{
	struct aiectr_ioc_config config = { .list = { .count = count, .entry_size = size } };

	if (goes_wrong(fuzzer))
		return;
	if (count && one_in(&fuzzer->random, 8))
		mutate(&fuzzer->random,
		       (char *)entries + (size_t)below(&fuzzer->random, count) * size, size);
	config.list.entries = place(fuzzer, fuzzer->list_room, entries, (size_t)count * size);
	ask(fuzzer, request, &config, true);
}

static void ask_plainly(struct fuzzer *fuzzer, unsigned long request)
{
	struct aiectr_ioc_info zeros = { 0 };

	ask(fuzzer, request, &zeros, false);
}

static void fuzz_start(struct fuzzer *fuzzer)
{
	u32 flags = one_in(&fuzzer->random, 4) ? below(&fuzzer->random, 8) : 0;

	ask(fuzzer, AIECTR_START, &(struct aiectr_ioc_start){ .flags = flags }, false);
}

static void fuzz_session(struct fuzzer *fuzzer)
{
	struct request *request = &fuzzer->request;

	make_request(&fuzzer->random, request);
	if (!goes_wrong(fuzzer))
		ask_plainly(fuzzer, AIECTR_STOP);
	give_list(fuzzer, AIECTR_SET_PCS, request->pcs, request->pc_count, sizeof(*request->pcs));
	give_list(fuzzer, AIECTR_SET_ROUTES, request->routes, request->route_count,
		  sizeof(*request->routes));
	give_list(fuzzer, AIECTR_PROGRAM, request->counters, request->counter_count,
		  sizeof(*request->counters));
	fuzz_start(fuzzer);
}

static void fuzz_read(struct fuzzer *fuzzer)
{
	struct aiectr_ioc_read read = {
		.list = { place(fuzzer, fuzzer->list_room, "", 0), MAX_ENTRIES,
			  sizeof(struct aiectr_ioc_value) + (goes_wrong(fuzzer) ? 8 : 0) },
		.flags = below(&fuzzer->random, 2),
	};

	ask(fuzzer, AIECTR_READ, &read, true);
}

static void fuzz_cores(struct fuzzer *fuzzer)
{
	struct aiectr_ioc_core cores[MAX_ENTRIES] = { 0 };
	u64 *random = &fuzzer->random;
	u32 count = below(random, one_in(random, 16) ? MAX_ENTRIES : 9);
	struct aiectr_ioc_sample_cores sample = { .list = LIST(cores, count) };

	for (u32 i = 0; i < count; i++) {
		cores[i].unit = any_module(random);
		cores[i].unit.module = AIECTR_MODULE_CORE;
	}
	if (count && one_in(random, 8))
		mutate(random, &cores[below(random, count)], sizeof(*cores));
	sample.list.entries = place(fuzzer, fuzzer->list_room, cores, count * sizeof(*cores));
	ask(fuzzer, AIECTR_SAMPLE_CORES, &sample, true);
}

static void fuzz_mmap(struct fuzzer *fuzzer)
{
	size_t size = PAGE * (1 + below(&fuzzer->random, goes_wrong(fuzzer) ? 5000 : 2));
	void *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE,
			     goes_wrong(fuzzer) ? MAP_PRIVATE : MAP_SHARED, fuzzer->fd,
			     goes_wrong(fuzzer) ? (off_t)(PAGE << below(&fuzzer->random, 50)) : 0);

	if (!tally(CALL_MMAP, mapping != MAP_FAILED))
		return;
	if (fuzzer->mapping)
		munmap(fuzzer->mapping, fuzzer->mapping_size);
	fuzzer->mapping = mapping;
	fuzzer->mapping_size = size;
}

static void fuzz_ring(struct fuzzer *fuzzer)
{
	u64 *random = &fuzzer->random;
	struct aiectr_ioc_ring shape = { .interval_ns = NSEC_PER_MSEC << (3 + below(random, 8)) };

	/* A fast ring takes its quarter of a CPU from the fuzzing, so those are few. */
	if (one_in(random, 16))
		shape.interval_ns = 1000ULL << below(random, 12);
	shape.capacity = BIT(below(random, one_in(random, 256) ? 20 : 8));
	shape.wakeup = 1 + below(random, shape.capacity);
	shape.flags = below(random, 2);
	if (ask(fuzzer, AIECTR_START_RING, &shape, false))
		fuzz_mmap(fuzzer);
}

/* Reads the ring as it should, scribbles on it, or splits, cuts or stretches its mapping. */
static void fuzz_mapping(struct fuzzer *fuzzer)
{
	struct aiectr_ring_header *header = fuzzer->mapping;
	size_t size = fuzzer->mapping_size;
	u64 *random = &fuzzer->random;

	if (!header)
		return;
	header->tail = header->head + (one_in(random, 2) ? 0 : below(random, 9) - 4);
	if (one_in(random, 2))
		mutate(random, header, sizeof(*header));
	if (one_in(random, 4))
		memset(header, (int)below(random, 256), size < 2 * PAGE ? size : 2 * PAGE);

	if (one_in(random, 4)) {
		tally(CALL_REMAP, !madvise(header, PAGE, MADV_DONTFORK));
	} else if (one_in(random, 4) && size > PAGE) {
		tally(CALL_REMAP, !munmap((char *)header + PAGE, size - PAGE));
		fuzzer->mapping_size = PAGE;
	} else if (one_in(random, 8)) {
		require(!tally(CALL_REMAP,
			       mremap(header, size, size + PAGE, MREMAP_MAYMOVE) != MAP_FAILED),
			"a mapping grew beyond its ring");
	}
}

static void fuzz_poll(struct fuzzer *fuzzer)
{
	struct pollfd watched = { .fd = fuzzer->fd, .events = POLLIN };

	tally(CALL_POLL, poll(&watched, 1, one_in(&fuzzer->random, 16)) > 0);
}

/* Mostly a file of the latest request's first counter. */
static void choose_file(struct fuzzer *fuzzer, char *path, size_t size)
{
	static const char *const of_device[] = { "state", "lost_intervals", "columns", "bus" };
	u64 *random = &fuzzer->random;
	struct aiectr_ioc_unit unit = fuzzer->request.counters[0].unit;
	int length = snprintf(path, size, CLASS "aiectr%u/", one_in(random, 8));

	if (unit.module - 1U >= AIECTR_MODULE_SHIM || goes_wrong(fuzzer))
		unit = any_module(random);
	if (one_in(random, 4)) {
		snprintf(path + length, size - length, "%s", of_device[below(random, 4)]);
		return;
	}
	length += snprintf(path + length, size - length, "%s/%u_%u/",
			   aiectr_module_name(unit.module), unit.column, unit.row);
	if (one_in(random, 2))
		snprintf(path + length, size - length, "snapshot");
	else
		snprintf(path + length, size - length, "counter%u%s", unit.index,
			 one_in(random, 2) ? "_label" : "");
}

static void fuzz_sysfs(struct fuzzer *fuzzer)
{
	u64 *random = &fuzzer->random;
	char path[128], text[512];
	int fd;

	choose_file(fuzzer, path, sizeof(path));
	fd = open(path, O_RDONLY);
	tally(CALL_SYSFS, pread(fd, text, 1 + below(random, sizeof(text)),
				goes_wrong(fuzzer) ? below(random, 2 * PAGE) : 0) > 0);
	if (fd >= 0)
		close(fd);
	if (goes_wrong(fuzzer))
		require(!tally(CALL_SYSFS, put_text(path, "1")), "%s can be written", path);
}

static void fuzz_attach(struct fuzzer *fuzzer)
{
	u64 *random = &fuzzer->random;
	struct aiectr_ioc_attach attach = { .fd = FIRST_PARTITION + below(random, PARTITIONS) };

	if (one_in(random, 4))
		attach.fd = FIRST_SLOT + below(random, NEVER_OPEN + 1 - FIRST_SLOT);
	else if (goes_wrong(fuzzer))
		attach.fd = -attach.fd;
	else if (goes_wrong(fuzzer))
		mutate(random, attach.padding, sizeof(attach.padding));
	require(!ask(fuzzer, AIECTR_ATTACH, &attach, false) ||
			(attach.fd >= FIRST_PARTITION && attach.fd < FIRST_IMPOSTOR),
		"descriptor %d was taken for a partition", attach.fd);
}

static void fuzz_unknown(struct fuzzer *fuzzer)
{
	u32 direction = below(&fuzzer->random, 4), number = 0x3c + below(&fuzzer->random, 20);

	memset(fuzzer->argument_room, 0, 64);
	tally(CALL_UNKNOWN, !call(fuzzer->fd, _IOC(direction, AIECTR_IOCTL_TYPE, number, 8),
				  fuzzer->argument_room));
}

static void open_event(struct fuzzer *fuzzer)
{
	u64 *random = &fuzzer->random;
	struct aiectr_ioc_unit unit = any_module(random);
	struct perf_event_attr attr = { .type = sim_tally(PMU "type"), .size = sizeof(attr) };
	u64 terms[3] = { below(random, 128) | (unit.module - 1) << 8 | unit.column << 16 |
			 unit.row << 24 };
	int event, leader = one_in(random, 3) ? fuzzer->event : -1;

	if (one_in(random, 8))
		terms[0] |= 0xffULL << (one_in(random, 2) ? 16 : 24);
	if (one_in(random, 4))
		mutate(random, terms, sizeof(terms));
	attr.config = terms[0];
	attr.config1 = terms[1];
	attr.config2 = terms[2];
	event = (int)syscall(SYS_perf_event_open, &attr, -1, 0, leader, 0);
	if (!tally(CALL_PERF_OPEN, event >= 0))
		return;
	if (fuzzer->event >= 0)
		close(fuzzer->event);
	fuzzer->event = event;
}

static void fuzz_perf(struct fuzzer *fuzzer)
{
	static const unsigned long requests[] = { PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_DISABLE,
						  PERF_EVENT_IOC_RESET };
	u64 count;

	if (!on_mmio())
		return;
	if (fuzzer->event < 0 || one_in(&fuzzer->random, 6))
		open_event(fuzzer);
	else if (one_in(&fuzzer->random, 2))
		tally(CALL_PERF_USE, read(fuzzer->event, &count, sizeof(count)) > 0);
	else
		tally(CALL_PERF_USE, !ioctl(fuzzer->event, requests[below(&fuzzer->random, 3)], 0));
}

void fuzz_open(struct fuzzer *fuzzer)
{
	u64 *random = &fuzzer->random;
	u32 number = !on_mmio() && one_in(random, 2) ? 1 + below(random, 2) : 0;
	int fd = open_device(number, goes_wrong(fuzzer) ? (int)below(random, 4) : O_RDWR);

	if (tally(CALL_OPEN, fd >= 0)) {
		dup2(fd, fuzzer->fd);
		close(fd);
	}
}

static void fuzz_plain(struct fuzzer *fuzzer)
{
	static const unsigned long requests[] = { AIECTR_GET_INFO, AIECTR_STOP, AIECTR_DISARM,
						  AIECTR_DETACH, AIECTR_RESERVE };

	ask_plainly(fuzzer, requests[below(&fuzzer->random, ARRAY_SIZE(requests))]);
}

void fuzz_step(struct fuzzer *fuzzer)
{
	static const struct {
		u32 weight;
		void (*make)(struct fuzzer *fuzzer);
	} steps[] = {
		{ 14, fuzz_session }, { 16, fuzz_read }, { 8, fuzz_ring },  { 3, fuzz_mmap },
		{ 12, fuzz_mapping }, { 6, fuzz_poll },	 { 6, fuzz_sysfs }, { 6, fuzz_attach },
		{ 10, fuzz_plain },   { 4, fuzz_start }, { 4, fuzz_perf },  { 3, fuzz_open },
		{ 2, fuzz_unknown },  { 6, fuzz_cores },
	};
	u32 percent = below(&fuzzer->random, 100), step = 0;

	/* Mostly one of its own two, but often enough one that another thread is using. */
	if (one_in(&fuzzer->random, 4))
		fuzzer->fd = FIRST_SLOT +
			     (int)(one_in(&fuzzer->random, 3) ?
					   below(&fuzzer->random, SLOTS) :
					   2 * fuzzer->number + below(&fuzzer->random, 2));
	for (; percent >= steps[step].weight; step++)
		percent -= steps[step].weight;
	steps[step].make(fuzzer);
}
