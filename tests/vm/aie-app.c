// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes the ioctls that an XRT application makes, so that the stand-ins play the workload. */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "aie-app.h"
#include "xdna.h"

/* XRT splits a list into commands of this many runs. */
#define MAX_CHAIN      24
#define MAX_PARTITIONS 16
/* How many command buffers take turns when none is waited for. */
#define UNAWAITED_BATCHES 64
#define POLL_PERIOD_NS	  10000

/* What is submitted and waited for as one: a run, or the commands of a list. */
struct batch {
	struct command_buffer buffers[MAX_LIST / MAX_CHAIN];
	uint64_t sequences[MAX_LIST / MAX_CHAIN];
	unsigned int commands;
};

struct context {
	uint32_t handle;
	uint32_t syncobj;
	int partition;
	struct sim_aie_fd_entry held[MAX_PARTITIONS];
	/* Every entry of a list names this. */
	struct command_buffer listed_run;
	/* NULL for a graph. */
	struct batch *batches;
	uint64_t batch_count;
	uint64_t runs;
	/* These two count batches. */
	uint64_t submitted;
	uint64_t awaited;
};

static int device;

static uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static void pause_for(uint64_t ns)
{
	if (ns)
		nanosleep(&(struct timespec){ (time_t)(ns / 1000000000), (long)(ns % 1000000000) },
			  NULL);
}

static uint32_t load_xclbin(void)
{
	struct sim_xclbin xclbin = { options.column, options.columns, !options.aie_only };
	struct sim_zocl_load load = { .xclbin = (uintptr_t)&xclbin };

	must_call(device, SIM_ZOCL_CREATE_HW_CTX, &load, "loading the xclbin");
	return load.context;
}

static void create_graph_context(struct context *context)
{
	struct sim_zocl_fd partition = { .context = load_xclbin() };

	must_call(device, SIM_ZOCL_AIE_FD, &partition, "asking for the partition");
	*context = (struct context){ partition.context, .partition = partition.fd };
}

static void hold_files(struct context *context)
{
	struct sim_aie_list list = { (uintptr_t)context->held, .capacity = MAX_PARTITIONS };
	int aie = open("/dev/aie0", O_RDWR);

	if (aie < 0)
		err(1, "/dev/aie0");
	must_call(aie, SIM_AIE_FD_LIST, &list, "listing the partitions");
	close(aie);
}

static void create_buffers(struct context *context)
{
	context->batch_count = is(options.wait, "never") ? UNAWAITED_BATCHES : options.depth;
	context->batches = reallocarray(NULL, context->batch_count, sizeof(*context->batches));
	if (!context->batches)
		err(1, "reallocarray");
	for (uint64_t i = 0; i < context->batch_count; i++) {
		for (uint64_t run = 0; run < MAX(options.list, 1); run += MAX_CHAIN)
			context->batches[i].buffers[run / MAX_CHAIN] = xdna_create_buffer(device);
	}
	if (options.list) {
		context->listed_run = xdna_create_buffer(device);
		xdna_write_run(&context->listed_run, options.length_ns);
	}
}

static void create(struct context *context)
{
	struct sim_xdna_create created;

	if (options.graph) {
		create_graph_context(context);
		return;
	}
	created = xdna_create_context(device, options.column, options.columns);
	if (!created.handle)
		err(1, "creating a context");
	if (is(options.wait, "poll") && !created.syncobj)
		errx(2,
		     "polling would never end: VE2's driver writes a command's state only in a wait");
	*context = (struct context){ created.handle, .syncobj = created.syncobj };
	if (options.hold_files)
		hold_files(context);
	create_buffers(context);
}

static void write_list(const struct command_buffer *buffer, uint32_t run_handle, uint32_t runs)
{
	struct sim_list_packet *list = buffer->packet;

	list->header = xdna_header(SIM_OPCODE_LIST, sizeof(*list) + runs * sizeof(*list->runs));
	list->count = runs;
	for (uint32_t run = 0; run < runs; run++)
		list->runs[run].handle = run_handle;
}

static void submit(struct context *context, uint64_t runs)
{
	struct batch *batch = &context->batches[context->submitted++ % context->batch_count];

	if (options.list) {
		for (uint64_t run = 0; run < runs; run += MAX_CHAIN)
			write_list(&batch->buffers[run / MAX_CHAIN], context->listed_run.handle,
				   MIN(runs - run, MAX_CHAIN));
	} else {
		xdna_write_run(&batch->buffers[0], options.length_ns);
	}
	batch->commands = howmany(runs, MAX_CHAIN);
	for (unsigned int i = 0; i < batch->commands; i++)
		batch->sequences[i] = xdna_submit(device, context->handle, &batch->buffers[i]);
}

static bool has_completed(const struct command_buffer *buffer)
{
	return (*(volatile uint32_t *)buffer->packet & SIM_STATE_MASK) == SIM_STATE_COMPLETED;
}

static void await_command(const struct context *context, const struct batch *batch, unsigned int i)
{
	struct sim_xdna_wait wait = { context->handle, .sequence = batch->sequences[i] };
	struct sim_syncobj_wait sync = { (uintptr_t)&context->syncobj, (uintptr_t)&wait.sequence,
					 INT64_MAX, .count = 1 };

	if (is(options.wait, "poll")) {
		while (!has_completed(&batch->buffers[i]))
			pause_for(POLL_PERIOD_NS);
	} else if (context->syncobj) {
		must_call(device, SIM_SYNCOBJ_TIMELINE_WAIT, &sync, "waiting");
	} else {
		must_call(device, SIM_XDNA_WAIT_CMD, &wait, "waiting");
	}
	if (!has_completed(&batch->buffers[i]))
		errx(1, "a command's state is not 'completed' after the wait for it");
}

