// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds out from a tile's registers who uses what. Nothing here writes a register. */

#include "tile.h"

/* Returns the resources in @which whose registers still hold the values of @setup. */
u64 aiectr_io_unchanged(struct aiectr_tile_io *io, const struct aiectr_setup *setup, u64 which)
{
	u64 unchanged = 0;

	aiectr_for_each_bit(n, which) {
		if (aiectr_io_get(io, aiectr_io_field(io, n)) == setup->value[n])
			unchanged |= BIT_ULL(n);
	}
	return unchanged;
}

static u64 counters_of(const struct aiectr_chip *chip, unsigned int module)
{
	return (BIT_ULL(chip->modules[module].counters) - 1) << aiectr_counter_resource(module, 0);
}

/* @events are the two of a counter or of a combo. */
static u64 pair_needs(const struct aiectr_chip *chip, unsigned int module, u32 events)
{
	return aiectr_event_needs(chip, module, (u8)events) |
	       aiectr_event_needs(chip, module, events >> 8);
}

static u64 module_use(struct aiectr_tile_io *io, unsigned int module, u64 except)
{
	const struct aiectr_chip *chip = io->engine->chip;
	u64 counters = counters_of(chip, module) & ~except, used = 0;

	aiectr_for_each_bit(n, counters) {
		u32 events = aiectr_io_get(io, aiectr_io_field(io, n));

		/*
		 * A stop event alone cannot count. It remains if the bus failed while we stopped
		 * one.
		 */
		if (events && events != aiectr_counter_value(AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE))
			used |= BIT_ULL(n) | pair_needs(chip, module, events);
	}
	aiectr_for_each_bit(n, counters) {
		u32 event = aiectr_io_get(io, aiectr_reset_event_field(chip, io->alloc->kind, n));

		if (event)
			used |= BIT_ULL(n) | aiectr_event_needs(chip, module, event);
	}
	aiectr_for_each_bit(n, used & AIECTR_ALL_COMBOS)
		used |= pair_needs(chip, module, aiectr_io_get(io, aiectr_io_field(io, n)));
	return used;
}

/*
 * Returns the counters that have an event, apart from @except, and the resources that they depend
 * on. The memory module is read only if it could use a resource in @interest.
 */
u64 aiectr_io_counter_use(struct aiectr_tile_io *io, u64 interest, u64 except)
{
	u64 memory = counters_of(io->engine->chip, AIECTR_MODULE_MEMORY) | AIECTR_ALL_BROADCASTS;
	u64 used = module_use(io, io->alloc->kind, except);

	if (io->alloc->kind == AIECTR_MODULE_CORE && (interest & memory))
		used |= module_use(io, AIECTR_MODULE_MEMORY, except);
	return used;
}

static bool is_idle(unsigned int resource, struct aiectr_field field, u32 value)
{
	return BIT_ULL(resource) & AIECTR_ALL_PCS ? !(value & AIECTR_PC_EVENT_VALID) :
						    value == field.idle;
}

static bool any_is_set(struct aiectr_tile_io *io, u64 resources)
{
	aiectr_for_each_bit(n, resources) {
		struct aiectr_field field = aiectr_io_field(io, n);

		if (!is_idle(n, field, aiectr_io_get(io, field)))
			return true;
	}
	return false;
}

/* The counters of @setup whose events depend on any of @sources. */
static u64 dependent_counters(const struct aiectr_tile_io *io, const struct aiectr_setup *setup,
			      u64 sources)
{
	const struct aiectr_chip *chip = io->engine->chip;
	u64 counters = 0;

	aiectr_for_each_bit(n, setup->uses & AIECTR_ALL_COMBOS) {
		if (sources & pair_needs(chip, io->alloc->kind, setup->value[n]))
			sources |= BIT_ULL(n);
	}
	aiectr_for_each_bit(n, setup->uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_ioc_unit unit;

		aiectr_resource_name(chip, io->alloc->kind, n, &unit);
		if (sources & pair_needs(chip, unit.module, setup->value[n]))
			counters |= BIT_ULL(n);
	}
	return counters;
}

