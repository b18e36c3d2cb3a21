/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_THREAD_H
#define AIECTR_BASE_THREAD_H

#include <pthread.h>
#include <signal.h>

#include "base/base.h"

/* The new thread blocks all signals, which are meant for the program's own threads. */
static inline int aiectr_thread_start(pthread_t *thread, void *(*work)(void *data), void *data)
{
	sigset_t all, before;
	int code;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	code = pthread_create(thread, NULL, work, data);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return code ? aiectr_fail(code, "cannot start a thread: %s", strerror(code)) : 0;
}

#endif /* AIECTR_BASE_THREAD_H */
