// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The model's register map. It is written apart from the engine's tables on purpose. */

#include "map.h"

#define SEVENS 0x7f7f7f7f
#define WORD   0xffffffff

/* ECC scrubbing counts every cycle in counter 0, which resets itself. */
#define ECC_CONTROL 0x0101
#define ECC_RESET   0x05

/* @count registers for consecutive slots, @stride bytes apart, or else adjacent. */
struct run {
	u8 generations;
	u8 slot;
	u8 count;
	u32 offset;
	u32 bits;
	u32 initial;
	u8 stride;
};

static const struct run core[] = {
	{ AIECTR_SIM_OLDER, AIECTR_SIM_CONTROL, 1, 0x31500, .bits = SEVENS, ECC_CONTROL },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_CONTROL + 1, 1, 0x31504, .bits = SEVENS },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_RESET_EVENTS, 1, 0x31508, .bits = SEVENS, ECC_RESET },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_COUNTER, 4, 0x31520, .bits = WORD },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_DEBUG_CONTROL2, 1, 0x32018, .bits = 0xf },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_PC_EVENT, 4, 0x32020, .bits = 0x80003fff },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL, 1, 0x37500, .bits = SEVENS, ECC_CONTROL },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL + 1, 1, 0x37504, .bits = SEVENS },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_RESET_EVENTS, 1, 0x37508, .bits = SEVENS, ECC_RESET },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COUNTER, 4, 0x37520, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_DEBUG_CONTROL2, 1, 0x38018, .bits = 0xf },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_PC_EVENT, 4, 0x38020, .bits = 0x80003fff },
	{ AIECTR_SIM_AIE2, AIECTR_SIM_CORE_PC, 1, 0x31100, .bits = 0xfffff },
	{ AIECTR_SIM_AIE2P, AIECTR_SIM_CORE_PC, 1, 0x30f00, .bits = 0xfffff },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CORE_PC, 1, 0x32d00, .bits = 0xfffff },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_CORE_STATUS, 1, 0x32004, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CORE_STATUS, 1, 0x38004, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_SOURCE, 16, 0x34010, .bits = 0x7f },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCK_SET, 4, 0x34050, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCK_CLEAR, 4, 0x34054, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCKED, 4, 0x34058, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_STATUS, 4, 0x34200, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_PC_MASK, 1, 0x34504, .bits = 0x3f, 0x3f },
	{ AIECTR_SIM_ALL, AIECTR_SIM_STALL_MASK, 1, 0x34508, .bits = 0x1ff, 0x1ff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_FLOW_MASK, 1, 0x3450c, .bits = 0x1fff, 0x1fff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_SWITCH_MASK, 1, 0x34518, .bits = WORD, WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_PORT_SELECTION, 2, 0x3ff00, .bits = 0x3f3f3f3f },
	{ 0 },
};

static const struct run memory[] = {
	{ AIECTR_SIM_ALL, AIECTR_SIM_CONTROL, 1, 0x11000, .bits = SEVENS },
	{ AIECTR_SIM_ALL, AIECTR_SIM_RESET_EVENTS, 1, 0x11008, .bits = 0x7f7f },
	{ AIECTR_SIM_ALL, AIECTR_SIM_COUNTER, 2, 0x11020, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL + 1, 1, 0x1100c, .bits = SEVENS },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_RESET_EVENTS + 1, 1, 0x11010, .bits = 0x7f7f },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COUNTER + 2, 2, 0x11028, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_SOURCE, 16, 0x14010, .bits = 0x7f },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCK_SET, 4, 0x14050, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCK_CLEAR, 4, 0x14054, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_BLOCKED, 4, 0x14058, .bits = 0xffff, .stride = 0x10 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_STATUS, 4, 0x14200, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_DMA_MASK, 1, 0x14508, .bits = 0xffffff, 0xffffff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_LOCK_MASK, 1, 0x1450c, .bits = WORD, WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_CONFLICT_MASK, 1, 0x14510, .bits = 0xff, 0xff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_S2MM_STATUS, 2, 0x1df00, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_MM2S_STATUS, 2, 0x1df10, .bits = WORD },
	{ 0 },
};

