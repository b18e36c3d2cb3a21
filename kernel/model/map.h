/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_MAP_H
#define AIECTR_SIM_MAP_H

#include "shape.h"

/* A core tile has two modules; the others have only the first. */
enum aiectr_sim_module {
	AIECTR_SIM_MAIN,
	AIECTR_SIM_MEMORY,
	AIECTR_SIM_MODULES
};

#define AIECTR_SIM_COUNTERS   6
#define AIECTR_SIM_PC_EVENTS  4
#define AIECTR_SIM_BROADCASTS 16

enum aiectr_sim_side {
	AIECTR_SIM_SOUTH,
	AIECTR_SIM_WEST,
	AIECTR_SIM_NORTH,
	AIECTR_SIM_EAST,
	AIECTR_SIM_SIDES
};

/* What a register is for. Each value is the first of a range, which ends at the next value. */
enum aiectr_sim_slot {
	AIECTR_SIM_CONTROL = 0,
	AIECTR_SIM_RESET_EVENTS = AIECTR_SIM_CONTROL + AIECTR_SIM_COUNTERS / 2,
	AIECTR_SIM_COUNTER = AIECTR_SIM_RESET_EVENTS + AIECTR_SIM_COUNTERS / 2,
	AIECTR_SIM_DEBUG_CONTROL2 = AIECTR_SIM_COUNTER + AIECTR_SIM_COUNTERS,
	/* These decide what derived events mean. */
	AIECTR_SIM_PC_EVENT,
	AIECTR_SIM_GROUP_MASK = AIECTR_SIM_PC_EVENT + AIECTR_SIM_PC_EVENTS,
	AIECTR_SIM_PORT_SELECTION = AIECTR_SIM_GROUP_MASK + 4,
	AIECTR_SIM_CHANNEL_SELECTION = AIECTR_SIM_PORT_SELECTION + 2,
	AIECTR_SIM_COMBO_INPUTS,
	AIECTR_SIM_COMBO_CONTROL,
	AIECTR_SIM_SOURCE,
	AIECTR_SIM_BLOCKED = AIECTR_SIM_SOURCE + AIECTR_SIM_BROADCASTS,
	AIECTR_SIM_STORED = AIECTR_SIM_BLOCKED + AIECTR_SIM_SIDES,
	/* The registers from here on have no stored word. */
	AIECTR_SIM_BLOCK_SET = AIECTR_SIM_STORED,
	AIECTR_SIM_BLOCK_CLEAR = AIECTR_SIM_BLOCK_SET + AIECTR_SIM_SIDES,
	AIECTR_SIM_STATUS = AIECTR_SIM_BLOCK_CLEAR + AIECTR_SIM_SIDES,
	AIECTR_SIM_COLUMN_CLOCK = AIECTR_SIM_STATUS + 8,
	/* These show the step that the tile is in. */
	AIECTR_SIM_CORE_PC,
	AIECTR_SIM_CORE_STATUS,
	AIECTR_SIM_S2MM_STATUS,
	AIECTR_SIM_MM2S_STATUS = AIECTR_SIM_S2MM_STATUS + AIECTR_MODEL_CHANNELS,
};

/* Which of a module's four group masks is which. */
enum {
	AIECTR_SIM_PC_MASK = AIECTR_SIM_GROUP_MASK,
	AIECTR_SIM_STALL_MASK,
	AIECTR_SIM_FLOW_MASK,
	AIECTR_SIM_SWITCH_MASK,
	AIECTR_SIM_DMA_MASK = AIECTR_SIM_GROUP_MASK,
	AIECTR_SIM_LOCK_MASK,
	AIECTR_SIM_CONFLICT_MASK,
};

/* The words of a tile's modules. */
struct aiectr_sim_registers {
	u32 of[AIECTR_SIM_MODULES][AIECTR_SIM_STORED];
};

struct aiectr_sim_register {
	u32 offset;
	u32 bits;
	u8 module;
	u8 slot;
};

/* Tables say with these which generations a row is for. */
#define AIECTR_SIM_AIE2	  BIT(AIECTR_MODEL_AIE2)
#define AIECTR_SIM_AIE2P  BIT(AIECTR_MODEL_AIE2P)
#define AIECTR_SIM_AIE2PS BIT(AIECTR_MODEL_AIE2PS)
#define AIECTR_SIM_OLDER  (AIECTR_SIM_AIE2 | AIECTR_SIM_AIE2P)
#define AIECTR_SIM_NEWER  (AIECTR_SIM_AIE2P | AIECTR_SIM_AIE2PS)
#define AIECTR_SIM_ALL	  (AIECTR_SIM_OLDER | AIECTR_SIM_AIE2PS)

#define AIECTR_SIM_BUCKET_BITS 8

/**
 * struct aiectr_sim_map - one kind of tile on one generation
 * @kind: the kind of tile
 * @generation: the generation of the array
 * @counters: how many counters each module has
 * @resets_in_word: how many reset events share a register
 * @initial: the registers after a partition is set up, which turns ECC scrubbing on
 * @buckets: the registers, hashed by offset; an empty one has no bits
 */
struct aiectr_sim_map {
	enum aiectr_model_tile_kind kind;
	enum aiectr_model_generation generation;
	u8 counters[AIECTR_SIM_MODULES];
	u8 resets_in_word[AIECTR_SIM_MODULES];
	struct aiectr_sim_registers initial;
	struct aiectr_sim_register buckets[1 << AIECTR_SIM_BUCKET_BITS];
};

void aiectr_sim_map_init(struct aiectr_sim_map *map, enum aiectr_model_tile_kind kind,
			 enum aiectr_model_generation generation);
const struct aiectr_sim_register *aiectr_sim_map_find(const struct aiectr_sim_map *map, u32 offset);
/* Whether a read of @offset takes a lock or removes an entry from a queue. */
bool aiectr_sim_read_has_effect(const struct aiectr_sim_map *map, u32 offset);
/* The signal behind event @number of @module; or 0, which is never high. */
u32 aiectr_sim_map_signal(const struct aiectr_sim_map *map, u32 module, u32 number);

static inline bool aiectr_sim_has_ecc(const struct aiectr_sim_map *map, u32 module)
{
	return map->kind != AIECTR_MODEL_SHIM && module == AIECTR_SIM_MAIN;
}

#endif /* AIECTR_SIM_MAP_H */
