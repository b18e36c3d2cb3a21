/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_SHAPE_H
#define AIECTR_SIM_SHAPE_H

#include "signals.h"

/* Every array runs at the clock rate that AMD's profiler assumes for a VE2. */
#define AIECTR_MODEL_CLOCK_MHZ 1250

/* No array is larger. */
#define AIECTR_MODEL_MAX_COLUMNS      38
#define AIECTR_MODEL_MAX_CORE_ROWS    8
#define AIECTR_MODEL_MAX_MEMTILE_ROWS 2
#define AIECTR_MODEL_MAX_ROWS	      (AIECTR_MODEL_MAX_CORE_ROWS + AIECTR_MODEL_MAX_MEMTILE_ROWS + 1)

enum aiectr_model_generation {
	AIECTR_MODEL_AIE2,
	AIECTR_MODEL_AIE2P,
	AIECTR_MODEL_AIE2PS,
};

/**
 * struct aiectr_model_shape - the columns that a model covers: an array, or a partition of one
 * @name: as a workload has it
 * @title: as a report has it
 * @generation: which register map it has
 * @vendor_generation: the device tree's number for it
 * @columns: how many columns there are
 * @first_core_row: row 0 is the shim, and the rows between are memory tiles
 * @core_rows: how many rows of cores there are
 */
struct aiectr_model_shape {
	const char *name;
	const char *title;
	enum aiectr_model_generation generation;
	u32 vendor_generation;
	u32 columns;
	u32 first_core_row;
	u32 core_rows;
};

extern const struct aiectr_model_shape aiectr_model_ve2, aiectr_model_vek280, aiectr_model_npu1,
	aiectr_model_npu4;
/* A shape that is at least as large as every board's. */
extern const struct aiectr_model_shape aiectr_model_largest;

/* The first shape is the default. */
#define AIECTR_MODEL_SHAPES 4
extern const struct aiectr_model_shape *const aiectr_model_shapes[AIECTR_MODEL_SHAPES];

/* How many rows of @kind it has. */
u32 aiectr_model_rows_of(const struct aiectr_model_shape *shape, enum aiectr_model_tile_kind kind);

static inline u32 aiectr_model_rows(const struct aiectr_model_shape *shape)
{
	return shape->first_core_row + shape->core_rows;
}

#endif /* AIECTR_SIM_SHAPE_H */
