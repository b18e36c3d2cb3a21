// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads input files into memory. Only this file knows of encodings and byte-order marks. */

#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/whole_file.h"

#define UTF8_MARK  "\xef\xbb\xbf"
#define PART_BYTES (1 << 16)

static void (*read_callback)(const char *path);

void aiectr_set_read_callback(void (*callback)(const char *path))
{
	read_callback = callback;
}

void aiectr_file_note_read(const char *path)
{
	if (read_callback)
		read_callback(path);
}

static int read_bytes(int fd, size_t size, struct aiectr_whole_file *file)
{
	file->bytes = aiectr_calloc(size + 1, 1);
	if (!file->bytes)
		return aiectr_fail(ENOMEM, "%s: out of memory", file->path);
	while (file->size < size) {
		ssize_t got = read(fd, file->bytes + file->size, size - file->size);

		if (got < 0)
			return aiectr_file_unreadable(file->path);
		if (!got)
			break;
		file->size += got;
	}
	return 0;
}

static int read_regular_file(struct aiectr_whole_file *file, size_t max_mib)
{
	const char *path = file->path;
	struct stat status;
	int fd, err;

	/* The type is checked before open(), because opening a device can have an effect. */
	if (stat(path, &status))
		return aiectr_file_unreadable(path);
	if (!S_ISREG(status.st_mode))
		return aiectr_bad_input("%s: is a %s; expected a regular file", path,
					S_ISDIR(status.st_mode) ? "directory" :
								  "pipe, socket or device");
	if ((u64)status.st_size > max_mib << 20)
		return aiectr_file_too_large(path, max_mib);

	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return aiectr_file_unreadable(path);
	err = read_bytes(fd, status.st_size, file);
	close(fd);
	return err;
}

/* Out of memory: skips the rest of the stream, so that one past the limit is reported as that. */
static int fail_out_of_memory(const char *file, FILE *stream, size_t max_mib, size_t size)
{
	char rest[1 << 16];

	while (size <= max_mib << 20 && !feof(stream) && !ferror(stream))
		size += fread(rest, 1, sizeof(rest), stream);
	if (size > max_mib << 20)
		return aiectr_file_too_large(file, max_mib);
	return aiectr_fail(ENOMEM, "%s: out of memory", file);
}

/* A pipe has no size to ask for, so the buffer grows as it fills. */
static int read_stream(struct aiectr_whole_file *file, FILE *stream, size_t max_mib)
{
	for (size_t capacity = PART_BYTES; !feof(stream); capacity *= 2) {
		char *bigger = realloc(file->bytes, capacity + 2);

		if (!bigger)
			return fail_out_of_memory(file->path, stream, max_mib, file->size);
		file->bytes = bigger;
		file->size += fread(bigger + file->size, 1, capacity + 1 - file->size, stream);
		bigger[file->size] = '\0';
		if (ferror(stream))
			return aiectr_file_unreadable(file->path);
		if (file->size > max_mib << 20)
			return aiectr_file_too_large(file->path, max_mib);
	}
	return 0;
}

/*
 * These files are read by default, perhaps under sudo, from a folder where anyone may put a link.
 * So they must be regular files.
 */
static bool is_default(const char *path)
{
	return !strcmp(path, "aie_pc_metadata.json") || !strcmp(path, "aie_kernel.json");
}

static int read_named_file(struct aiectr_whole_file *file, size_t max_mib)
{
	struct stat status;
	FILE *stream;
	int err;

	if (is_default(file->path) ||
	    (!stat(file->path, &status) && S_ISREG(status.st_mode) && status.st_size))
		return read_regular_file(file, max_mib);
	stream = fopen(file->path, "re");
	if (!stream)
		return aiectr_file_unreadable(file->path);
	err = read_stream(file, stream, max_mib);
	fclose(stream);
	return err;
}

static int convert_utf16(struct aiectr_whole_file *file)
{
	/* Two bytes of UTF-16 make at most three of UTF-8. */
	size_t left = file->size, room = file->size / 2 * 3;
	char *text = aiectr_calloc(room + 1, 1), *from = file->bytes, *to = text;
	iconv_t converter;
	int err = 0;

	if (!text)
		return aiectr_fail(ENOMEM, "%s: out of memory", file->path);
	converter = iconv_open("UTF-8", "UTF-16");
	if ((intptr_t)converter == -1) {
		err = aiectr_bad_input("%s: this system's iconv cannot read UTF-16; save the file as UTF-8",
				       file->path);
	} else {
		if (iconv(converter, &from, &left, &to, &room) == (size_t)-1)
			err = aiectr_bad_input("%s: offset %zu: not valid UTF-16. Is it truncated?",
					       file->path, file->size - left);
		iconv_close(converter);
	}
	free(file->bytes);
	file->bytes = text;
	file->size = to - text;
	return err;
}

