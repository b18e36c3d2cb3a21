/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_LISTENER_H
#define AIECTR_COLLECT_LISTENER_H

#include <poll.h>

#include "collect/queues.h"

/* The run's end of the sockets to the processes that have the interposer. */
struct aiectr_listener {
	/* The first socket accepts connections. */
	struct pollfd *sockets;
	size_t count;
	u64 token;
	/* Our environment with three variables changed. Those come first, and are allocated. */
	char **environment;
	/* Names the interposer where LD_PRELOAD could not hold its path. */
	int interposer_fd;
	struct aiectr_queues queues;
};

/* @device is the node that the interposer attaches, or empty. Close @listener also if this fails. */
int aiectr_listener_open(struct aiectr_listener *listener, const char *interposer,
			 const char *device);
void aiectr_listener_close(struct aiectr_listener *listener);
/* Sleeps until there is a message on a socket, a signal, or @until_ns. */
void aiectr_listener_wait(struct aiectr_listener *listener, u64 until_ns);
/* Hands over what the last wait found, and what is in the queues. */
void aiectr_listener_drain(struct aiectr_listener *listener, aiectr_message_handler *handle,
			   void *data);
void aiectr_listener_answer(struct aiectr_listener *listener, int socket,
			    struct aiectr_answer answer);
pid_t aiectr_listener_peer(int socket);

#endif
