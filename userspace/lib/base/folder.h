/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Lists of paths, and the one walk through a folder. */
#ifndef AIECTR_BASE_FOLDER_H
#define AIECTR_BASE_FOLDER_H

#include <fts.h>

#include "base/base.h"

struct aiectr_paths {
	char **items;
	size_t count;
};

/* The length of the part of @path that names its folder, with the last slash; for "%.*s". */
static inline int aiectr_folder_length(const char *path)
{
	return (int)(basename(path) - path);
}

/* Appends a copy of @path. */
int aiectr_paths_add(struct aiectr_paths *paths, const char *path);
void aiectr_paths_free(struct aiectr_paths *paths);

/* The callback may steer the walk with fts_set(). A result other than 0 ends the walk. */
typedef int aiectr_walk_fn(FTS *walk, FTSENT *entry, void *context);

/*
 * Visits @root and all below it that is not hidden, each folder before its contents. Links below
 * @root are not followed. A folder that cannot be read comes a second time, as FTS_DNR. Other
 * entries come as FTS_NSOK where the file system says that they are no folders, to save a stat().
 */
int aiectr_walk(const char *root, aiectr_walk_fn *visit, void *context);

#endif /* AIECTR_BASE_FOLDER_H */
