/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The files in which users keep their own metric sets. */
#ifndef AIECTR_METRICS_USER_FILES_H
#define AIECTR_METRICS_USER_FILES_H

#include "base/folder.h"
#include "metrics/metric_set.h"

/*
 * Lists the files in the order in which they are searched. A folder that cannot be read adds a
 * warning. The caller frees @files, also after a failure.
 */
int aiectr_user_files_find(struct aiectr_paths *files, struct aiectr_messages *warnings);

bool aiectr_is_ini_name(const char *name);
/* The name of the set in the file @path: in lower case, with '_' for what no name may hold. */
int aiectr_set_name_of(const char *path, char name[AIECTR_SET_NAME_SIZE]);

#endif /* AIECTR_METRICS_USER_FILES_H */
