// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests the ioctls of the partition bus without the library. It runs on ve2, and prints TAP. */

#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

#include "aiectr_ioctl.h"
#include "tap.h"
#include "xdna.h"

static const struct aiectr_ioc_stop plain;
static int accel;

static int open_or_die(const char *path, int flags)
{
	int fd = open(path, flags, 0600);

	if (fd < 0)
		err(1, "%s", path);
	return fd;
}

/* Returns its handle, or zero. */
static uint32_t create(uint32_t column)
{
	return xdna_create_context(accel, column, 4).handle;
}

static void destroy(uint32_t handle)
{
	call(accel, SIM_XDNA_DESTROY_HWCTX, &(struct sim_xdna_destroy){ .handle = handle });
}

static int attach_fd(int device, int fd)
{
	return call(device, AIECTR_ATTACH, &(struct aiectr_ioc_attach){ .fd = fd });
}

static int attach(int device, uint32_t handle)
{
	int fd = -1, code;

	call(accel, SIM_XDNA_GET_ARRAY,
	     &(struct sim_xdna_array){ SIM_XDNA_PARTITION_FD, sizeof(fd), handle,
				       .buffer = (uintptr_t)&fd });
	code = attach_fd(device, fd);
	close(fd);
	return code;
}

/* The first column of the partition that it follows, or -1. */
static int followed(int device)
{
	struct aiectr_ioc_info info = { 0 };

	call(device, AIECTR_GET_INFO, &info);
	return info.flags & AIECTR_INFO_DETACHED ? -1 : info.start_column;
}

/* Returns the flags of the first core of @column, sampled by a new descriptor; or -1. */
static int core_flags(uint8_t column)
{
	struct aiectr_ioc_core core = { .unit = { AIECTR_MODULE_CORE, .column = column },
					.flags = 0xff };
	struct aiectr_ioc_sample_cores sample = { .list = { (uintptr_t)&core, 1, sizeof(core) } };
	int reader = open_or_die("/dev/aiectr0", O_RDONLY);
	int code = call(reader, AIECTR_SAMPLE_CORES, &sample);

	close(reader);
	return code ? -1 : (int)core.flags;
}

static void test_refusals(int device)
{
	int impostor = open_or_die("/tmp/aiepart_0_4", O_RDWR | O_CREAT);
	int reader = open_or_die("/dev/aiectr0", O_RDONLY);

	check(attach_fd(device, -1) == EBADF, "a closed descriptor is refused");
	check(attach_fd(device, impostor) == EINVAL, "a file that only has the name is refused");
	check(attach_fd(device, accel) == EINVAL, "another device is refused");
	check(call(device, AIECTR_ATTACH, &(struct aiectr_ioc_attach){ -1, { 1 } }) == EINVAL,
	      "padding must be zero");
	check(attach_fd(reader, impostor) == EBADF && call(reader, AIECTR_RESERVE, &plain) == EBADF,
	      "a reader can neither attach nor reserve");
	check(!call(device, AIECTR_DETACH, &plain) && followed(device) == -1,
	      "detaching what is not attached does nothing");
	close(impostor);
	close(reader);
}

static void test_two_partitions(int device)
{
	int same = open_or_die("/dev/aiectr0", O_RDWR), next;
	uint32_t left = create(4), right = create(8);

	check(!attach(device, left) && followed(device) == 4, "a device follows its partition");
	check(attach(same, right) == EBUSY, "and no other");
	check(call(same, AIECTR_RESERVE, &plain) == EBUSY, "nor can it be reserved");

	next = open_or_die("/dev/aiectr1", O_RDWR);
	check(!call(next, AIECTR_RESERVE, &plain), "but then a next device can");
	check(!attach(next, left) && followed(next) == 4, "two devices can follow one partition");
	check(!call(next, AIECTR_DETACH, &plain) && followed(device) == 4, "and leave one by one");
	check(!attach(next, right) && followed(next) == 8, "they can follow two");
	close(next);

	check(!attach(same, left) && !call(device, AIECTR_DETACH, &plain) && followed(device) == 4,
	      "a partition is followed while any descriptor is attached");
	close(same);
	check(followed(device) == -1, "closing detaches");
	destroy(left);
	destroy(right);
}

static void test_letting_go(int device)
{
	int next = open_or_die("/dev/aiectr1", O_RDWR);
	int gated = open_or_die("/sys/devices/aiectr_sim/gated", O_WRONLY);
	uint32_t handle = create(4);

	check(!attach(device, handle) && !attach(next, handle), "both devices attach again");
	check(core_flags(0) == 0, "a core is not sampled before it has a clock");
	check(write(gated, "0", 1) == 1 &&
		      core_flags(0) == (AIECTR_CORE_HAS_STATUS | AIECTR_CORE_HAS_PC),
	      "then any descriptor can sample it");
	check(core_flags(4) == 0, "but none outside the partition");
	destroy(handle);
	check(core_flags(0) == 0, "and none once that has gone");
	check(followed(device) == -1 && followed(next) == -1,
	      "they let go of what the owner has given up");
	close(next);
	handle = create(4);
	check(handle, "and the columns are free");
	destroy(handle);
}

int main(void)
{
	int device = open_or_die("/dev/aiectr0", O_RDWR);

	setlinebuf(stdout);
	accel = open_or_die("/dev/accel/accel0", O_RDWR);
	test_refusals(device);
	test_two_partitions(device);
	test_letting_go(device);
	return 0;
}
