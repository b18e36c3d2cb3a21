/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CLI_H
#define AIECTR_CLI_H

#include "aiectr.h"
#include "options.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

enum exit_status {
	STATUS_DONE = 0,
	STATUS_CANNOT_MEASURE = 1,
	STATUS_BAD_INPUT = 2,
	STATUS_NO_DATA = 3,
	STATUS_CHECK_FAILED = 4,
};

extern const struct command run_command, arm_command, disarm_command, pcs_command, estimate_command,
	list_command, doctor_command, report_command, diff_command, check_command, sweep_command,
	dtrace_command, import_command, top_command;

/* messages.c; the failures return their exit status */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
__attribute__((format(printf, 2, 3))) int fail(int status, const char *format, ...);
int library_failure(void);
/* Reports a failure to read @path. If it is missing, @source says where such a file comes from. */
int load_failure(const char *path, const char *source);
/* The text of the latest failure. */
const char *last_failure(void);
/* Says each text once, however many measurements give it. */
void warn(const char *text);

#endif /* AIECTR_CLI_H */
