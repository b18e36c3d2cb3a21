// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a file that the user has named, and that may therefore be a pipe. */

#include <stdlib.h>
#include <sys/stat.h>

#include "base/named_file.h"

/* More memory would not help a stream that is past the limit, so that is found out first. */
static int lack_memory(const char *file, FILE *stream, size_t most_mib, size_t size)
{
	char rest[1 << 16];

	while (size <= most_mib << 20 && !feof(stream) && !ferror(stream))
		size += fread(rest, 1, sizeof(rest), stream);
	if (size > most_mib << 20)
		return aiectr_file_too_large(file, most_mib);
	return aiectr_fail(ENOMEM, "%s: out of memory", file);
}

/* Pipes have no size to ask for, so the buffer grows as it fills. */
static int read_stream(const char *file, FILE *stream, size_t most_mib, char **text, size_t *size)
{
	for (size_t capacity = 1 << 16;; capacity *= 2) {
		char *bigger = realloc(*text, capacity + 2);

		if (!bigger)
			return lack_memory(file, stream, most_mib, *size);
		*text = bigger;
		*size += fread(bigger + *size, 1, capacity + 1 - *size, stream);
		bigger[*size] = '\0';
		if (ferror(stream))
			return aiectr_file_unreadable(file);
		if (*size > most_mib << 20)
			return aiectr_file_too_large(file, most_mib);
		if (feof(stream))
			return 0;
	}
}

/* These are read unasked, perhaps under sudo, from a folder where anyone may have put a link. */
static bool is_default(const char *path)
{
	return !strcmp(path, "aie_pc_metadata.json") || !strcmp(path, "aie_kernel.json");
}

int aiectr_named_file_read(const char *path, size_t most_mib, struct aiectr_whole_file *file)
{
	struct stat status;
	FILE *stream;
	int err;

	if (is_default(path) || (!stat(path, &status) && S_ISREG(status.st_mode) && status.st_size))
		return aiectr_whole_file_read(path, most_mib, file);

	*file = (struct aiectr_whole_file){ .path = path };
	stream = fopen(path, "re");
	if (!stream)
		return aiectr_file_unreadable(path);
	err = read_stream(path, stream, most_mib, &file->bytes, &file->size);
	fclose(stream);
	return err;
}
