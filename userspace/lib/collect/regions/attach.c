// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The one attachment of a process. A thread of ours drives the source and empties the ring; on a
 * model, whose time is virtual, the application's sleeps do both.
 */

#include <stdlib.h>

#include "aggregate/live/conclude.h"
#include "base/clock.h"
#include "base/thread.h"
#include "collect/regions/probe_plan.h"
#include "collect/regions/sites.h"
#include "collect/regions/source.h"
#include "recording/recorder.h"

#define DEFAULT_CAPACITY   16384
#define MAX_CAPACITY	   (1U << 20)
#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_regions_options, allow_no_device) + sizeof(u64))

/* What a drained report is told of the run, whose own report is its thread's alone. */
struct facts {
	struct aiectr_board board;
	struct aiectr_rates rates;
	u64 interval_ns;
	u64 lost_intervals;
	bool failed;
};

/**
 * struct attachment - all that is kept from attaching to detaching
 * @sites: the application's side
 * @source: has the whole report
 * @thread: ours, unless the device is a model
 * @stopping: tells the thread to end
 * @drain_lock: guards the members below
 * @drain: the report that the next drain gives
 * @facts: the latest facts of the run
 * @drained_losses: the lost intervals that earlier drains have had
 */
struct attachment {
	struct aiectr_sites sites;
	struct aiectr_region_source source;
	pthread_t thread;
	bool stopping;
	pthread_mutex_t drain_lock;
	struct aiectr_report *drain;
	struct facts facts;
	u64 drained_losses;
};

/* Held to attach, drain, detach and play a model, but never by a call site or by our thread. */
static pthread_mutex_t control = PTHREAD_MUTEX_INITIALIZER;
static struct attachment *attached;

static void collect(struct attachment *self)
{
	struct aiectr_report *report = self->source.report;

	aiectr_queue_collect(&self->sites.queue, AIECTR_READER_WHOLE, report,
			     self->source.measurement->recorder);
	pthread_mutex_lock(&self->drain_lock);
	aiectr_queue_collect(&self->sites.queue, AIECTR_READER_DRAIN, self->drain, NULL);
	self->facts = (struct facts){
		report->board,		report->rates,	report->interval_ns,
		report->lost_intervals, report->failed,
	};
	pthread_mutex_unlock(&self->drain_lock);
}

static void *drive(void *data)
{
	struct attachment *self = data;

	while (!__atomic_load_n(&self->stopping, __ATOMIC_RELAXED)) {
		aiectr_region_source_step(&self->source);
		aiectr_recorder_keep(self->source.measurement->recorder);
		collect(self);
	}
	return NULL;
}

/* The attachment stays the parent's. The child may make its own. */
static void forget(void)
{
	pthread_mutex_init(&control, NULL);
	attached = NULL;
	aiectr_sites_forget();
}

static void watch_forks(void)
{
	pthread_atfork(NULL, NULL, forget);
}

static int check_options(const struct aiectr_device *device, struct aiectr_regions_options *options)
{
	if (!options->capacity)
		options->capacity = DEFAULT_CAPACITY;
	if (options->capacity > MAX_CAPACITY)
		return aiectr_bad_input("the ring of regions can hold at most %u calls",
					MAX_CAPACITY);
	if (!device && !options->allow_no_device)
		return aiectr_bad_input(
			"there is no device to attach to; set allow_no_device to take the times alone");
	return attached ? aiectr_fail(EALREADY, "this process is attached already") : 0;
}

static int prepare(struct attachment *self, u64 capacity)
{
	struct aiectr_report *report = self->source.report;
	struct aiectr_run *run = self->source.run;

	self->drain_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	self->sites.model = report->board.is_model ? run->device : NULL;
	self->drain = aiectr_bare_report_new(report->begin_ns);
	if (!self->drain ||
	    aiectr_probe_init(&self->sites.probe, run ? &run->session_set : NULL, report) ||
	    aiectr_sites_init(&self->sites, capacity))
		return -1;
	collect(self);
	return self->sites.model ? 0 : aiectr_thread_start(&self->thread, drive, self);
}

/* Returns the whole report. */
static struct aiectr_report *finish(struct attachment *self)
{
	struct aiectr_report *report = aiectr_region_source_finish(&self->source);

	aiectr_report_free(self->drain);
	aiectr_sites_free(&self->sites);
	free(self);
	return report;
}

