// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The events of the trace slots, from control code or from the user. */

#include <stdlib.h>

#include "engine/events.h"
#include "metrics/words.h"
#include "trace/slots.h"

/* A core's Trace_Event0 and Trace_Event1 on aie2 and aie2p, which have a byte for each slot. */
#define EVENT_REGISTERS 0x340e0

const u8 *aiectr_slots_of(const struct aiectr_trace_slots *slots, u32 column, u32 row)
{
	static const u8 none[AIECTR_TRACE_SLOTS];

	if (column >= AIECTR_MAX_COLUMNS || !memcmp(slots->events[column][row], none, sizeof(none)))
		return NULL;
	return slots->events[column][row];
}

void aiectr_slots_write(struct aiectr_trace_slots *slots, const char *generation, u64 address,
			u32 value, u32 mask)
{
	u32 slot = address % BIT(AIECTR_ROW_SHIFT) - EVENT_REGISTERS;
	u32 row = address % BIT(AIECTR_COLUMN_SHIFT) >> AIECTR_ROW_SHIFT;
	u64 column = address >> AIECTR_COLUMN_SHIFT;

	if ((slot && slot != sizeof(value)) || !row || column >= AIECTR_MAX_COLUMNS ||
	    !strcmp(generation, "aie2ps"))
		return;
	slots->vendor_generation = strcmp(generation, "aie2") ? AIECTR_AIE2P : AIECTR_AIE2;
	for (u8 *event = &slots->events[column][row][slot]; mask; event++, value >>= 8, mask >>= 8)
		*event = (*event & ~mask) | (value & mask);
}

static int parse_event(struct aiectr_trace_slots *slots, char *name, u8 *event)
{
	struct aiectr_nearest nearest = { .wanted = name };
	u32 given;
	const char *rest = aiectr_scan_u32(name, &given);

	aiectr_to_lower(name);
	/* As --events and the shell's completion write it. */
	if (aiectr_starts_with(name, "core."))
		nearest.wanted = name += strlen("core.");
	/* The generations differ in the name of one event. */
	if (aiectr_event_number(AIECTR_AIE2P, AIECTR_MODULE_CORE, name) < 0 && !rest)
		slots->vendor_generation = AIECTR_AIE2;
	for (u32 number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		const char *known = aiectr_event_name(slots->vendor_generation, AIECTR_MODULE_CORE,
						      number);

		if (!known)
			continue;
		*event = number;
		if (!strcmp(known, name) || (rest && !*rest && given == number))
			return 0;
		aiectr_nearest_offer(&nearest, known, known);
	}
	return aiectr_bad_input(
		"--trace-events: '%.60s' is no event of a core; expected %s, or none to skip a slot. 'aiectr list events core' has them all",
		name, *nearest.best ? nearest.best : "a name such as lock_stall");
}

int aiectr_slots_parse(struct aiectr_trace_slots *slots, const char *list)
{
	char *copy = aiectr_strdup(list), *rest = copy;
	u8 events[AIECTR_TRACE_SLOTS] = { 0 };
	int err = copy ? 0 : -1;

	slots->vendor_generation = AIECTR_AIE2P;
	for (int slot = 0; rest && !err; slot++) {
		if (slot == AIECTR_TRACE_SLOTS)
			err = aiectr_bad_input("--trace-events: more events than a core's %d slots",
					       AIECTR_TRACE_SLOTS);
		else
			err = parse_event(slots, aiectr_next_word(&rest, ","), &events[slot]);
	}
	free(copy);
	for (u32 column = 0; column < AIECTR_MAX_COLUMNS; column++) {
		for (u32 row = 0; row < AIECTR_MAX_ROWS; row++)
			memcpy(slots->events[column][row], events, sizeof(events));
	}
	if (!err && !aiectr_slots_of(slots, 0, 0))
		return aiectr_bad_input("--trace-events: every slot is skipped; expected an event");
	return err;
}
