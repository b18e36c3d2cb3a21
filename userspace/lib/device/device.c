// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and opens a device of any kind, and explains why one cannot be had. */

#include <glob.h>

#include "base/clock.h"
#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/device.h"

#define MODEL_PREFIX "model:"
#define ACCEL_PREFIX "accel:"

static int explain_absence(void)
{
	const char *cause =
		"aiectr.ko is not loaded (as root: modprobe aiectr, or insmod aiectr.ko)";

	if (!access(AIECTR_CLASS, F_OK))
		cause = "aiectr.ko is loaded but has no array: the device tree lacks AMD's node, or dmesg says why that or our overlay was refused";
	return aiectr_fail(
		ENODEV,
		"no AI Engine device: %s; 'aiectr doctor' checks the rest. To work without a board, use --device " MODEL_PREFIX
		"FILE",
		cause);
}

/* An NPU on PCI has no other bus. On VE2 this one is the user's choice, as it has more risks. */
static int find_npu(char *name, size_t size)
{
	unsigned int number;

	if (!aiectr_npu_present(&number))
		return explain_absence();
	snprintf(name, size, ACCEL_PREFIX "%u", number);
	return 0;
}

/* The devices of the partition bus are all one array, and count as one. */
static int find_only_device(char *path, size_t size)
{
	size_t count = 0;
	char bus[16] = "";
	glob_t found;

	*path = '\0';
	if (!glob(AIECTR_CLASS "/aiectr[0-9]*", 0, NULL, &found)) {
		for (; count < found.gl_pathc && strcmp(bus, "partition") != 0; count++) {
			aiectr_text_append(path, size, "%s/dev%s", count ? ", " : "",
					   found.gl_pathv[count] + strlen(AIECTR_CLASS));
			aiectr_read_line(found.gl_pathv[count], "bus", bus, sizeof(bus));
		}
	}
	globfree(&found);

	if (count > 1)
		return aiectr_bad_input("there are several devices; choose one with --device: %s",
					path);
	return count ? 0 : find_npu(path, size);
}

/* What follows @prefix, or NULL if that is nothing. */
static const char *after(const char *name, const char *prefix)
{
	size_t length = strlen(prefix);

	return !strncmp(name, prefix, length) && name[length] ? name + length : NULL;
}

static struct aiectr_device *open_named(const char *name)
{
	const char *number = after(name, ACCEL_PREFIX);

	if (after(name, MODEL_PREFIX))
		return aiectr_model_device_open(after(name, MODEL_PREFIX));
	if (number && strlen(number) <= 3 && !number[strspn(number, "0123456789")])
		return aiectr_accel_open(strtoul(number, NULL, 10));
	if (*name == '/')
		return aiectr_chardev_open(name);
	aiectr_bad_input("'%s' is no device; expected " AIECTR_DEVICE_NAMES, name);
	return NULL;
}

struct aiectr_device *aiectr_device_open(const char *name)
{
	struct aiectr_device *device;
	char found[sizeof(device->name)];

	if (!name && find_only_device(found, sizeof(found)))
		return NULL;
	device = open_named(name ? name : found);
	if (!device)
		return NULL;

	snprintf(device->name, sizeof(device->name), "%s", name ? name : found);
	aiectr_text_clean(device->name);
	aiectr_text_clean(device->board.name);
	device->any = !name && device->follows;
	device->wanted_column = -1;
	device->wanted_pid = -1;
	return device;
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

void aiectr_device_close(struct aiectr_device *device)
{
	if (!device)
		return;
	aiectr_messages_free(&device->warnings);
	device->ops->close(device);
}

const char *aiectr_device_name(const struct aiectr_device *device)
{
	return device->name;
}

bool aiectr_device_is_model(const struct aiectr_device *device)
{
	return device->board.is_model;
}

bool aiectr_device_follows(const struct aiectr_device *device)
{
	return device->follows;
}

int aiectr_device_select(struct aiectr_device *device, long first_column, long pid)
{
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
	case EEXIST:
		return "another aiectr follows it; end that one, or run 'aiectr disarm'";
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
		device->name, device->xdna ? "the accel bus" : "a model");
}

int aiectr_device_disarm(struct aiectr_device *device)
{
	return aiectr_device_check_keeps(device) ? -1 : device->ops->disarm(device);
}
