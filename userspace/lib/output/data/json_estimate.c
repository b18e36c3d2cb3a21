// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate as JSON. */

#include <math.h>

#include "design/traffic/kernel_json.h"
#include "output/render.h"

static void put_tensor(struct aiectr_writer to, const struct aiectr_tensor *tensor, bool complete)
{
	aiectr_put_text(to, "name", tensor->name);
	aiectr_put_text(to, "role", aiectr_role_names[tensor->role]);
	aiectr_put_count(to, "bytes", tensor->bytes);
	aiectr_put_count_if(complete, to, "read_bytes", tensor->moved[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete, to, "written_bytes", tensor->moved[AIECTR_WRITE_DDR]);
	aiectr_put_real(to, "factor", complete ? aiectr_tensor_factor(tensor) : NAN);
	aiectr_put_text(to, "dtype", tensor->dtype ? tensor->dtype->name : NULL);
	aiectr_put_count_if(complete && tensor->shortest_run, to, "shortest_run_bytes",
			    tensor->shortest_run);
	aiectr_put_count_if(complete && tensor->longest_run, to, "longest_run_bytes",
			    tensor->longest_run);
	aiectr_put_count_if(complete && tensor->longest_run, to, "below_burst_bytes",
			    tensor->short_runs.all_bytes);
}

static void put_load(struct aiectr_writer to, const struct aiectr_estimate *estimate,
		     const struct aiectr_load *load)
{
	aiectr_put_text(to, "tensor", estimate->tensors[load->tensor].name);
	aiectr_put_consumers(to, estimate, load);
	aiectr_put_count(to, "bytes", load->bytes);
	aiectr_put_real(to, "intensity", load->intensity);
	aiectr_put_bool(to, "cheap", load->cheap);
}

static void put_layer(struct aiectr_writer to, const struct aiectr_layer *layer,
		      const struct aiectr_memory_time *time)
{
	aiectr_put_text(to, "name", layer->name);
	aiectr_put_count_if(layer->has_mark, to, "mark", layer->mark);
	aiectr_put_count_if(layer->controller != AIECTR_NONE, to, "controller", layer->controller);
	aiectr_put_count(to, "ddr_transfer_bytes", aiectr_bytes_moved(layer->moved));
	aiectr_put_count(to, "io_tensor_bytes", layer->tensor_bytes);
	aiectr_put_real(to, "mem_effcy", aiectr_layer_mem_effcy(layer));
	aiectr_put_count(to, "read_bytes", layer->moved[AIECTR_READ_DDR]);
	aiectr_put_count(to, "written_bytes", layer->moved[AIECTR_WRITE_DDR]);
	aiectr_put_count(to, "memory_cycles", (u64)aiectr_layer_cycles(layer, time));
}

static void put_dma_row(struct aiectr_writer to, const struct aiectr_dma_row *row)
{
	aiectr_put_text(to, "type", row->type);
	aiectr_put_text(to, "shape", row->shape);
	aiectr_put_text(to, "memory", row->memory);
	aiectr_put_count_if(!row->unknown, to, "dge", row->dge);
	aiectr_put_count_if(!row->unknown, to, "transfers", row->transfers);
	aiectr_put_real(to, "percent", aiectr_dma_row_percent(row));
}

static void put_details(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time)
{
	struct aiectr_writer list = aiectr_put_array(to, "loads");

	for (size_t i = 0; i < estimate->load_count; i++) {
		if (!isnan(estimate->loads[i].intensity))
			put_load(aiectr_put_object(list, NULL), estimate, &estimate->loads[i]);
	}
	list = aiectr_put_array(to, "layers");
	for (size_t i = 0; i < estimate->layer_count; i++)
		put_layer(aiectr_put_object(list, NULL), &estimate->layers[i], time);
}

static void put_dma_table(struct aiectr_writer to, const struct aiectr_dma_table *table)
{
	struct aiectr_writer list = aiectr_put_array(to, "dma_table");

	for (size_t i = 0; i < ARRAY_SIZE(table->rows); i++)
		put_dma_row(aiectr_put_object(list, NULL), &table->rows[i]);
}

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time)
{
	struct aiectr_writer to = aiectr_put_object(root, "estimate"), tensors;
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

	tensors = aiectr_put_array(to, "tensors");
	for (size_t i = 0; i < estimate->tensor_count; i++)
		put_tensor(aiectr_put_object(tensors, NULL), &estimate->tensors[i], complete);

	aiectr_put_text(to, "board", time->board->name);
	if (complete) {
		put_details(to, estimate, time);
	} else {
		aiectr_put_null(to, "loads");
		aiectr_put_null(to, "layers");
	}
	if (estimate->dma_table)
		put_dma_table(to, estimate->dma_table);
	else
		aiectr_put_null(to, "dma_table");
	aiectr_put_messages(to, "advice", &estimate->advice);
}

int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false });

	aiectr_put_estimate(root, estimate, time);
	aiectr_put_messages(root, "warnings", &estimate->warnings);
	return aiectr_writer_print(root, stream);
}
