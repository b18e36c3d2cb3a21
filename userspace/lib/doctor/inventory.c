// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lists the devices, the partitions in use and the NPUs, for 'aiectr list devices'. */

#include <glob.h>

#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/open.h"
#include "doctor/inventory.h"

#define PCI_VENDOR_AMD 0x1022

static unsigned int read_number(const char *folder, const char *name)
{
	char text[16];

	aiectr_read_line(folder, name, text, sizeof(text));
	return strtoul(text, NULL, 10);
}

/* Reads sysfs, so that a user who may not open a device still sees it. */
static void describe_own(struct aiectr_listed_device *listed, const char *folder)
{
	snprintf(listed->name, sizeof(listed->name), "/dev/%s", basename(folder));
	aiectr_read_line(folder, "bus", listed->bus, sizeof(listed->bus));
	aiectr_read_line(folder, "generation", listed->generation, sizeof(listed->generation));
	aiectr_read_line(folder, "state", listed->state, sizeof(listed->state));
	listed->columns = read_number(folder, "columns");
	listed->core_rows = read_number(folder, "core_rows");
}

/* A node is listed as the device that a run would choose. */
static void describe_accel(struct aiectr_listed_device *listed, const char *folder)
{
	unsigned int number = strtoul(basename(folder) + strlen("accel"), NULL, 10);
	struct aiectr_device *device;

	snprintf(listed->bus, sizeof(listed->bus), "%s", aiectr_accel_best_bus(number));
	snprintf(listed->name, sizeof(listed->name), "%s:%u", listed->bus, number);
	device = aiectr_device_open(listed->name);
	if (!device) {
		snprintf(listed->problem, sizeof(listed->problem), "%s", aiectr_error_message());
		return;
	}
	memcpy(listed->generation, device->board.info.generation, sizeof(listed->generation));
	listed->columns = device->board.info.columns;
	listed->core_rows = device->board.info.core_rows;
	aiectr_device_close(device);
}

static void list_devices(struct aiectr_inventory *inventory, const char *pattern,
			 void (*describe)(struct aiectr_listed_device *listed, const char *folder))
{
	glob_t folders;

	glob(pattern, 0, NULL, &folders);
	for (size_t i = 0; i < folders.gl_pathc && inventory->device_count < AIECTR_MAX_LISTED; i++)
		describe(&inventory->devices[inventory->device_count++], folders.gl_pathv[i]);
	globfree(&folders);
}

static void list_partitions(struct aiectr_inventory *inventory)
{
	struct aiectr_usage usage;
	struct aiectr_xdna xdna;

	aiectr_xdna_open_first(&xdna);
	aiectr_usage_read(&usage, &xdna);
	inventory->knows_contexts = usage.knows_contexts;
	aiectr_xdna_close(&xdna);

	for (size_t i = 0; i < usage.partition_count; i++) {
		struct aiectr_listed_partition *listed = &inventory->partitions[i];

		listed->columns = usage.partitions[i].columns;
		listed->contexts = aiectr_usage_contexts_in(&usage, listed->columns);
		listed->process_count = aiectr_usage_processes(&usage, listed->columns,
							       listed->processes);
	}
	inventory->partition_count = usage.partition_count;
}

struct aiectr_inventory *aiectr_inventory_take(void)
{
	struct aiectr_inventory *inventory = aiectr_calloc(1, sizeof(*inventory));

	if (!inventory)
		return NULL;
	list_devices(inventory, AIECTR_CLASS "/aiectr[0-9]*", describe_own);
	list_devices(inventory, AIECTR_ACCEL_CLASS "/accel[0-9]*", describe_accel);
	list_partitions(inventory);
	return inventory;
}

void aiectr_inventory_free(struct aiectr_inventory *inventory)
{
	free(inventory);
}

static void find_support(struct aiectr_listed_npu *listed, const char *folder)
{
	const char *support = "counters or samples, once amdxdna drives it";
	char pattern[PATH_MAX];
	glob_t nodes;

	snprintf(pattern, sizeof(pattern), "%s/accel/accel[0-9]*", folder);
	glob(pattern, 0, NULL, &nodes);
	if (!listed->kind->generation)
		support = "nothing: its registers are unknown to aiectr";
	else if (!listed->kind->has_tile_access)
		support = "samples of its status: its firmware has no tile access";
	else if (nodes.gl_pathc)
		support = NULL;

	if (support)
		snprintf(listed->support, sizeof(listed->support), "%s", support);
	else
		snprintf(listed->support, sizeof(listed->support),
			 "counters on accel:%1$s, or else samples on status:%1$s",
			 basename(nodes.gl_pathv[0]) + strlen("accel"));
	globfree(&nodes);
}

void aiectr_inventory_add_pci(struct aiectr_inventory *inventory, const char *folder,
			      uint16_t vendor, uint16_t device, const char *name)
{
	const struct aiectr_npu *kind = vendor == PCI_VENDOR_AMD ? aiectr_npu_find(device) : NULL;
	struct aiectr_listed_npu *listed;

	if (!inventory || !folder || !name || !kind || inventory->npu_count == AIECTR_MAX_LISTED)
		return;
	listed = &inventory->npus[inventory->npu_count++];
	listed->kind = kind;
	snprintf(listed->address, sizeof(listed->address), "%s", basename(folder));
	snprintf(listed->name, sizeof(listed->name), "%s", name);
	aiectr_text_clean(listed->address);
	aiectr_text_clean(listed->name);
	find_support(listed, folder);
}
