/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For the programs that test the module without the library, on ve2-mmio. */
#ifndef AIECTR_IOCTLS_H
#define AIECTR_IOCTLS_H

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>

#include "aiectr_ioctl.h"
#include "tap.h"

#define DEVICE "/dev/aiectr0"
#define DRIVER "/sys/bus/platform/drivers/aiectr-mmio/"
#define SIM    "/sys/devices/aiectr_sim/"

#define EVENT_TRUE	  1
#define EVENT_PC_0	  16
#define EVENT_PC_1	  17
#define EVENT_GROUP_STALL 22

#define LIST(entry, length)                                    \
	{                                                      \
		(uintptr_t)(entry), (length), sizeof(*(entry)) \
	}

static const struct aiectr_ioc_counter cycles = {
	.unit = { AIECTR_MODULE_CORE, 0, 0, 2 },
	.start_event = EVENT_TRUE,
	.stop_event = EVENT_TRUE,
	.label = "cycles",
};

static const struct aiectr_ioc_stop plain_stop;

static inline unsigned long sim_tally(const char *path)
{
	FILE *stream = fopen(path, "r");
	char line[32];

	if (!stream || !fgets(line, sizeof(line), stream))
		abort();
	fclose(stream);
	return strtoul(line, NULL, 10);
}

static inline int program(int fd, const struct aiectr_ioc_counter *counters, unsigned int count)
{
	return call(fd, AIECTR_PROGRAM,
		    &(struct aiectr_ioc_config){ .list = LIST(counters, count) });
}

static inline int start(int fd, unsigned int flags)
{
	return call(fd, AIECTR_START, &(struct aiectr_ioc_start){ .flags = flags });
}

static inline int read_one(int fd, struct aiectr_ioc_value *value)
{
	return call(fd, AIECTR_READ, &(struct aiectr_ioc_read){ .list = LIST(value, 1) });
}

static inline int open_counting(struct aiectr_ioc_counter counter, unsigned int flags)
{
	int fd = open(DEVICE, O_RDWR);

	if (program(fd, &counter, 1) || start(fd, flags))
		abort();
	return fd;
}

static inline bool tell_driver(const char *file)
{
	FILE *stream = fopen(file, "w");

	if (!stream)
		return false;
	fputs("aie-counters", stream);
	return !fclose(stream);
}

#endif
