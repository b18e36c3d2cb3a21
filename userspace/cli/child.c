// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs COMMAND, and handles the signals that end a run. */

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"
#include "cli.h"

#define POLL_US	    10000
#define GRACE_POLLS 200

/* The exit statuses that shells use. */
#define STATUS_NOT_EXECUTABLE 126
#define STATUS_NOT_FOUND      127
#define STATUS_SIGNAL_BASE    128

static volatile sig_atomic_t caught_signal;
static volatile sig_atomic_t caught_from_terminal;
static volatile sig_atomic_t child_changed;

static void note_signal(int number, siginfo_t *info, void *context)
{
	if (number == SIGCHLD) {
		child_changed = true;
	} else {
		caught_from_terminal = info->si_code == SI_KERNEL;
		caught_signal = number;
	}
}

void catch_signals(void)
{
	struct sigaction action = { .sa_sigaction = note_signal,
				    .sa_flags = SA_SIGINFO | SA_RESTART };
	struct sigaction hangup;

	sigaction(SIGCHLD, &action, NULL);
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	/* Under nohup, a hang-up is to be ignored by us and by COMMAND. */
	if (!sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler != SIG_IGN)
		sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void)
{
	return caught_signal;
}

int interruption_status(void)
{
	return STATUS_SIGNAL_BASE + caught_signal;
}

int child_start(struct child *child, char **argv, char **environment, bool output_to_stderr)
{
	posix_spawn_file_actions_t actions;
	int err = posix_spawn_file_actions_init(&actions);

	if (!err) {
		if (output_to_stderr)
			err = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO,
							       STDOUT_FILENO);
		if (!err)
			err = posix_spawnp(&child->pid, argv[0], &actions, NULL, argv, environment);
		posix_spawn_file_actions_destroy(&actions);
	}
	if (!err)
		return 0;
	return fail(err == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE, "cannot run %s: %s%s",
		    argv[0], strerror(err),
		    err == ENOEXEC ? " (does a script lack its #! line?)" : "");
}

static bool reap(struct child *child)
{
	int status;

	if (child->status < 0 && waitpid(child->pid, &status, WNOHANG) == child->pid)
		child->status = WIFEXITED(status) ? WEXITSTATUS(status) :
						    STATUS_SIGNAL_BASE + WTERMSIG(status);
	return child->status >= 0;
}

/* This is called at every reading, so it makes no system call until SIGCHLD has come. */
bool child_has_ended(struct child *child)
{
	if (!child_changed)
		return child->status >= 0;
	child_changed = false;
	return reap(child);
}

void child_wait(struct child *child)
{
	while (!reap(child) && !interrupted())
		usleep(POLL_US);

	/* A terminal has signalled the whole process group already. */
	if (!reap(child) && !caught_from_terminal)
		kill(child->pid, caught_signal);
	for (int polls = 0; !reap(child) && polls < GRACE_POLLS; polls++)
		usleep(POLL_US);
	if (!reap(child))
		say("the command is still running, as process %d", child->pid);
}
