// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and opens a device of any kind, or explains why there is none. */

#include <glob.h>

#include "device/accel.h"
#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/chardev.h"
#include "device/model.h"
#include "device/open.h"
#include "device/status.h"
#include "device/status_model.h"

#define MODEL_PREFIX  "model:"
#define ACCEL_PREFIX  "accel:"
#define STATUS_PREFIX AIECTR_STATUS_BUS ":"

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

/* A driver logs an error when it is asked for tile access that it lacks, so the table comes first. */
const char *aiectr_accel_best_bus(unsigned int number)
{
	const struct aiectr_npu *npu = aiectr_npu_find(aiectr_accel_pci_device(number));
	struct aiectr_device *device;
	bool counts;

	if (!npu || !npu->generation)
		return "accel";
	device = npu->has_tile_access ? aiectr_accel_open(number) : NULL;
	counts = device;
	aiectr_device_close(device);
	return counts ? "accel" : AIECTR_STATUS_BUS;
}

/* The module does not serve an NPU on PCI. On VE2 accel has more risks, so it is never the default. */
static int find_npu(char *name, size_t size)
{
	unsigned int number;

	if (!aiectr_npu_present(&number))
		return explain_absence();
	snprintf(name, size, "%s:%u", aiectr_accel_best_bus(number), number);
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

static bool is_number(const char *text)
{
	return text && strlen(text) <= 3 && !text[strspn(text, "0123456789")];
}

static struct aiectr_device *open_named(const char *name)
{
	if (after(name, MODEL_PREFIX))
		return aiectr_model_device_open(after(name, MODEL_PREFIX));
	if (after(name, STATUS_PREFIX MODEL_PREFIX))
		return aiectr_status_model_open(after(name, STATUS_PREFIX MODEL_PREFIX));
	if (is_number(after(name, ACCEL_PREFIX)))
		return aiectr_accel_open(strtoul(after(name, ACCEL_PREFIX), NULL, 10));
	if (is_number(after(name, STATUS_PREFIX)))
		return aiectr_status_open(strtoul(after(name, STATUS_PREFIX), NULL, 10));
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
