// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables of the static estimate: tensors, loads, layers and DMA transfers. */

#include <math.h>

#include "design/traffic/dma_table.h"
#include "design/traffic/intensity.h"
#include "design/traffic/kernel_json.h"
#include "design/traffic/kernel_json_writer.h"
#include "design/traffic/layers.h"
#include "design/traffic/memory_time.h"
#include "output/estimate/tables.h"
#include "output/page/table.h"

static void traffic_cells(struct aiectr_table *table, const u64 moved[AIECTR_DIRECTIONS], bool known)
{
	aiectr_cell_bytes(table, ">READ", "read_bytes", moved[AIECTR_READ_DDR], known);
	aiectr_cell_bytes(table, ">WRITTEN", "written_bytes", moved[AIECTR_WRITE_DDR], known);
}

/* How long the tensor's contiguous runs of bytes are. */
static void run_cells(struct aiectr_table *table, const char *heading,
		      const struct aiectr_tensor *tensor, bool complete)
{
	u64 shortest = complete ? tensor->shortest_run : 0;
	u64 longest = complete ? tensor->longest_run : 0;

	if (longest && shortest != longest)
		aiectr_cell(table, heading, "%s to %s", aiectr_bytes_word(shortest).text,
			    aiectr_bytes_word(longest).text);
	else
		aiectr_cell_bytes(table, heading, NULL, longest, longest);
	aiectr_cell_bytes(table, NULL, "shortest_run_bytes", shortest, shortest);
	aiectr_cell_bytes(table, NULL, "longest_run_bytes", longest, longest);
	aiectr_cell_bytes(table, NULL, "below_burst_bytes", tensor->short_runs.all_bytes, longest);
}

static void list_tensors(struct aiectr_table *table, const struct aiectr_estimate *estimate)
{
	bool complete = !estimate->incomplete_reason, has_runs = false;

	for (size_t i = 0; i < estimate->tensor_count; i++)
		has_runs |= estimate->tensors[i].longest_run > 0;
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];

		aiectr_cell_text(table, "TENSOR", "name", tensor->name);
		aiectr_cell_text(table, "ROLE", "role", aiectr_role_names[tensor->role]);
		aiectr_cell_bytes(table, ">SIZE", "bytes", tensor->bytes,
				  complete || strcmp(tensor->name, AIECTR_ALL_INPUTS) != 0);
		traffic_cells(table, tensor->moved, complete);
		aiectr_cell_real(table, ">CROSSINGS", "factor",
				 complete ? aiectr_tensor_factor(tensor) : NAN, 2);
		aiectr_cell_text(table, NULL, "dtype", tensor->dtype ? tensor->dtype->name : NULL);
		run_cells(table, has_runs ? ">CONTIGUOUS" : NULL, tensor, complete);
		aiectr_table_end_row(table);
	}
}

static void list_loads(struct aiectr_table *table, const struct aiectr_estimate *estimate)
{
	for (size_t i = 0; i < estimate->load_count; i++) {
		const struct aiectr_load *load = &estimate->loads[i];
		char consumers[AIECTR_MESSAGE_SIZE] = "";

		if (isnan(load->intensity))
			continue;
		aiectr_cell_text(table, "LOAD OF", "tensor", estimate->tensors[load->tensor].name);
		if (table->page)
			aiectr_load_format_consumers(estimate, load, consumers, sizeof(consumers));
		else
			aiectr_put_consumers(aiectr_table_row(table), estimate, load);
		aiectr_cell(table, "FOR", "%s", consumers);
		aiectr_cell_bytes(table, ">READ", "bytes", load->bytes, true);
		aiectr_cell_real(table, ">OPERATIONS/BYTE", "intensity", load->intensity, 1);
		if (!table->page)
			aiectr_put_bool(aiectr_table_row(table), "cheap", load->cheap);
		aiectr_table_end_row(table);
	}
}

static void list_layers(struct aiectr_table *table, const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time)
{
	for (size_t i = 0; i < estimate->layer_count; i++) {
		const struct aiectr_layer *layer = &estimate->layers[i];

		aiectr_cell_text(table, "LAYER", "name", layer->name);
		aiectr_cell_count(table, ">MARK", "mark", layer->mark, layer->has_mark);
		aiectr_cell_count(table, NULL, "controller", layer->controller,
				  layer->controller != AIECTR_NONE);
		aiectr_cell_bytes(table, NULL, "ddr_transfer_bytes",
				  aiectr_bytes_moved(layer->moved), true);
		aiectr_cell_bytes(table, ">TENSORS", "io_tensor_bytes", layer->tensor_bytes, true);
		aiectr_cell_real(table, NULL, "mem_effcy", aiectr_layer_mem_effcy(layer), 2);
		traffic_cells(table, layer->moved, true);
		aiectr_cell_real(table, ">MEMEFFCY", NULL, aiectr_layer_mem_effcy(layer), 2);
		aiectr_cell_count(table, ">MEMORY CYCLES", "memory_cycles",
				  aiectr_whole(aiectr_layer_cycles(layer, time)), true);
		aiectr_table_end_row(table);
	}
}

static void list_dma(struct aiectr_table *table, const struct aiectr_dma_table *dma)
{
	for (size_t i = 0; i < ARRAY_SIZE(dma->rows); i++) {
		const struct aiectr_dma_row *row = &dma->rows[i];
		double percent = aiectr_dma_row_percent(row);

		aiectr_cell_text(table, "DMA TYPE", "type", row->type);
		aiectr_cell(table, "SHAPE", "%s", row->shape ? row->shape : "");
		aiectr_cell(table, "MEMORY", "%s", row->memory ? row->memory : "");
		aiectr_cell(table, ">DGE", row->unknown ? "unknown" : "%llu", row->dge);
		aiectr_cell(table, ">TRANSFERS", row->unknown ? "unknown" : "%llu", row->transfers);
		aiectr_cell(table, ">PERCENT", row->unknown ? "unknown" : "%.2f", percent);
		aiectr_cell_text(table, NULL, "shape", row->shape);
		aiectr_cell_text(table, NULL, "memory", row->memory);
		aiectr_cell_count(table, NULL, "dge", row->dge, !row->unknown);
		aiectr_cell_count(table, NULL, "transfers", row->transfers, !row->unknown);
		aiectr_cell_real(table, NULL, "percent", percent, 2);
		aiectr_table_end_row(table);
	}
}

void aiectr_page_estimate_tables(struct aiectr_page *page, const struct aiectr_estimate *estimate,
				 const struct aiectr_memory_time *time)
{
	list_tensors(aiectr_table_on(page), estimate);
	list_loads(aiectr_table_on(page), estimate);
	list_layers(aiectr_table_on(page), estimate, time);
	if (estimate->dma_table)
		list_dma(aiectr_table_on(page), estimate->dma_table);
}

void aiectr_put_estimate_tables(struct aiectr_writer to, const struct aiectr_estimate *estimate,
				const struct aiectr_memory_time *time)
{
	list_tensors(aiectr_table_in(to, "tensors"), estimate);
	aiectr_put_text(to, "board", time->board->name);
	if (estimate->incomplete_reason) {
		aiectr_put_null(to, "loads");
		aiectr_put_null(to, "layers");
	} else {
		list_loads(aiectr_table_in(to, "loads"), estimate);
		list_layers(aiectr_table_in(to, "layers"), estimate, time);
	}
	if (estimate->dma_table)
		list_dma(aiectr_table_in(to, "dma_table"), estimate->dma_table);
	else
		aiectr_put_null(to, "dma_table");
}