static const struct run memtile[] = {
	{ AIECTR_SIM_ALL, AIECTR_SIM_CONTROL, 1, 0x91000, .bits = WORD, ECC_CONTROL },
	{ AIECTR_SIM_ALL, AIECTR_SIM_CONTROL + 1, 1, 0x91004, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_RESET_EVENTS, 1, 0x91008, .bits = WORD, ECC_RESET },
	{ AIECTR_SIM_ALL, AIECTR_SIM_COUNTER, 4, 0x91020, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL + 2, 1, 0x9100c, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_RESET_EVENTS + 1, 1, 0x91010, .bits = 0xffff },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COUNTER + 4, 2, 0x91030, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_STATUS, 6, 0x94200, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_DMA_MASK, 1, 0x94508, .bits = 0xffffff, 0xffffff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_LOCK_MASK, 1, 0x9450c, .bits = WORD, WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_SWITCH_MASK, 1, 0x94510, .bits = WORD, WORD },
	{ AIECTR_SIM_AIE2, AIECTR_SIM_CONFLICT_MASK, 1, 0x94514, .bits = 0xffff, 0xffff },
	{ AIECTR_SIM_NEWER, AIECTR_SIM_CONFLICT_MASK, 1, 0x94514, .bits = 0xff, 0xff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_CHANNEL_SELECTION, 1, 0xa06a0, .bits = 0x07070707 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_PORT_SELECTION, 2, 0xb0f00, .bits = 0x3f3f3f3f },
	{ AIECTR_SIM_ALL, AIECTR_SIM_S2MM_STATUS, 6, 0xa0660, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_MM2S_STATUS, 6, 0xa0680, .bits = WORD },
	{ 0 },
};

static const struct run shim[] = {
	{ AIECTR_SIM_OLDER, AIECTR_SIM_CONTROL, 1, 0x31000, .bits = SEVENS },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_RESET_EVENTS, 1, 0x31008, .bits = 0x7f7f },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_COUNTER, 2, 0x31020, .bits = WORD },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_STATUS, 4, 0x34200, .bits = WORD },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_COMBO_INPUTS, 1, 0x34400, .bits = SEVENS },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_LOCK_MASK, 1, 0x34508, .bits = 0xffffff, 0xffffff },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_SWITCH_MASK, 1, 0x34510, .bits = WORD, WORD },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_COLUMN_CLOCK, 1, 0xfff20, .bits = 0x1 },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_S2MM_STATUS, 2, 0x1d220, .bits = WORD },
	{ AIECTR_SIM_OLDER, AIECTR_SIM_MM2S_STATUS, 2, 0x1d228, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL, 1, 0x31000, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_CONTROL + 1, 2, 0x3100c, .bits = WORD, .stride = 8 },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_RESET_EVENTS, 3, 0x31008, .bits = 0xffff, .stride = 8 },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COUNTER, 6, 0x31020, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_STATUS, 8, 0x34200, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COMBO_INPUTS, 1, 0x34400, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_LOCK_MASK, 1, 0x3450c, .bits = 0xffffff, 0xffffff },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_SWITCH_MASK, 1, 0x34518, .bits = WORD, WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_COLUMN_CLOCK, 1, 0x7ff20, .bits = 0x3 },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_S2MM_STATUS, 2, 0x9320, .bits = WORD },
	{ AIECTR_SIM_AIE2PS, AIECTR_SIM_MM2S_STATUS, 2, 0x9328, .bits = WORD },
	{ AIECTR_SIM_ALL, AIECTR_SIM_COMBO_CONTROL, 1, 0x34404, .bits = 0x030303 },
	{ AIECTR_SIM_ALL, AIECTR_SIM_DMA_MASK, 1, 0x34504, .bits = 0xffffff, 0xffffff },
	{ AIECTR_SIM_ALL, AIECTR_SIM_PORT_SELECTION, 2, 0x3ff00, .bits = 0x3f3f3f3f },
	{ 0 },
};

/* The bucket that has @offset, or the empty one where it would go. */
static u32 bucket_of(const struct aiectr_sim_map *map, u32 offset)
{
	u32 bucket = (u32)(offset * 0x9e3779b1ULL) >> (32 - AIECTR_SIM_BUCKET_BITS);

	while (map->buckets[bucket].bits && map->buckets[bucket].offset != offset)
		bucket = (bucket + 1) % ARRAY_SIZE(map->buckets);
	return bucket;
}

const struct aiectr_sim_register *aiectr_sim_map_find(const struct aiectr_sim_map *map, u32 offset)
{
	const struct aiectr_sim_register *reg = &map->buckets[bucket_of(map, offset)];

	return reg->bits ? reg : NULL;
}

