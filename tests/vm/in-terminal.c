// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: in-terminal COMMAND...
 * Runs it in a pseudo-terminal of 80 x 24, types standard input there, and prints all that is shown.
 */

#include <err.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

static int copy(int from, int to)
{
	char buffer[4096];
	ssize_t length = read(from, buffer, sizeof(buffer));

	return length > 0 && write(to, buffer, length) == length;
}

int main(int argc, char **argv)
{
	struct pollfd fds[] = { { .events = POLLIN }, { .fd = STDIN_FILENO, .events = POLLIN } };
	pid_t child = forkpty(&fds[0].fd, NULL, NULL,
			      &(struct winsize){ .ws_row = 24, .ws_col = 80 });
	int status;

	if (child < 0)
		err(125, "forkpty");
	if (!child) {
		execvp(argv[1], argv + 1);
		err(127, "%s", argv[1]);
	}
	while (poll(fds, 2, -1) > 0 && (!fds[0].revents || copy(fds[0].fd, STDOUT_FILENO))) {
		if (fds[1].revents && !copy(STDIN_FILENO, fds[0].fd))
			fds[1].fd = -1;
	}
	return wait(&status) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 125;
}
