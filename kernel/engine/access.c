// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Single accesses to a tile, and whether one may be tried at all. */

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
bool aiectr_tile_reachable(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_claim *previous, bool audit_due)
{
	struct aiectr_bus *bus = engine->bus;

	if (engine->detached || claim->column >= aiectr_engine_width(engine) ||
	    (claim->refusals && bus->now_ns(bus) < claim->retry_ns))
		return false;
	if (previous && previous->kind != AIECTR_MODULE_SHIM)
		return previous->clocked;
	if (claim->kind == AIECTR_MODULE_SHIM || bus->clock_check == AIECTR_CHECK_CLOCK_NEVER ||
	    (bus->clock_check == AIECTR_CHECK_CLOCK_WHILE_WAITING &&
	     claim->state == AIECTR_STATE_ARMED && !audit_due && !bus->has_refused))
		return true;
	return (bus->read(bus, aiectr_clock_address(engine->chip, claim->column)) &
		AIECTR_COLUMN_CLOCKED) &&
	       !bus->refused;
}

/* Ends each visit to a tile, and says whether an access of it failed. */
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	struct aiectr_bus *bus = engine->bus;

	if (!bus->refused)
		return false;
	bus->refused = false;
	bus->has_refused = true;
	claim->clocked = false;
	claim->retry_ns = bus->now_ns(bus) + (FIRST_PAUSE_NS << claim->refusals);
	claim->refusals += claim->refusals < MAX_DOUBLINGS;
	return true;
}

u32 aiectr_visit_read(struct aiectr_visit *visit, u32 offset)
{
	struct aiectr_bus *bus = visit->engine->bus;

	if (visit->offset != offset)
		visit->word = bus->refused ? 0 : bus->read(bus, visit->claim->base + offset);
	visit->offset = offset;
	return visit->word;
}

void aiectr_visit_write(struct aiectr_visit *visit, u32 offset, u32 value)
{
	struct aiectr_bus *bus = visit->engine->bus;

	/* After a read that failed, we no longer know what a write would overwrite. */
	if (!bus->refused)
		bus->write(bus, visit->claim->base + offset, value);
	visit->offset = 0;
}

/* The word is shared, so the other fields are kept. */
void aiectr_visit_update(struct aiectr_visit *visit, u32 offset, u32 mask, u32 value)
{
	u32 old = aiectr_visit_read(visit, offset);

	if ((old & mask) != value)
		aiectr_visit_write(visit, offset, (old & ~mask) | value);
}

u32 aiectr_visit_get(struct aiectr_visit *visit, struct aiectr_field field)
{
	return aiectr_visit_read(visit, field.offset) >> field.shift & field.bits;
}
