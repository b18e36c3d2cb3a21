// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Brings the interposer into a command, and receives its messages. */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/clock.h"
#include "collect/listener.h"

static const char *const variables[] = { AIECTR_LINK_VARIABLE, "LD_PRELOAD", "ASAN_OPTIONS" };

static bool is_ours(const char *setting)
{
	for (size_t i = 0; i < ARRAY_SIZE(variables); i++) {
		size_t length = strlen(variables[i]);

		if (!strncmp(setting, variables[i], length) && setting[length] == '=')
			return true;
	}
	return false;
}

/* Returns "@name=@value". With @keep, the variable's present value comes first. */
static char *format_setting(const char *name, const char *value, bool keep)
{
	const char *before = keep ? getenv(name) : NULL;
	char *setting;

	before = before ? before : "";
	if (asprintf(&setting, "%s=%s%s%s", name, before, *before ? ":" : "", value) >= 0)
		return setting;
	aiectr_fail(ENOMEM, "out of memory");
	return NULL;
}

static int make_environment(struct aiectr_listener *listener, const char *interposer,
			    const char *link)
{
	/* A program built with AddressSanitizer would refuse to start behind any other library. */
	const char *const values[] = { link, interposer, "verify_asan_link_order=0" };
	size_t count = 0, kept = 0;

	while (environ && environ[count])
		count++;
	listener->environment = aiectr_calloc(ARRAY_SIZE(variables) + count + 1, sizeof(char *));
	if (!listener->environment)
		return -1;

	for (; kept < ARRAY_SIZE(variables); kept++) {
		listener->environment[kept] = format_setting(variables[kept], values[kept], kept);
		if (!listener->environment[kept])
			return -1;
	}
	for (size_t i = 0; i < count; i++) {
		if (!is_ours(environ[i]))
			listener->environment[kept++] = environ[i];
	}
	return 0;
}

static int add_socket(struct aiectr_listener *listener, int fd)
{
	struct pollfd *socket = aiectr_append(listener->sockets, listener->count);

	if (socket)
		*socket = (struct pollfd){ fd, POLLIN, POLLIN };
	else
		close(fd);
	return socket ? 0 : -1;
}

static int listen_at(struct aiectr_listener *listener, u64 number)
{
	int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	struct sockaddr_un address = aiectr_link_address(number);

	if (fd < 0 || add_socket(listener, fd) ||
	    bind(fd, (struct sockaddr *)&address, sizeof(address)) || listen(fd, SOMAXCONN))
		return aiectr_fail(errno, "cannot make a socket for the interposer: %s",
				   strerror(errno));
	return 0;
}

int aiectr_listener_open(struct aiectr_listener *listener, const char *interposer,
			 const char *device)
{
	char link[512], alias[64];
	u64 secrets[2];

	*listener =
		(struct aiectr_listener){ .interposer_fd = open(interposer, O_RDONLY | O_CLOEXEC) };
	if (listener->interposer_fd < 0)
		return aiectr_fail(errno, "%s: %s", interposer, strerror(errno));
	/* LD_PRELOAD splits at blanks and colons, and the command may change its directory. */
	snprintf(alias, sizeof(alias), "/proc/%d/fd/%d", getpid(), listener->interposer_fd);
	if (*interposer != '/' || strpbrk(interposer, " :$"))
		interposer = alias;

	if (getrandom(secrets, sizeof(secrets), GRND_INSECURE) != sizeof(secrets))
		return aiectr_fail(errno, "no random numbers: %s", strerror(errno));
	listener->token = secrets[1];
	snprintf(link, sizeof(link), "%llx %llx %s", secrets[0], secrets[1], device);
	return listen_at(listener, secrets[0]) ? -1 : make_environment(listener, interposer, link);
}

void aiectr_listener_close(struct aiectr_listener *listener)
{
	for (size_t i = 0; i < listener->count; i++)
		close(listener->sockets[i].fd);
	free(listener->sockets);
	aiectr_queues_free(&listener->queues);
	for (size_t i = 0; listener->environment && i < ARRAY_SIZE(variables); i++)
		free(listener->environment[i]);
	free(listener->environment);
	if (listener->interposer_fd >= 0)
		close(listener->interposer_fd);
}

void aiectr_listener_wait(struct aiectr_listener *listener, u64 until_ns)
{
	u64 now_ns = aiectr_clock_ns();
	struct timespec left = aiectr_timespec(until_ns > now_ns ? until_ns - now_ns : 0);

	ppoll(listener->sockets, listener->count, &left, NULL);
}

/* Returns whether the connection lives on. */
static bool drain_one(struct aiectr_listener *listener, int fd, aiectr_message_handler *handle,
		      void *data)
{
	for (;;) {
		struct aiectr_opened longest;
		const struct aiectr_message *message = &longest.message;
		ssize_t length = recv(fd, &longest, sizeof(longest), MSG_TRUNC);

		if (length < 0 && errno == EAGAIN)
			return true;
		/* A process that went with an answer unread: what it sent before is still there. */
		if (length < 0 && errno == ECONNRESET)
			continue;
		if (length < (ssize_t)sizeof(*message) ||
		    (size_t)length != aiectr_message_size(message) ||
		    message->token != listener->token)
			return false;
		aiectr_queues_drain(&listener->queues, message->time_ns, handle, data);
		handle(data, fd, message);
	}
}

void aiectr_listener_drain(struct aiectr_listener *listener, aiectr_message_handler *handle,
			   void *data)
{
	size_t kept = 1;

	while (listener->sockets->revents) {
		int fd = accept4(listener->sockets->fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);

		if (fd < 0 || add_socket(listener, fd))
			break;
	}

	for (size_t i = 1; i < listener->count; i++) {
		struct pollfd socket = listener->sockets[i];

		if (!socket.revents || drain_one(listener, socket.fd, handle, data)) {
			listener->sockets[kept++] = socket;
		} else {
			aiectr_queues_drain(&listener->queues, U64_MAX, handle, data);
			aiectr_queues_remove(&listener->queues, socket.fd);
			handle(data, socket.fd, NULL);
			close(socket.fd);
		}
	}
	listener->count = kept;
	aiectr_queues_drain(&listener->queues, U64_MAX, handle, data);
}

void aiectr_listener_answer(struct aiectr_listener *listener, int socket,
			    struct aiectr_answer answer)
{
	if (socket < 0)
		return;
	answer.queue = aiectr_queues_open(&listener->queues, socket, listener->token);
	send(socket, &answer, sizeof(answer), MSG_NOSIGNAL);
}

pid_t aiectr_listener_peer(int socket)
{
	struct ucred peer = { 0 };

	getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){ sizeof(peer) });
	return peer.pid;
}