static int attach(struct aiectr_device *device, struct aiectr_plan *plan,
		  const struct aiectr_regions_options *options)
{
	struct attachment *self = aiectr_calloc(1, sizeof(*self));
	int code;

	if (!self || aiectr_region_source_start(&self->source, device, plan, options)) {
		free(self);
		return -1;
	}
	if (prepare(self, options->capacity)) {
		code = errno;
		aiectr_report_free(finish(self));
		errno = code;
		return -1;
	}
	attached = self;
	aiectr_sites_open(&self->sites);
	return 0;
}

int aiectr_regions_attach(struct aiectr_device *device, struct aiectr_plan *plan,
			  const struct aiectr_regions_options *options)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct aiectr_regions_options how;
	int err;

	if (aiectr_copy_options(&how, sizeof(how), FIRST_OPTIONS_SIZE, options))
		return -1;
	pthread_once(&once, watch_forks);
	pthread_mutex_lock(&control);
	err = check_options(device, &how) || attach(device, plan, &how) ? -1 : 0;
	pthread_mutex_unlock(&control);
	return err;
}

static void describe(struct attachment *self, struct aiectr_report *report)
{
	report->board = self->facts.board;
	report->rates = self->facts.rates;
	report->interval_ns = self->facts.interval_ns;
	report->lost_intervals = self->facts.lost_intervals - self->drained_losses;
	self->drained_losses = self->facts.lost_intervals;
	if (self->facts.failed)
		aiectr_messages_add(&report->warnings,
				    "the run was cut short; the report of detaching says why");
}

static struct aiectr_report *drain(struct attachment *self)
{
	struct aiectr_report *next = aiectr_bare_report_new(0), *report;

	if (!next)
		return NULL;
	if (self->sites.model)
		collect(self);

	pthread_mutex_lock(&self->drain_lock);
	report = self->drain;
	aiectr_queue_collect(&self->sites.queue, AIECTR_READER_DRAIN, report, NULL);
	next->begin_ns = aiectr_sites_now_ns(&self->sites);
	report->duration_ns = next->begin_ns - report->begin_ns;
	describe(self, report);
	self->drain = next;
	pthread_mutex_unlock(&self->drain_lock);

	/* This fails only in copying a command. */
	aiectr_origin_begin(&report->origin, NULL);
	if (!self->sites.model)
		report->origin.started_s -= report->duration_ns / NSEC_PER_SEC;
	aiectr_report_conclude(report);
	return report;
}

static struct aiectr_report *detach(struct attachment *self)
{
	aiectr_sites_shut(&self->sites);
	__atomic_store_n(&self->stopping, true, __ATOMIC_RELAXED);
	if (!self->sites.model)
		pthread_join(self->thread, NULL);
	aiectr_queue_collect(&self->sites.queue, AIECTR_READER_WHOLE, self->source.report,
			     self->source.measurement->recorder);
	attached = NULL;
	return finish(self);
}

static struct aiectr_report *report_by(struct aiectr_report *(*make)(struct attachment *))
{
	struct aiectr_report *report = NULL;

	pthread_mutex_lock(&control);
	if (attached)
		report = make(attached);
	else
		aiectr_fail(ENOTCONN, "this process is not attached");
	pthread_mutex_unlock(&control);
	return report;
}

struct aiectr_report *aiectr_regions_drain(void)
{
	return report_by(drain);
}

struct aiectr_report *aiectr_regions_detach(void)
{
	return report_by(detach);
}

static int play(struct attachment *self, u64 ns)
{
	u64 until_ns = aiectr_sites_now_ns(&self->sites) + ns;
	int more = !!ns;

	while (more > 0) {
		collect(self);
		more = aiectr_region_source_play(&self->source, until_ns);
	}
	return more;
}

int aiectr_regions_sleep(uint64_t ns)
{
	u64 until_ns = aiectr_clock_ns() + ns;
	bool is_model;
	int err;

	if (ns > AIECTR_LONGEST_NS)
		return aiectr_bad_input("a sleep can be at most 1000 hours");
	pthread_mutex_lock(&control);
	is_model = attached && attached->sites.model;
	err = is_model ? play(attached, ns) : 0;
	pthread_mutex_unlock(&control);

	while (!is_model && aiectr_clock_ns() < until_ns)
		aiectr_sleep_until(until_ns);
	return err;
}
