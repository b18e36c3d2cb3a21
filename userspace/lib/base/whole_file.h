/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_WHOLE_FILE_H
#define AIECTR_BASE_WHOLE_FILE_H

#include "base/text.h"

struct aiectr_whole_file {
	const char *path;
	/* A NUL follows the last byte. The caller frees it. */
	char *bytes;
	size_t size;
	/* As text: what is still to be read, and the number of the line last read. */
	char *rest;
	size_t line;
};

/* These two fail, naming the file and the cause: errno, or the limit. */
static inline int aiectr_file_unreadable(const char *path)
{
	return aiectr_failure(aiectr_set_error(true, errno, "%s: %s", path, strerror(errno)));
}

static inline int aiectr_file_too_large(const char *path, size_t most_mib)
{
	return aiectr_bad_input("%s: larger than the limit of %zu MiB", path, most_mib);
}

int aiectr_whole_file_read(const char *path, size_t most_mib, struct aiectr_whole_file *file);
/* To choose a limit by: its first byte that is no blank. 0 unless it is a regular file over 1 MiB. */
char aiectr_file_first_sign(const char *path);
/* Makes ASCII of the UTF-16 that PowerShell's ">" writes, with '?' for the rest. */
void aiectr_whole_file_narrow(struct aiectr_whole_file *file);
/* Fails unless it is text. @expected names the format. */
int aiectr_whole_file_as_text(struct aiectr_whole_file *file, const char *expected);
/* The next line, without the blanks around it; NULL after the last. */
char *aiectr_whole_file_line(struct aiectr_whole_file *file);

#endif /* AIECTR_BASE_WHOLE_FILE_H */
