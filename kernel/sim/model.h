/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A model of an aie2ps array's counter registers. It knows registers, not metrics, so wrong
 * programming gives wrong counts. Time is the caller's: set @now, then make an access.
 */
#ifndef AIECTR_SIM_MODEL_H
#define AIECTR_SIM_MODEL_H

#include "effect.h"

#define AIECTR_MODEL_REGISTERS 14

struct aiectr_model_tile {
	struct aiectr_timeline timeline;
	u32 registers[AIECTR_MODEL_REGISTERS];
	bool running[AIECTR_MODEL_COUNTERS];
	u64 cycle;
};

/**
 * struct aiectr_model - the array
 * @now: cycles since power-on; it must not step back
 * @writes: how many writes it was sent
 * @violations: how many accesses would have harmed a real board
 * @violation: what was wrong with the last of them
 * @violation_address: where that one went
 * @gated: the columns that have no clock
 * @tiles: the core tiles, column by column
 * @effects: storage for the tiles' timelines
 */
struct aiectr_model {
	u64 now;
	u64 writes;
	u32 violations;
	const char *violation;
	u32 violation_address;
	bool gated[AIECTR_MODEL_COLUMNS];
	struct aiectr_model_tile tiles[AIECTR_MODEL_TILES];
	struct aiectr_effect effects[];
};

size_t aiectr_model_size(const struct aiectr_workload *workload);
void aiectr_model_init(struct aiectr_model *model, const struct aiectr_workload *workload);

/* The driver's accesses, which are checked. */
u32 aiectr_model_read(struct aiectr_model *model, u32 address);
void aiectr_model_write(struct aiectr_model *model, u32 address, u32 value);

/* What the rest of a board does to the array. These return false for an unknown register. */
bool aiectr_model_peek(struct aiectr_model *model, u32 address, u32 *value);
bool aiectr_model_poke(struct aiectr_model *model, u32 address, u32 value);
void aiectr_model_reset(struct aiectr_model *model);
void aiectr_model_gate(struct aiectr_model *model, unsigned int column, bool gated);

#endif /* AIECTR_SIM_MODEL_H */
