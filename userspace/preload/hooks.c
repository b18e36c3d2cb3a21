// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Wraps libc's ioctl() and close(). */

#include <dlfcn.h>
#include <drm.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"
#include "device/amd/abi.h"

static int (*next_ioctl)(int fd, unsigned long request, ...);
static int (*next_close)(int fd);
static bool linked;

/* Another library's constructor may call us before ours has run. */
int real_ioctl(int fd, unsigned long request, void *argument)
{
	return next_ioctl ? next_ioctl(fd, request, argument) :
			    (int)syscall(SYS_ioctl, fd, request, argument);
}

int real_close(int fd)
{
	return next_close ? next_close(fd) : (int)syscall(SYS_close, fd);
}

__attribute__((constructor)) static void begin(void)
{
	int saved = errno;

	next_ioctl = dlsym(RTLD_NEXT, "ioctl");
	next_close = dlsym(RTLD_NEXT, "close");
	linked = link_init();
	if (linked)
		contexts_init();
	errno = saved;
}

__attribute__((destructor)) static void end(void)
{
	contexts_end_with(-1);
}

/* Every DRM driver numbers its own ioctls from the same base, so a request alone says nothing. */
static bool is_driven_by(int fd, const char *prefix)
{
	static _Thread_local struct {
		dev_t node;
		char name[16];
	} last;
	struct drm_version version = { .name_len = sizeof(last.name), .name = last.name };
	int saved = errno;
	struct stat status;
	bool is_node = !fstat(fd, &status) && S_ISCHR(status.st_mode);

	if (is_node && status.st_rdev != last.node) {
		memset(last.name, 0, sizeof(last.name));
		real_ioctl(fd, DRM_IOCTL_VERSION, &version);
		last.node = status.st_rdev;
	}
	errno = saved;
	return is_node && !strncmp(last.name, prefix, strlen(prefix));
}

/* The kernel reads 32 bits of a request, and some callers extend its sign. */
EXPORTED int ioctl(int fd, unsigned long request, ...)
{
	unsigned int code = request;
	va_list arguments;
	void *argument;

	va_start(arguments, request);
	argument = va_arg(arguments, void *);
	va_end(arguments);

	if (linked && xdna_intercepts(code) && is_driven_by(fd, XDNA_DRIVER_PREFIX))
		return xdna_ioctl(fd, code, argument);
	if (linked && zocl_intercepts(code) && is_driven_by(fd, ZOCL_DRIVER_PREFIX))
		return zocl_ioctl(fd, code, argument);
	return real_ioctl(fd, request, argument);
}

EXPORTED int close(int fd)
{
	int saved = errno;

	if (fd >= 0)
		contexts_end_with(fd);
	errno = saved;
	return real_close(fd);
}
