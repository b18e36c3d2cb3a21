/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CHIP_H
#define AIECTR_CHIP_H

#include "compat.h"

#define AIECTR_COLUMN_SHIFT 25
#define AIECTR_ROW_SHIFT    20
#define AIECTR_MAX_COLUMNS  128
#define AIECTR_MAX_ROWS	    32

#define AIECTR_CORE_COUNTERS 4
/* Counters 0 and 1 share Performance_Control0 with ECC scrubbing. */
#define AIECTR_FIRST_FREE_COUNTER 2
#define AIECTR_PC_EVENTS	  4

#define AIECTR_EVENT_MASK	0x7fU
#define AIECTR_PC_EVENT_VALID	0x80000000U
#define AIECTR_HALT_ON_PC_EVENT BIT(0)
#define AIECTR_COLUMN_CLOCKED	BIT(0)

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

/**
 * struct aiectr_chip - one generation's register offsets within a tile
 * @name: as sysfs shows it
 * @vendor_generation: an enum aiectr_generation
 * @column_clock: the shim's Column_Clock_Control; all that follow are the core module's
 * @control: the start and stop events of counters 0 and 1, then of 2 and 3
 * @reset_events: a byte for each counter
 * @counter: the first of the counters' values
 * @pc_event: the first of the PC events
 * @debug_control2: says whether a PC event halts the core; never written
 * @stall_mask: the members of the stall group
 * @event_status: the first word of sticky bits, one for each event
 */
struct aiectr_chip {
	const char *name;
	u8 vendor_generation;
	u32 column_clock;
	u32 control[AIECTR_CORE_COUNTERS / 2];
	u32 reset_events;
	u32 counter;
	u32 pc_event;
	u32 debug_control2;
	u32 stall_mask;
	u32 event_status;
};

const struct aiectr_chip *aiectr_chip_find(unsigned int vendor_generation);

#endif /* AIECTR_CHIP_H */
