// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The running system's device tree, as sysfs shows it. */

#include <fts.h>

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

bool aiectr_tree_find(const char *compatible, char node[PATH_MAX])
{
	char root[] = AIECTR_DEVICE_TREE;
	FTS *walk = fts_open((char *[]){ root, NULL }, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT,
			     NULL);
	const FTSENT *entry;

	*node = '\0';
	if (!walk)
		return false;
	while (!*node && (entry = fts_read(walk))) {
		if (entry->fts_info == FTS_D &&
		    aiectr_tree_is_compatible(entry->fts_path, compatible) &&
		    is_enabled(entry->fts_path))
			snprintf(node, PATH_MAX, "%s", entry->fts_path);
	}
	fts_close(walk);
	return *node;
}
