/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CHIP_H
#define AIECTR_CHIP_H

#include "aiectr_ioctl.h"
#include "compat.h"

#define AIECTR_COLUMN_SHIFT 25
#define AIECTR_ROW_SHIFT    20
#define AIECTR_MAX_COLUMNS  128
#define AIECTR_MAX_ROWS	    32

#define AIECTR_MODULES (AIECTR_MODULE_SHIM + 1)

/* In a core, counters 0 and 1 share Performance_Control0 with ECC scrubbing. */
#define AIECTR_FIRST_FREE_COUNTER 2
#define AIECTR_MAX_COUNTERS	  6
#define AIECTR_MAX_GROUPS	  4
#define AIECTR_PC_EVENTS	  4
#define AIECTR_PORT_SLOTS	  8
#define AIECTR_DMA_SELECTORS	  4
#define AIECTR_MEMTILE_CHANNELS	  6
#define AIECTR_BROADCASTS	  16

/* Two combos have inputs of their own. Two more events are made of the inputs of both. */
#define AIECTR_COMBOS	    2
#define AIECTR_COMBO_EVENTS 4

/* Each port slot has the events idle, running, stalled and tlast. */
#define AIECTR_EVENTS_PER_PORT 4

#define AIECTR_PORT_BITS	0x3fU
#define AIECTR_SELECTOR_BITS	0x7U
#define AIECTR_OPERATION_BITS	0x3U
#define AIECTR_PC_EVENT_VALID	0x80000000U
#define AIECTR_HALT_ON_PC_EVENT BIT(0)
#define AIECTR_COLUMN_CLOCKED	BIT(0)

#define AIECTR_CORE_PC_BITS 0xfffffU

/* Core_Status. A stall has a bit for each side, or for each direction. */
#define AIECTR_CORE_ENABLED	  BIT(0)
#define AIECTR_CORE_IN_RESET	  BIT(1)
#define AIECTR_CORE_MEMORY_STALL  (0xfU << 2)
#define AIECTR_CORE_LOCK_STALL	  (0xfU << 6)
#define AIECTR_CORE_STREAM_STALL  (BIT(10) | BIT(12))
#define AIECTR_CORE_CASCADE_STALL (BIT(14) | BIT(15))

#define AIECTR_STALL_MEMORY	BIT(0)
#define AIECTR_STALL_STREAM	BIT(1)
#define AIECTR_STALL_CASCADE	BIT(2)
#define AIECTR_STALL_LOCK	BIT(3)
#define AIECTR_STALL_MASK_RESET 0x1ffU
/* A memory stall is a conflict on the tile's own banks, not a wait for data. */
#define AIECTR_STALL_WAITS (AIECTR_STALL_STREAM | AIECTR_STALL_CASCADE | AIECTR_STALL_LOCK)

/* As AMD's device trees and compiler output number them. */
enum aiectr_generation {
	AIECTR_AIE2 = 2,
	AIECTR_AIE2P = 4,
	AIECTR_AIE2PS = 5,
};

/* These core events have the same numbers on every generation. */
enum aiectr_core_event {
	AIECTR_EVENT_NONE = 0,
	AIECTR_EVENT_TRUE = 1,
	AIECTR_EVENT_GROUP_0 = 2,
	AIECTR_EVENT_GROUP_PC = 15,
	AIECTR_EVENT_PC_0 = 16,
	AIECTR_EVENT_PC_1 = 17,
	AIECTR_EVENT_PC_2 = 18,
	AIECTR_EVENT_PC_3 = 19,
	AIECTR_EVENT_PC_RANGE_0_1 = 20,
	AIECTR_EVENT_PC_RANGE_2_3 = 21,
	AIECTR_EVENT_GROUP_STALL = 22,
	AIECTR_EVENT_ACTIVE = 28,
	AIECTR_EVENT_DISABLED = 29,
};

/*
 * A group event is the OR of the members that the register at offset @mask enables. After a reset
 * that register holds @members, which enables all.
 */
