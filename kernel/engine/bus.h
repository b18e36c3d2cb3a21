/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BUS_H
#define AIECTR_BUS_H

#include "compat.h"

/*
 * When the engine must read a column's clock register, to avoid accessing a tile without a clock.
 */
enum aiectr_clock_check {
	/* Before each access to a column, because the bus has no check of its own. */
	AIECTR_CHECK_CLOCK_ALWAYS,
	/* While a tile waits: the bus refuses such an access itself, but logs each one. */
	AIECTR_CHECK_CLOCK_WHILE_WAITING,
	/* Never, because firmware manages the clocks. */
	AIECTR_CHECK_CLOCK_NEVER,
};

/**
 * struct aiectr_bus - the engine's only way to the registers
 * @name: as sysfs shows it
 * @read: reads one register; addresses count from the device's column 0
 * @write: writes one register
 * @read_batch: reads a list of registers in order, as close together in time as the bus can
 * @now_ns: a clock that never stops or steps back
 * @lock: protects a tile's registers and usage from other CPUs; NULL if the caller serializes
 * @unlock: undoes @lock
 * @clock_check: when the engine must check a column's clock
 * @refused: set by an access that failed; the engine then leaves that tile alone, and clears this
 * @has_refused: an access has failed in the present partition
 */
struct aiectr_bus {
	const char *name;
	u32 (*read)(struct aiectr_bus *bus, u32 address);
	void (*write)(struct aiectr_bus *bus, u32 address, u32 value);
	void (*read_batch)(struct aiectr_bus *bus, const u32 *addresses, u32 *values, u32 count);
	u64 (*now_ns)(struct aiectr_bus *bus);
	void (*lock)(struct aiectr_bus *bus);
	void (*unlock)(struct aiectr_bus *bus);
	enum aiectr_clock_check clock_check;
	bool refused;
	bool has_refused;
};

/* Two neighbouring words as one, for loops that run at every sample. */
union aiectr_pair {
	u64 both;
	u32 word[2];
};

static inline union aiectr_pair aiectr_load_pair(const u32 *words)
{
	union aiectr_pair pair;

	memcpy(&pair.both, words, sizeof(pair));
	return pair;
}

/* A @read_batch for a bus that has no better way than one read after another. */
static inline void aiectr_bus_read_each(struct aiectr_bus *bus, const u32 *addresses, u32 *values,
					u32 count)
{
	for (u32 i = 0; i < count && !bus->refused; i++)
		values[i] = bus->read(bus, addresses[i]);
}

#endif /* AIECTR_BUS_H */
