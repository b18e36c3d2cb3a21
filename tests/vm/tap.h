/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TAP_H
#define AIECTR_TAP_H

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>

static inline void check(bool good, const char *name)
{
	printf("%s - %s\n", good ? "ok" : "not ok", name);
}

/* Returns the errno, or 0. */
static inline int call(int fd, unsigned long request, const void *argument)
{
	return ioctl(fd, request, argument) < 0 ? errno : 0;
}

#endif
