// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "base/clock.h"
#include "collect/regions/probe_plan.h"
#include "collect/regions/sites.h"
#include "device/model.h"

/* Only a hint for the inline functions: what counts is @current, under the lock. */
int aiectr_regions_attached;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t no_readers = PTHREAD_COND_INITIALIZER;
static struct aiectr_sites *current;
/* A token is this, plus the place of its call. None is ever given twice. */
static u64 last_serial;

/* A thread's number, and the attachment that gave it. */
static _Thread_local struct {
	u64 first_token;
	u32 number;
} self;

int aiectr_sites_init(struct aiectr_sites *sites, u64 capacity)
{
	sites->probe.setup.capacity = capacity;
	sites->queue.lock = &lock;
	sites->queue.setup = &sites->probe.setup;
	sites->queue.ring = aiectr_calloc(capacity, sites->probe.setup.call_size);
	for (size_t i = AIECTR_MAX_OPEN_CALLS; i--;) {
		sites->calls[i].next_free = sites->free;
		sites->free = &sites->calls[i];
	}
	return sites->queue.ring ? 0 : -1;
}

void aiectr_sites_free(struct aiectr_sites *sites)
{
	for (size_t i = 0; i < AIECTR_MAX_OPEN_CALLS; i++)
		free(sites->calls[i].snapshots);
	free(sites->queue.ring);
	aiectr_probe_free(&sites->probe);
}

u64 aiectr_sites_now_ns(const struct aiectr_sites *sites)
{
	return sites->model ? aiectr_model_device_now_ns(sites->model) : aiectr_clock_ns();
}

static u64 next_serial(void)
{
	last_serial += AIECTR_MAX_OPEN_CALLS;
	return last_serial;
}

static void set_current(struct aiectr_sites *sites)
{
	current = sites;
	__atomic_store_n(&aiectr_regions_attached, !!sites, __ATOMIC_RELAXED);
}

void aiectr_sites_open(struct aiectr_sites *sites)
{
	pthread_mutex_lock(&lock);
	sites->first_token = next_serial();
	set_current(sites);
	pthread_mutex_unlock(&lock);
}

static struct aiectr_call call_of(const struct aiectr_open_call *open, u64 end_ns)
{
	return (struct aiectr_call){
		.region = open->region,
		.after_warmup = open->after_warmup,
		.thread = open->thread,
		.begin_ns = open->begin_ns,
		.ns = end_ns > open->begin_ns ? end_ns - open->begin_ns : 0,
		.frame = open->frame,
		.bytes = open->bytes,
	};
}

static void drop(struct aiectr_sites *sites, const struct aiectr_open_call *open)
{
	struct aiectr_call call = call_of(open, aiectr_sites_now_ns(sites));

	aiectr_queue_drop(&sites->queue, &call);
}

void aiectr_sites_shut(struct aiectr_sites *sites)
{
	pthread_mutex_lock(&lock);
	set_current(NULL);
	while (sites->readers)
		pthread_cond_wait(&no_readers, &lock);
	for (size_t i = 0; i < AIECTR_MAX_OPEN_CALLS; i++) {
		if (!sites->calls[i].token)
			continue;
		aiectr_queue_note(&sites->queue, AIECTR_LOSS_UNFINISHED, sites->calls[i].begin_ns);
		drop(sites, &sites->calls[i]);
	}
	pthread_mutex_unlock(&lock);
}

void aiectr_sites_forget(void)
{
	pthread_mutex_init(&lock, NULL);
	pthread_cond_init(&no_readers, NULL);
	set_current(NULL);
}

/* Counters are read outside the lock, as that may take long. */
static void step_out(struct aiectr_sites *sites)
{
	sites->readers++;
	pthread_mutex_unlock(&lock);
}

static void step_in(struct aiectr_sites *sites)
{
	pthread_mutex_lock(&lock);
	if (!--sites->readers && !current)
		pthread_cond_signal(&no_readers);
}

/* Calls that never end must not keep all later ones out, so the oldest gives way. */
static struct aiectr_open_call *find_room(struct aiectr_sites *sites)
{
	struct aiectr_open_call *open = sites->free;

