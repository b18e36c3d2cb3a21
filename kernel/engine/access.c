// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Single accesses to a tile's registers, and the check that the tile may be accessed at all. */

#include "tile.h"

/* AMD's drivers log each refusal, so the pause after one doubles, up to 4 s. */
#define FIRST_PAUSE_NS NSEC_PER_MSEC
#define MAX_DOUBLINGS  12

/*
 * An access to a tile without a clock may hang the bus; the shim always has one. @previous is the
 * tile of the same column that was asked about just before, if any.
 *
 * Where the bus refuses such an access itself, an armed tile's clock is read only with an audit and
 * after a refusal. So a partition that is torn down in mid-run costs one refusal at most.
 */
bool aiectr_tile_reachable(const struct aiectr_engine *engine,
			   const struct aiectr_allocation *alloc,
			   const struct aiectr_allocation *previous, bool audit_due)
{
	struct aiectr_bus *bus = engine->bus;

	if (engine->detached || alloc->column >= aiectr_engine_width(engine) ||
	    (alloc->refusals && bus->now_ns(bus) < alloc->retry_ns))
		return false;
	if (previous && previous->kind != AIECTR_MODULE_SHIM)
		return previous->clocked;
	if (alloc->kind == AIECTR_MODULE_SHIM || bus->clock_check == AIECTR_CHECK_CLOCK_NEVER ||
	    (bus->clock_check == AIECTR_CHECK_CLOCK_WHILE_WAITING &&
	     alloc->state == AIECTR_STATE_ARMED && !audit_due && !bus->has_refused))
		return true;
	return (bus->read(bus, aiectr_clock_address(engine->chip, alloc->column)) &
		AIECTR_COLUMN_CLOCKED) &&
	       !bus->refused;
}

/* Call this after each series of accesses to a tile. Returns whether one of them failed. */
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_allocation *alloc)
{
	struct aiectr_bus *bus = engine->bus;

	if (!bus->refused)
		return false;
	bus->refused = false;
	bus->has_refused = true;
	alloc->clocked = false;
	alloc->retry_ns = bus->now_ns(bus) + (FIRST_PAUSE_NS << alloc->refusals);
	alloc->refusals += alloc->refusals < MAX_DOUBLINGS;
	return true;
}

u32 aiectr_io_read(struct aiectr_tile_io *io, u32 offset)
{
	struct aiectr_bus *bus = io->engine->bus;

	if (io->offset != offset)
		io->word = bus->refused ? 0 : bus->read(bus, io->alloc->base + offset);
	io->offset = offset;
	return io->word;
}

void aiectr_io_write(struct aiectr_tile_io *io, u32 offset, u32 value)
{
	struct aiectr_bus *bus = io->engine->bus;

	/* After a read that failed, we no longer know what a write would overwrite. */
	if (!bus->refused)
		bus->write(bus, io->alloc->base + offset, value);
	io->offset = 0;
}

/* The word is shared, so the other fields are kept. */
void aiectr_io_update(struct aiectr_tile_io *io, u32 offset, u32 mask, u32 value)
{
	u32 old = aiectr_io_read(io, offset);

	if ((old & mask) != value)
		aiectr_io_write(io, offset, (old & ~mask) | value);
}

u32 aiectr_io_get(struct aiectr_tile_io *io, struct aiectr_field field)
{
	return aiectr_io_read(io, field.offset) >> field.shift & field.bits;
}
