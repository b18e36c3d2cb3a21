/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_DMA_TABLE_H
#define AIECTR_DESIGN_TRAFFIC_DMA_TABLE_H

#include "design/traffic/estimate.h"

enum aiectr_dma_type {
	AIECTR_DMA_COPY,
	AIECTR_DMA_CAST,
	AIECTR_DMA_TRANSPOSE,
	AIECTR_DMA_CCE,
	AIECTR_DMA_REPLICATE,
	AIECTR_DMA_DST_REDUCE,
	AIECTR_DMA_READ_VAR_ADDR,
};

/* A transposition's shapes are called Good and Bad. */
enum aiectr_dma_shape {
	AIECTR_SHAPE_NONE,
	AIECTR_SHAPE_FAST,
	AIECTR_SHAPE_SLOW,
};

extern const char *const aiectr_dma_type_names[];

#define AIECTR_DMA_ROWS 18

struct aiectr_dma_row {
	const char *type;
	/* NULL where the type is not split that way. */
	const char *shape;
	const char *memory;
	u64 dge;
	u64 transfers;
	/* A transfer of unknown element size may belong in this row, so its counts are unknown. */
	bool unknown;
};

/* Counts transfers, never bytes. The last row is the total. */
struct aiectr_dma_table {
	struct aiectr_dma_row rows[AIECTR_DMA_ROWS + 1];
};

int aiectr_estimate_make_dma_table(struct aiectr_estimate *estimate);
/* The percentage of the row's transfers that have @dge; -1 if it has none, NAN if unknown. */
double aiectr_dma_row_percent(const struct aiectr_dma_row *row);

#endif /* AIECTR_DESIGN_TRAFFIC_DMA_TABLE_H */