size_t aiectr_utf8_mark_length(const char *text)
{
	return aiectr_starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
}

static bool is_utf16(const char *bytes)
{
	return aiectr_starts_with(bytes, "\xff\xfe") || aiectr_starts_with(bytes, "\xfe\xff");
}

/* None of the binary formats begins with a byte-order mark, so binary files pass unchanged. */
static int decode(struct aiectr_whole_file *file)
{
	size_t mark = aiectr_utf8_mark_length(file->bytes);

	if (is_utf16(file->bytes))
		return convert_utf16(file);
	file->size -= mark;
	if (mark)
		memmove(file->bytes, file->bytes + mark, file->size + 1);
	return 0;
}

int aiectr_whole_file_read(const char *path, enum aiectr_file_mode mode, size_t max_mib,
			   struct aiectr_whole_file *file)
{
	*file = (struct aiectr_whole_file){ .path = path };
	aiectr_file_note_read(path);
	if (mode == AIECTR_FILE_OR_PIPE ? read_named_file(file, max_mib) :
					  read_regular_file(file, max_mib))
		return -1;
	return mode == AIECTR_FILE_UNDECODED ? 0 : decode(file);
}

/* Returns 0 for a pipe. */
static u64 size_of(FILE *stream)
{
	struct stat status;

	return !fstat(fileno(stream), &status) && S_ISREG(status.st_mode) ? status.st_size : 0;
}

int aiectr_whole_file_next_part(struct aiectr_whole_file *file, size_t max_mib)
{
	u64 max_bytes = (u64)max_mib << 20;

	file->offset += file->size;
	file->size = file->stream ? fread(file->bytes, 1, PART_BYTES, file->stream) : 0;
	file->bytes[file->size] = '\0';
	if (!file->stream)
		return 0;
	if (ferror(file->stream))
		return aiectr_file_unreadable(file->path);
	if (file->offset && MAX(file->offset + file->size, size_of(file->stream)) > max_bytes)
		return aiectr_file_too_large(file->path, max_mib);
	return 0;
}

int aiectr_whole_file_read_rest(struct aiectr_whole_file *file, size_t max_mib)
{
	int err;

	if (!file->stream)
		return 0;
	if (size_of(file->stream)) {
		aiectr_whole_file_close(file);
		return aiectr_whole_file_read(file->path, AIECTR_FILE_REGULAR, max_mib, file);
	}
	err = read_stream(file, file->stream, max_mib);
	fclose(file->stream);
	file->stream = NULL;
	return err ? -1 : decode(file);
}

int aiectr_whole_file_open(const char *path, size_t max_mib, struct aiectr_whole_file *file)
{
	aiectr_file_note_read(path);
	*file = (struct aiectr_whole_file){ .path = path, .stream = fopen(path, "re") };
	if (!file->stream)
		return aiectr_file_unreadable(path);
	file->bytes = aiectr_calloc(PART_BYTES + 1, 1);
	if (!file->bytes)
		return aiectr_fail(ENOMEM, "%s: out of memory", path);
	if (aiectr_whole_file_next_part(file, max_mib))
		return -1;
	return is_utf16(file->bytes) ? aiectr_whole_file_read_rest(file, max_mib) : decode(file);
}

void aiectr_whole_file_close(struct aiectr_whole_file *file)
{
	if (file->stream)
		fclose(file->stream);
	free(file->bytes);
	*file = (struct aiectr_whole_file){ .path = file->path };
}

char aiectr_file_first_sign(const char *path)
{
	char start[256] = "";
	struct stat status;
	ssize_t got;
	int fd;

	/* No limit is below 1 MiB, so a smaller file needs no look. */
	if (stat(path, &status) || !S_ISREG(status.st_mode) || status.st_size <= 1 << 20)
		return '\0';
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return '\0';
	got = read(fd, start, sizeof(start) - 1);
	close(fd);
	return start[got > 0 ? strspn(start, UTF8_MARK " \t\r\n") : 0];
}

int aiectr_whole_file_as_text(struct aiectr_whole_file *file, const char *expected)
{
	size_t length = strlen(file->bytes);

	if (length != file->size)
		return aiectr_bad_input(
			"%s: offset %zu: a NUL byte, so it is binary, or UTF-16 without a byte-order mark; expected %s saved as UTF-8",
			file->path, length, expected);
	file->rest = file->bytes;
	return 0;
}

char *aiectr_whole_file_line(struct aiectr_whole_file *file)
{
	char *line, *end;

	if (!*file->rest)
		return NULL;
	line = file->rest + strspn(file->rest, " \t");
	end = line + strcspn(line, "\r\n");
	file->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : !!*end);
	file->line++;

	while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
		end--;
	*end = '\0';
	return line;
}
