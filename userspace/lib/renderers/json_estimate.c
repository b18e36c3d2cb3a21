// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate as JSON. */

#include <math.h>

#include "renderers/render.h"

static void put_tensor(struct aiectr_writer to, const struct aiectr_tensor *tensor, bool complete)
{
	aiectr_put_text(to, "name", tensor->name);
	aiectr_put_text(to, "role", aiectr_role_names[tensor->role]);
	aiectr_put_count(to, "bytes", tensor->bytes);
	aiectr_put_count_if(complete, to, "read_bytes", tensor->moved[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete, to, "written_bytes", tensor->moved[AIECTR_WRITE_DDR]);
	aiectr_put_real(to, "factor", complete ? aiectr_tensor_factor(tensor) : NAN);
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
}

int aiectr_json_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream)
{
	struct aiectr_writer root = aiectr_writer_new(&(bool){ false });

	aiectr_put_estimate(root, estimate, time);
	aiectr_put_messages(root, "warnings", &estimate->warnings);
	return aiectr_writer_print(root, stream);
}
