// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Transfers by type, shape and memory, in the rows of the AWS Neuron compiler's table. */

#include <math.h>

#include "design/traffic/dma_table.h"

#define FAST_MULTIPLE 16

const char *const aiectr_dma_type_names[] = {
	"Copy", "Cast", "Transpose", "CCE", "Replicate", "DstReduce", "ReadVarAddr", NULL,
};

/* A type has a row for each of its shapes in each of its memories. */
static const struct {
	int first_row;
	int memories;
	const char *shapes[2];
} types[] = {
	[AIECTR_DMA_COPY] = { 0, 2, { "Fast", "Slow" } },
	[AIECTR_DMA_CAST] = { 4, 2, { "Fast", "Slow" } },
	[AIECTR_DMA_TRANSPOSE] = { 8, 2, { "Good", "Bad" } },
	[AIECTR_DMA_CCE] = { 12, 2, { NULL } },
	[AIECTR_DMA_REPLICATE] = { 14, 1, { NULL } },
	[AIECTR_DMA_DST_REDUCE] = { 15, 2, { NULL } },
	[AIECTR_DMA_READ_VAR_ADDR] = { 17, 1, { NULL } },
};

static struct aiectr_dma_row *row_of(struct aiectr_dma_table *table, int type, bool slow, bool sr)
{
	int row = types[type].first_row;

	if (slow && types[type].shapes[0])
		row += types[type].memories;
	return &table->rows[row + (sr && types[type].memories > 1)];
}

static void label_rows(struct aiectr_dma_table *table)
{
	for (int type = 0; type < (int)ARRAY_SIZE(types); type++) {
		for (int slow = 0; slow <= !!types[type].shapes[0]; slow++) {
			for (int sr = 0; sr < types[type].memories; sr++) {
				struct aiectr_dma_row *row = row_of(table, type, slow, sr);

				row->type = aiectr_dma_type_names[type];
				row->shape = types[type].shapes[slow];
				if (types[type].memories > 1)
					row->memory = sr ? "SR" : "IO";
			}
		}
	}
	table->rows[AIECTR_DMA_ROWS].type = "Total";
}

static enum aiectr_dma_shape shape_of(const struct aiectr_transfer *transfer,
				      const struct aiectr_dtype *dtype)
{
	u64 misfit;

	if (transfer->shape)
		return transfer->shape;
	if (transfer->inner_elements)
		misfit = transfer->inner_elements % FAST_MULTIPLE;
	else if (transfer->run_bytes && dtype)
		misfit = transfer->run_bytes * 8 % (dtype->bits * FAST_MULTIPLE);
	else
		return AIECTR_SHAPE_NONE;
	return misfit ? AIECTR_SHAPE_SLOW : AIECTR_SHAPE_FAST;
}

static void count_in(struct aiectr_dma_row *row, const struct aiectr_transfer *transfer)
{
	row->transfers += transfer->repeat;
	if (transfer->dge)
		row->dge += transfer->repeat;
}

int aiectr_estimate_make_dma_table(struct aiectr_estimate *estimate)
{
	struct aiectr_dma_table *table = aiectr_calloc(1, sizeof(*table));
	const struct aiectr_tensor *untyped = NULL;

	if (!table)
		return -1;
	estimate->dma_table = table;
	label_rows(table);

	for (size_t i = 0; i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];
		const struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
		bool sr = tensor->role == AIECTR_ROLE_WEIGHT || tensor->role == AIECTR_ROLE_SCRATCH;
		enum aiectr_dma_shape shape = shape_of(transfer, tensor->dtype);

		count_in(&table->rows[AIECTR_DMA_ROWS], transfer);
		if (shape || !types[transfer->type].shapes[0]) {
			count_in(row_of(table, transfer->type, shape == AIECTR_SHAPE_SLOW, sr),
				 transfer);
		} else if (transfer->run_bytes) {
			row_of(table, transfer->type, false, sr)->unknown = true;
			row_of(table, transfer->type, true, sr)->unknown = true;
			untyped = untyped ? untyped : tensor;
		}
	}
	if (untyped)
		aiectr_messages_add(
			&estimate->warnings,
			"the element size of %.200s is not known, so the DMA table cannot tell fast shapes from slow ones; give --dtype",
			untyped->name);
	return 0;
}

double aiectr_dma_row_percent(const struct aiectr_dma_row *row)
{
	if (row->unknown)
		return NAN;
	return row->transfers ? 100 * (double)row->dge / (double)row->transfers : -1;
}
