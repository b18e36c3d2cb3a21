// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables of the static estimate. */

#include <math.h>

#include "output/text/sections.h"

static void put_bytes(struct aiectr_page *page, u64 bytes)
{
	aiectr_page_cell(page, "%s", aiectr_bytes_word(bytes).text);
}

static void put_traffic(struct aiectr_page *page, u64 size, const u64 moved[AIECTR_DIRECTIONS])
{
	put_bytes(page, size);
	put_bytes(page, moved[AIECTR_READ_DDR]);
	put_bytes(page, moved[AIECTR_WRITE_DDR]);
	if (size)
		aiectr_page_cell(page, "%.2f", (double)aiectr_bytes_moved(moved) / (double)size);
	else
		aiectr_page_cell(page, "-");
}

static void put_runs(struct aiectr_page *page, const struct aiectr_tensor *tensor)
{
	if (!tensor->longest_run)
		aiectr_page_cell(page, "-");
	else if (tensor->shortest_run == tensor->longest_run)
		put_bytes(page, tensor->longest_run);
	else
		aiectr_page_cell(page, "%s to %s", aiectr_bytes_word(tensor->shortest_run).text,
				 aiectr_bytes_word(tensor->longest_run).text);
}

static void write_tensors(struct aiectr_page *page, const struct aiectr_estimate *estimate)
{
	const char *headings[] = {
		"TENSOR", "ROLE", ">SIZE", ">READ", ">WRITTEN", ">CROSSINGS", NULL, NULL,
	};
	const char **runs = &headings[ARRAY_SIZE(headings) - 2];

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (estimate->tensors[i].longest_run)
			*runs = ">CONTIGUOUS";
	}
	aiectr_page_table(page, headings);
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];

		aiectr_page_cell(page, "%s", tensor->name);
		aiectr_page_cell(page, "%s", aiectr_role_names[tensor->role]);
		put_traffic(page, tensor->bytes, tensor->moved);
		if (*runs)
			put_runs(page, tensor);
	}
}

static bool has_rated_load(const struct aiectr_estimate *estimate)
{
	for (size_t i = 0; i < estimate->load_count; i++) {
		if (!isnan(estimate->loads[i].intensity))
			return true;
	}
	return false;
}

static void write_loads(struct aiectr_page *page, const struct aiectr_estimate *estimate)
{
	static const char *const headings[] = { "LOAD OF", "FOR", ">READ", ">OPERATIONS/BYTE",
						NULL };

	aiectr_page_table(page, headings);
	for (size_t i = 0; i < estimate->load_count; i++) {
		const struct aiectr_load *load = &estimate->loads[i];
		char consumers[AIECTR_MESSAGE_SIZE] = "";

		if (isnan(load->intensity))
			continue;
		aiectr_load_format_consumers(estimate, load, consumers, sizeof(consumers));
		aiectr_page_cell(page, "%s", estimate->tensors[load->tensor].name);
		aiectr_page_cell(page, "%s", consumers);
		put_bytes(page, load->bytes);
		aiectr_page_cell(page, "%.1f", load->intensity);
	}
}

static void write_layers(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time)
{
	static const char *const headings[] = {
		"LAYER", ">TENSORS", ">READ", ">WRITTEN", ">MEMEFFCY", ">MEMORY CYCLES", NULL,
	};

	aiectr_page_table(page, headings);
	for (size_t i = 0; i < estimate->layer_count; i++) {
		const struct aiectr_layer *layer = &estimate->layers[i];

		aiectr_page_cell(page, "%s", layer->name);
		put_traffic(page, layer->tensor_bytes, layer->moved);
		aiectr_page_cell(page, "%.0f", aiectr_layer_cycles(layer, time));
	}
}

static void write_dma_table(struct aiectr_page *page, const struct aiectr_dma_table *dma)
{
	static const char *const headings[] = {
		"DMA TYPE", "SHAPE", "MEMORY", ">DGE", ">TRANSFERS", ">PERCENT", NULL,
	};

	aiectr_page_table(page, headings);
	for (size_t i = 0; i < ARRAY_SIZE(dma->rows); i++) {
		const struct aiectr_dma_row *row = &dma->rows[i];

		aiectr_page_cell(page, "%s", row->type);
		aiectr_page_cell(page, "%s", row->shape ? row->shape : "");
		aiectr_page_cell(page, "%s", row->memory ? row->memory : "");
		if (row->unknown) {
			for (int cell = 0; cell < 3; cell++)
				aiectr_page_cell(page, "unknown");
			continue;
		}
		aiectr_page_cell(page, "%llu", row->dge);
		aiectr_page_cell(page, "%llu", row->transfers);
		aiectr_page_cell(page, "%.2f", aiectr_dma_row_percent(row));
	}
}

void aiectr_page_estimate_tables(struct aiectr_page *page, const struct aiectr_estimate *estimate,
				 const struct aiectr_memory_time *time)
{
	if (estimate->tensor_count)
		write_tensors(page, estimate);
	if (has_rated_load(estimate))
		write_loads(page, estimate);
	if (estimate->layer_count)
		write_layers(page, estimate, time);
	if (estimate->dma_table)
		write_dma_table(page, estimate->dma_table);
}