/*
 * Returns the counters in @which that are still ours. XRT counts a port with the same control value
 * as we do, so a counter whose port slot, DMA selector or combo has another source is not ours.
 */
u64 aiectr_io_own_counters(struct aiectr_tile_io *io, const struct aiectr_setup *setup, u64 which)
{
	u64 taken = 0;

	aiectr_for_each_bit(n, which & AIECTR_ALL_SLOTS) {
		struct aiectr_field field = aiectr_io_field(io, n);
		u32 value = aiectr_io_get(io, field);

		if (value != setup->value[n] && value != field.idle)
			taken |= BIT_ULL(n);
	}
	return aiectr_io_unchanged(io, setup, which & AIECTR_ALL_COUNTERS) &
	       ~dependent_counters(io, setup, taken);
}

/*
 * Returns our leftovers in the tile that are still ours. AMD's profiler uses the same events as we
 * do, so a counter is not ours if a resource that it depends on has changed. The caller holds the
 * lock.
 */
u64 aiectr_io_own_leftovers(struct aiectr_tile_io *io)
{
	const struct aiectr_setup *leftovers = &io->engine->tile_usage[io->alloc->tile].leftovers;
	u64 changed = leftovers->uses & ~aiectr_io_unchanged(io, leftovers, leftovers->uses);

	/* A PC event that we had not yet set, or had reset already, is no sign of another program. */
	if (leftovers->partial ? any_is_set(io, changed & AIECTR_ALL_PCS) : changed & AIECTR_ALL_PCS)
		changed |= AIECTR_ALL_PCS;
	return leftovers->uses & ~changed & ~dependent_counters(io, leftovers, changed);
}

static bool halts_on_pc_event(struct aiectr_tile_io *io)
{
	return (io->alloc->setup.uses & AIECTR_ALL_PCS) &&
	       (aiectr_io_read(io, io->engine->chip->debug_control2) & AIECTR_HALT_ON_PC_EVENT);
}

static u32 broadcast_source(struct aiectr_tile_io *io, unsigned int module, unsigned int channel)
{
	const struct aiectr_module *table = &io->engine->chip->modules[module];

	return aiectr_io_read(io, table->events + AIECTR_BROADCAST_SOURCE(channel)) &
	       table->event_mask;
}

/* What the core's broadcasts depend on, leaving out the channels in @except. */
static u64 broadcast_use(struct aiectr_tile_io *io, u64 except)
{
	u64 used = 0;

	aiectr_for_each_bit(channel, (AIECTR_ALL_BROADCASTS & ~except) >> AIECTR_FIRST_BROADCAST)
		used |= aiectr_event_needs(io->engine->chip, AIECTR_MODULE_CORE,
					   broadcast_source(io, AIECTR_MODULE_CORE, channel));
	return used;
}

/* Returns the resources in @wanted that are set up. A group mask counts only if it is in use. */
static u64 source_use(struct aiectr_tile_io *io, u64 wanted, u64 ours)
{
	const struct aiectr_allocation *alloc = io->alloc;
	u64 used = 0, masks;

	aiectr_for_each_bit(n, wanted) {
		struct aiectr_field field = aiectr_io_field(io, n);
		u32 value = aiectr_io_get(io, field);

		if (!is_idle(n, field, value))
			used |= BIT_ULL(n);
		if (n >= AIECTR_FIRST_BROADCAST &&
		    broadcast_source(io, AIECTR_MODULE_MEMORY, n - AIECTR_FIRST_BROADCAST))
			used |= BIT_ULL(n);
	}

	masks = used & AIECTR_ALL_GROUPS;
	if (masks && alloc->kind == AIECTR_MODULE_CORE)
		masks &= ~broadcast_use(io, ours);
	return used & ~masks;
}