/* XRT waits for a list's last command first, and then for each of the others. */
static void await_one(struct context *context)
{
	const struct batch *batch;

	if (!context->batches)
		return;
	batch = &context->batches[context->awaited++ % context->batch_count];
	await_command(context, batch, batch->commands - 1);
	for (unsigned int i = 0; i + 1 < batch->commands; i++)
		await_command(context, batch, i);
}

static void reap(void)
{
	int status;

	while (wait(&status) > 0) {
		if (status)
			errx(1, "a child failed");
	}
}

static void run_once(struct context *context)
{
	uint64_t runs = MIN(MAX(options.list, 1), options.runs - context->runs);
	bool waits_at_once = is(options.wait, "block") || is(options.wait, "poll");

	if (context->batches)
		submit(context, runs);
	else
		must_call(context->partition, SIM_PARTITION_RUN_GRAPH, &options.length_ns,
			  "a graph");
	context->runs += runs;
	if (waits_at_once && context->submitted - context->awaited == options.depth)
		await_one(context);
	pause_for(options.gap_ns);
	if (is(options.wait, "late"))
		await_one(context);

	if (options.spawn) {
		if (!fork())
			exit(close(device));
		reap();
	}
}

static void make_bad_calls(const struct context *context)
{
	static const unsigned long requests[] = {
		SIM_XDNA_CREATE_HWCTX, SIM_XDNA_DESTROY_HWCTX,	  SIM_XDNA_EXEC_CMD,
		SIM_XDNA_WAIT_CMD,     SIM_SYNCOBJ_TIMELINE_WAIT, SIM_ZOCL_AIE_FD,
	};
	const int fds[] = { device, STDIN_FILENO, -1 };
	uint32_t nonsense[16];
	void *const arguments[] = { NULL, &((char *)NULL)[8], nonsense };

	memset(nonsense, 0x7f, sizeof(nonsense));
	for (size_t r = 0; r < sizeof(requests) / sizeof(*requests); r++) {
		for (int i = 0; i < 9; i++) {
			int ret = ioctl(fds[i / 3], requests[r], arguments[i % 3]);

			printf("%lx, case %d: %d, errno %d\n", requests[r], i, ret, errno);
		}
	}
}

static void finish(struct context *context)
{
	struct sim_xdna_destroy destroy = { .handle = context->handle };

	while (!is(options.wait, "never") && context->awaited < context->submitted)
		await_one(context);
	free(context->batches);
	pause_for(options.linger_ns);
	if (!is(options.leave, "destroy"))
		return;

	if (options.graph)
		close(context->partition);
	for (int i = 0; i < MAX_PARTITIONS && context->held[i].columns; i++)
		close(context->held[i].fd);
	must_call(device, options.graph ? SIM_ZOCL_DESTROY_HW_CTX : SIM_XDNA_DESTROY_HWCTX,
		  &destroy, "destroying a context");
	if (options.reload)
		load_xclbin();
}

static void *run_all(void *data)
{
	struct context *context = data;
	uint64_t begin_ns, first_runs;

	if (options.runs) {
		run_once(context);
		if (options.bad_calls)
			make_bad_calls(context);
	}
	/* The second waits for the first reading, which is no cost of each command. */
	if (options.time && context->runs < options.runs)
		run_once(context);
	first_runs = context->runs;
	begin_ns = now_ns();
	while (context->runs < options.runs)
		run_once(context);
	if (options.time && options.runs > first_runs)
		printf("%llu\n",
		       (unsigned long long)((now_ns() - begin_ns) / (options.runs - first_runs)));
	finish(context);
	return NULL;
}

static void open_device(void)
{
	const char *path = options.graph ? "/dev/dri/renderD128" : "/dev/accel/accel0";

	device = open(path, O_RDWR);
	if (device < 0)
		err(1, "%s", path);
}

static void run_in_turn(struct context *contexts)
{
	for (uint64_t i = 0; i < options.contexts; i++) {
		create(&contexts[i]);
		run_all(&contexts[i]);
	}
}

static void run_in_processes(struct context *contexts)
{
	for (uint64_t i = 0; i < options.contexts; i++) {
		if (fork())
			continue;
		open_device();
		create(&contexts[i]);
		run_all(&contexts[i]);
		exit(0);
	}
	reap();
}

static void run_at_once(struct context *contexts)
{
	uint64_t count = options.contexts;
	pthread_t threads[MAX_CONTEXTS];

	for (uint64_t i = 0; i < count; i++)
		create(&contexts[i]);
	if (is(options.order, "threads")) {
		for (uint64_t i = 0; i < count; i++)
			pthread_create(&threads[i], NULL, run_all, &contexts[i]);
		for (uint64_t i = 0; i < count; i++)
			pthread_join(threads[i], NULL);
		return;
	}
	for (uint64_t run = 0; run < options.runs; run += MAX(options.list, 1)) {
		for (uint64_t i = 0; i < count; i++)
			run_once(&contexts[i]);
	}
	for (uint64_t i = 0; i < count; i++)
		finish(&contexts[i]);
}

int main(int argc, char **argv)
{
	struct context contexts[MAX_CONTEXTS];

	parse_options(argc, argv);
	open_device();
	if (is(options.order, "serial"))
		run_in_turn(contexts);
	else if (is(options.order, "processes"))
		run_in_processes(contexts);
	else
		run_at_once(contexts);

	if (is(options.leave, "_exit"))
		_exit(0);
	return is(options.leave, "exit") ? 0 : close(device);
}
