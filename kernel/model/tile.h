/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_TILE_H
#define AIECTR_SIM_TILE_H

#include "state.h"

void aiectr_sim_tile_reset(const struct aiectr_model *model, struct aiectr_sim_tile *tile);
/* Brings the tile's counters and event status up to the present. */
void aiectr_sim_tile_advance(const struct aiectr_model *model, struct aiectr_sim_tile *tile);
u32 aiectr_sim_tile_load(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			 const struct aiectr_sim_register *reg);
void aiectr_sim_tile_store(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			   const struct aiectr_sim_register *reg, u32 value);
/* Whether a counter that is not ECC's has a start event. */
bool aiectr_sim_tile_is_counting(const struct aiectr_sim_tile *tile);

#endif /* AIECTR_SIM_TILE_H */
