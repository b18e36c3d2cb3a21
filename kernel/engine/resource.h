/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * All that can be held in a tile, numbered so that a set of it is one word. Each resource is a
 * field of one register, which lets one piece of code check, program and reset them all.
 */
#ifndef AIECTR_RESOURCE_H
#define AIECTR_RESOURCE_H

#include "chip.h"

/* A memory module's counters and groups follow those of its core. */
#define AIECTR_CORE_COUNTERS 4

enum {
	AIECTR_FIRST_COUNTER = 0,
	AIECTR_FIRST_PC = AIECTR_FIRST_COUNTER + 2 * AIECTR_CORE_COUNTERS,
	AIECTR_FIRST_GROUP = AIECTR_FIRST_PC + AIECTR_PC_EVENTS,
	AIECTR_FIRST_PORT = AIECTR_FIRST_GROUP + 2 * AIECTR_MAX_GROUPS,
	AIECTR_FIRST_SELECTOR = AIECTR_FIRST_PORT + AIECTR_PORT_SLOTS,
	/* A combo is two resources, as its events and its operation are in different registers. */
	AIECTR_FIRST_COMBO = AIECTR_FIRST_SELECTOR + AIECTR_DMA_SELECTORS,
	AIECTR_FIRST_OPERATION = AIECTR_FIRST_COMBO + AIECTR_COMBOS,
	AIECTR_FIRST_BROADCAST = AIECTR_FIRST_OPERATION + AIECTR_COMBOS,
	AIECTR_RESOURCES = AIECTR_FIRST_BROADCAST + AIECTR_BROADCASTS,
};

#define AIECTR_SPAN(first, end) (BIT_ULL(end) - BIT_ULL(first))
#define AIECTR_ALL_COUNTERS	AIECTR_SPAN(AIECTR_FIRST_COUNTER, AIECTR_FIRST_PC)
#define AIECTR_ALL_PCS		AIECTR_SPAN(AIECTR_FIRST_PC, AIECTR_FIRST_GROUP)
#define AIECTR_ALL_GROUPS	AIECTR_SPAN(AIECTR_FIRST_GROUP, AIECTR_FIRST_PORT)
#define AIECTR_ALL_SLOTS	AIECTR_SPAN(AIECTR_FIRST_PORT, AIECTR_FIRST_BROADCAST)
#define AIECTR_ALL_COMBOS	AIECTR_SPAN(AIECTR_FIRST_COMBO, AIECTR_FIRST_OPERATION)
#define AIECTR_ALL_OPERATIONS	AIECTR_SPAN(AIECTR_FIRST_OPERATION, AIECTR_FIRST_BROADCAST)
#define AIECTR_ALL_BROADCASTS	AIECTR_SPAN(AIECTR_FIRST_BROADCAST, AIECTR_RESOURCES)

#define aiectr_for_each_bit(bit, mask) \
	for (unsigned int bit = 0; aiectr_next_bit(mask, &bit); bit++)

static inline bool aiectr_next_bit(u64 mask, unsigned int *bit)
{
	if (!(mask >> *bit))
		return false;
	*bit += __builtin_ctzll(mask >> *bit);
	return true;
}

/**
 * struct aiectr_setup - values for some of a tile's resources
 * @uses: a bit for each of those resources
 * @value: the field of each; a counter's or a combo's has two events, the second a byte higher
 * @flipped: the broadcast blocks that we changed, on each side of the core and then of its memory
 * @partial: an access failed while they were being written or reset
 */
struct aiectr_setup {
	u64 uses;
	u32 value[AIECTR_RESOURCES];
	u16 flipped[2 * AIECTR_SIDES];
	bool partial;
};

/* Some bits of a register, and their value after a reset. */
struct aiectr_field {
	u32 offset;
	u32 bits;
	u32 shift;
	u32 idle;
};

/* A tile's kind is its first module. */
static inline unsigned int aiectr_tile_kind(unsigned int module)
{
	return module == AIECTR_MODULE_MEMORY ? AIECTR_MODULE_CORE : module;
}

static inline unsigned int aiectr_counter_resource(unsigned int module, unsigned int number)
{
	return AIECTR_FIRST_COUNTER + number +
	       (module == AIECTR_MODULE_MEMORY ? AIECTR_CORE_COUNTERS : 0);
}

static inline u32 aiectr_counter_value(u32 start_event, u32 stop_event)
{
	return start_event | stop_event << 8;
}

/* Returns an enum aiectr_ioc_resource, and sets the module and index of @unit. */
u32 aiectr_resource_name(const struct aiectr_chip *chip, unsigned int kind, unsigned int resource,
			 struct aiectr_ioc_unit *unit);
struct aiectr_field aiectr_resource_field(const struct aiectr_chip *chip, unsigned int kind,
					  unsigned int resource);
/* The field of a counter's reset event, and the offset of its value. */
struct aiectr_field aiectr_reset_event_field(const struct aiectr_chip *chip, unsigned int kind,
					     unsigned int counter);
u32 aiectr_count_offset(const struct aiectr_chip *chip, unsigned int kind, unsigned int counter);
/* The resources that decide when @event of @module fires, apart from those of a combo's events. */
u64 aiectr_event_needs(const struct aiectr_chip *chip, unsigned int module, unsigned int event);

#endif /* AIECTR_RESOURCE_H */
