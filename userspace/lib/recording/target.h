/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RECORDING_TARGET_H
#define AIECTR_RECORDING_TARGET_H

#include "base/base.h"

/**
 * struct aiectr_record_target - the file that a recording goes to
 * @fd: to write
 * @path: as the user named it
 * @draft: the name of @fd while it may yet be removed; else NULL
 * @older: the recording whose place @draft is to take; or NULL
 */
struct aiectr_record_target {
	int fd;
	char *path;
	char *draft;
	char *older;
};

/* Close @target also if this fails. */
int aiectr_target_open(struct aiectr_record_target *target, const char *path);
/* Gives the file its name for good. Returns 0 or an errno. */
int aiectr_target_keep(struct aiectr_record_target *target);
/* Removes the file unless it has been kept. Returns 0 or an errno. */
int aiectr_target_close(struct aiectr_record_target *target);

#endif /* AIECTR_RECORDING_TARGET_H */
