// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "base/folder.h"
#include "base/whole_file.h"

int aiectr_paths_add(struct aiectr_paths *paths, const char *path)
{
	char **added = aiectr_append(paths->items, paths->count);

	if (added)
		*added = aiectr_strdup(path);
	return added && *added ? 0 : -1;
}

void aiectr_paths_free(struct aiectr_paths *paths)
{
	while (paths->count)
		free(paths->items[--paths->count]);
	free(paths->items);
	paths->items = NULL;
}

int aiectr_walk(const char *root, aiectr_walk_fn *visit, void *context)
{
	FTS *walk = fts_open((char *[]){ (char *)root, NULL },
			     FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
	int err = 0;

	if (!walk)
		return aiectr_file_unreadable(root);
	for (FTSENT *entry; !err && (entry = fts_read(walk));) {
		if (entry->fts_level && *entry->fts_name == '.')
			fts_set(walk, entry, FTS_SKIP);
		else if (entry->fts_info != FTS_DP)
			err = visit(walk, entry, context);
	}
	fts_close(walk);
	return err;
}
