// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate: what a design's transfers say must move. */

#include <math.h>
#include <stdlib.h>

#include "design/traffic/estimate.h"

const char *const aiectr_role_names[] = { "input", "output", "weight", "scratch", "in-place", NULL };
const char *const aiectr_direction_names[] = { "read", "write", NULL };
const char *const aiectr_operation_kind_names[] = { "mac", "elementwise", "reduce", "move", NULL };

struct aiectr_tensor *aiectr_estimate_add_tensor(struct aiectr_estimate *estimate, const char *name,
						 enum aiectr_role role, u64 bytes)
{
	struct aiectr_tensor *tensor;

	if (bytes > AIECTR_MAX_SUM - estimate->tensor_bytes) {
		aiectr_bad_input("the tensors add up to more than 2^53 bytes");
		return NULL;
	}
	tensor = aiectr_append(estimate->tensors, estimate->tensor_count);
	if (!tensor)
		return NULL;
	tensor->name = aiectr_clean_copy(name);
	tensor->role = role;
	tensor->bytes = bytes;
	estimate->tensor_bytes += bytes;
	return tensor->name ? tensor : NULL;
}

static void note_runs(struct aiectr_tensor *tensor, const struct aiectr_transfer *transfer,
		      u64 bytes)
{
	u64 run = transfer->run_bytes;

	if (!tensor->shortest_run || run < tensor->shortest_run)
		tensor->shortest_run = run;
	if (run > tensor->longest_run)
		tensor->longest_run = run;
	if (run >= transfer->burst_bytes)
		return;

	tensor->short_runs.all_bytes += bytes;
	if (bytes > tensor->short_runs.bytes) {
		tensor->short_runs.bytes = bytes;
		tensor->short_runs.run = run;
		tensor->short_runs.burst = transfer->burst_bytes;
	}
}

int aiectr_estimate_add_transfer(struct aiectr_estimate *estimate,
				 const struct aiectr_transfer *transfer)
{
	struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
	enum aiectr_direction direction = transfer->direction;
	u64 bytes;

	if (__builtin_mul_overflow(transfer->bytes, transfer->repeat, &bytes) ||
	    bytes > AIECTR_MAX_SUM - aiectr_bytes_moved(estimate->moved))
		return aiectr_bad_input("the transfers add up to more than 2^53 bytes");
	if (aiectr_push(estimate->transfers, estimate->transfer_count, *transfer))
		return -1;

	estimate->moved[direction] += bytes;
	tensor->moved[direction] += bytes;
	if (transfer->placed)
		estimate->channel_bytes[transfer->column][direction][transfer->channel] += bytes;
	else
		tensor->unplaced[direction] += bytes;
	if (tensor->role == AIECTR_ROLE_SCRATCH)
		estimate->scratch_transfers[direction] += transfer->repeat;
	if (transfer->run_bytes)
		note_runs(tensor, transfer, bytes);
	return 0;
}

u64 aiectr_operation_work(const struct aiectr_operation *operation)
{
	static const u64 each[] = {
		[AIECTR_OPERATION_MAC] = 2,
		[AIECTR_OPERATION_ELEMENTWISE] = 1,
		[AIECTR_OPERATION_REDUCE] = 1,
		[AIECTR_OPERATION_MOVE] = 0,
	};

	return operation->count * each[operation->kind];
}

struct aiectr_operation *aiectr_estimate_add_operation(struct aiectr_estimate *estimate,
						       enum aiectr_operation_kind kind, u64 count)
{
	struct aiectr_operation *operation;

	operation = aiectr_append(estimate->operation_list, estimate->operation_count);
	if (!operation)
		return NULL;
	operation->kind = kind;
	operation->count = count;
	estimate->operations += aiectr_operation_work(operation);
	if (count <= AIECTR_MAX_SUM && estimate->operations <= AIECTR_MAX_SUM)
		return operation;
	aiectr_bad_input("the operations add up to more than 2^53");
	return NULL;
}

void aiectr_estimate_drop_operations(struct aiectr_estimate *estimate)
{
	for (; estimate->operation_count; estimate->operation_count--) {
		free(estimate->operation_list[estimate->operation_count - 1].name);
		free(estimate->operation_list[estimate->operation_count - 1].reads);
	}
	while (estimate->load_count)
		free(estimate->loads[--estimate->load_count].consumers);
	for (size_t i = 0; i < estimate->transfer_count; i++)
		estimate->transfers[i].load = AIECTR_NONE;
	estimate->operations = 0;
}

void aiectr_estimate_drop_layers(struct aiectr_estimate *estimate)
{
	while (estimate->job_layer_count)
		free(estimate->layers[--estimate->job_layer_count].name);
	while (estimate->layer_count)
		free(estimate->layers[--estimate->layer_count].name);
	for (size_t i = 0; i < estimate->transfer_count; i++)
		estimate->transfers[i].layer = AIECTR_NONE;
}

double aiectr_estimate_mem_effcy(const struct aiectr_estimate *estimate)
{
	if (!estimate || !estimate->tensor_bytes || estimate->incomplete_reason)
		return NAN;
	return (double)aiectr_bytes_moved(estimate->moved) / (double)estimate->tensor_bytes;
}

const char *aiectr_estimate_warning(const struct aiectr_estimate *estimate, size_t index)
{
	return estimate ? aiectr_messages_get(&estimate->warnings, index) : NULL;
}

const char *aiectr_estimate_source(const struct aiectr_estimate *estimate, size_t index)
{
	return estimate && index < estimate->sources.count ? estimate->sources.items[index] : NULL;
}

void aiectr_estimate_free(struct aiectr_estimate *estimate)
{
	if (!estimate)
		return;
	aiectr_estimate_drop_operations(estimate);
	aiectr_estimate_drop_layers(estimate);
	for (size_t i = 0; i < estimate->tensor_count; i++)
		free(estimate->tensors[i].name);
	aiectr_paths_free(&estimate->sources);
	free(estimate->tensors);
	free(estimate->transfers);
	free(estimate->operation_list);
	free(estimate->loads);
	free(estimate->layers);
	free(estimate->marks.items);
	free(estimate->dma_table);
	free(estimate->path);
	free(estimate->name);
	free(estimate->incomplete_reason);
	aiectr_messages_free(&estimate->advice);
	aiectr_messages_free(&estimate->warnings);
	free(estimate);
}
