/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which event each of a core's eight trace slots watches. A raw trace does not say. */
#ifndef AIECTR_TRACE_SLOTS_H
#define AIECTR_TRACE_SLOTS_H

#include "base/base.h"
#include "engine/chip.h"

#define AIECTR_TRACE_SLOTS 8

/* @events has their numbers, and 0 for none. @vendor_generation is 0 until a core has events. */
struct aiectr_trace_slots {
	unsigned int vendor_generation;
	u8 events[AIECTR_MAX_COLUMNS][AIECTR_MAX_ROWS][AIECTR_TRACE_SLOTS];
};

/* Takes a register write of control code for that generation, if it chooses a core's events. */
void aiectr_slots_write(struct aiectr_trace_slots *slots, const char *generation, u64 address,
			u32 value, u32 mask);
/* Gives every core the events of a list such as "instr_event_0,none,0x1a". */
int aiectr_slots_parse(struct aiectr_trace_slots *slots, const char *list);
/* Returns NULL if that core is not traced. */
const u8 *aiectr_slots_of(const struct aiectr_trace_slots *slots, u32 column, u32 row);

#endif /* AIECTR_TRACE_SLOTS_H */
