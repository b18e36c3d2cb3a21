// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Transfers by type, shape and memory, in the rows of the AWS Neuron compiler's table. */

#include <math.h>

#include "design/traffic/dma_table.h"

#define FAST_MULTIPLE 16

const char *const aiectr_dma_type_names[] = {
	"Copy", "Cast", "Transpose", "CCE", "Replicate", "DstReduce", "ReadVarAddr", NULL,
};

/* The memory is SR for weights and scratch, and IO for all other tensors. */
static const struct {
	enum aiectr_dma_type type;
	const char *shape;
	const char *memory;
} labels[AIECTR_DMA_ROWS] = {
	{ AIECTR_DMA_COPY, "Fast", "IO" },	{ AIECTR_DMA_COPY, "Fast", "SR" },
	{ AIECTR_DMA_COPY, "Slow", "IO" },	{ AIECTR_DMA_COPY, "Slow", "SR" },
	{ AIECTR_DMA_CAST, "Fast", "IO" },	{ AIECTR_DMA_CAST, "Fast", "SR" },
	{ AIECTR_DMA_CAST, "Slow", "IO" },	{ AIECTR_DMA_CAST, "Slow", "SR" },
	{ AIECTR_DMA_TRANSPOSE, "Good", "IO" }, { AIECTR_DMA_TRANSPOSE, "Good", "SR" },
	{ AIECTR_DMA_TRANSPOSE, "Bad", "IO" },	{ AIECTR_DMA_TRANSPOSE, "Bad", "SR" },
	{ AIECTR_DMA_CCE, NULL, "IO" },		{ AIECTR_DMA_CCE, NULL, "SR" },
	{ AIECTR_DMA_REPLICATE, NULL, NULL },	{ AIECTR_DMA_DST_REDUCE, NULL, "IO" },
	{ AIECTR_DMA_DST_REDUCE, NULL, "SR" },	{ AIECTR_DMA_READ_VAR_ADDR, NULL, NULL },
};

static struct aiectr_dma_row *row_of(struct aiectr_dma_table *table, enum aiectr_dma_type type,
				     bool slow, bool sr)
{
	int row = 0;

	while (labels[row].type != type)
		row++;
	if (slow && labels[row].shape)
		row += 2;
	return &table->rows[row + (sr && labels[row].memory)];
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
	for (int i = 0; i < AIECTR_DMA_ROWS; i++) {
		table->rows[i].type = aiectr_dma_type_names[labels[i].type];
		table->rows[i].shape = labels[i].shape;
		table->rows[i].memory = labels[i].memory;
	}
	table->rows[AIECTR_DMA_ROWS].type = "Total";

	for (size_t i = 0; i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];
		const struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
		bool sr = tensor->role == AIECTR_ROLE_WEIGHT || tensor->role == AIECTR_ROLE_SCRATCH;
		enum aiectr_dma_shape shape = shape_of(transfer, tensor->dtype);

		count_in(&table->rows[AIECTR_DMA_ROWS], transfer);
		if (shape || !row_of(table, transfer->type, false, sr)->shape) {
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
