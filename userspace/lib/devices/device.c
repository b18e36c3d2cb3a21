// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and opens a device of any kind, and explains why one cannot be had. */

#include <glob.h>
#include <unistd.h>

#include "devices/device.h"

#define MODEL_PREFIX "model:"
#define CLASS_FOLDER "/sys/class/aiectr"

static int explain_absence(void)
{
	const char *cause = "aiectr.ko is not loaded (as root: insmod aiectr.ko)";

	if (!access(CLASS_FOLDER, F_OK))
		cause = "aiectr.ko is loaded but has no array: the device tree lacks the aiectr-mmio overlay, or dmesg says why it was refused";
	return aiectr_fail(ENODEV,
			   "no AI Engine device: %s. To work without a board, use --device " MODEL_PREFIX
			   "FILE",
			   cause);
}

static int find_only_device(char *path, size_t size)
{
	size_t count = 0;
	glob_t found;

	*path = '\0';
	if (!glob(CLASS_FOLDER "/aiectr[0-9]*", 0, NULL, &found)) {
		for (; count < found.gl_pathc; count++)
			aiectr_text_append(path, size, "%s/dev%s", count ? ", " : "",
					   found.gl_pathv[count] + strlen(CLASS_FOLDER));
	}
	globfree(&found);

	if (count > 1)
		return aiectr_bad_input("there are several devices; choose one with --device: %s",
					path);
	return count ? 0 : explain_absence();
}

struct aiectr_device *aiectr_device_open(const char *name)
{
	struct aiectr_device *device;
	char found[sizeof(device->name)];

	if (!name) {
		if (find_only_device(found, sizeof(found)))
			return NULL;
		name = found;
	}

	if (!strncmp(name, MODEL_PREFIX, strlen(MODEL_PREFIX)) && name[strlen(MODEL_PREFIX)]) {
		device = aiectr_model_device_open(name + strlen(MODEL_PREFIX));
	} else if (*name == '/') {
		device = aiectr_chardev_open(name);
	} else {
		aiectr_bad_input("'%s' is no device; expected /dev/aiectrN or " MODEL_PREFIX "FILE",
				 name);
		return NULL;
	}

	if (device) {
		snprintf(device->name, sizeof(device->name), "%s", name);
		aiectr_text_clean(device->name);
		aiectr_text_clean(device->board.name);
	}
	return device;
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

static int explain_conflict(const struct aiectr_ioc_conflict *conflict)
{
	const struct aiectr_ioc_unit *unit = &conflict->unit;
	char what[64] = "the stall mask";

	if (conflict->resource != AIECTR_RESOURCE_STALL_MASK)
		snprintf(what, sizeof(what), "%s %u",
			 conflict->resource == AIECTR_RESOURCE_COUNTER ? "counter" : "PC event",
			 unit->index);
	aiectr_text_append(what, sizeof(what), " of tile %u_%u", unit->column, unit->row);

	switch (conflict->holder) {
	case AIECTR_HOLDER_SESSION:
		if (!conflict->pid)
			return aiectr_fail(EBUSY, "%s is busy: another user of aiectr has it", what);
		return aiectr_fail(EBUSY, "%s is busy: process %u has it", what, conflict->pid);
	case AIECTR_HOLDER_KEPT:
		return aiectr_fail(EBUSY,
				   "%s is busy: 'aiectr arm' left it running, and 'aiectr disarm' frees it",
				   what);
	case AIECTR_HOLDER_DEBUGGER:
		return aiectr_fail(
			EBUSY,
			"%s would halt the core, because a debugger has set bit 0 of Debug_Control2; --force cannot help, but --metric compute_io_stalls needs no PC events",
			what);
	default:
		return aiectr_fail(
			EBUSY,
			"%s is busy: another program has set it up. It may be a leftover, which --force clears",
			what);
	}
}

int aiectr_device_start(struct aiectr_device *device, const struct aiectr_request *request,
			u32 flags)
{
	struct aiectr_ioc_start start = { .flags = flags };

	if (!device->ops->start(device, request, &start))
		return 0;
	return errno == EBUSY ? explain_conflict(&start.conflict) : -1;
}

int aiectr_device_check_keeps(const struct aiectr_device *device)
{
	if (device->ops->disarm)
		return 0;
	return aiectr_bad_input(
		"%s: a model ends with the process, so nothing can stay armed on it; use 'aiectr run'",
		device->name);
}

int aiectr_device_disarm(struct aiectr_device *device)
{
	return aiectr_device_check_keeps(device) ? -1 : device->ops->disarm(device);
}
