/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CHILD_H
#define AIECTR_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

/* The COMMAND of 'aiectr run'. @status is -1 until it has ended, then as a shell would give it. */
struct child {
	pid_t pid;
	int status;
};

/* From now on, SIGINT, SIGTERM and SIGHUP end the measurement, not the process. */
void catch_signals(void);
bool interrupted(void);
/* The exit status that a shell would give for the signal that was caught. */
int interruption_status(void);

/* Returns an exit status. */
int child_start(struct child *child, char **argv, char **environment, bool output_to_stderr);
bool child_has_ended(struct child *child);
/* Waits for the child to end. Passes on a caught signal, and gives up if the child ignores it. */
void child_wait(struct child *child);

#endif /* AIECTR_CHILD_H */
