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

static const struct option_spec generation_option = {
	"generation",
	.value = "G",
	.help = "aie2, aie2p or aie2ps; default: the device's, or aie2ps",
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

static int list_measurable(const struct options *options, struct aiectr_listing *listing)
{
	int status = 0;

	if (!listing)
		return library_failure();
	for (size_t i = 0; aiectr_listing_warning(listing, i); i++)
		warn(aiectr_listing_warning(listing, i));
	if (aiectr_listing_write(listing, chosen_format(options), stdout))
		status = library_failure();
	aiectr_listing_free(listing);
	return status;
}

static int list_figures(const struct options *options)
{
	if (options->operands[1])
		return fail(STATUS_BAD_INPUT,
			    "cannot list '%s' as well; expected no word after figures",
			    options->operands[1]);
	if (option(options, &generation_option).given || option(options, &pci_tree_option).given)
		return fail(STATUS_BAD_INPUT,
			    "--generation and --pci-tree are not for a list of figures");
	return list_measurable(options, aiectr_listing_of_figures());
}

static int list(const struct options *options)
{
	const char *generation = option(options, &generation_option).text;
	char *const *what = options->operands;
	bool metrics = what[0] && !strcmp(what[0], "metrics");

	if (!what[0] || (!strcmp(what[0], "devices") && !what[1])) {
		if (generation)
			return fail(STATUS_BAD_INPUT,
				    "--generation is for a list of metrics or events");
		return list_devices(options, stdout);
	}
	if (!strcmp(what[0], "figures"))
		return list_figures(options);
	if (!metrics && strcmp(what[0], "events") != 0)
		return fail(STATUS_BAD_INPUT,
			    "cannot list '%s'; expected devices, metrics, events or figures",
			    strcmp(what[0], "devices") ? what[0] : what[1]);
	if (what[1] && what[2])
		return fail(STATUS_BAD_INPUT,
			    "cannot list '%s' as well; expected one word after %s", what[2],
			    what[0]);
	if (option(options, &pci_tree_option).given)
		return fail(STATUS_BAD_INPUT, "--pci-tree is for a list of devices");
	return list_measurable(options, metrics ? aiectr_listing_of_metrics(what[1], generation) :
						  aiectr_listing_of_events(what[1], generation));
}

const struct command list_command = {
	.name = "list",
	.operands = "[devices | metrics [SET] | events [MODULE | TEXT] | figures]",
	.summary = "Show the devices and partitions, the metric sets, events or figures",
	.options = OPTION_GROUP(&format_option, &generation_option, &pci_tree_option),
	.run = list,
};
