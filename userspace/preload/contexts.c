// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tracks the application's contexts. Our device is detached from each before it is destroyed. */

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>

#include "aiectr_ioctl.h"
#include "base/clock.h"
#include "preload.h"
#include "device/amd/partition_name.h"

/* How long a context waits to attach again while another partition is being measured. */
#define RETRY_NS 100000000ULL

struct context contexts[MAX_CONTEXTS];

static const pthread_mutex_t unlocked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_mutex_t lock;
static int cancel_state;
static sigset_t signal_mask;
static _Thread_local bool locked_for_fork;
static pid_t owner;

/* Blocks signals and cancellation, since a thread that left through either would keep the lock. */
bool contexts_lock(void)
{
	sigset_t all, before;

	if (getpid() != owner)
		return false;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	if (pthread_mutex_lock(&lock)) {
		pthread_sigmask(SIG_SETMASK, &before, NULL);
		return false;
	}
	signal_mask = before;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	return true;
}

void contexts_unlock(void)
{
	sigset_t before = signal_mask;
	int state = cancel_state;

	pthread_mutex_unlock(&lock);
	pthread_setcancelstate(state, &state);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* close() alone would not detach while a forked child still has a copy of the descriptor. */
static void detach(struct context *context)
{
	if (own_fd_get(&context->attachment) >= 0)
		real_ioctl(context->attachment.fd, AIECTR_DETACH, &(struct aiectr_ioc_stop){ 0 });
	own_fd_close(&context->attachment);
}

void contexts_detach_all(void)
{
	for_each_context(context) {
		detach(context);
		context->wanted = false;
	}
	link_close();
}

/* Forgets all contexts, because a forked child must not keep its parent's attachments alive. */
static void reset_state(void)
{
	int saved = errno;

	for_each_context(context) {
		own_fd_close(&context->attachment);
		context->used = false;
	}
	link_close();
	memcpy(&lock, &unlocked, sizeof(lock));
	owner = getpid();
	errno = saved;
}

/* While the lock is held we may have a partition's file open, which a child would keep. */
static void before_fork(void)
{
	locked_for_fork = contexts_lock();
}

static void after_fork(void)
{
	if (locked_for_fork)
		contexts_unlock();
}

static void after_fork_in_child(void)
{
	reset_state();
	after_fork();
}

void contexts_init(void)
{
	reset_state();
	pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

struct context *context_find(int fd, uint32_t handle)
{
	for_each_context(context) {
		if (context->fd == fd && context->message.handle == handle)
			return context;
	}
	return NULL;
}

/* Returns NULL if the application has MAX_CONTEXTS already. */
struct context *context_create(int node, int fd, uint32_t handle)
{
	struct context *context = context_find(fd, handle);
	struct aiectr_answer answer;

	/* The driver has reused the handle, so we missed the end of the earlier context. */
	if (context)
		context_end(context);
	for (context = contexts; context->used;) {
		if (++context == contexts + MAX_CONTEXTS)
			return NULL;
	}

	*context = (struct context){ .node = node, .fd = fd, .attachment.fd = -1 };
	context->message = (struct aiectr_message){ .handle = handle, .is_graph = fd != node };
	context->used = true;
	opened_report();
	answer = link_request(&context->message, AIECTR_MESSAGE_CREATED);
	context->message.context = answer.context;
	context->message.first_column = answer.first_column;
	context->wanted = answer.wanted;
	context->warmup = answer.wanted ? answer.warmup : 0;
	return context;
}

static int attach(struct context *context, int partition)
{
	int err;

	if (partition < 0)
		return errno;
	own_fd_take(&context->attachment, open(link_device(), O_RDWR | O_CLOEXEC | O_NOCTTY));
	if (context->attachment.fd >= 0 &&
	    !real_ioctl(context->attachment.fd, AIECTR_ATTACH,
			&(struct aiectr_ioc_attach){ .fd = partition }))
		return 0;
	err = errno;
	own_fd_close(&context->attachment);
	return err;
}

void context_attach(struct context *context, int partition, uint64_t since_ns)
{
	struct aiectr_message *message = &context->message;

	context->ready = true;
	if (!message->context)
		return;
	message->error = context->wanted && *link_device() ? attach(context, partition) : 0;
	message->time_ns = aiectr_clock_ns();
	message->missed_ns = message->time_ns - since_ns;
	message->first_column = aiectr_partition_column(partition);
	context->retry_ns = link_request(message, AIECTR_MESSAGE_READY).busy ?
				    message->time_ns + RETRY_NS :
				    0;
	if (context->attachment.fd >= 0)
		watcher_start();
}

void context_detach(struct context *context)
{
	submissions_poll(context);
	context->message.time_ns = aiectr_clock_ns();
	if (context->ready && context->message.context)
		link_request(&context->message, AIECTR_MESSAGE_LEAVING);
	context->ready = false;
	detach(context);
}

void context_end(struct context *context)
{
	context_detach(context);
	context->used = false;
}

static bool ends_with(const struct context *context, int fd)
{
	return fd == -1 || context->node == fd || context->fd == fd;
}

/* This is on the path of every close(), so the usual case takes no lock. */
void contexts_end_with(int fd)
{
	bool any = false;

	for_each_context(context)
		any |= ends_with(context, fd);
	if (!any || !contexts_lock())
		return;
	for_each_context(context) {
		if (ends_with(context, fd))
			context_end(context);
	}
	contexts_unlock();
}