/*
 * Whether @alloc can join a sharer. That one may not have seen a reset yet, and what remains of its
 * setup then becomes a leftover. The caller holds the lock.
 */
static bool can_join(struct aiectr_tile_io *io, struct aiectr_allocation *alloc)
{
	struct aiectr_allocation *sharer = aiectr_tile_sharer(io->engine, alloc);
	struct aiectr_setup *setup = &alloc->setup;

	if (!sharer)
		return false;
	if (aiectr_io_unchanged(io, setup, setup->uses) == setup->uses || io->engine->bus->refused)
		return true;
	memcpy(setup->flipped, sharer->setup.flipped, sizeof(setup->flipped));
	aiectr_tile_drop_sharers(io->engine, alloc);
	aiectr_setup_move(&io->engine->tile_usage[alloc->tile].leftovers, setup, setup->uses);
	return false;
}

/* Returns the resources that another program uses. The caller holds the lock. */
static u64 foreign_use(struct aiectr_tile_io *io)
{
	const struct aiectr_setup *setup = &io->alloc->setup;
	u64 ours = aiectr_io_own_leftovers(io);

	if (setup->partial)
		ours |= aiectr_io_unchanged(io, setup, setup->uses);
	return aiectr_io_counter_use(io, setup->uses, ours) |
	       source_use(io, setup->uses & ~AIECTR_ALL_COUNTERS & ~ours, ours);
}

/* Returns -EBUSY if the registers show that another program uses a resource of @alloc. */
int aiectr_tile_check(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
		      struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_tile_io io = { .engine = engine, .alloc = alloc };
	u64 used;

	if (halts_on_pc_event(&io) && aiectr_find_overlap(engine, alloc, AIECTR_ALL_PCS, conflict)) {
		conflict->holder = AIECTR_HOLDER_DEBUGGER;
		return -EBUSY;
	}

	aiectr_engine_lock(engine);
	used = can_join(&io, alloc) || alloc->force ? 0 : foreign_use(&io);
	aiectr_engine_unlock(engine);

	if (aiectr_find_overlap(engine, alloc, used, conflict)) {
		conflict->holder = AIECTR_HOLDER_FOREIGN;
		return -EBUSY;
	}
	return 0;
}

static bool blocks_our_broadcasts(struct aiectr_tile_io *io)
{
	u32 channels = io->alloc->setup.uses >> AIECTR_FIRST_BROADCAST;
	u32 events = io->engine->chip->modules[AIECTR_MODULE_CORE].events;

	return channels &&
	       (aiectr_io_read(io, events + AIECTR_BLOCK_VALUE(AIECTR_EAST)) & channels);
}

enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_allocation *alloc)
{
	struct aiectr_tile_io io = { .engine = engine, .alloc = alloc };
	bool broken = false;

	aiectr_for_each_bit(n, alloc->setup.uses & ~AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_io_field(&io, n);
		u32 value = aiectr_io_get(&io, field);

		if (value == alloc->setup.value[n])
			continue;
		if (!is_idle(n, field, value))
			return BIT_ULL(n) & AIECTR_ALL_PCS ? AIECTR_AUDIT_PCS_TAKEN :
							     AIECTR_AUDIT_SOURCE_TAKEN;
		broken = true;
	}
	return broken || halts_on_pc_event(&io) || blocks_our_broadcasts(&io) ?
		       AIECTR_AUDIT_BROKEN :
		       AIECTR_AUDIT_INTACT;
}

/* Whether a counter's stop event has fired since its sticky bit was last cleared. */
bool aiectr_tile_stop_seen(const struct aiectr_engine *engine,
			   const struct aiectr_allocation *alloc, const struct aiectr_count *count)
{
	struct aiectr_tile_io io = { .engine = engine, .alloc = alloc };

	if (count->stop_event / 32 >= engine->chip->modules[count->unit.module].status_words)
		return false;
	return aiectr_io_read(&io, aiectr_stop_status(engine->chip, count)) &
	       BIT(count->stop_event % 32);
}
