/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the benchmarks count: the PC window, which has the most registers to check. */
#ifndef AIECTR_WINDOW_H
#define AIECTR_WINDOW_H

#include "engine/engine.h"

#define WINDOW_TILES 144

/* On the first @tiles of a VE2. It lasts until the next call. */
static inline struct aiectr_request window_request(u32 tiles)
{
	static const u32 addresses[] = { 0x337e, 0x33a0, 0, AIECTR_PC_MAX };
	static struct aiectr_ioc_counter counters[2 * WINDOW_TILES];
	static struct aiectr_ioc_pc pcs[4 * WINDOW_TILES];

	for (size_t tile = 0; tile < tiles; tile++) {
		struct aiectr_ioc_unit unit = { AIECTR_MODULE_CORE, tile / 4, tile % 4, 0 };

		for (; unit.index < AIECTR_PC_EVENTS; unit.index++)
			pcs[4 * tile + unit.index] =
				(struct aiectr_ioc_pc){ unit, .pc = addresses[unit.index] };
		unit.index = 2;
		counters[2 * tile] = (struct aiectr_ioc_counter){ unit, 16, 17, .label = "compute" };
		unit.index = 3;
		counters[2 * tile + 1] = (struct aiectr_ioc_counter){ unit, 21, 21,
								      .label = "total" };
	}
	return (struct aiectr_request){ pcs, 4 * tiles, counters, 2 * tiles, NULL, 0 };
}

#endif
