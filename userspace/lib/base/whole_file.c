// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a file that a search may have found, so it must never wait for a writer or a device. */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/whole_file.h"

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

int aiectr_whole_file_read(const char *path, size_t most_mib, struct aiectr_whole_file *file)
{
	struct stat status;
	int fd, err;

	*file = (struct aiectr_whole_file){ .path = path };
	/* Before open(), which a device may act on. */
	if (stat(path, &status))
		return aiectr_file_unreadable(path);
	if (!S_ISREG(status.st_mode))
		return aiectr_bad_input("%s: is a %s; expected a regular file", path,
					S_ISDIR(status.st_mode) ? "directory" :
								  "pipe, socket or device");
	if ((u64)status.st_size > most_mib << 20)
		return aiectr_file_too_large(path, most_mib);

	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return aiectr_file_unreadable(path);
	err = read_bytes(fd, status.st_size, file);
	close(fd);
	return err;
}

char aiectr_file_first_sign(const char *path)
{
	char start[256] = "";
	struct stat status;
	ssize_t got;
	int fd;

	/* Below any limit, it makes no difference. */
	if (stat(path, &status) || !S_ISREG(status.st_mode) || status.st_size <= 1 << 20)
		return '\0';
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return '\0';
	got = read(fd, start, sizeof(start) - 1);
	close(fd);
	return start[got > 0 ? strspn(start, "\xef\xbb\xbf \t\r\n") : 0];
}

void aiectr_whole_file_narrow(struct aiectr_whole_file *file)
{
	u8 *bytes = (u8 *)file->bytes;
	size_t size = 0;

	if (file->size % 2 || strncmp(file->bytes, "\xff\xfe", 2) != 0)
		return;
	for (size_t i = 2; i < file->size; i += 2)
		bytes[size++] = bytes[i + 1] || bytes[i] > 0x7f ? '?' : bytes[i];
	bytes[size] = '\0';
	file->size = size;
}

int aiectr_whole_file_as_text(struct aiectr_whole_file *file, const char *expected)
{
	size_t length = strlen(file->bytes);

	if (length != file->size)
		return aiectr_bad_input(
			"%s: offset %zu: a NUL byte, so it is binary or UTF-16; expected %s saved as UTF-8",
			file->path, length, expected);
	file->rest = file->bytes + (strncmp(file->bytes, "\xef\xbb\xbf", 3) ? 0 : 3);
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
