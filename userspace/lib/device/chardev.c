// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /dev/aiectrN: the kernel module's device. */

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "device/open.h"
#include "device/session.h"
#include "engine/ioctl_layout.h"

/* udev needs a moment to give a new device to its group. */
#define UDEV_TIMEOUT_NS (500 * NSEC_PER_MSEC)

struct chardev {
	struct aiectr_device device;
	char path[PATH_MAX];
	int fd;
	/* A session is using @fd. */
	bool fd_lent;
};

static struct chardev *from_device(struct aiectr_device *device)
{
	return container_of(device, struct chardev, device);
}

static int checked_ioctl(const struct aiectr_device *device, int fd, unsigned long request,
			 void *argument, const char *action)
{
	int ret = ioctl(fd, request, argument);

	if (ret < 0)
		return aiectr_fail(errno, "%s: cannot %s: %s", device->name, action,
				   strerror(errno));
	return ret;
}

static int device_ioctl(struct aiectr_device *device, unsigned long request, void *argument,
			const char *action)
{
	return checked_ioctl(device, from_device(device)->fd, request, argument, action);
}

static int session_ioctl(struct aiectr_session *session, unsigned long request, void *argument,
			 const char *action)
{
	return checked_ioctl(session->device, session->fd, request, argument, action);
}

static int open_node(const char *path)
{
	return open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
}

/* A descriptor is one session. The first session borrows the device's, and others open their own. */
static struct aiectr_session *chardev_new_session(struct aiectr_device *device)
{
	struct aiectr_session *session = aiectr_calloc(1, sizeof(*session));
	struct chardev *chardev = from_device(device);

	if (!session)
		return NULL;
	session->fd = chardev->fd_lent ? open_node(chardev->path) : chardev->fd;
	if (session->fd < 0) {
		aiectr_fail(errno, "%s: %s", device->name, strerror(errno));
		free(session);
		return NULL;
	}
	chardev->fd_lent = true;
	return session;
}

static void chardev_free_session(struct aiectr_session *session)
{
	struct chardev *chardev = from_device(session->device);

	if (session->fd != chardev->fd) {
		close(session->fd);
	} else {
		if (session->counter_count && !(session->flags & AIECTR_START_KEEP))
			ioctl(chardev->fd, AIECTR_STOP, &(struct aiectr_ioc_stop){ 0 });
		chardev->fd_lent = false;
	}
	free(session);
}

#define LIST(array, length)                                                                      \
	{                                                                                        \
		.entries = (uintptr_t)(array), .count = (length), .entry_size = sizeof(*(array)) \
	}

/* An older module lacks this ioctl, which matters only if the request has routes. */
static int set_routes(struct aiectr_session *session, const struct aiectr_request *request)
{
	struct aiectr_ioc_config routes = { .list = LIST(request->routes, request->route_count) };

	if (!ioctl(session->fd, AIECTR_SET_ROUTES, &routes) ||
	    (errno == ENOTTY && !request->route_count))
		return 0;
	return aiectr_fail(errno, "%s: cannot route the events: %s", session->device->name,
			   errno == ENOTTY ? "aiectr.ko is older than this aiectr" :
					     strerror(errno));
}

static int chardev_start(struct aiectr_session *session, const struct aiectr_request *request,
			 struct aiectr_ioc_start *start)
{
	struct aiectr_ioc_config pcs = { .list = LIST(request->pcs, request->pc_count) };
	struct aiectr_ioc_config counters = { .list = LIST(request->counters,
							   request->counter_count) };

	if (session_ioctl(session, AIECTR_SET_PCS, &pcs, "set the PCs") ||
	    set_routes(session, request) ||
	    session_ioctl(session, AIECTR_PROGRAM, &counters, "program the counters"))
		return -1;
	return session_ioctl(session, AIECTR_START, start, "start the counters");
}

static int chardev_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	struct aiectr_ioc_read read = { .list = LIST(reading->values, session->counter_count),
					.flags = reading->sparse ? AIECTR_READ_SPARSE : 0 };

	if (session_ioctl(session, AIECTR_READ, &read, "read the counters"))
		return -1;
	reading->begin_ns = read.begin_ns;
	reading->end_ns = read.end_ns;
	return 0;
}

static int chardev_stop(struct aiectr_session *session)
{
	return session_ioctl(session, AIECTR_STOP, &(struct aiectr_ioc_stop){ 0 },
			     "stop the counters");
}

static int chardev_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples)
{
	struct aiectr_ioc_sample_cores sample = { .list = LIST(samples->items, samples->count) };

	if (device_ioctl(device, AIECTR_SAMPLE_CORES, &sample, "sample the cores"))
		return -1;
	samples->begin_ns = sample.begin_ns;
	samples->end_ns = sample.end_ns;
	return 0;
}

