// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A thread that closes our device when the run has ended. Without it, an idle application would
 * keep the module from being unloaded.
 */

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "preload.h"

#define CHECK_MS 1000

/* The process that has the thread; a forked child does not. */
static pid_t watched_in;

/* A process whose main thread has called pthread_exit() ends with its last thread. */
static bool is_last_thread(void)
{
	int fd = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
	char status[4096] = "";

	if (fd < 0)
		return false;
	if (read(fd, status, sizeof(status) - 1) < 0)
		*status = '\0';
	real_close(fd);
	return strstr(status, "\nState:\tZ") && strstr(status, "\nThreads:\t2\n");
}

static void *watch(void *unused)
{
	struct pollfd run = { .events = POLLRDHUP };

	for (bool alone = false; contexts_lock(); alone = is_last_thread()) {
		run.fd = link_socket();
		if (run.fd < 0 || poll(&run, 1, 0) > 0 || alone) {
			contexts_detach_all();
			watched_in = 0;
			contexts_unlock();
			break;
		}
		contexts_unlock();
		poll(&run, 1, CHECK_MS);
	}
	return NULL;
}

void watcher_start(void)
{
	pthread_t thread;

	if (watched_in == getpid())
		return;

	/* Under the lock all signals are blocked, and in the thread they stay so. */
	if (!pthread_create(&thread, NULL, watch, NULL)) {
		pthread_setname_np(thread, "aiectr");
		pthread_detach(thread);
		watched_in = getpid();
	}
}
