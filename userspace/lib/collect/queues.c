// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The run's end of the shared memory in which processes tell of their commands. */

#include <stdlib.h>
#include <sys/shm.h>

#include "collect/queues.h"

#define for_each_queue(queue, queues)                              \
	for (struct aiectr_process_queue *queue = (queues)->items; \
	     (size_t)(queue - (queues)->items) < (queues)->count; queue++)

int aiectr_queues_open(struct aiectr_queues *queues, int socket, u64 token)
{
	struct aiectr_message_queue *shared;
	int id;

	for_each_queue(queue, queues) {
		if (queue->socket == socket)
			return queue->id;
	}

	id = shmget(IPC_PRIVATE, sizeof(*shared), 0600);
	shared = aiectr_message_queue_attach(id);
	/* Linux keeps a removed segment, and lets others attach it, until its last user has gone. */
	shmctl(id, IPC_RMID, NULL);
	if (!shared)
		return -1;
	shared->token = token;
	if (!aiectr_push(queues->items, queues->count, { socket, id, shared }))
		return id;
	shmdt(shared);
	return -1;
}

void aiectr_queues_remove(struct aiectr_queues *queues, int socket)
{
	for_each_queue(queue, queues) {
		if (queue->socket == socket) {
			shmdt(queue->shared);
			*queue = queues->items[--queues->count];
			return;
		}
	}
}

void aiectr_queues_free(struct aiectr_queues *queues)
{
	for_each_queue(queue, queues)
		shmdt(queue->shared);
	free(queues->items);
}

static const struct aiectr_message *first_message(const struct aiectr_process_queue *queue)
{
	return &queue->shared->messages[queue->shared->tail % AIECTR_QUEUE_LENGTH];
}

static struct aiectr_process_queue *find_earliest(const struct aiectr_queues *queues)
{
	struct aiectr_process_queue *earliest = NULL;

	for_each_queue(queue, queues) {
		if (queue->shared->tail != queue->shared->head &&
		    (!earliest || first_message(queue)->time_ns < first_message(earliest)->time_ns))
			earliest = queue;
	}
	return earliest;
}

void aiectr_queues_drain(struct aiectr_queues *queues, u64 until_ns, aiectr_message_handler *handle,
			 void *data)
{
	/* The limit keeps a process that has overwritten its queue from holding up the run. */
	for (size_t left = queues->count * AIECTR_QUEUE_LENGTH; left; left--) {
		struct aiectr_process_queue *queue = find_earliest(queues);
		struct aiectr_message message;

		if (!queue || first_message(queue)->time_ns > until_ns)
			break;
		message = *first_message(queue);
		queue->shared->tail++;
		if (message.kind == AIECTR_MESSAGE_SUBMITTED ||
		    message.kind == AIECTR_MESSAGE_COMPLETED)
			handle(data, queue->socket, &message);
	}
}

void aiectr_queues_wake_on_each(struct aiectr_queues *queues, bool on)
{
	for_each_queue(queue, queues)
		queue->shared->watermark = on ? 0 : AIECTR_QUEUE_LENGTH / 2;
}
