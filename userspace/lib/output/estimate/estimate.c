// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate for people and as JSON, alone or as part of a report. */

#include <math.h>

#include "design/traffic/dma_table.h"
#include "design/traffic/intensity.h"
#include "design/traffic/kernel_json.h"
#include "design/traffic/kernel_json_writer.h"
#include "design/traffic/layers.h"
#include "output/estimate/estimate.h"
#include "output/page/document.h"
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

static void write_traffic(struct aiectr_page *page, const struct aiectr_estimate *estimate)
{
	u64 moved = aiectr_bytes_moved(estimate->moved);
	const u64 *scratch = estimate->scratch_transfers;

	if (estimate->tensor_bytes)
		aiectr_page_field(page, "MemEffcy", "%.2f = %s moved / %s of tensors",
				  aiectr_estimate_mem_effcy(estimate),
				  aiectr_bytes_word(moved).text,
				  aiectr_bytes_word(estimate->tensor_bytes).text);
	else
		aiectr_page_field(page, "MemEffcy", "unknown: there are no tensors");
	aiectr_page_field(page, "DDR traffic", "%s read, %s written; %llu spill%s, %llu reload%s",
			  aiectr_bytes_word(estimate->moved[AIECTR_READ_DDR]).text,
			  aiectr_bytes_word(estimate->moved[AIECTR_WRITE_DDR]).text,
			  scratch[AIECTR_WRITE_DDR], aiectr_plural(scratch[AIECTR_WRITE_DDR]),
			  scratch[AIECTR_READ_DDR], aiectr_plural(scratch[AIECTR_READ_DDR]));
	if (estimate->operations && moved)
		aiectr_page_field(page, "Operations", "%llu, or %.1f for each DDR byte",
				  estimate->operations,
				  (double)estimate->operations / (double)moved);
}

static void write_rates(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time)
{
	const char *width_from = time->board->name, *ddr_from = time->board->name;
	const char *width_doubt = time->board->width_unverified ? ", unverified" : "";

	if (estimate->channel_bytes_per_cycle) {
		width_from = "from the file";
		width_doubt = "";
	}
	if (estimate->ddr_gb_per_s)
		ddr_from = estimate->ddr_rate_from_caller ? "as given" : "from the file";
	aiectr_page_field(page, "Rates", "%g B/cycle a channel (%s%s); %g GB/s of DDR (%s%s)",
			  time->channel_bytes_per_cycle, width_from, width_doubt,
			  time->ddr_gb_per_s, ddr_from,
			  estimate->ddr_gb_per_s ? "" : ", unverified");
}

static void write_time(struct aiectr_page *page, const struct aiectr_estimate *estimate,
		       const struct aiectr_memory_time *time, bool clock_known)
{
	char at[96] = "";

	if (!time->cycles)
		return;
	if (clock_known)
		snprintf(at, sizeof(at), " (%s at %g MHz)",
			 aiectr_time_word(time->cycles * 1e9 / time->clock_hz).text,
			 time->clock_hz / 1e6);
	else if (time->ddr_limits)
		snprintf(at, sizeof(at), " (if the clock is %g MHz)", time->clock_hz / 1e6);
	aiectr_page_field(page, "Memory time", "%.0f cycles%s, set by %s", time->cycles, at,
			  time->ddr_limits ? "DDR" : time->busiest_channel);
	write_rates(page, estimate, time);
}

void aiectr_page_estimate(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			  const struct aiectr_memory_time *time, bool clock_known)
{
	aiectr_page_heading(page, "Static estimate of one run (calculated, not measured)");
	aiectr_page_field(page, "From", "%s%s%s", estimate->path, estimate->name ? ": " : "",
			  estimate->name ? estimate->name : "");
	if (estimate->incomplete_reason) {
		aiectr_page_field(page, "Incomplete", "%s; so there are no totals",
				  estimate->incomplete_reason);
		return;
	}
	write_traffic(page, estimate);
	write_time(page, estimate, time, clock_known);
	list_tensors(aiectr_table_on(page), estimate);
	list_loads(aiectr_table_on(page), estimate);
	list_layers(aiectr_table_on(page), estimate, time);
	if (estimate->dma_table)
		list_dma(aiectr_table_on(page), estimate->dma_table);
}

void aiectr_page_advice(struct aiectr_page *page, const struct aiectr_messages *advice)
{
	if (advice->count)
		aiectr_page_heading(page, "What to try");
	for (size_t i = 0; i < advice->count; i++)
		aiectr_page_step(page, "%s", advice->texts[i]);
}

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time)
{
	struct aiectr_writer to = aiectr_put_object(root, "estimate");
	bool complete = !estimate->incomplete_reason;

	aiectr_put_text(to, "name", estimate->name);
	aiectr_put_bool(to, "complete", complete);
	aiectr_put_text(to, "reason", estimate->incomplete_reason);
	aiectr_put_count_if(complete, to, "ddr_transfer_bytes", aiectr_bytes_moved(estimate->moved));
	aiectr_put_count_if(complete, to, "io_tensor_bytes", estimate->tensor_bytes);
	aiectr_put_real(to, "mem_effcy", aiectr_estimate_mem_effcy(estimate));
	aiectr_put_count_if(complete, to, "read_bytes", estimate->moved[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete, to, "written_bytes", estimate->moved[AIECTR_WRITE_DDR]);
	aiectr_put_count_if(complete, to, "spills", estimate->scratch_transfers[AIECTR_WRITE_DDR]);
	aiectr_put_count_if(complete, to, "reloads", estimate->scratch_transfers[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete && estimate->operations, to, "operations",
			    estimate->operations);
	aiectr_put_count_if(complete, to, "memory_cycles", complete ? (u64)time->cycles : 0);
	aiectr_put_text(to, "memory_limit",
			!complete	 ? NULL :
			time->ddr_limits ? "ddr" :
					   "channel");
	aiectr_put_real(to, "ddr_gb_per_s", time->ddr_gb_per_s);
	aiectr_put_real(to, "channel_bytes_per_cycle", time->channel_bytes_per_cycle);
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
	aiectr_put_messages(to, "advice", &estimate->advice);
}

static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_estimate *estimate = data;
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	aiectr_page_estimate(page, estimate, &time, true);
	aiectr_page_advice(page, &estimate->advice);
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	const struct aiectr_estimate *estimate = data;
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	aiectr_put_estimate(root, estimate, &time);
	aiectr_put_messages(root, "warnings", &estimate->warnings);
}

int aiectr_estimate_write(const struct aiectr_estimate *estimate, enum aiectr_format format,
			  FILE *stream)
{
	if (aiectr_require(estimate && stream))
		return -1;
	return aiectr_document_write(estimate, format, NULL, write_text, put_json, stream);
}
