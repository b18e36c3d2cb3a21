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

/* From now on, Ctrl-C and its kin end the measurement, not the process. */
void catch_signals(void);
bool interrupted(void);
/* As a shell gives it for the signal that was caught. */
int interruption_status(void);

/* Returns an exit status. */
int child_start(struct child *child, char **argv, char **environment, bool output_to_stderr);
bool child_has_ended(struct child *child);
/* Waits for the end. After an interrupt it passes that on, and gives up if it is ignored. */
void child_wait(struct child *child);

#endif /* AIECTR_CHILD_H */
