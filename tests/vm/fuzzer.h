/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The parts of module-fuzz. */
#ifndef AIECTR_FUZZER_H
#define AIECTR_FUZZER_H

#include "holder.h"

#define THREADS 4
/* Requests keep mostly to these columns, so that they meet. */
#define BUSY_COLUMNS 2
/* Descriptors have fixed numbers and are replaced with dup2(), so that no call goes astray. */
#define FIRST_SLOT	100
#define SLOTS		(2 * THREADS)
#define FIRST_PARTITION (FIRST_SLOT + SLOTS)
#define PARTITIONS	3
#define FIRST_IMPOSTOR	(FIRST_PARTITION + PARTITIONS)
#define IMPOSTORS	3
#define NEVER_OPEN	(FIRST_IMPOSTOR + IMPOSTORS)

#define MAX_ENTRIES 512
#define ROOM	    65536

/* The ioctls come first, in the order of their numbers. */
enum call_kind {
	CALL_UNKNOWN = _IOC_NR(AIECTR_SAMPLE_CORES) - _IOC_NR(AIECTR_GET_INFO) + 1,
	CALL_OPEN,
	CALL_MMAP,
	CALL_REMAP,
	CALL_POLL,
	CALL_SYSFS,
	CALL_PERF_OPEN,
	CALL_PERF_USE,
	CALL_KINDS,
};

struct request {
	struct aiectr_ioc_counter counters[MAX_ENTRIES];
	struct aiectr_ioc_route routes[MAX_ENTRIES];
	struct aiectr_ioc_pc pcs[MAX_ENTRIES];
	u32 counter_count;
	u32 route_count;
	u32 pc_count;
};

/**
 * struct fuzzer - one thread
 * @random: its state
 * @number: from 0
 * @fd: the slot that it works on just now
 * @argument_room: ROOM bytes, then a page that can only be read, then one that cannot
 * @list_room: likewise
 * @request: the latest that it made up
 * @mapping: a ring, or NULL
 * @mapping_size: how much of it
 * @event: a perf event, or -1
 */
struct fuzzer {
	u64 random;
	unsigned int number;
	int fd;
	char *argument_room;
	char *list_room;
	struct request request;
	struct aiectr_ring_header *mapping;
	size_t mapping_size;
	int event;
};

/* module-fuzz.c */
extern struct aiectr_ioc_info board;
bool tally(enum call_kind kind, bool succeeded);

/* fuzz-requests.c */
struct aiectr_ioc_unit any_module(u64 *random);
void make_request(u64 *random, struct request *request);
void mutate(u64 *random, void *data, size_t size);

/* fuzz-calls.c */
void fuzz_open(struct fuzzer *fuzzer);
void fuzz_step(struct fuzzer *fuzzer);

#endif
