/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_QUEUES_H
#define AIECTR_COLLECT_QUEUES_H

#include "base/base.h"
#include "collect/protocol.h"

/* The queue of the process at the other end of @socket. @id names it to shmat(). */
struct aiectr_process_queue {
	int socket;
	int id;
	struct aiectr_message_queue *shared;
};

struct aiectr_queues {
	struct aiectr_process_queue *items;
	size_t count;
};

/* @message is NULL once the process at the other end of @socket has gone. */
typedef void aiectr_message_handler(void *data, int socket, const struct aiectr_message *message);

/* Returns the ID of the queue that goes with @socket, which is made if need be; or -1. */
int aiectr_queues_open(struct aiectr_queues *queues, int socket, u64 token);
void aiectr_queues_remove(struct aiectr_queues *queues, int socket);
void aiectr_queues_free(struct aiectr_queues *queues);
/* Hands over the messages of all queues up to @until_ns, in the order of their times. */
void aiectr_queues_drain(struct aiectr_queues *queues, u64 until_ns, aiectr_message_handler *handle,
			 void *data);
/* Sets whether each message is to wake us, or only a queue that is filling up. */
void aiectr_queues_wake_on_each(struct aiectr_queues *queues, bool on);

#endif
