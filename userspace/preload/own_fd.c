// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Descriptors that we keep in a process which knows nothing of them. */

#include <fcntl.h>
#include <sys/stat.h>

#include "preload.h"

/* Above the standard streams, and the numbers that shell scripts choose. */
#define LOWEST_FD 100

void own_fd_take(struct own_fd *own, int fd)
{
	int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, LOWEST_FD);
	struct stat status = { 0 };

	if (moved >= 0) {
		real_close(fd);
		fd = moved;
	}
	if (fd >= 0)
		fstat(fd, &status);
	*own = (struct own_fd){ .fd = fd, .device = status.st_dev, .inode = status.st_ino };
}

int own_fd_get(struct own_fd *own)
{
	struct stat status;

	if (own->fd >= 0 && (fstat(own->fd, &status) || status.st_dev != own->device ||
			     status.st_ino != own->inode))
		own->fd = -1;
	return own->fd;
}

void own_fd_close(struct own_fd *own)
{
	if (own_fd_get(own) >= 0)
		real_close(own->fd);
	own->fd = -1;
}
