// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /dev/aiectrN: the kernel module's device. */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "devices/device.h"

#define DEVICE_TREE "/sys/firmware/devicetree/base/"

struct chardev {
	struct aiectr_device device;
	int fd;
};

static int call(struct aiectr_device *device, unsigned long request, void *argument, const char *job)
{
	int ret = ioctl(container_of(device, struct chardev, device)->fd, request, argument);

	if (ret < 0)
		return aiectr_fail(errno, "%s: cannot %s: %s", device->name, job, strerror(errno));
	return ret;
}

#define LIST(array, length)                                                                      \
	{                                                                                        \
		.entries = (uintptr_t)(array), .count = (length), .entry_size = sizeof(*(array)) \
	}

static int chardev_start(struct aiectr_device *device, const struct aiectr_request *request,
			 struct aiectr_ioc_start *start)
{
	struct aiectr_ioc_config pcs = { .list = LIST(request->pcs, request->pc_count) };
	struct aiectr_ioc_config counters = { .list = LIST(request->counters,
							   request->counter_count) };

	if (call(device, AIECTR_SET_PCS, &pcs, "set the PCs") ||
	    call(device, AIECTR_PROGRAM, &counters, "program the counters"))
		return -1;
	return call(device, AIECTR_START, start, "start the counters");
}

static int chardev_read(struct aiectr_device *device, struct aiectr_reading *reading, u32 count)
{
	struct aiectr_ioc_read read = { .list = LIST(reading->values, count),
					.flags = reading->sparse ? AIECTR_READ_SPARSE : 0 };

	if (call(device, AIECTR_READ, &read, "read the counters"))
		return -1;
	reading->begin_ns = read.begin_ns;
	reading->end_ns = read.end_ns;
	return 0;
}

static int chardev_stop(struct aiectr_device *device)
{
	return call(device, AIECTR_STOP, &(struct aiectr_ioc_stop){ 0 }, "stop the counters");
}

static void chardev_sleep_until(struct aiectr_device *device, u64 time_ns)
{
	struct timespec until = { .tv_sec = (time_t)(time_ns / NSEC_PER_SEC),
				  .tv_nsec = (long)(time_ns % NSEC_PER_SEC) };

	clock_nanosleep(CLOCK_BOOTTIME, TIMER_ABSTIME, &until, NULL);
}

static int chardev_disarm(struct aiectr_device *device)
{
	return call(device, AIECTR_DISARM, &(struct aiectr_ioc_stop){ 0 }, "disarm");
}

static void chardev_close(struct aiectr_device *device)
{
	struct chardev *chardev = container_of(device, struct chardev, device);

	if (chardev->fd >= 0)
		close(chardev->fd);
	free(chardev);
}

static const struct aiectr_device_ops chardev_ops = {
	.start = chardev_start,
	.read = chardev_read,
	.stop = chardev_stop,
	.sleep_until = chardev_sleep_until,
	.disarm = chardev_disarm,
	.close = chardev_close,
};

/* Returns the property's length; 0 if there is none. @buffer always ends in a NUL. */
static size_t read_property(const char *path, char *buffer, size_t size)
{
	FILE *stream = fopen(path, "re");
	size_t length = 0;

	if (stream) {
		length = fread(buffer, 1, size - 1, stream);
		fclose(stream);
	}
	buffer[length] = '\0';
	return length;
}

static void identify_board(struct aiectr_board *board)
{
	static const char qemu_virt[] = "linux,dummy-virt";
	char compatible[512];
	size_t length = read_property(DEVICE_TREE "compatible", compatible, sizeof(compatible));

	board->modelled = memmem(compatible, length, qemu_virt, strlen(qemu_virt));
	if (!read_property(DEVICE_TREE "model", board->name, sizeof(board->name)))
		snprintf(board->name, sizeof(board->name), "unnamed board");
}

static int explain_open(const char *path)
{
	const char *advice = "";

	if (errno == EACCES)
		advice = ". Run as root, or as a member of the device's group";
	else if (errno == ENOENT)
		advice = ". Is aiectr.ko loaded? To work without a board, use --device model:FILE";
	return aiectr_fail(errno, "%s: %s%s", path, strerror(errno), advice);
}

struct aiectr_device *aiectr_chardev_open(const char *path)
{
	struct chardev *chardev = aiectr_calloc(1, sizeof(*chardev));

	if (!chardev)
		return NULL;
	chardev->device.ops = &chardev_ops;
	chardev->fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (chardev->fd < 0) {
		explain_open(path);
	} else if (ioctl(chardev->fd, AIECTR_GET_INFO, &chardev->device.board.info)) {
		aiectr_bad_input("%s is not an aiectr device; expected /dev/aiectrN or model:FILE",
				 path);
	} else {
		identify_board(&chardev->device.board);
		return &chardev->device;
	}
	chardev_close(&chardev->device);
	return NULL;
}
