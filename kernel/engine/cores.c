// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads the status and the PC of cores while they run. */

#include "cores.h"
#include "tile.h"

#define FIRST_PAUSE_NS NSEC_PER_MSEC
#define MAX_PAUSE_NS   (4 * NSEC_PER_SEC)

static bool is_clocked(const struct aiectr_engine *engine, u32 column)
{
	struct aiectr_bus *bus = engine->bus;

	if (column >= aiectr_engine_width(engine))
		return false;
	return bus->clock_check == AIECTR_CHECK_CLOCK_NEVER ||
	       ((bus->read(bus, aiectr_clock_address(engine->chip, column)) &
		 AIECTR_COLUMN_CLOCKED) &&
		!bus->refused);
}

/*
 * The status decides whether the PC may be read, so the two cannot be one batch. A batch of several
 * cores' status, then one of their PCs, would put more time between the two reads of each core.
 */
static void read_core(const struct aiectr_engine *engine, struct aiectr_ioc_core *core)
{
	u32 base = (u32)core->unit.column << AIECTR_COLUMN_SHIFT |
		   (u32)(engine->first_core_row + core->unit.row) << AIECTR_ROW_SHIFT;
	struct aiectr_bus *bus = engine->bus;

	/* Where the bus has a lock, that keeps interrupts from coming between the reads. */
	aiectr_engine_lock(engine);
	core->flags = AIECTR_CORE_HAS_STATUS;
	core->status = bus->read(bus, base + engine->chip->core_status);
	if (!bus->refused && !(core->status & AIECTR_CORE_IN_RESET)) {
		core->flags |= AIECTR_CORE_HAS_PC;
		core->pc = bus->read(bus, base + engine->chip->core_pc) & AIECTR_CORE_PC_BITS;
	}
	aiectr_engine_unlock(engine);
	if (bus->refused)
		*core = (struct aiectr_ioc_core){ .unit = core->unit };
}

static void note_outcome(struct aiectr_bus *bus, struct aiectr_backoff *backoff)
{
	if (!bus->refused) {
		*backoff = (struct aiectr_backoff){ 0 };
		return;
	}
	/* Each partition begins with the shortest pause. */
	if (!bus->has_refused || !backoff->pause_ns)
		backoff->pause_ns = FIRST_PAUSE_NS;
	else if (backoff->pause_ns < MAX_PAUSE_NS)
		backoff->pause_ns *= 2;
	backoff->retry_ns = bus->now_ns(bus) + backoff->pause_ns;
	bus->refused = false;
	bus->has_refused = true;
}

int aiectr_engine_sample_cores(const struct aiectr_engine *engine, struct aiectr_backoff *backoff,
			       struct aiectr_ioc_core *cores, u32 count)
{
	struct aiectr_bus *bus = engine->bus;
	bool clocked = false;

	if (count > (u32)engine->columns * engine->core_rows)
		return -EINVAL;
	for (u32 i = 0; i < count; i++) {
		struct aiectr_ioc_unit unit = cores[i].unit;

		if (unit.module != AIECTR_MODULE_CORE || unit.index ||
		    aiectr_engine_tile(engine, unit) < 0)
			return -EINVAL;
		cores[i] = (struct aiectr_ioc_core){ .unit = unit };
	}
	if (engine->detached || (bus->has_refused && bus->now_ns(bus) < backoff->retry_ns))
		return 0;

	for (u32 i = 0; i < count && !bus->refused; i++) {
		if (!i || cores[i].unit.column != cores[i - 1].unit.column)
			clocked = is_clocked(engine, cores[i].unit.column);
		if (clocked)
			read_core(engine, &cores[i]);
	}
	note_outcome(bus, backoff);
	return 0;
}
