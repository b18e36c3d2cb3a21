// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The application's end of the socket and the queue to the run. */

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

#include "base/clock.h"
#include "preload.h"

/* The time-out for an answer, so that a stopped run does not stop the application. */
#define TIMEOUT_NS 1000000000ULL
/*
 * The run reads the design before it answers OPENED. Giving up early would leave a context
 * unmeasured.
 */
#define OPENED_TIMEOUT_NS (30 * TIMEOUT_NS)

static uint64_t socket_number, token;
static char device[64];
static struct own_fd connection = { .fd = -1 };
static struct aiectr_message_queue *queue;
static uint32_t last_serial;

/* The variable is read once, as the application may clear its environment. */
bool link_init(void)
{
	const char *text = secure_getenv(AIECTR_LINK_VARIABLE);
	char *rest;

	if (!text)
		return false;
	socket_number = strtoull(text, &rest, 16);
	token = strtoull(rest, &rest, 16);
	snprintf(device, sizeof(device), "%s", rest + (*rest == ' '));

	/* Most processes never touch the array, and are left with no descriptor of ours. */
	link_send(&(struct aiectr_message){ 0 }, AIECTR_MESSAGE_LOADED);
	link_close();
	return true;
}

const char *link_device(void)
{
	return device;
}

int link_socket(void)
{
	return own_fd_get(&connection);
}

void link_close(void)
{
	own_fd_close(&connection);
	if (queue)
		shmdt(queue);
	queue = NULL;
}

static void connect_to_run(void)
{
	struct sockaddr_un address = aiectr_link_address(socket_number);

	/* If the application has closed our socket, its queue is no longer read. */
	link_close();
	own_fd_take(&connection, socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
	if (connect(connection.fd, (struct sockaddr *)&address, sizeof(address)))
		link_close();
}

static bool send_message(struct aiectr_message *message, enum aiectr_message_kind kind,
			 uint32_t serial)
{
	message->token = token;
	message->kind = kind;
	message->serial = serial;
	if (link_socket() < 0 && !message->context)
		connect_to_run();
	return connection.fd >= 0 &&
	       send(connection.fd, message, aiectr_message_size(message), MSG_NOSIGNAL) > 0;
}

/* Returns whether the run is to be woken. A message that finds the queue full is dropped. */
static bool enqueue(struct aiectr_message *message, enum aiectr_message_kind kind)
{
	uint32_t waiting = queue->head - queue->tail;

	if (waiting >= AIECTR_QUEUE_LENGTH)
		return false;
	message->kind = kind;
	message->serial = 0;
	queue->messages[queue->head % AIECTR_QUEUE_LENGTH] = *message;
	queue->head++;
	return waiting >= queue->watermark;
}

void link_send(struct aiectr_message *message, enum aiectr_message_kind kind)
{
	if (!queue || enqueue(message, kind))
		send_message(message, kind, 0);
}

/* A process that has become another user cannot have the queue, and so uses only the socket. */
static void attach_queue(int id)
{
	queue = aiectr_message_queue_attach(id);
	if (queue && queue->token != token) {
		shmdt(queue);
		queue = NULL;
	}
}

/* After a failed send or receive, waits for @event. Returns whether to try again. */
static bool await(short event, uint64_t deadline_ns)
{
	struct pollfd watched = { .fd = connection.fd, .events = event };
	uint64_t now_ns = aiectr_clock_ns();
	struct timespec left = aiectr_timespec(deadline_ns - now_ns);

	if (errno != EAGAIN || connection.fd < 0 || now_ns >= deadline_ns)
		return false;
	return ppoll(&watched, 1, &left, NULL) > 0 || errno == EINTR;
}

struct aiectr_answer link_request(struct aiectr_message *message, enum aiectr_message_kind kind)
{
	uint64_t deadline_ns = aiectr_clock_ns() +
			       (kind == AIECTR_MESSAGE_OPENED ? OPENED_TIMEOUT_NS : TIMEOUT_NS);
	struct aiectr_answer answer = { 0 }, none = { 0 };
	uint32_t serial = ++last_serial;

	while (!send_message(message, kind, serial)) {
		if (!await(POLLOUT, deadline_ns))
			return none;
	}
	/* An answer that we gave up on may still come first. */
	while (answer.serial != serial) {
		ssize_t length = recv(connection.fd, &answer, sizeof(answer), 0);

		if (!length || (length < 0 && !await(POLLIN, deadline_ns)))
			return none;
	}
	if (!queue)
		attach_queue(answer.queue);
	return answer;
}
