// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables of the static estimate, as text. */

#include <math.h>

#include "renderers/layout.h"
#include "renderers/render.h"

static void put_bytes(struct aiectr_table *table, u64 bytes)
{
	aiectr_table_cell(table, "%s", aiectr_bytes_word(bytes).text);
}

static void put_traffic(struct aiectr_table *table, u64 size, const u64 moved[AIECTR_DIRECTIONS])
{
	put_bytes(table, size);
	put_bytes(table, moved[AIECTR_READ_DDR]);
	put_bytes(table, moved[AIECTR_WRITE_DDR]);
	if (size)
		aiectr_table_cell(table, "%.2f", (double)aiectr_bytes_moved(moved) / (double)size);
	else
		aiectr_table_cell(table, "-");
}

static void put_runs(struct aiectr_table *table, const struct aiectr_tensor *tensor)
{
	if (!tensor->longest_run)
		aiectr_table_cell(table, "-");
	else if (tensor->shortest_run == tensor->longest_run)
		put_bytes(table, tensor->longest_run);
	else
		aiectr_table_cell(table, "%s to %s", aiectr_bytes_word(tensor->shortest_run).text,
				  aiectr_bytes_word(tensor->longest_run).text);
}

static int print(struct aiectr_table *table, FILE *stream)
{
	fputc('\n', stream);
	return aiectr_table_print(table, stream);
}

static int write_tensors(const struct aiectr_estimate *estimate, FILE *stream)
{
	const char *headings[] = {
		"TENSOR", "ROLE", ">SIZE", ">READ", ">WRITTEN", ">CROSSINGS", NULL, NULL,
	};
	const char **runs = &headings[ARRAY_SIZE(headings) - 2];
	struct aiectr_table table;

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (estimate->tensors[i].longest_run)
			*runs = ">CONTIGUOUS";
	}
	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];

		aiectr_table_cell(&table, "%s", tensor->name);
		aiectr_table_cell(&table, "%s", aiectr_role_names[tensor->role]);
		put_traffic(&table, tensor->bytes, tensor->moved);
		if (*runs)
			put_runs(&table, tensor);
	}
	return print(&table, stream);
}

static bool has_rated_load(const struct aiectr_estimate *estimate)
{
	for (size_t i = 0; i < estimate->load_count; i++) {
		if (!isnan(estimate->loads[i].intensity))
			return true;
	}
	return false;
}

static int write_loads(const struct aiectr_estimate *estimate, FILE *stream)
{
	static const char *const headings[] = { "LOAD OF", "FOR", ">READ", ">OPERATIONS/BYTE",
						NULL };
	struct aiectr_table table;

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < estimate->load_count; i++) {
		const struct aiectr_load *load = &estimate->loads[i];
		char consumers[AIECTR_MESSAGE_SIZE] = "";

		if (isnan(load->intensity))
			continue;
		aiectr_load_spell_consumers(estimate, load, consumers, sizeof(consumers));
		aiectr_table_cell(&table, "%s", estimate->tensors[load->tensor].name);
		aiectr_table_cell(&table, "%s", consumers);
		put_bytes(&table, load->bytes);
		aiectr_table_cell(&table, "%.1f", load->intensity);
	}
	return print(&table, stream);
}

static int write_layers(const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time, FILE *stream)
{
	static const char *const headings[] = {
		"LAYER", ">TENSORS", ">READ", ">WRITTEN", ">MEMEFFCY", ">MEMORY CYCLES", NULL,
	};
	struct aiectr_table table;

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < estimate->layer_count; i++) {
		const struct aiectr_layer *layer = &estimate->layers[i];

		aiectr_table_cell(&table, "%s", layer->name);
		put_traffic(&table, layer->tensor_bytes, layer->moved);
		aiectr_table_cell(&table, "%.0f", aiectr_layer_cycles(layer, time));
	}
	return print(&table, stream);
}

static int write_dma_table(const struct aiectr_dma_table *dma, FILE *stream)
{
	static const char *const headings[] = {
		"DMA TYPE", "SHAPE", "MEMORY", ">DGE", ">TRANSFERS", ">PERCENT", NULL,
	};
	struct aiectr_table table;

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < ARRAY_SIZE(dma->rows); i++) {
		const struct aiectr_dma_row *row = &dma->rows[i];

		aiectr_table_cell(&table, "%s", row->type);
		aiectr_table_cell(&table, "%s", row->shape ? row->shape : "");
		aiectr_table_cell(&table, "%s", row->memory ? row->memory : "");
		if (row->unknown) {
			for (int cell = 0; cell < 3; cell++)
				aiectr_table_cell(&table, "unknown");
			continue;
		}
		aiectr_table_cell(&table, "%llu", row->dge);
		aiectr_table_cell(&table, "%llu", row->transfers);
		aiectr_table_cell(&table, "%.2f", aiectr_dma_row_percent(row));
	}
	return print(&table, stream);
}

int aiectr_text_write_estimate_tables(const struct aiectr_estimate *estimate,
				      const struct aiectr_memory_time *time, FILE *stream)
{
	if ((estimate->tensor_count && write_tensors(estimate, stream)) ||
	    (has_rated_load(estimate) && write_loads(estimate, stream)) ||
	    (estimate->layer_count && write_layers(estimate, time, stream)))
		return -1;
	return estimate->dma_table ? write_dma_table(estimate->dma_table, stream) : 0;
}