bool aiectr_sim_read_has_effect(const struct aiectr_sim_map *map, u32 offset)
{
	static const struct {
		u8 generations;
		u8 kind;
		u32 first;
		u32 last;
	} ranges[] = {
		/* Lock_Request */
		{ AIECTR_SIM_ALL, AIECTR_MODEL_CORE_TILE, 0x40000, 0x43ffc },
		{ AIECTR_SIM_ALL, AIECTR_MODEL_MEMTILE, 0xd0000, 0xdfffc },
		{ AIECTR_SIM_OLDER, AIECTR_MODEL_SHIM, 0x40000, 0x43ffc },
		{ AIECTR_SIM_AIE2PS, AIECTR_MODEL_SHIM, 0xc000, 0xfffc },
		/* The finish-on-TLAST count FIFOs */
		{ AIECTR_SIM_ALL, AIECTR_MODEL_CORE_TILE, 0x1df20, 0x1df24 },
		{ AIECTR_SIM_ALL, AIECTR_MODEL_MEMTILE, 0xa06c8, 0xa06dc },
		{ AIECTR_SIM_OLDER, AIECTR_MODEL_SHIM, 0x1d238, 0x1d23c },
		{ AIECTR_SIM_AIE2PS, AIECTR_MODEL_SHIM, 0x9338, 0x933c },
	};

	for (size_t i = 0; i < ARRAY_SIZE(ranges); i++) {
		if ((ranges[i].generations & BIT(map->generation)) && ranges[i].kind == map->kind &&
		    offset >= ranges[i].first && offset <= ranges[i].last)
			return true;
	}
	return false;
}

static void add_run(struct aiectr_sim_map *map, u32 module, const struct run *run)
{
	for (u32 n = 0; n < run->count; n++) {
		u32 offset = run->offset + n * (run->stride ? run->stride : 4);

		map->buckets[bucket_of(map, offset)] =
			(struct aiectr_sim_register){ offset, run->bits, module, run->slot + n };
	}
	if (run->initial)
		map->initial.of[module][run->slot] = run->initial;
	if (run->slot >= AIECTR_SIM_COUNTER && run->slot < AIECTR_SIM_DEBUG_CONTROL2)
		map->counters[module] += run->count;
	if (run->slot == AIECTR_SIM_RESET_EVENTS)
		map->resets_in_word[module] = run->bits >> 16 ? 4 : 2;
}

void aiectr_sim_map_init(struct aiectr_sim_map *map, enum aiectr_model_tile_kind kind,
			 enum aiectr_model_generation generation)
{
	static const struct run *const modules[AIECTR_MODEL_TILE_KINDS][AIECTR_SIM_MODULES] = {
		[AIECTR_MODEL_CORE_TILE] = { core, memory },
		[AIECTR_MODEL_MEMTILE] = { memtile },
		[AIECTR_MODEL_SHIM] = { shim },
	};

	memset(map, 0, sizeof(*map));
	map->kind = kind;
	map->generation = generation;
	for (u32 module = 0; module < AIECTR_SIM_MODULES; module++) {
		for (const struct run *run = modules[kind][module]; run && run->count; run++) {
			if (run->generations & BIT(generation))
				add_run(map, module, run);
		}
	}
}

/* aie2ps put the events of a second NoC module among those of the shim. */
static u32 older_shim_signal(u32 number)
{
	static const struct {
		u8 number;
		u8 signal;
	} runs[] = { { 76, 132 }, { 75, 128 }, { 74, 126 }, { 73, 124 }, { 63, 113 }, { 38, 63 } };

	for (size_t i = 0; i < ARRAY_SIZE(runs); i++) {
		if (number >= runs[i].number)
			return runs[i].signal + number - runs[i].number;
	}
	return number;
}

u32 aiectr_sim_map_signal(const struct aiectr_sim_map *map, u32 module, u32 number)
{
	if (map->kind == AIECTR_MODEL_SHIM)
		return map->generation == AIECTR_MODEL_AIE2PS ? number : older_shim_signal(number);
	if (map->kind == AIECTR_MODEL_MEMTILE)
		return number < AIECTR_MODEL_CHANNEL_SIGNALS ? number : 0;
	if (module == AIECTR_SIM_MEMORY)
		return number ? AIECTR_MODEL_MEMORY_SIGNALS + number : 0;
	if (number == AIECTR_MODEL_SPARSITY_OVERFLOW && map->generation == AIECTR_MODEL_AIE2)
		return AIECTR_MODEL_DECOMPRESSION_UNDERFLOW;
	return number == AIECTR_MODEL_DECOMPRESSION_UNDERFLOW ? 0 : number;
}
