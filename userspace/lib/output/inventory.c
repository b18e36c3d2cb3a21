// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An inventory, as three tables or as JSON. */

#include "device/amd/npus.h"
#include "doctor/inventory.h"
#include "output/render.h"
#include "output/text/terminal.h"

static const char *or_dash(const char *text)
{
	return *text ? text : "-";
}

static const char *or_null(const char *text)
{
	return *text ? text : NULL;
}

/* Returns whether there is anything to put in it. */
static bool begin_table(struct aiectr_table *table, const char *title, size_t rows,
			const char *const *headings, FILE *stream)
{
	fprintf(stream, "%s%s\n", title, rows ? "" : ": none");
	if (rows)
		aiectr_table_begin(table, headings);
	return rows;
}

static int write_devices(const struct aiectr_inventory *inventory, FILE *stream)
{
	static const char *const headings[] = { "DEVICE", "BUS", "ARRAY", "STATE", NULL };
	const struct aiectr_listed_device *device,
		*end = inventory->devices + inventory->device_count;
	struct aiectr_table table;

	if (!begin_table(&table, "Devices", inventory->device_count, headings, stream))
		return 0;
	for (device = inventory->devices; device < end; device++) {
		aiectr_table_cell(&table, "%s", device->name);
		aiectr_table_cell(&table, "%s", device->bus);
		if (*device->problem)
			aiectr_table_cell(&table, "-");
		else
			aiectr_table_cell(&table, "%s, %u x %u cores", device->generation,
					  device->columns, device->core_rows);
		aiectr_table_cell(&table, "%s",
				  *device->problem ? "unusable" : or_dash(device->state));
	}
	if (aiectr_table_print(&table, stream))
		return -1;
	for (device = inventory->devices; device < end; device++) {
		if (*device->problem)
			aiectr_paragraph(stream, "  - ", "%s", device->problem);
	}
	return 0;
}

static int write_partitions(const struct aiectr_inventory *inventory, FILE *stream)
{
	static const char *const headings[] = { "PARTITION", "COLUMNS", "PROCESSES", NULL };
	struct aiectr_table table;

	if (!begin_table(&table, "\nPartitions in use", inventory->partition_count, headings,
			 stream))
		return 0;
	for (size_t i = 0; i < inventory->partition_count; i++) {
		const struct aiectr_listed_partition *partition = &inventory->partitions[i];
		struct aiectr_columns columns = partition->columns;
		char processes[AIECTR_MESSAGE_SIZE] = "";

		aiectr_processes_format(partition->processes, partition->process_count, processes,
					sizeof(processes));
		aiectr_table_cell(&table, "%u_%u", columns.first, columns.count);
		aiectr_table_cell(&table, "%u to %u", columns.first,
				  columns.first + columns.count - 1);
		aiectr_table_cell(&table, "%s", processes);
	}
	return aiectr_table_print(&table, stream);
}

static int write_npus(const struct aiectr_inventory *inventory, FILE *stream)
{
	static const char *const headings[] = { "ADDRESS", "NAME", "KIND", "AIECTR CAN DO", NULL };
	struct aiectr_table table;

	if (!begin_table(&table, "\nNPUs on PCI", inventory->npu_count, headings, stream))
		return 0;
	for (size_t i = 0; i < inventory->npu_count; i++) {
		const struct aiectr_listed_npu *npu = &inventory->npus[i];

		aiectr_table_cell(&table, "%s", npu->address);
		aiectr_table_cell(&table, "%s", npu->name);
		aiectr_table_cell(&table, "%s", npu->kind->name);
		aiectr_table_cell(&table, "%s", npu->support);
	}
	return aiectr_table_print(&table, stream);
}

static int write_text(const void *inventory, FILE *stream)
{
	if (write_devices(inventory, stream) || write_partitions(inventory, stream))
		return -1;
	return write_npus(inventory, stream);
}

static void put_device(struct aiectr_writer to, const struct aiectr_listed_device *device)
{
	aiectr_put_text(to, "device", device->name);
	aiectr_put_text(to, "bus", device->bus);
	aiectr_put_text(to, "generation", or_null(device->generation));
	aiectr_put_count_if(device->columns, to, "columns", device->columns);
	aiectr_put_count_if(device->columns, to, "core_rows", device->core_rows);
	aiectr_put_text(to, "state", or_null(device->state));
	aiectr_put_text(to, "problem", or_null(device->problem));
}

static void put_partition(struct aiectr_writer to, const struct aiectr_listed_partition *partition,
			  bool knows_contexts)
{
	struct aiectr_writer processes;

	aiectr_put_count(to, "start_column", partition->columns.first);
	aiectr_put_count(to, "columns", partition->columns.count);
	aiectr_put_count_if(knows_contexts, to, "contexts", partition->contexts);
	processes = aiectr_put_array(to, "processes");
	for (size_t i = 0; i < partition->process_count; i++) {
		struct aiectr_writer process = aiectr_put_object(processes, NULL);

		aiectr_put_count(process, "pid", partition->processes[i].pid);
		aiectr_put_text(process, "name", partition->processes[i].name);
	}
}

static void put_npu(struct aiectr_writer to, const struct aiectr_listed_npu *npu)
{
	const struct aiectr_chip *chip = aiectr_chip_find(npu->kind->generation);

	aiectr_put_text(to, "address", npu->address);
	aiectr_put_text(to, "name", npu->name);
	aiectr_put_text(to, "kind", npu->kind->name);
	aiectr_put_text(to, "generation", chip ? chip->name : NULL);
	aiectr_put_text(to, "support", npu->support);
}

static int write_json(const void *data, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false }), list;
	const struct aiectr_inventory *inventory = data;

	list = aiectr_put_array(root, "devices");
	for (size_t i = 0; i < inventory->device_count; i++)
		put_device(aiectr_put_object(list, NULL), &inventory->devices[i]);
	list = aiectr_put_array(root, "partitions");
	for (size_t i = 0; i < inventory->partition_count; i++)
		put_partition(aiectr_put_object(list, NULL), &inventory->partitions[i],
			      inventory->knows_contexts);
	list = aiectr_put_array(root, "npus");
	for (size_t i = 0; i < inventory->npu_count; i++)
		put_npu(aiectr_put_object(list, NULL), &inventory->npus[i]);
	return aiectr_writer_print(root, stream);
}

int aiectr_inventory_write(const struct aiectr_inventory *inventory, enum aiectr_format format,
			   FILE *stream)
{
	return aiectr_render(inventory, format, write_text, write_json, stream);
}
