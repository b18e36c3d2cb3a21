// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and opens a device of any kind, or explains why there is none. */

#include <glob.h>

#include "device/accel.h"
#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/chardev.h"
#include "device/model.h"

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

/*
 * An NPU on PCI has only the accel bus. On VE2 that bus has more risks, so it is never the default.
 */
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
