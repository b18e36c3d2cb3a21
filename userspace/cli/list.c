// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr list */

#include <limits.h>
#include <pci/pci.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"

#define PCI_TREE "/sys/bus/pci"

static const struct option_spec pci_tree_option = {
	"pci-tree",
	.value = "DIR",
	.help = "a copy of " PCI_TREE " to list instead",
};

/* libpci does not expect this to return. */
__attribute__((noreturn, format(printf, 1, 2))) static void pci_failure(char *format, ...)
{
	char text[PATH_MAX];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	exit(fail(STATUS_CANNOT_MEASURE, "cannot list PCI devices: %s", text));
}

static void add_function(struct aiectr_inventory *inventory, struct pci_dev *function,
			 const char *tree)
{
	char folder[PATH_MAX], name[256];

	pci_fill_info(function, PCI_FILL_IDENT);
	snprintf(folder, sizeof(folder), "%s/devices/%04x:%02x:%02x.%d", tree, function->domain,
		 function->bus, function->dev, function->func);
	aiectr_inventory_add_pci(inventory, folder, function->vendor_id, function->device_id,
				 pci_lookup_name(function->access, name, sizeof(name),
						 PCI_LOOKUP_DEVICE | PCI_LOOKUP_NO_HWDB,
						 function->vendor_id, function->device_id));
}

/* Only sysfs is used: libpci's other ways poke at the hardware. */
static void add_npus(struct aiectr_inventory *inventory, const char *tree)
{
	struct pci_access *bus = pci_alloc();
	char parameter[] = "sysfs.path", path[PATH_MAX];

	snprintf(path, sizeof(path), "%s", tree);
	bus->method = PCI_ACCESS_SYS_BUS_PCI;
	bus->error = pci_failure;
	pci_set_param(bus, parameter, path);
	pci_init(bus);
	pci_scan_bus(bus);
	for (struct pci_dev *function = bus->devices; function; function = function->next)
		add_function(inventory, function, tree);
	pci_cleanup(bus);
}

static int list_devices(const struct options *options, FILE *stream)
{
	const char *tree = option(options, &pci_tree_option).text;
	struct aiectr_inventory *inventory = aiectr_inventory_take();
	int status = 0;

	if (inventory && (tree || !access(PCI_TREE "/devices", R_OK)))
		add_npus(inventory, tree ? tree : PCI_TREE);
	if (!inventory || aiectr_inventory_write(inventory, chosen_format(options), stream))
		status = library_failure();
	aiectr_inventory_free(inventory);
	return status;
}

static int list(const struct options *options)
{
	char *const *what = options->operands;

	if (what[0] && (what[1] || strcmp(what[0], "devices") != 0))
		return fail(STATUS_BAD_INPUT, "cannot list '%s'; expected devices",
			    what[1] ? what[1] : what[0]);
	return list_devices(options, stdout);
}

const struct command list_command = {
	.name = "list",
	.operands = "[devices]",
	.summary = "Show the devices, the partitions in use, and the NPUs on PCI",
	.options = OPTION_GROUP(&format_option, &pci_tree_option),
	.run = list,
};
