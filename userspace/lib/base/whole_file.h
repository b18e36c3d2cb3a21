/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_WHOLE_FILE_H
#define AIECTR_BASE_WHOLE_FILE_H

#include "base/text.h"

struct aiectr_whole_file {
	const char *path;
	/* A NUL follows the last byte. The caller frees the bytes, also after a failure. */
	char *bytes;
	size_t size;
	/* For text: the part that is still to be read, and the number of the last line read. */
	char *rest;
	size_t line;
	/* For a file that is read in parts: what is still to come, and how much came before @bytes. */
	FILE *stream;
	u64 offset;
};

enum aiectr_file_mode {
	/* For a file that a search has found: reading it must never wait for a writer. */
	AIECTR_FILE_REGULAR,
	/* For a file that the user has named. */
	AIECTR_FILE_OR_PIPE,
	/* A regular file with its bytes unchanged, to see them as another program would. */
	AIECTR_FILE_UNDECODED,
};

/* Fails with the file's name and errno. */
static inline int aiectr_file_unreadable(const char *path)
{
	return aiectr_failure(aiectr_set_error(true, errno, "%s: %s", path, strerror(errno)));
}

static inline int aiectr_file_too_large(const char *path, size_t max_mib)
{
	return aiectr_bad_input("%s: larger than the limit of %zu MiB", path, max_mib);
}

/* Tells the read callback. A reader that opens a file by itself must call this. */
void aiectr_file_note_read(const char *path);
/* Text that begins with a byte-order mark, of UTF-8 or UTF-16, becomes UTF-8 without one. */
int aiectr_whole_file_read(const char *path, enum aiectr_file_mode mode, size_t max_mib,
			   struct aiectr_whole_file *file);
/*
 * Reads only the first part of a file or pipe, but all of UTF-16 text, up to @max_mib. The caller
 * goes on with one of the next two functions, and always ends with aiectr_whole_file_close().
 */
int aiectr_whole_file_open(const char *path, size_t max_mib, struct aiectr_whole_file *file);
/* Replaces the bytes with the next part, which is empty at the end of the file. */
int aiectr_whole_file_next_part(struct aiectr_whole_file *file, size_t max_mib);
int aiectr_whole_file_read_rest(struct aiectr_whole_file *file, size_t max_mib);
void aiectr_whole_file_close(struct aiectr_whole_file *file);
/* The length of the UTF-8 byte-order mark that @text begins with, or 0. */
size_t aiectr_utf8_mark_length(const char *text);
/* The first byte that is no blank, to choose a size limit by. 0 unless a regular file is over 1 MiB. */
char aiectr_file_first_sign(const char *path);
/* Prepares to read lines, and fails if the file is not text. @expected names the format. */
int aiectr_whole_file_as_text(struct aiectr_whole_file *file, const char *expected);
/* The next line, without the blanks around it; NULL after the last. */
char *aiectr_whole_file_line(struct aiectr_whole_file *file);

/* Fails with a message that names the file and the line last read. */
#define aiectr_line_fail(file, ...) \
	aiectr_place_fail(&(struct aiectr_place){ (file)->path, "line", (file)->line }, __VA_ARGS__)

#endif /* AIECTR_BASE_WHOLE_FILE_H */
