/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A model of an array's counter registers. It knows registers, not metrics, so wrong
 * programming gives wrong counts. Time is the caller's: set @now, then make an access.
 */
#ifndef AIECTR_SIM_MODEL_H
#define AIECTR_SIM_MODEL_H

#include "tile.h"

/**
 * struct aiectr_model - the array
 * @shape: what it covers
 * @switches: the workload's
 * @now: cycles since power-on; it must not step back
 * @play_from: when the tiles began their programs; by default at power-on
 * @play_until: when they are parked again; by default never
 * @parked: what a core that has a program does outside that time
 * @off: what each kind of tile does without a program
 * @reads: how many reads it was sent
 * @writes: how many writes it was sent
 * @violations: how many accesses would have harmed a real board
 * @violation: what was wrong with the last of them
 * @violation_address: where that one went
 * @gated: the columns that have no clock
 * @routings: for each kind of tile
 * @tiles: column by column, from the shim upward; the programs' caches follow them
 */
struct aiectr_model {
	struct aiectr_model_shape shape;
	u32 switches;
	u64 now;
	u64 play_from;
	u64 play_until;
	struct aiectr_node parked;
	struct aiectr_node off[AIECTR_MODEL_TILE_KINDS];
	u64 reads;
	u64 writes;
	u32 violations;
	const char *violation;
	u32 violation_address;
	bool gated[AIECTR_MODEL_MAX_COLUMNS];
	struct aiectr_sim_routing routings[AIECTR_MODEL_TILE_KINDS];
	struct aiectr_sim_tile tiles[];
};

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
