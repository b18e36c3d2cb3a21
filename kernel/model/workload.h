/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the modelled tiles do. The library builds this from a user's file; it has no pointers, so
 * the same bytes can be handed to the simulator in a guest.
 */
#ifndef AIECTR_SIM_WORKLOAD_H
#define AIECTR_SIM_WORKLOAD_H

#include "shape.h"

/* Behaviour that no document settles. Zero is the likelier answer to each question. */
enum aiectr_model_switch {
	AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED = 1 << 0,
	AIECTR_SWITCH_COUNTERS_SATURATE = 1 << 1,
	AIECTR_SWITCH_ZERO_CONTROL_STOPS = 1 << 2,
	AIECTR_SWITCH_PC_RANGE_EXCLUSIVE = 1 << 3,
	AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED = 1 << 4,
	AIECTR_SWITCH_PC_PULSES_IN_STALL = 1 << 5,
	AIECTR_SWITCH_PC_RUNS_AHEAD = 1 << 6,
	/* The rest apply to shims. */
	AIECTR_SWITCH_MEMORY_STARVATION_SILENT = 1 << 7,
	AIECTR_SWITCH_PORT_IDLE_SILENT = 1 << 8,
	AIECTR_SWITCH_PORT_STALLED_SILENT = 1 << 9,
	AIECTR_SWITCH_COMBOS_SILENT = 1 << 10,
	AIECTR_SWITCH_TASK_EVENTS_SILENT = 1 << 11,
	AIECTR_SWITCH_STARVES_WITHOUT_TASK = 1 << 12,
};

/* Changes the completed signals of a shim as @switches say. */
static inline void aiectr_switch_shim_signals(struct aiectr_signals *set, u32 switches)
{
	for (u32 n = 0; n < 2 && (switches & AIECTR_SWITCH_STARVES_WITHOUT_TASK); n++) {
		if (aiectr_signals_have(set, aiectr_model_port_signal(AIECTR_MODEL_S2MM + n,
								      AIECTR_MODEL_IDLE)))
			aiectr_signals_add(set, AIECTR_MODEL_S2MM_STARVATION + n);
	}
	for (u32 port = 0; port < AIECTR_MODEL_PORTS; port++) {
		if (switches & AIECTR_SWITCH_PORT_IDLE_SILENT)
			aiectr_signals_remove(set,
					      aiectr_model_port_signal(port, AIECTR_MODEL_IDLE));
		if (switches & AIECTR_SWITCH_PORT_STALLED_SILENT)
			aiectr_signals_remove(set,
					      aiectr_model_port_signal(port, AIECTR_MODEL_STALLED));
	}
	if (switches & AIECTR_SWITCH_MEMORY_STARVATION_SILENT)
		set->words[0] &= ~(0x3ULL << AIECTR_MODEL_MM2S_STARVATION);
	/* The events of the two read channels follow those of the two write channels. */
	if (switches & AIECTR_SWITCH_TASK_EVENTS_SILENT)
		set->words[0] &= ~(0xfULL << AIECTR_MODEL_S2MM_START_TASK |
				   0xfULL << AIECTR_MODEL_S2MM_FINISHED_TASK);
}

enum aiectr_node_kind {
	AIECTR_NODE_STEP,
	AIECTR_NODE_PAIR,
	AIECTR_NODE_REPEAT,
};

/**
 * struct aiectr_node - a stretch of a tile's program
 * @cycles: its length
 * @signals: the signals that are high at some time in it; for a step, throughout
 * @first: for a pair, the earlier half; for a repeat, the body
 * @second: for a pair, the later half
 * @kind: an enum aiectr_node_kind
 * @pc: for a step, the program counter
 * @next_pc: for a step, the program counter of the next step
 *
 * Children are numbered within their program, and come before their parent.
 */
struct aiectr_node {
	u64 cycles;
	struct aiectr_signals signals;
	u32 first;
	u32 second;
	u32 kind;
	u16 pc;
	u16 next_pc;
};

/* A run of nodes. The last is the root, which repeats for ever. Without one the tile is off. */
struct aiectr_program {
	u32 first_node;
	u32 node_count;
};

/* There is a program for each tile of the largest array, so that a workload suits every board. */
#define AIECTR_MODEL_PROGRAMS (AIECTR_MODEL_MAX_COLUMNS * AIECTR_MODEL_MAX_ROWS)

/* @row counts from the first row of that @kind. Core tile 0_0 comes first. */
static inline u32 aiectr_program_index(enum aiectr_model_tile_kind kind, u32 column, u32 row)
{
	if (kind != AIECTR_MODEL_CORE_TILE)
		row += AIECTR_MODEL_MAX_CORE_ROWS;
	if (kind == AIECTR_MODEL_SHIM)
		row += AIECTR_MODEL_MAX_MEMTILE_ROWS;
	return column * AIECTR_MODEL_MAX_ROWS + row;
}

struct aiectr_workload {
	u32 switches;
	u32 node_count;
	/* The length of its longest program. */
	u64 pass_cycles;
	struct aiectr_program programs[AIECTR_MODEL_PROGRAMS];
	struct aiectr_node nodes[];
};

static inline size_t aiectr_workload_size(u32 node_count)
{
	return sizeof(struct aiectr_workload) + node_count * sizeof(struct aiectr_node);
}

#endif /* AIECTR_SIM_WORKLOAD_H */