struct aiectr_group {
	u8 event;
	u32 mask;
	u32 members;
};

/**
 * struct aiectr_module - one kind of module. Its offsets are within the tile; zero means none
 * @counters: how many counters it has
 * @first_free_counter: the counters below this one share a control word with ECC scrubbing
 * @event_mask: the bits of an event's number
 * @status_words: how many words of sticky bits it has, which may not cover every number
 * @first_port_event: port_idle_0
 * @first_selector_event: dma_s2mm_sel0_start_task
 * @first_broadcast_event: broadcast_0
 * @first_combo_event: combo_event_0, in a module whose combos we set up
 * @control: for each pair of counters, the word with their start and stop events
 * @reset_events: for each pair, the address of the two bytes with their reset events
 * @counter: the value register of counter 0
 * @events: the block of timer, broadcast and status registers
 * @port_slots: the stream switch's port selection registers, with a byte for each slot
 * @dma_selectors: the DMA channel selection register, with a byte for each selector
 * @groups: the group events that have a mask register
 */
struct aiectr_module {
	u8 counters;
	u8 first_free_counter;
	u8 event_mask;
	u8 status_words;
	u8 first_port_event;
	u8 first_selector_event;
	u8 first_broadcast_event;
	u8 first_combo_event;
	u32 control[AIECTR_MAX_COUNTERS / 2];
	u32 reset_events[AIECTR_MAX_COUNTERS / 2];
	u32 counter;
	u32 events;
	u32 port_slots;
	u32 dma_selectors;
	struct aiectr_group groups[AIECTR_MAX_GROUPS];
};

/* Within a module's block of event registers. */
#define AIECTR_BROADCAST_SOURCE(channel) (0x10 + 4 * (channel))
#define AIECTR_BLOCK_SET(side)		 (0x50 + 0x10 * (side))
#define AIECTR_BLOCK_CLEAR(side)	 (0x54 + 0x10 * (side))
#define AIECTR_BLOCK_VALUE(side)	 (0x58 + 0x10 * (side))
#define AIECTR_EVENT_STATUS(event)	 (0x200 + (event) / 32 * 4)
#define AIECTR_COMBO_INPUTS(combo)	 (0x400 + 2 * (combo))
#define AIECTR_COMBO_OPERATION(combo)	 (0x404 + (combo))

enum aiectr_side {
	AIECTR_SOUTH,
	AIECTR_WEST,
	AIECTR_NORTH,
	AIECTR_EAST,
	AIECTR_SIDES,
};

/**
 * struct aiectr_chip - one generation
 * @name: as sysfs shows it
 * @vendor_generation: an enum aiectr_generation
 * @column_clock: the shim's Column_Clock_Control; never written
 * @pc_event: the first of a core's PC events
 * @debug_control2: says whether a PC event halts the core; never written
 * @core_status: Core_Status; never written
 * @core_pc: Core_PC; never written, and not read while the core is in reset
 * @modules: by enum aiectr_ioc_module
 */
struct aiectr_chip {
	const char *name;
	u8 vendor_generation;
	u32 column_clock;
	u32 pc_event;
	u32 debug_control2;
	u32 core_status;
	u32 core_pc;
	struct aiectr_module modules[AIECTR_MODULES];
};

static inline u32 aiectr_clock_address(const struct aiectr_chip *chip, u32 column)
{
	return (column << AIECTR_COLUMN_SHIFT) + chip->column_clock;
}

const struct aiectr_chip *aiectr_chip_find(unsigned int vendor_generation);
const struct aiectr_chip *aiectr_chip_named(const char *name);
/* NULL unless @event is a group that has a mask. */
const struct aiectr_group *aiectr_group_find(const struct aiectr_module *module, unsigned int event);
/* The port slot or the DMA selector that @event depends on, or -1. */
int aiectr_event_port_slot(const struct aiectr_module *module, unsigned int event);
int aiectr_event_dma_selector(const struct aiectr_module *module, unsigned int event);

#endif /* AIECTR_CHIP_H */
