/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BUS_H
#define AIECTR_BUS_H

#include "compat.h"

/**
 * struct aiectr_bus - the engine's only way to the registers
 * @name: as sysfs shows it
 * @read: reads one register; addresses count from the device's column 0
 * @write: writes one register
 * @read_batch: reads a list of registers in order, as close together in time as the bus can
 * @now_ns: a clock that never stops or steps back
 */
struct aiectr_bus {
	const char *name;
	u32 (*read)(struct aiectr_bus *bus, u32 address);
	void (*write)(struct aiectr_bus *bus, u32 address, u32 value);
	void (*read_batch)(struct aiectr_bus *bus, const u32 *addresses, u32 *values, u32 count);
	u64 (*now_ns)(struct aiectr_bus *bus);
};

#endif /* AIECTR_BUS_H */
