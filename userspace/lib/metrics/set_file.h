/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_METRICS_SET_FILE_H
#define AIECTR_METRICS_SET_FILE_H

#include "base/folder.h"
#include "metrics/metric_set.h"

struct aiectr_set_source {
	const char *name;
	/* The path of a user's file. For a shipped set it is NULL, and @text is the file. */
	const char *path;
	const char *text;
};

/* The files of userspace/metrics, which the Makefile turns into C. A NULL name ends them. */
extern const struct aiectr_set_source aiectr_shipped_sets[];

/* Any set can be read for channel 0, also one that takes no channel. */
struct aiectr_metric_set *aiectr_set_file_read(const struct aiectr_set_source *source,
					       unsigned int channel);

/*
 * Lists the files in the order in which they are searched. A folder that cannot be read adds a
 * warning. The caller frees @files, also after a failure.
 */
int aiectr_user_files_find(struct aiectr_paths *files, struct aiectr_messages *warnings);

bool aiectr_is_ini_name(const char *name);
/* The name of the set in the file @path: in lower case, with '_' for what no name may hold. */
int aiectr_set_name_of(const char *path, char name[AIECTR_SET_NAME_SIZE]);

#endif /* AIECTR_METRICS_SET_FILE_H */
