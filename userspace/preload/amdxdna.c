// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Tracks amdxdna's contexts and commands. An ioctl's argument is read only after the driver has
 * accepted it.
 */

#include <drm.h>
#include <errno.h>
#include <stddef.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "preload.h"
#include "device/amd/abi.h"

/*
 * A submission is dated at most this long after its ioctl began. An ioctl that takes longer was
 * most likely preempted after the command had started.
 */
#define MAX_SUBMIT_NS 30000

/* One ioctl of the application. @end_ns is taken at once, before any wait for the lock. */
struct call {
	int fd;
	void *argument;
	uint64_t begin_ns;
	uint64_t end_ns;
	bool slept;
};

/* Set while any context may be in its warm-up. */
static _Atomic bool warming_up;

static long count_sleeps(void)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_nvcsw;
}

/* The driver has not seen this pointer yet, and it may be a wild one. */
static void before_destroy(const struct call *call)
{
	const uint32_t *handle = call->argument;
	struct context *context = is_readable(handle) ? context_find(call->fd, *handle) : NULL;

	if (context)
		context_end(context);
}

static void after_create(const struct call *call)
{
	const struct xdna_create *create = call->argument;
	struct context *context = context_create(call->fd, call->fd, create->handle);

	if (context)
		context->syncobj = create->syncobj;
}

static bool is_partition(const char *link, void *unused)
{
	struct aiectr_columns columns;

	return aiectr_partition_link(link, &columns);
}

static bool is_second_partition(const char *link, void *count)
{
	return is_partition(link, NULL) && ++*(unsigned int *)count == 2;
}

/* Under an older driver XRT may hold the files of all partitions, of which one is the context's. */
static int find_held_partition(uint32_t first_column)
{
	static const char folder[] = "/proc/self/fd";
	unsigned int count = 0;
	int fd = -1;

	if (first_column != AIECTR_UNKNOWN_COLUMN)
		fd = aiectr_find_fd(folder, aiectr_links_to_partition, &first_column);
	else if (aiectr_find_fd(folder, is_second_partition, &count) < 0)
		fd = aiectr_find_fd(folder, is_partition, NULL);
	/* Skip a zocl graph's file: that partition must be released when zocl resets it. */
	for_each_context(context) {
		if (context->message.is_graph && context->fd == fd)
			fd = -1;
	}
	errno = EOPNOTSUPP;
	return fd;
}

/* Returns a new descriptor, or -1. An older driver logs each attempt, so it is asked only once. */
static int open_partition(const struct context *context)
{
	static bool unsupported;
	int partition = -1;
	struct xdna_array array = xdna_partition_request(context->message.handle, &partition);

	if (!unsupported && real_ioctl(context->fd, XDNA_GET_ARRAY, &array))
		unsupported = errno == EOPNOTSUPP;
	return partition;
}

/* The first command resets the partition, so attaching any earlier would be useless. */
static void attach_partition(struct context *context, uint64_t since_ns)
{
	int partition;

	if (!context->message.context || !*link_device()) {
		context_attach(context, -1, since_ns);
		return;
	}
	partition = open_partition(context);
	if (partition < 0) {
		context_attach(context, find_held_partition(context->message.first_column),
			       since_ns);
		return;
	}
	context_attach(context, partition, since_ns);
	real_close(partition);
}

/* Before the first command after the warm-up, waits for the run to take its first reading. */
static void before_exec(const struct call *call)
{
	const struct xdna_exec *exec = call->argument;

	warming_up = false;
	for_each_context(context) {
		warming_up |= context->warmup != 0;
		if (!context->warmup || context->retry_ns ||
		    context->message.submitted < context->warmup || !is_readable(&exec->handle) ||
		    context != context_find(call->fd, exec->handle))
			continue;
		context->warmup = 0;
		if (is_readable((const uint32_t *)&exec->buffer))
			submissions_reuse(context, exec->buffer);
		submissions_poll(context);
		context->message.time_ns = call->begin_ns;
		link_request(&context->message, AIECTR_MESSAGE_WARMED_UP);
	}
}

