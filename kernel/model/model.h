/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A model of an array's counter registers. It knows registers, not metrics, so wrong
 * programming gives wrong counts. Time is the caller's: set @now, then make an access.
 */
#ifndef AIECTR_SIM_MODEL_H
#define AIECTR_SIM_MODEL_H

#include "state.h"

/* How much memory aiectr_model_init() needs: for any shape, or for one. */
size_t aiectr_model_size(const struct aiectr_workload *workload);
size_t aiectr_model_size_for(const struct aiectr_workload *workload,
			     const struct aiectr_model_shape *shape);
/* @workload must outlive @model. */
void aiectr_model_init(struct aiectr_model *model, const struct aiectr_workload *workload,
		       const struct aiectr_model_shape *shape);

/* The driver's accesses, which are checked. */
u32 aiectr_model_read(struct aiectr_model *model, u32 address);
void aiectr_model_write(struct aiectr_model *model, u32 address, u32 value);

/* What the rest of a board does to the array. These return false for an unknown register. */
bool aiectr_model_peek(struct aiectr_model *model, u32 address, u32 *value);
bool aiectr_model_poke(struct aiectr_model *model, u32 address, u32 value);
void aiectr_model_reset(struct aiectr_model *model);
void aiectr_model_gate(struct aiectr_model *model, unsigned int column, bool gated);
void aiectr_model_park(struct aiectr_model *model, enum aiectr_model_event event);
void aiectr_model_play(struct aiectr_model *model, u64 cycles);
/* Whether any counter but ECC's has a start event. */
bool aiectr_model_is_counting(const struct aiectr_model *model);

#endif /* AIECTR_SIM_MODEL_H */
