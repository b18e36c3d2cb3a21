/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_PARTITION_NAME_H
#define AIECTR_DEVICE_AMD_PARTITION_NAME_H

/* Inline, because the interposer needs it and links nothing of ours. */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "device/amd/abi.h"

#define AIECTR_UNKNOWN_COLUMN UINT32_MAX

struct aiectr_columns {
	unsigned int first;
	unsigned int count;
};

/* Reads FIRST_COUNT, which must be all of @text. */
static inline bool aiectr_columns_parse(const char *text, struct aiectr_columns *columns)
{
	char *end;

	columns->first = strtoul(text, &end, 10);
	if (end == text || *end != '_')
		return false;
	columns->count = strtoul(end + 1, &end, 10);
	return columns->count && !*end;
}

/* Whether @link, in some /proc/PID/fd, is to a partition's file; and if so, to which. */
static inline bool aiectr_partition_link(const char *link, struct aiectr_columns *columns)
{
	static const char prefix[] = "anon_inode:" AIE_PARTITION_PREFIX;
	char target[64] = "";

	return readlink(link, target, sizeof(target) - 1) > 0 &&
	       !strncmp(target, prefix, strlen(prefix)) &&
	       aiectr_columns_parse(target + strlen(prefix), columns);
}

/* The first column of the partition whose file this process has as @fd, or AIECTR_UNKNOWN_COLUMN. */
static inline uint32_t aiectr_partition_column(int fd)
{
	struct aiectr_columns columns;
	char link[32];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
	return aiectr_partition_link(link, &columns) ? columns.first : AIECTR_UNKNOWN_COLUMN;
}

/*
 * Returns the first descriptor in @folder, which is some /proc/PID/fd, whose link @matches. Fails with
 * ENOENT if there is none. It allocates nothing and bypasses close(), as the interposer must.
 */
static inline int aiectr_find_fd(const char *folder, bool (*matches)(const char *link, void *data),
				 void *data)
{
	int directory = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), fd = -1;
	_Alignas(struct dirent64) char entries[1024];
	const struct dirent64 *entry;
	char link[64];
	ssize_t length;

	if (directory < 0)
		return -1;
	while (fd < 0 && (length = getdents64(directory, entries, sizeof(entries))) > 0) {
		for (ssize_t at = 0; fd < 0 && at < length; at += entry->d_reclen) {
			entry = (const struct dirent64 *)(entries + at);
			snprintf(link, sizeof(link), "%.40s/%.16s", folder, entry->d_name);
			if (matches(link, data))
				fd = (int)strtol(entry->d_name, NULL, 10);
		}
	}
	syscall(SYS_close, directory);
	errno = ENOENT;
	return fd;
}

/* For aiectr_find_fd(): whether @link is to the partition that begins at *@first_column. */
static inline bool aiectr_links_to_partition(const char *link, void *first_column)
{
	struct aiectr_columns columns;

	return aiectr_partition_link(link, &columns) && columns.first == *(uint32_t *)first_column;
}

#endif
