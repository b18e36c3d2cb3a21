/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A model of an array's counter registers. It knows registers, not metrics, so wrong
 * programming gives wrong counts. Time is the caller's: set @now, then make an access.
 */
#ifndef AIECTR_SIM_MODEL_H
#define AIECTR_SIM_MODEL_H

#include "effect.h"

#define AIECTR_MODEL_REGISTERS 14

/* The columns that a model covers: an array, or a partition of one. */
struct aiectr_model_shape {
	/* aie2 and aie2p have the older register map. */
	bool is_aie2ps;
	u32 columns;
	u32 first_core_row;
};

extern const struct aiectr_model_shape aiectr_model_ve2;

struct aiectr_model_tile {
	struct aiectr_timeline timeline;
	u32 registers[AIECTR_MODEL_REGISTERS];
	bool running[AIECTR_MODEL_COUNTERS];
	u64 cycle;
};

/**
 * struct aiectr_model - the array
 * @shape: what it covers
 * @now: cycles since power-on; it must not step back
 * @play_from: when the cores began their programs; by default at power-on
 * @play_until: when they are parked again; by default never
 * @parked: what a core that has a program does outside that time
 * @writes: how many writes it was sent
 * @violations: how many accesses would have harmed a real board
 * @violation: what was wrong with the last of them
 * @violation_address: where that one went
 * @gated: the columns that have no clock
 * @tiles: the core tiles, column by column
 * @effects: storage for the tiles' timelines
 */
struct aiectr_model {
	struct aiectr_model_shape shape;
	u64 now;
	u64 play_from;
	u64 play_until;
	struct aiectr_node parked;
	u64 writes;
	u32 violations;
	const char *violation;
	u32 violation_address;
	bool gated[AIECTR_MODEL_COLUMNS];
	struct aiectr_model_tile tiles[AIECTR_MODEL_TILES];
	struct aiectr_effect effects[];
};

size_t aiectr_model_size(const struct aiectr_workload *workload);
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

#endif /* AIECTR_SIM_MODEL_H */
