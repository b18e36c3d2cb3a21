// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An inventory, as three tables or as JSON. */

#include "device/amd/npus.h"
#include "doctor/inventory.h"
#include "output/page/document.h"
#include "output/page/table.h"

static void list_devices(struct aiectr_table *table, const struct aiectr_inventory *inventory)
{
	for (size_t i = 0; i < inventory->device_count; i++) {
		const struct aiectr_listed_device *device = &inventory->devices[i];

		aiectr_cell_text(table, "DEVICE", "device", device->name);
		aiectr_cell_text(table, "BUS", "bus", device->bus);
		aiectr_cell(table, "ARRAY", *device->problem ? "-" : "%s, %u x %u cores",
			    device->generation, device->columns, device->core_rows);
		aiectr_cell_text(table, NULL, "generation", device->generation);
		aiectr_cell_count(table, NULL, "columns", device->columns, device->columns);
		aiectr_cell_count(table, NULL, "core_rows", device->core_rows, device->columns);
		aiectr_cell_text(table, "STATE", NULL,
				 *device->problem ? "unusable" : device->state);
		aiectr_cell_text(table, NULL, "state", device->state);
		aiectr_cell_text(table, NULL, "problem", device->problem);
		aiectr_table_end_row(table);
	}
}

static void put_processes(struct aiectr_writer list, const struct aiectr_listed_partition *partition)
{
	for (size_t i = 0; i < partition->process_count; i++) {
		struct aiectr_writer process = aiectr_put_object(list, NULL);

		aiectr_put_count(process, "pid", partition->processes[i].pid);
		aiectr_put_text(process, "name", partition->processes[i].name);
	}
}

static void list_partitions(struct aiectr_table *table, const struct aiectr_inventory *inventory)
{
	for (size_t i = 0; i < inventory->partition_count; i++) {
		const struct aiectr_listed_partition *partition = &inventory->partitions[i];
		struct aiectr_columns columns = partition->columns;
		char processes[AIECTR_MESSAGE_SIZE] = "";

		aiectr_processes_format(partition->processes, partition->process_count, processes,
					sizeof(processes));
		aiectr_cell(table, "PARTITION", "%u_%u", columns.first, columns.count);
		aiectr_cell(table, "COLUMNS", "%u to %u", columns.first,
			    columns.first + columns.count - 1);
		aiectr_cell(table, "PROCESSES", "%s", processes);
		aiectr_cell_count(table, NULL, "start_column", columns.first, true);
		aiectr_cell_count(table, NULL, "columns", columns.count, true);
		aiectr_cell_count(table, NULL, "contexts", partition->contexts,
				  inventory->knows_contexts);
		if (!table->page)
			put_processes(aiectr_put_array(aiectr_table_row(table), "processes"),
				      partition);
		aiectr_table_end_row(table);
	}
}

static void list_npus(struct aiectr_table *table, const struct aiectr_inventory *inventory)
{
	for (size_t i = 0; i < inventory->npu_count; i++) {
		const struct aiectr_listed_npu *npu = &inventory->npus[i];
		const struct aiectr_chip *chip = aiectr_chip_find(npu->kind->generation);

		aiectr_cell_text(table, "ADDRESS", "address", npu->address);
		aiectr_cell_text(table, "NAME", "name", npu->name);
		aiectr_cell_text(table, "KIND", "kind", npu->kind->name);
		aiectr_cell_text(table, NULL, "generation", chip ? chip->name : NULL);
		aiectr_cell_text(table, "AIECTR CAN DO", "support", npu->support);
		aiectr_table_end_row(table);
	}
}

static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_inventory *inventory = data;

	aiectr_page_heading(page, "Devices%s", inventory->device_count ? "" : ": none");
	list_devices(aiectr_table_on(page), inventory);
	for (size_t i = 0; i < inventory->device_count; i++) {
		if (*inventory->devices[i].problem)
			aiectr_page_item(page, "%s", inventory->devices[i].problem);
	}
	aiectr_page_heading(page, "Partitions in use%s", inventory->partition_count ? "" : ": none");
	list_partitions(aiectr_table_on(page), inventory);
	aiectr_page_heading(page, "NPUs on PCI%s", inventory->npu_count ? "" : ": none");
	list_npus(aiectr_table_on(page), inventory);
	return 0;
}

static void put_json(struct aiectr_writer root, const void *inventory)
{
	list_devices(aiectr_table_in(root, "devices"), inventory);
	list_partitions(aiectr_table_in(root, "partitions"), inventory);
	list_npus(aiectr_table_in(root, "npus"), inventory);
}

int aiectr_inventory_write(const struct aiectr_inventory *inventory, enum aiectr_format format,
			   FILE *stream)
{
	if (aiectr_require(inventory && stream))
		return -1;
	return aiectr_document_write(inventory, format, NULL, write_text, put_json, stream);
}
