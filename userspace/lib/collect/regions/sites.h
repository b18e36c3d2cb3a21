/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the application's threads work on as they begin and end their calls. */
#ifndef AIECTR_COLLECT_REGIONS_SITES_H
#define AIECTR_COLLECT_REGIONS_SITES_H

#include "collect/regions/probe.h"
#include "collect/regions/queue.h"

#define AIECTR_MAX_OPEN_CALLS 1024

/**
 * struct aiectr_open_call - a call that has begun
 * @token: what the application has of it; zero while it is free, or while a thread works on it
 * @region: its number
 * @is_copy: it reads no counters
 * @after_warmup: the call began after the warm-up
 * @thread: the thread that began it, counted from 1
 * @begin_ns: when it began, on the readings' clock
 * @frame: the application's frame number
 * @bytes: how many bytes the application says it moves
 * @snapshots: kept for the next call that is here
 * @next_free: the next free call, if this one is free
 */
struct aiectr_open_call {
	u64 token;
	u16 region;
	bool is_copy;
	bool after_warmup;
	u32 thread;
	u64 begin_ns;
	u64 frame;
	u64 bytes;
	struct aiectr_snapshots *snapshots;
	struct aiectr_open_call *next_free;
};

/**
 * struct aiectr_sites - one attachment, as the call sites see it
 * @model: the device, if its time is not the host's
 * @probe: reads the counters
 * @queue: takes the calls that end. Its lock guards the rest
 * @calls: room for the calls that are open
 * @free: the first free item of @calls
 * @first_token: tells this attachment from all others
 * @threads: how many have begun a call
 * @readers: how many are reading the counters, outside the lock
 */
struct aiectr_sites {
	struct aiectr_device *model;
	struct aiectr_probe probe;
	struct aiectr_queue queue;
	struct aiectr_open_call calls[AIECTR_MAX_OPEN_CALLS];
	struct aiectr_open_call *free;
	u64 first_token;
	u32 threads;
	unsigned int readers;
};

/* Readies the queue of @sites, which has its probe. The caller frees @sites either way. */
int aiectr_sites_init(struct aiectr_sites *sites, u64 capacity);
void aiectr_sites_free(struct aiectr_sites *sites);
u64 aiectr_sites_now_ns(const struct aiectr_sites *sites);
/* Makes the application's calls count from now on. */
void aiectr_sites_open(struct aiectr_sites *sites);
/* Stops counting calls, and returns once no thread is using @sites. */
void aiectr_sites_shut(struct aiectr_sites *sites);
/* For the child of a fork, which has only the thread that forked. */
void aiectr_sites_forget(void);

#endif /* AIECTR_COLLECT_REGIONS_SITES_H */
