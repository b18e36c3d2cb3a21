// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The arrays that the model can be. */

#include "shape.h"

/* An xc2ve3858. */
const struct aiectr_model_shape aiectr_model_ve2 = {
	.name = "ve2",
	.title = "VE2",
	.generation = AIECTR_MODEL_AIE2PS,
	.vendor_generation = 5,
	.columns = 36,
	.first_core_row = 3,
	.core_rows = 4,
};

/* An xcve2802. */
const struct aiectr_model_shape aiectr_model_vek280 = {
	.name = "vek280",
	.title = "VEK280",
	.generation = AIECTR_MODEL_AIE2,
	.vendor_generation = 2,
	.columns = 38,
	.first_core_row = 3,
	.core_rows = 8,
};

/* The fifth column is not for applications. */
const struct aiectr_model_shape aiectr_model_npu1 = {
	.name = "npu1",
	.title = "Phoenix NPU (npu1)",
	.generation = AIECTR_MODEL_AIE2,
	.vendor_generation = 2,
	.columns = 4,
	.first_core_row = 2,
	.core_rows = 4,
};

const struct aiectr_model_shape aiectr_model_npu4 = {
	.name = "npu4",
	.title = "Strix NPU (npu4)",
	.generation = AIECTR_MODEL_AIE2P,
	.vendor_generation = 4,
	.columns = 8,
	.first_core_row = 2,
	.core_rows = 4,
};

const struct aiectr_model_shape aiectr_model_largest = {
	.columns = AIECTR_MODEL_MAX_COLUMNS,
	.first_core_row = AIECTR_MODEL_MAX_MEMTILE_ROWS + 1,
	.core_rows = AIECTR_MODEL_MAX_CORE_ROWS,
};

const struct aiectr_model_shape *const aiectr_model_shapes[AIECTR_MODEL_SHAPES] = {
	&aiectr_model_ve2,
	&aiectr_model_vek280,
	&aiectr_model_npu1,
	&aiectr_model_npu4,
};

u32 aiectr_model_rows_of(const struct aiectr_model_shape *shape, enum aiectr_model_tile_kind kind)
{
	if (kind == AIECTR_MODEL_CORE_TILE)
		return shape->core_rows;
	return kind == AIECTR_MODEL_MEMTILE ? shape->first_core_row - 1 : 1;
}
