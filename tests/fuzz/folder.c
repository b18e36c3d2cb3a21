// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns an input into files of the current folder, and keeps the library from reading others. */

#include <err.h>
#include <fcntl.h>
#include <unistd.h>

#include "fuzz.h"
#include "base/whole_file.h"

#define MAX_FILES    8
#define NAME_SIZE    40
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_."
#define OPENING	     "\n==> "
#define CLOSING	     " <==\n"

static char names[MAX_FILES][NAME_SIZE];
static size_t name_count;

void write_file(const char *name, const void *bytes, size_t size)
{
	int fd = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	if (fd < 0 || write(fd, bytes, size) != (ssize_t)size || close(fd))
		err(2, "%s", name);
}

/* Returns where the next file's heading begins, or @end. Its name is stored. */
static const u8 *find_heading(const u8 *at, const u8 *end)
{
	for (; name_count < MAX_FILES && (at = memmem(at, end - at, OPENING, strlen(OPENING)));
	     at++) {
		char *name = names[name_count];
		size_t length;

		snprintf(name, NAME_SIZE, "%.*s", (int)(end - at - strlen(OPENING)),
			 at + strlen(OPENING));
		length = strspn(name, NAME_LETTERS);
		if (length && *name != '.' && !strncmp(name + length, CLOSING, strlen(CLOSING))) {
			name[length] = '\0';
			return at;
		}
	}
	return end;
}

void unpack(const u8 *data, size_t size)
{
	const u8 *end = data + size;

	snprintf(*names, NAME_SIZE, INPUT);
	for (name_count = 1;; name_count++) {
		const u8 *heading = find_heading(data, end);

		write_file(names[name_count - 1], data, heading - data);
		if (heading == end)
			return;
		data = heading + strlen(OPENING) + strlen(names[name_count]) + strlen(CLOSING);
	}
}

const char *if_unpacked(const char *name)
{
	for (size_t i = 0; i < name_count; i++) {
		if (!strcmp(names[i], name))
			return name;
	}
	return NULL;
}

/* The first is written over. */
void remove_unpacked(void)
{
	while (name_count > 1)
		unlink(names[--name_count]);
}

/* An input can name a file, as .include does. Any outside our folders is played as missing. */
static const char *confined(const char *path)
{
	const char *rest =
		path + (strncmp(path, FIXTURE(""), strlen(FIXTURE(""))) ? 0 : strlen(FIXTURE("")));

	return *rest == '/' || strstr(rest, "..") ? "MISSING" : path;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names */
typedef int file_reader(const char *path, enum aiectr_file_mode mode, size_t max_mib,
			struct aiectr_whole_file *file);
file_reader __real_aiectr_whole_file_read, __wrap_aiectr_whole_file_read;

int __wrap_aiectr_whole_file_read(const char *path, enum aiectr_file_mode mode, size_t max_mib,
				  struct aiectr_whole_file *file)
{
	return __real_aiectr_whole_file_read(confined(path), mode, max_mib, file);
}

typedef int file_opener(const char *path, size_t max_mib, struct aiectr_whole_file *file);
file_opener __real_aiectr_whole_file_open, __wrap_aiectr_whole_file_open;

int __wrap_aiectr_whole_file_open(const char *path, size_t max_mib, struct aiectr_whole_file *file)
{
	return __real_aiectr_whole_file_open(confined(path), max_mib, file);
}
/* NOLINTEND(bugprone-reserved-identifier) */
