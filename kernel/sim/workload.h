/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the modelled cores do. The library builds this from a user's file; it has no pointers, so
 * the same bytes can be handed to the simulator in a guest.
 */
#ifndef AIECTR_SIM_WORKLOAD_H
#define AIECTR_SIM_WORKLOAD_H

#include "../engine/compat.h"

/* A VE2 (xc2ve3858), at the clock rate that AMD's profiler assumes. */
#define AIECTR_MODEL_GENERATION	    5
#define AIECTR_MODEL_COLUMNS	    36
#define AIECTR_MODEL_FIRST_CORE_ROW 3
#define AIECTR_MODEL_CORE_ROWS	    4
#define AIECTR_MODEL_TILES	    (AIECTR_MODEL_COLUMNS * AIECTR_MODEL_CORE_ROWS)
#define AIECTR_MODEL_CLOCK_MHZ	    1250

/* The model numbers events by itself, so that a mistake in the engine cannot cancel out. */
enum aiectr_model_event {
	AIECTR_MODEL_TRUE = 1,
	AIECTR_MODEL_PC_0 = 16,
	AIECTR_MODEL_PC_RANGE_0_1 = 20,
	AIECTR_MODEL_GROUP_STALL = 22,
	AIECTR_MODEL_MEMORY_STALL,
	AIECTR_MODEL_STREAM_STALL,
	AIECTR_MODEL_CASCADE_STALL,
	AIECTR_MODEL_LOCK_STALL,
	AIECTR_MODEL_DEBUG_HALTED,
	AIECTR_MODEL_ACTIVE,
	AIECTR_MODEL_DISABLED,
	AIECTR_MODEL_ECC_ERROR_STALL,
	AIECTR_MODEL_ECC_SCRUBBING_STALL,
	AIECTR_MODEL_INSTR_EVENT_0 = 33,
	AIECTR_MODEL_INSTR_EVENT_1,
	AIECTR_MODEL_INSTR_VECTOR = 37,
	AIECTR_MODEL_INSTR_LOAD,
	AIECTR_MODEL_INSTR_STORE,
};

#define AIECTR_MODEL_STALLS (0xfULL << AIECTR_MODEL_MEMORY_STALL)

/* Behaviour that no document settles. Zero is the likelier answer to each question. */
enum aiectr_model_switch {
	AIECTR_SWITCH_STOP_CYCLE_UNCOUNTED = 1 << 0,
	AIECTR_SWITCH_COUNTERS_SATURATE = 1 << 1,
	AIECTR_SWITCH_ZERO_CONTROL_STOPS = 1 << 2,
	AIECTR_SWITCH_PC_RANGE_EXCLUSIVE = 1 << 3,
	AIECTR_SWITCH_PC_SILENT_WHEN_DISABLED = 1 << 4,
	AIECTR_SWITCH_PC_PULSES_IN_STALL = 1 << 5,
	AIECTR_SWITCH_PC_RUNS_AHEAD = 1 << 6,
};

enum aiectr_node_kind {
	AIECTR_NODE_STEP,
	AIECTR_NODE_PAIR,
	AIECTR_NODE_REPEAT,
};

/**
 * struct aiectr_node - a stretch of a core's program
 * @cycles: its length
 * @events: for a step, the events that are high throughout, a bit for each event number
 * @first: for a pair, the earlier half; for a repeat, the body
 * @second: for a pair, the later half
 * @kind: an enum aiectr_node_kind
 * @pc: for a step, the program counter
 * @next_pc: for a step, that of the step after it
 *
 * Children are numbered within their program, and come before their parent.
 */
struct aiectr_node {
	u64 cycles;
	u64 events;
	u32 first;
	u32 second;
	u32 kind;
	u16 pc;
	u16 next_pc;
};

/* A run of nodes. The last is the root, which repeats for ever. Without one the core is off. */
struct aiectr_program {
	u32 first_node;
	u32 node_count;
};

struct aiectr_workload {
	u32 switches;
	u32 node_count;
	struct aiectr_program programs[AIECTR_MODEL_TILES];
	struct aiectr_node nodes[];
};

static inline size_t aiectr_workload_size(u32 node_count)
{
	return sizeof(struct aiectr_workload) + node_count * sizeof(struct aiectr_node);
}

#endif /* AIECTR_SIM_WORKLOAD_H */
