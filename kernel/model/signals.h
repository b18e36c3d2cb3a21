/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A signal is one wire of a tile, numbered alike on every generation: an event by its aie2ps
 * number, or something that only reaches an event through a selection register.
 */
#ifndef AIECTR_SIM_SIGNALS_H
#define AIECTR_SIM_SIGNALS_H

#include "../engine/compat.h"

/* The model numbers events by itself, so that a mistake in the engine cannot cancel out. */
enum aiectr_model_event {
	AIECTR_MODEL_TRUE = 1,
	AIECTR_MODEL_GROUP_PC = 15,
	AIECTR_MODEL_PC_0,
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
	/* Only aie2 has it, at the number that the others give to sparsity_overflow. */
	AIECTR_MODEL_DECOMPRESSION_UNDERFLOW = 54,
	AIECTR_MODEL_SPARSITY_OVERFLOW = 70,
};

#define AIECTR_MODEL_STALLS    (0xfULL << AIECTR_MODEL_MEMORY_STALL)
#define AIECTR_MODEL_PC_EVENTS (0x3fULL << AIECTR_MODEL_PC_0)

/* In a shim. A DMA event is that of channel 0, and channel 1's follows it. */
enum aiectr_model_shim_event {
	AIECTR_MODEL_COMBO_0 = 7,
	AIECTR_MODEL_S2MM_START_TASK = 14,
	AIECTR_MODEL_S2MM_FINISHED_TASK = 22,
	AIECTR_MODEL_S2MM_STARVATION = 30,
	AIECTR_MODEL_MM2S_STARVATION = 36,
};

/* The fourth combo is a state machine, which is not modelled. */
#define AIECTR_MODEL_COMBOS (0x7ULL << AIECTR_MODEL_COMBO_0)

enum aiectr_model_tile_kind {
	AIECTR_MODEL_CORE_TILE,
	AIECTR_MODEL_MEMTILE,
	AIECTR_MODEL_SHIM,
	AIECTR_MODEL_TILE_KINDS
};

/* In a core tile, the memory module's events follow the core's. */
#define AIECTR_MODEL_MEMORY_SIGNALS 128

/* A memory tile has six DMA channels each way, and events for the two that are selected. */
#define AIECTR_MODEL_CHANNELS		6
#define AIECTR_MODEL_FIRST_SELECTED_DMA 21
#define AIECTR_MODEL_CHANNEL_SIGNALS	168

/* The signal that feeds a memory tile's dma_*_sel* @event while @channel is selected. */
static inline u32 aiectr_model_channel_signal(u32 event, u32 channel)
{
	return AIECTR_MODEL_CHANNEL_SIGNALS +
	       (event - AIECTR_MODEL_FIRST_SELECTED_DMA) / 2 * AIECTR_MODEL_CHANNELS + channel;
}

/* The stream-switch ports that a workload can drive. */
enum aiectr_model_port {
	AIECTR_MODEL_MM2S = 0,
	AIECTR_MODEL_S2MM = AIECTR_MODEL_MM2S + AIECTR_MODEL_CHANNELS,
	AIECTR_MODEL_TRACE = AIECTR_MODEL_S2MM + AIECTR_MODEL_CHANNELS,
	AIECTR_MODEL_PORTS = AIECTR_MODEL_TRACE + 2
};

/* In the order of a slot's events. */
enum aiectr_model_port_state {
	AIECTR_MODEL_IDLE,
	AIECTR_MODEL_RUNNING,
	AIECTR_MODEL_STALLED,
	AIECTR_MODEL_TLAST,
	AIECTR_MODEL_PORT_STATES
};

#define AIECTR_MODEL_PORT_SIGNALS 256
#define AIECTR_MODEL_SIGNAL_WORDS 5
#define AIECTR_MODEL_SIGNALS	  (64 * AIECTR_MODEL_SIGNAL_WORDS)

static inline u32 aiectr_model_port_signal(u32 port, enum aiectr_model_port_state state)
{
	return AIECTR_MODEL_PORT_SIGNALS + port * AIECTR_MODEL_PORT_STATES + state;
}

struct aiectr_signals {
	u64 words[AIECTR_MODEL_SIGNAL_WORDS];
};

static inline bool aiectr_signals_have(const struct aiectr_signals *set, u32 signal)
{
	return set->words[signal / 64] >> signal % 64 & 1;
}

static inline void aiectr_signals_add(struct aiectr_signals *set, u32 signal)
{
	set->words[signal / 64] |= BIT_ULL(signal % 64);
}

static inline void aiectr_signals_remove(struct aiectr_signals *set, u32 signal)
{
	set->words[signal / 64] &= ~BIT_ULL(signal % 64);
}

static inline void aiectr_signals_merge(struct aiectr_signals *set,
					const struct aiectr_signals *more)
{
	for (int i = 0; i < AIECTR_MODEL_SIGNAL_WORDS; i++)
		set->words[i] |= more->words[i];
}

static inline bool aiectr_signals_meet(const struct aiectr_signals *a,
				       const struct aiectr_signals *b)
{
	u64 common = 0;

	for (int i = 0; i < AIECTR_MODEL_SIGNAL_WORDS; i++)
		common |= a->words[i] & b->words[i];
	return common;
}

/*
 * Adds the signals that are high when others are not, such as "active" and a port's "idle". Every
 * event but a PC event or a combo is then an OR of signals, which lets the model treat a whole
 * stretch of time at once.
 */
static inline void aiectr_signals_complete(struct aiectr_signals *set,
					   enum aiectr_model_tile_kind kind)
{
	aiectr_signals_add(set, AIECTR_MODEL_TRUE);
	if (kind == AIECTR_MODEL_CORE_TILE) {
		aiectr_signals_add(set, AIECTR_MODEL_MEMORY_SIGNALS + AIECTR_MODEL_TRUE);
		if (!aiectr_signals_have(set, AIECTR_MODEL_DISABLED))
			aiectr_signals_add(set, AIECTR_MODEL_ACTIVE);
	}
	for (u32 port = 0; port < AIECTR_MODEL_PORTS; port++) {
		u32 idle = aiectr_model_port_signal(port, AIECTR_MODEL_IDLE);

		if (aiectr_signals_have(set, idle + AIECTR_MODEL_TLAST))
			aiectr_signals_add(set, idle + AIECTR_MODEL_RUNNING);
		if (!aiectr_signals_have(set, idle + AIECTR_MODEL_RUNNING) &&
		    !aiectr_signals_have(set, idle + AIECTR_MODEL_STALLED))
			aiectr_signals_add(set, idle);
	}
}

#endif /* AIECTR_SIM_SIGNALS_H */