	if (open) {
		sites->free = open->next_free;
		return open;
	}
	for (size_t i = 0; i < AIECTR_MAX_OPEN_CALLS; i++) {
		if (sites->calls[i].token && (!open || sites->calls[i].token < open->token))
			open = &sites->calls[i];
	}
	if (open)
		drop(sites, open);
	return open;
}

static u32 thread_number(struct aiectr_sites *sites)
{
	if (self.first_token != sites->first_token) {
		self.first_token = sites->first_token;
		self.number = ++sites->threads;
	}
	return self.number;
}

static u64 begin_call(struct aiectr_sites *sites, const struct aiectr_name *name, u64 frame,
		      u64 bytes)
{
	struct aiectr_open_call *open = find_room(sites);
	bool pooled;
	struct aiectr_open_call new = {
		.region = aiectr_names_number(&sites->queue.names, name, &pooled),
		.is_copy = name->is_copy,
		.after_warmup = sites->queue.warmed,
		.thread = thread_number(sites),
		.frame = frame,
		.bytes = bytes,
	};

	if (pooled)
		aiectr_queue_note(&sites->queue, AIECTR_LOSS_POOLED, aiectr_sites_now_ns(sites));
	if (!open) {
		new.begin_ns = aiectr_sites_now_ns(sites);
		drop(sites, &new);
		return 0;
	}
	new.snapshots = open->snapshots;
	*open = new;

	if (!open->is_copy && sites->probe.value_count) {
		step_out(sites);
		if (!open->snapshots)
			open->snapshots = aiectr_snapshots_new(&sites->probe);
		if (open->snapshots)
			aiectr_probe_begin(&sites->probe, open->snapshots);
		step_in(sites);
	}
	open->token = next_serial() + (open - sites->calls);
	open->begin_ns = aiectr_sites_now_ns(sites);
	return open->token;
}

static u64 begin(bool is_copy, const char *kernel, const char *stage, u64 frame, u64 bytes)
{
	struct aiectr_name name;
	int code = errno;
	u64 token;

	aiectr_name_format(&name, is_copy, kernel, stage);
	pthread_mutex_lock(&lock);
	token = current ? begin_call(current, &name, frame, bytes) : 0;
	pthread_mutex_unlock(&lock);
	errno = code;
	return token;
}

uint64_t aiectr_regions_open_region(const char *kernel, const char *stage, uint64_t frame,
				    uint64_t bytes)
{
	return begin(false, kernel, stage, frame, bytes);
}

uint64_t aiectr_regions_open_copy(const char *site, uint64_t bytes)
{
	return begin(true, site, NULL, 0, bytes);
}

static void end_call(struct aiectr_sites *sites, u64 token, u64 end_ns)
{
	struct aiectr_open_call *open = &sites->calls[token % AIECTR_MAX_OPEN_CALLS];
	struct aiectr_call call;

	if (!token || open->token != token) {
		aiectr_queue_note(&sites->queue, AIECTR_LOSS_UNMATCHED, end_ns);
		return;
	}
	open->token = 0;
	call = call_of(open, end_ns);
	if (!open->is_copy && open->snapshots) {
		step_out(sites);
		aiectr_probe_end(&sites->probe, open->snapshots, &call);
		step_in(sites);
	}
	aiectr_queue_push(&sites->queue, &call);
	open->next_free = sites->free;
	sites->free = open;
}

void aiectr_regions_close(uint64_t call)
{
	/* A wait for the lock is no part of the call. */
	u64 end_ns = aiectr_clock_ns();
	int code = errno;

	pthread_mutex_lock(&lock);
	if (current)
		end_call(current, call, current->model ? aiectr_sites_now_ns(current) : end_ns);
	pthread_mutex_unlock(&lock);
	errno = code;
}

void aiectr_regions_end_warmup(void)
{
	pthread_mutex_lock(&lock);
	if (current && !current->queue.warmed) {
		current->queue.warmed = true;
		current->queue.warmup_end_ns = aiectr_sites_now_ns(current);
	}
	pthread_mutex_unlock(&lock);
}
