// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * If a recording exists, the new one is written to a temporary file, and replaces it only once the
 * run has begun.
 */

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recording/format.h"
#include "recording/target.h"

#define WRITE_FLAGS (O_WRONLY | O_CLOEXEC | O_NOCTTY)

static int refuse(const struct aiectr_record_target *target)
{
	return aiectr_bad_input("%s: cannot record there: %s", target->path, strerror(errno));
}

/* A mistyped path must not overwrite a workload or an application. */
static int check_older(const struct aiectr_record_target *target)
{
	int fd = open(target->path, O_RDWR | O_CLOEXEC);
	char magic[AIECTR_MAGIC_SIZE];
	ssize_t size;

	if (fd < 0)
		return refuse(target);
	size = read(fd, magic, sizeof(magic));
	close(fd);
	if (size < 0 || memcmp(magic, AIECTR_RECORDING_MAGIC, size) != 0)
		return aiectr_bad_input(
			"%s: it exists and is no recording, so it is left alone; remove it, or record to another file",
			target->path);
	return 0;
}

static int open_beside(struct aiectr_record_target *target, mode_t mode)
{
	char *draft;

	target->older = realpath(target->path, NULL);
	if (!target->older || asprintf(&draft, "%s.XXXXXX", target->older) < 0)
		return refuse(target);
	target->fd = mkostemp(draft, O_CLOEXEC);
	if (target->fd < 0) {
		refuse(target);
		free(draft);
		return -1;
	}
	target->draft = draft;
	/* Not every file system has modes. */
	fchmod(target->fd, mode & 0777);
	return 0;
}

int aiectr_target_open(struct aiectr_record_target *target, const char *path)
{
	struct stat status;

	*target = (struct aiectr_record_target){ .fd = -1, .path = aiectr_strdup(path) };
	if (!target->path)
		return -1;

	target->fd = open(path, WRITE_FLAGS | O_CREAT | O_EXCL, 0666);
	if (target->fd >= 0) {
		target->draft = realpath(path, NULL);
		return 0;
	}
	if (errno != EEXIST || stat(path, &status))
		return refuse(target);
	if (S_ISREG(status.st_mode))
		return check_older(target) ? -1 : open_beside(target, status.st_mode);

	target->fd = open(path, WRITE_FLAGS);
	return target->fd < 0 ? refuse(target) : 0;
}

/* Without this, a power cut could undo the creation or the rename. */
static void sync_folder_of(char *path)
{
	int fd = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd < 0)
		return;
	fsync(fd);
	close(fd);
}

int aiectr_target_keep(struct aiectr_record_target *target)
{
	if (!target->draft)
		return 0;
	if (target->older && (fdatasync(target->fd) || rename(target->draft, target->older)))
		return errno;
	sync_folder_of(target->draft);
	free(target->draft);
	target->draft = NULL;
	return 0;
}

int aiectr_target_close(struct aiectr_record_target *target)
{
	int code = target->fd >= 0 && close(target->fd) ? errno : 0;

	if (target->draft)
		unlink(target->draft);
	free(target->draft);
	free(target->older);
	free(target->path);
	return code;
}
