// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The operations that are the same for every kind of device. */

#include "base/clock.h"
#include "device/amd/tree.h"
#include "device/amd/usage.h"
#include "device/device.h"

/* A read of current_freq that a signal interrupts succeeds, and returns nothing. */
#define MAX_READS 3

static u64 read_current_freq(const struct aiectr_ioc_info *info)
{
	char folder[64], text[32];

	snprintf(folder, sizeof(folder), AIECTR_AIE_CLASS "/" AIE_PARTITION_PREFIX "%u_%u",
		 info->start_column, info->columns);
	for (int i = 0; i < MAX_READS; i++) {
		if (aiectr_read_line(folder, "current_freq", text, sizeof(text)))
			return strtoull(text, NULL, 10);
	}
	return 0;
}

u64 aiectr_device_clock_hz(const struct aiectr_device *device)
{
	/* A sampled device converts time to cycles at the rate that it found when it attached. */
	if (!device->follows || aiectr_device_is_detached(device) || device->sampler)
		return 0;
	/* On VE2, amdxdna's query would take a partition of its own if the context had just gone. */
	if (device->xdna && device->xdna->pci_device)
		return aiectr_xdna_clock_hz(device->xdna);
	return read_current_freq(&device->board.info);
}

void aiectr_board_identify(struct aiectr_board *board)
{
	board->modelled = aiectr_tree_is_compatible(AIECTR_DEVICE_TREE, "linux,dummy-virt");
	if (!aiectr_read_line(AIECTR_DEVICE_TREE, "model", board->name, sizeof(board->name)) &&
	    !aiectr_read_line("/sys/class/dmi/id", "product_name", board->name, sizeof(board->name)))
		snprintf(board->name, sizeof(board->name), "unnamed board");
	aiectr_text_clean(board->name);
}

void aiectr_device_sleep_until(struct aiectr_device *device, u64 time_ns)
{
	aiectr_sleep_until(time_ns);
}

int aiectr_device_choose_self(struct aiectr_device *device, const struct aiectr_columns *columns)
{
	return 0;
}

void aiectr_device_close(struct aiectr_device *device)
{
	if (!device)
		return;
	aiectr_messages_free(&device->warnings);
	device->ops->close(device);
}

const char *aiectr_device_name(const struct aiectr_device *device)
{
	return device ? device->name : NULL;
}

bool aiectr_device_is_model(const struct aiectr_device *device)
{
	return device && device->board.is_model;
}

bool aiectr_device_follows(const struct aiectr_device *device)
{
	return device && device->follows;
}

int aiectr_device_select(struct aiectr_device *device, long first_column, long pid)
{
	if (aiectr_require(device))
		return -1;
	if (!device->follows)
		return aiectr_bad_input("%s is on the %s bus, which has no partitions to choose from",
					device->name, device->board.info.bus);
	if (first_column >= AIECTR_MAX_COLUMNS || pid > INT_MAX)
		return aiectr_bad_input("no %s has so high a number",
					pid > INT_MAX ? "process" : "column");
	device->wanted_column = first_column < 0 ? -1 : first_column;
	device->wanted_pid = pid < 0 ? -1 : (pid_t)pid;
	return 0;
}

const char *aiectr_attach_failure(int code)
{
	switch (code) {
	case EBUSY:
		return "the device follows another partition";
	case EACCES:
		return "the process may not open aiectr's device; 'aiectr doctor' checks permissions";
	case EOPNOTSUPP:
		return AIECTR_NO_PARTITION_FD;
	default:
		return strerror(code);
	}
}

int aiectr_device_check_keeps(const struct aiectr_device *device)
{
	if (device->ops->disarm)
		return 0;
	return aiectr_bad_input(
		"%s: %s ends with the process, so nothing can stay armed on it; use 'aiectr run'",
		device->name,
		device->sampler ? "sampling" :
		device->xdna	? "the accel bus" :
				  "a model");
}

int aiectr_device_disarm(struct aiectr_device *device)
{
	if (aiectr_require(device))
		return -1;
	return aiectr_device_check_keeps(device) ? -1 : device->ops->disarm(device);
}
