/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_PROTOCOL_H
#define AIECTR_COLLECT_PROTOCOL_H

/*
 * What the interposer tells a run, over a socket of sequenced packets and a queue in shared memory.
 * Both ends come from one build, so this is no stable interface.
 */

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "device/amd/partition_name.h"

/* Holds "SOCKET TOKEN DEVICE": two numbers in hex, and a path that may be empty. */
#define AIECTR_LINK_VARIABLE "AIECTR_LINK"

enum aiectr_message_kind {
	/* These are not answered, and are dropped if the run is behind. */
	AIECTR_MESSAGE_LOADED = 0x101,
	AIECTR_MESSAGE_SUBMITTED,
	AIECTR_MESSAGE_COMPLETED,
	/* These are answered once the run has taken a reading. */
	AIECTR_MESSAGE_CREATED,
	AIECTR_MESSAGE_READY,
	AIECTR_MESSAGE_LEAVING,
	/* Before the first submission after the warm-up, so that time begins while the array rests. */
	AIECTR_MESSAGE_WARMED_UP,
	/* Before CREATED, as a struct aiectr_opened. It is answered once the design has been read. */
	AIECTR_MESSAGE_OPENED,
};

/**
 * struct aiectr_message - a message from the application
 * @token: shows that the sender descends from the run; anyone can reach the socket
 * @time_ns: when it happened
 * @missed_ns: READY: the most of the first command that went by before the counters were armed
 * @submitted: the context's commands so far, so that a dropped message does no lasting harm
 * @completed: how many commands are known to be done
 * @kind: an enum aiectr_message_kind
 * @serial: not zero if an answer is awaited
 * @context: the number that the answer to CREATED gave
 * @handle: the driver's name for the context
 * @first_column: READY: of its partition, or AIECTR_UNKNOWN_COLUMN
 * @error: READY: the errno with which attaching failed, or zero
 * @is_graph: the context is zocl's, whose work no ioctl announces
 * @witnessed: COMPLETED: the wait blocked, so the command ended just now
 * @chained: how many commands followed the first in the runlist that was submitted or has completed
 * @submit_ns: SUBMITTED: how long before @time_ns the ioctl began
 */
struct aiectr_message {
	uint64_t token;
	uint64_t time_ns;
	uint64_t missed_ns;
	uint64_t submitted;
	uint64_t completed;
	uint32_t kind;
	uint32_t serial;
	uint32_t context;
	uint32_t handle;
	uint32_t first_column;
	int32_t error;
	uint32_t is_graph;
	uint32_t witnessed;
	uint32_t chained;
	uint32_t submit_ns;
};

struct aiectr_opened {
	struct aiectr_message message;
	/* The xclbin or ELF file that the application has opened. */
	char path[PATH_MAX];
};

/* How many bytes of a message are sent. */
static inline size_t aiectr_message_size(const struct aiectr_message *message)
{
	return message->kind == AIECTR_MESSAGE_OPENED ? sizeof(struct aiectr_opened) :
							sizeof(*message);
}

struct aiectr_answer {
	/* To CREATED: how many of its commands are warm-up. */
	uint64_t warmup;
	uint32_t serial;
	uint32_t context;
	/* The context is to be measured. */
	uint32_t wanted;
	/* To READY: another partition is being measured, so it is worth asking again later. */
	uint32_t busy;
	/* To CREATED: of its partition, or AIECTR_UNKNOWN_COLUMN. */
	uint32_t first_column;
	/* The ID of the process's struct aiectr_message_queue, or -1. */
	int32_t queue;
};

#define AIECTR_QUEUE_LENGTH 1024

/**
 * struct aiectr_message_queue - one process's SUBMITTED and COMPLETED messages
 * @token: the run's. In another IPC namespace, the same ID may name someone else's memory
 * @head: how many messages the process has written
 * @tail: how many the run has taken
 * @watermark: a message that finds this many waiting is also sent on the socket, to wake the run
 * @messages: a ring
 *
 * To send each message on the socket would delay a command by some 10 us. It would also keep the
 * run busy at the start of each command, so that it could not sample the cores then. A message that
 * comes both ways does no harm, since its counts are totals.
 */
struct aiectr_message_queue {
	uint64_t token;
	_Atomic uint32_t head;
	_Atomic uint32_t tail;
	_Atomic uint32_t watermark;
	struct aiectr_message messages[AIECTR_QUEUE_LENGTH];
};

/* Returns NULL on failure. */
static inline struct aiectr_message_queue *aiectr_message_queue_attach(int id)
{
	void *address = shmat(id, NULL, 0);

	return (intptr_t)address == -1 ? NULL : address;
}

/* An abstract name, which leaves nothing behind when the run is killed. */
static inline struct sockaddr_un aiectr_link_address(uint64_t number)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "aiectr-%llx",
		 (unsigned long long)number);
	return address;
}

#endif