static int chardev_refresh(struct aiectr_device *device)
{
	return device_ioctl(device, AIECTR_GET_INFO, &device->board.info, "ask for its state");
}

static int chardev_attach(struct aiectr_device *device, const struct aiectr_target *target)
{
	if (device_ioctl(device, AIECTR_ATTACH, &(struct aiectr_ioc_attach){ .fd = target->fd },
			 "follow the partition"))
		return aiectr_fail(errno, "%s cannot follow partition %u_%u: %s", device->name,
				   target->context.columns.first, target->context.columns.count,
				   aiectr_attach_failure(errno));
	return chardev_refresh(device);
}

static void chardev_detach(struct aiectr_device *device)
{
	/* This also runs after a failure, so it must not replace the error message. */
	ioctl(from_device(device)->fd, AIECTR_DETACH, &(struct aiectr_ioc_stop){ 0 });
}

/* Switches to /dev/aiectr@number. The partition bus numbers its devices without gaps. */
static int switch_to(struct aiectr_device *device, unsigned int number)
{
	struct chardev *chardev = from_device(device);
	u64 deadline_ns = aiectr_clock_ns() + UDEV_TIMEOUT_NS;
	char path[32];
	int fd;

	snprintf(path, sizeof(path), "/dev/aiectr%u", number);
	if (!strcmp(path, device->name))
		return 0;
	if (chardev->fd_lent)
		return aiectr_fail(EALREADY, "%s: a run is under way", device->name);
	while ((fd = open_node(path)) < 0 && errno == EACCES && aiectr_clock_ns() < deadline_ns)
		aiectr_sleep_until(aiectr_clock_ns() + 10 * NSEC_PER_MSEC);
	if (fd < 0)
		return aiectr_fail(errno, "%s: %s", path, strerror(errno));

	close(chardev->fd);
	chardev->fd = fd;
	snprintf(chardev->path, sizeof(chardev->path), "%s", path);
	snprintf(device->name, sizeof(device->name), "%s", path);
	return 0;
}

/* Picks a device that is attached to the partition already; or a free one. */
static int chardev_choose(struct aiectr_device *device, const struct aiectr_columns *columns)
{
	if (!device->any)
		return chardev_refresh(device);
	for (unsigned int number = 0; columns && !switch_to(device, number); number++) {
		if (!chardev_refresh(device) && !aiectr_device_is_detached(device) &&
		    device->board.info.start_column == columns->first)
			return 0;
	}
	for (unsigned int number = 0; !switch_to(device, number); number++) {
		if (!device_ioctl(device, AIECTR_RESERVE, &(struct aiectr_ioc_stop){ 0 },
				  "be set aside"))
			return chardev_refresh(device);
		if (errno != EBUSY)
			break;
	}
	return -1;
}

static int disarm_one(struct aiectr_device *device)
{
	return device_ioctl(device, AIECTR_DISARM, &(struct aiectr_ioc_stop){ 0 }, "disarm");
}

static int chardev_disarm(struct aiectr_device *device)
{
	int total = 0;

	if (!device->any)
		return disarm_one(device);
	for (unsigned int number = 0; !switch_to(device, number); number++) {
		int count = disarm_one(device);

		if (count < 0)
			return -1;
		total += count;
	}
	return errno == ENOENT && !switch_to(device, 0) ? total : -1;
}

static void chardev_close(struct aiectr_device *device)
{
	struct chardev *chardev = from_device(device);

	if (chardev->fd >= 0)
		close(chardev->fd);
	free(chardev);
}

static const struct aiectr_device_ops chardev_ops = {
	.new_session = chardev_new_session,
	.start = chardev_start,
	.read = chardev_read,
	.peek = chardev_read,
	.stop = chardev_stop,
	.free_session = chardev_free_session,
	.sample_cores = chardev_sample_cores,
	.sleep_until = aiectr_device_sleep_until,
	.disarm = chardev_disarm,
	.close = chardev_close,
	.refresh = chardev_refresh,
	.attach = chardev_attach,
	.detach = chardev_detach,
	.choose = chardev_choose,
};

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
	chardev->device.has_ring = true;
	snprintf(chardev->path, sizeof(chardev->path), "%s", path);
	chardev->fd = open_node(path);
	if (chardev->fd < 0) {
		explain_open(path);
	} else if (ioctl(chardev->fd, AIECTR_GET_INFO, &chardev->device.board.info)) {
		aiectr_bad_input("%s is not an aiectr device; expected " AIECTR_DEVICE_NAMES, path);
	} else {
		aiectr_board_identify(&chardev->device.board);
		chardev->device.board.clock_source = "device tree";
		chardev->device.follows = !strcmp(chardev->device.board.info.bus, "partition");
		return &chardev->device;
	}
	chardev_close(&chardev->device);
	return NULL;
}
