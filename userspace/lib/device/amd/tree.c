// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The running system's device tree, as sysfs shows it. */

#include "base/folder.h"
#include "device/amd/tree.h"

size_t aiectr_read_attribute(const char *folder, const char *name, char *buffer, size_t size)
{
	char path[PATH_MAX];
	size_t length = 0;
	FILE *stream;

	snprintf(path, sizeof(path), "%s/%s", folder, name);
	stream = fopen(path, "re");
	if (stream) {
		length = fread(buffer, 1, size - 1, stream);
		fclose(stream);
	}
	buffer[length] = '\0';
	return length;
}

size_t aiectr_read_line(const char *folder, const char *name, char *buffer, size_t size)
{
	size_t length = aiectr_read_attribute(folder, name, buffer, size);

	buffer[strcspn(buffer, "\n")] = '\0';
	return length;
}

bool aiectr_tree_is_compatible(const char *node, const char *compatible)
{
	char list[512];
	size_t length = aiectr_read_attribute(node, "compatible", list, sizeof(list));

	for (size_t at = 0; at < length; at += strlen(list + at) + 1) {
		if (!strcmp(list + at, compatible))
			return true;
	}
	return false;
}

static bool is_enabled(const char *node)
{
	char status[16];

	return !aiectr_read_attribute(node, "status", status, sizeof(status)) ||
	       !strncmp(status, "ok", 2);
}

struct search {
	const char *compatible;
	char *node;
};

static int take_if_compatible(FTS *walk, FTSENT *entry, void *context)
{
	const struct search *search = context;

	if (entry->fts_info != FTS_D ||
	    !aiectr_tree_is_compatible(entry->fts_path, search->compatible) ||
	    !is_enabled(entry->fts_path))
		return 0;
	snprintf(search->node, PATH_MAX, "%s", entry->fts_path);
	return 1;
}

bool aiectr_tree_find(const char *compatible, char node[PATH_MAX])
{
	*node = '\0';
	aiectr_walk(AIECTR_DEVICE_TREE, take_if_compatible, &(struct search){ compatible, node });
	return *node;
}
