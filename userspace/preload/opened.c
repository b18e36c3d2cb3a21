// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Wraps libc's ways to open a file, to learn where the application's xclbin or ELF file is. */

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "preload.h"

/* An xclbin outranks an ELF file, which beside it holds only control code. */
enum rank {
	OTHER_FILE,
	ELF_FILE,
	XCLBIN,
	REPORTED
};

/*
 * The best file so far, under the lock. The path is empty if two files have that rank, because we
 * cannot tell which of them will run.
 */
static struct aiectr_opened opened;
static enum rank best;

static enum rank rank_of(const char *path)
{
	const char *suffix = strrchr(path, '.');

	if (suffix && !strcmp(suffix, ".xclbin"))
		return XCLBIN;
	return suffix && !strcmp(suffix, ".elf") ? ELF_FILE : OTHER_FILE;
}

static void keep_path(int fd, enum rank rank)
{
	/* Static, because the stacks of the application's threads may be small. */
	static char path[PATH_MAX];
	char link[32];
	ssize_t length;

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
	length = readlink(link, path, sizeof(path) - 1);
	if (length < 0 || rank < best)
		return;
	path[length] = '\0';
	if (rank > best)
		memcpy(opened.path, path, length + 1);
	else if (strcmp(opened.path, path) != 0)
		*opened.path = '\0';
	best = rank;
}

static int note_file(int fd, const char *path)
{
	enum rank rank = fd < 0 ? OTHER_FILE : rank_of(path);
	int saved = errno;

	if (rank && contexts_lock()) {
		keep_path(fd, rank);
		contexts_unlock();
	}
	errno = saved;
	return fd;
}

void opened_report(void)
{
	if (best != REPORTED && *opened.path)
		link_request(&opened.message, AIECTR_MESSAGE_OPENED);
	best = REPORTED;
}

/*
 * Each wrapper gets its symbol from a label, as the headers may rename or inline libc's names. It
 * finds libc's function at its first call, which may come before our constructor.
 */
#define NEXT(name)                                            \
	({                                                    \
		static __typeof__(wrap_##name) *_Atomic next; \
		int saved = errno;                            \
                                                              \
		if (!next)                                    \
			next = dlsym(RTLD_NEXT, #name);       \
		errno = saved;                                \
		(__typeof__(wrap_##name) *)next;              \
	})

#define WRAP_OPEN(name, parameters, ...)                                      \
	EXPORTED int wrap_##name parameters __asm__(#name);                   \
	int wrap_##name parameters                                            \
	{                                                                     \
		va_list arguments;                                            \
		mode_t mode = 0;                                              \
                                                                              \
		va_start(arguments, flags);                                   \
		if (flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE)      \
			mode = va_arg(arguments, mode_t);                     \
		va_end(arguments);                                            \
		return note_file(NEXT(name)(__VA_ARGS__, flags, mode), path); \
	}

#define WRAP_FOPEN(name)                                                               \
	EXPORTED FILE *wrap_##name(const char *path, const char *mode) __asm__(#name); \
	FILE *wrap_##name(const char *path, const char *mode)                          \
	{                                                                              \
		FILE *stream = NEXT(name)(path, mode);                                 \
                                                                                       \
		if (stream)                                                            \
			note_file(fileno(stream), path);                               \
		return stream;                                                         \
	}

WRAP_OPEN(open, (const char *path, int flags, ...), path)
WRAP_OPEN(open64, (const char *path, int flags, ...), path)
WRAP_OPEN(openat, (int folder, const char *path, int flags, ...), folder, path)
WRAP_OPEN(openat64, (int folder, const char *path, int flags, ...), folder, path)
WRAP_FOPEN(fopen)
WRAP_FOPEN(fopen64)
