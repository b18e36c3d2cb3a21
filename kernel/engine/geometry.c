// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which tiles an array has, and where they are. */

#include "engine.h"

void aiectr_engine_describe(const struct aiectr_engine *engine, struct aiectr_ioc_info *info)
{
	memset(info, 0, sizeof(*info));
	memcpy(info->generation, engine->chip->name,
	       strnlen(engine->chip->name, sizeof(info->generation) - 1));
	memcpy(info->bus, engine->bus->name, strnlen(engine->bus->name, sizeof(info->bus) - 1));
	info->clock_hz = engine->clock_hz;
	info->start_column = engine->start_column;
	info->columns = engine->detached ? engine->columns : aiectr_engine_width(engine);
	info->flags = engine->detached ? AIECTR_INFO_DETACHED : 0;
	info->first_memtile_row = engine->first_memtile_row;
	info->memtile_rows = engine->memtile_rows;
	info->first_core_row = engine->first_core_row;
	info->core_rows = engine->core_rows;
}

/* Rows that do not lie between the shim and the cores are left out: no offset is safe there. */
void aiectr_engine_set_memtiles(struct aiectr_engine *engine, unsigned int first_row,
				unsigned int rows)
{
	if (first_row && rows && first_row + rows <= engine->first_core_row) {
		engine->first_memtile_row = first_row;
		engine->memtile_rows = rows;
	}
}

/* How many rows have such a module; zero if @module is none. */
unsigned int aiectr_engine_rows(const struct aiectr_engine *engine, unsigned int module)
{
	switch (aiectr_tile_kind(module)) {
	case AIECTR_MODULE_CORE:
		return engine->core_rows;
	case AIECTR_MODULE_MEMTILE:
		return engine->memtile_rows;
	default:
		return module == AIECTR_MODULE_SHIM;
	}
}

/* The number of the tile that has @unit, counted up each column in turn; or -1. */
int aiectr_engine_tile(const struct aiectr_engine *engine, struct aiectr_ioc_unit unit)
{
	unsigned int row = unit.row;

	if (unit.column >= engine->columns || row >= aiectr_engine_rows(engine, unit.module))
		return -1;
	if (unit.module == AIECTR_MODULE_MEMTILE)
		row += engine->first_memtile_row;
	else if (unit.module != AIECTR_MODULE_SHIM)
		row += engine->first_core_row;
	return (int)(unit.column * aiectr_engine_height(engine) + row);
}