static void after_exec(const struct call *call)
{
	const struct xdna_exec *exec = call->argument;
	struct context *context = context_find(call->fd, exec->handle);
	bool is_first;

	/* A forked child may go on with its parent's context, whose numbers do not start at zero. */
	if (!context) {
		context = context_create(call->fd, call->fd, exec->handle);
		if (context)
			context->next_sequence = exec->sequence;
	}
	if (!context || exec->type != XDNA_EXEC_COMMAND)
		return;

	/* A context that waited for another partition starts again, as with a first command. */
	if (context->retry_ns && call->end_ns >= context->retry_ns) {
		context->message.submitted = 0;
		context->message.completed = 0;
		context->submission_count = 0;
	}
	is_first = !context->message.submitted;
	submissions_add(context, exec);

	if (is_first) {
		attach_partition(context, call->begin_ns);
		warming_up = true;
	} else if (context->message.context) {
		context->message.time_ns = MIN(call->end_ns, call->begin_ns + MAX_SUBMIT_NS);
		context->message.submit_ns = context->message.time_ns - call->begin_ns;
		link_send(&context->message, AIECTR_MESSAGE_SUBMITTED);
	}
}

/* A context's commands end in the order in which they were submitted. */
static void complete(const struct call *call, struct context *context, uint64_t sequence)
{
	struct aiectr_message *message = &context->message;

	if (!submissions_complete(context, sequence) || !message->context)
		return;
	message->time_ns = call->end_ns;
	message->witnessed = call->slept;
	link_send(message, AIECTR_MESSAGE_COMPLETED);
}

static void after_wait(const struct call *call)
{
	const struct xdna_wait *wait = call->argument;
	struct context *context = context_find(call->fd, wait->handle);

	if (context)
		complete(call, context, wait->sequence);
}

static void after_syncobj_wait(const struct call *call)
{
	const struct drm_syncobj_timeline_wait *wait = call->argument;
	/* NOLINTBEGIN(performance-no-int-to-ptr): that is how the ioctl carries them */
	const uint32_t *syncobj = (const uint32_t *)(uintptr_t)wait->handles;
	const uint64_t *point = (const uint64_t *)(uintptr_t)wait->points;
	/* NOLINTEND(performance-no-int-to-ptr) */

	/* That flag waits for a command's submission, not for its end. */
	if (wait->count_handles != 1 || !point ||
	    (wait->flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_AVAILABLE))
		return;
	for_each_context(context) {
		if (context->fd == call->fd && context->syncobj == *syncobj)
			complete(call, context, *point);
	}
}

static const struct hook {
	unsigned long request;
	/* How much of the argument is read; an older driver's may be shorter. */
	size_t size;
	void (*before)(const struct call *call);
	/* If not NULL, @before is skipped while this is clear, to save the lock's system calls. */
	const _Atomic bool *before_if;
	void (*after)(const struct call *call);
	/* The ioctl blocks until a command ends. */
	bool waits;
} hooks[] = {
	{ XDNA_CREATE_HWCTX, sizeof(struct xdna_create), .after = after_create },
	{ XDNA_DESTROY_HWCTX, sizeof(uint32_t), .before = before_destroy },
	{ XDNA_EXEC_CMD, sizeof(struct xdna_exec), .before = before_exec, .before_if = &warming_up,
	  .after = after_exec },
	{ XDNA_WAIT_CMD, sizeof(struct xdna_wait), .after = after_wait, .waits = true },
	{ DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT, offsetof(struct drm_syncobj_timeline_wait, pad),
	  .after = after_syncobj_wait, .waits = true },
	{ 0 },
};

static const struct hook *find_hook(unsigned long request)
{
	for (const struct hook *hook = hooks; hook->request; hook++) {
		if (REQUEST_CODE(request) == REQUEST_CODE(hook->request) &&
		    _IOC_SIZE(request) >= hook->size)
			return hook;
	}
	return NULL;
}

bool xdna_intercepts(unsigned long request)
{
	return find_hook(request);
}

static void run_locked(void (*function)(const struct call *call), const struct call *call)
{
	int saved = errno;

	if (function && contexts_lock()) {
		function(call);
		contexts_unlock();
	}
	errno = saved;
}

int xdna_ioctl(int fd, unsigned long request, void *argument)
{
	struct call call = { .fd = fd, .argument = argument, .begin_ns = aiectr_clock_ns() };
	const struct hook *hook = find_hook(request);
	long sleeps;
	int result;

	if (!hook->before_if || *hook->before_if)
		run_locked(hook->before, &call);
	/* The hook may have waited for the run. */
	call.begin_ns = aiectr_clock_ns();
	sleeps = hook->waits ? count_sleeps() : 0;
	result = real_ioctl(fd, request, argument);
	call.end_ns = aiectr_clock_ns();
	call.slept = hook->waits && count_sleeps() != sleeps;
	if (!result)
		run_locked(hook->after, &call);
	return result;
}
