// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and opens a device of any kind, or explains why there is none. */

#include <glob.h>

#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/model.h"
#include "device/open.h"

#define MODEL_PREFIX  "model:"
#define ACCEL_PREFIX  "accel:"
#define STATUS_PREFIX AIECTR_STATUS_BUS ":"

static int fail_no_device(void)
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

/* Checks the table of NPUs first: a driver without tile access logs an error when it is tried. */
const char *aiectr_accel_best_bus(unsigned int number)
{
	const struct aiectr_npu *npu = aiectr_npu_find(aiectr_accel_pci_device(number));
	struct aiectr_device *device;
	bool has_access;

	if (!npu || !npu->generation)
		return "accel";
	device = npu->has_tile_access ? aiectr_accel_open(number) : NULL;
	has_access = device;
	aiectr_device_close(device);
	return has_access ? "accel" : AIECTR_STATUS_BUS;
}

/*
 * Falls back to an NPU on PCI, which the module does not support. On VE2 the accel bus is riskier
 * than the module, so it is never chosen by default.
 */
static int find_npu(char *name, size_t size)
{
	unsigned int number;

	if (!aiectr_npu_present(&number))
		return fail_no_device();
	snprintf(name, size, "%s:%u", aiectr_accel_best_bus(number), number);
	return 0;
}

/* Finds the default device. Those of the partition bus all reach one array, and count as one. */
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

/* Returns the rest of @name after @prefix; NULL if it lacks the prefix, or nothing follows. */
static const char *skip_prefix(const char *name, const char *prefix)
{
	size_t length = strlen(prefix);

	return !strncmp(name, prefix, length) && name[length] ? name + length : NULL;
}

static bool is_device_number(const char *text)
{
	return text && strlen(text) <= 3 && !text[strspn(text, AIECTR_DIGITS)];
}

static struct aiectr_device *open_named(const char *name)
{
	if (skip_prefix(name, MODEL_PREFIX))
		return aiectr_model_device_open(skip_prefix(name, MODEL_PREFIX));
	if (skip_prefix(name, STATUS_PREFIX MODEL_PREFIX))
		return aiectr_status_model_open(skip_prefix(name, STATUS_PREFIX MODEL_PREFIX));
	if (is_device_number(skip_prefix(name, ACCEL_PREFIX)))
		return aiectr_accel_open(strtoul(skip_prefix(name, ACCEL_PREFIX), NULL, 10));
	if (is_device_number(skip_prefix(name, STATUS_PREFIX)))
		return aiectr_status_open(strtoul(skip_prefix(name, STATUS_PREFIX), NULL, 10));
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
