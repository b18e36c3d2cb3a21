// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every register write that the engine makes is decided in this file. */

#include "tile.h"

/* Sets the field of each of @resources to its entry in @values, or with none to @value. */
static void set_fields(struct aiectr_tile_io *io, u64 resources, const u32 *values, u32 value)
{
	u32 mask = 0, word = 0;

	aiectr_for_each_bit(n, resources) {
		struct aiectr_field field = aiectr_io_field(io, n);
		unsigned int next = n + 1;

		mask |= field.bits << field.shift;
		word |= (values ? values[n] : value) << field.shift;
		/* One write for each word, so that its counters start in the same cycle. */
		if (aiectr_next_bit(resources, &next) &&
		    aiectr_io_field(io, next).offset == field.offset)
			continue;

		if (mask == U32_MAX && !(BIT_ULL(n) & AIECTR_ALL_COUNTERS))
			aiectr_io_write(io, field.offset, word);
		else
			aiectr_io_update(io, field.offset, mask, word);
		mask = 0;
		word = 0;
	}
}

/*
 * Whether clearing the control word halts an open window is undocumented, so the window is first
 * closed by a stop event that is always true.
 */
static void stop_and_clear(struct aiectr_tile_io *io, u64 counters)
{
	set_fields(io, counters, NULL, aiectr_counter_value(AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE));
	set_fields(io, counters, NULL, 0);
	aiectr_for_each_bit(n, counters)
		aiectr_io_write(io, aiectr_count_offset(io->engine->chip, io->alloc->kind, n), 0);
}

/* The sides of a core, then those of its memory module. Only the core's east leads to that. */
static u32 block_registers(const struct aiectr_tile_io *io, unsigned int side)
{
	unsigned int module = side < AIECTR_SIDES ? AIECTR_MODULE_CORE : AIECTR_MODULE_MEMORY;

	return io->engine->chip->modules[module].events;
}

static void set_blocks(struct aiectr_tile_io *io, unsigned int side, u32 channels, bool blocked)
{
	u32 offset = blocked ? AIECTR_BLOCK_SET(side % AIECTR_SIDES) :
			       AIECTR_BLOCK_CLEAR(side % AIECTR_SIDES);

	if (channels)
		aiectr_io_write(io, block_registers(io, side) + offset, channels);
}

/* Blocks our broadcast channels at the tile's edges, or they would add to every neighbour's. */
static void set_tile_blocks(struct aiectr_tile_io *io, struct aiectr_setup *setup)
{
	u32 memory = io->engine->chip->modules[AIECTR_MODULE_MEMORY].events;
	u32 channels = setup->uses >> AIECTR_FIRST_BROADCAST;

	for (unsigned int side = 0; channels && side < ARRAY_SIZE(setup->flipped); side++) {
		u32 blocked = aiectr_io_read(io, block_registers(io, side) +
							 AIECTR_BLOCK_VALUE(side % AIECTR_SIDES));
		u32 wrong = channels & (side == AIECTR_EAST ? blocked : ~blocked);

		set_blocks(io, side, wrong, side != AIECTR_EAST);
		if (!io->engine->bus->refused)
			setup->flipped[side] |= wrong;
	}
	/* Only a forced start finds a source there to clear. */
	aiectr_for_each_bit(channel, channels)
		aiectr_io_update(io, memory + AIECTR_BROADCAST_SOURCE(channel), U32_MAX, 0);
}

/* A reset just after the blocks were set clears only those, which no audit would notice. */
static bool blocks_were_reset(struct aiectr_tile_io *io, const struct aiectr_setup *setup)
{
	u32 first_side = block_registers(io, AIECTR_SOUTH) + AIECTR_BLOCK_VALUE(AIECTR_SOUTH);
	u32 channels = setup->uses >> AIECTR_FIRST_BROADCAST;

	return channels && (channels & ~aiectr_io_read(io, first_side));
}

/* Puts back the blocks of @channels as we found them. */
static void restore_blocks(struct aiectr_tile_io *io, struct aiectr_setup *setup, u32 channels)
{
	for (unsigned int side = 0; side < ARRAY_SIZE(setup->flipped); side++) {
		set_blocks(io, side, setup->flipped[side] & channels, side == AIECTR_EAST);
		if (!io->engine->bus->refused)
			setup->flipped[side] &= ~channels;
	}
}

/*
 * Writes reset values to those of @which that are still ours. Returns the routes and masks that must
 * stay for now, because somebody else's counter depends on them.
 */
static u64 release(struct aiectr_tile_io *io, struct aiectr_setup *setup, u64 which)
{
	u64 sources = which & ~AIECTR_ALL_COUNTERS, needed, ours;

	stop_and_clear(io, aiectr_io_own_counters(io, setup, which));
	if (!sources)
		return 0;

	/* AMD's profiler writes the same PC range as we do, so an equal value proves too little. */
	needed = aiectr_io_counter_use(io, which, 0);
	ours = aiectr_io_unchanged(io, setup, sources);
	aiectr_for_each_bit(n, ours & ~needed) {
		struct aiectr_field field = aiectr_io_field(io, n);

		set_fields(io, BIT_ULL(n), NULL, field.idle);
	}
	restore_blocks(io, setup, (ours & ~needed) >> AIECTR_FIRST_BROADCAST);
	return ours & needed & ~AIECTR_ALL_PCS;
}

static struct aiectr_setup *leftovers_of(const struct aiectr_tile_io *io)
{
	return &io->engine->tile_usage[io->alloc->tile].leftovers;
}

/* Forgets the blocks of the channels that are not @kept: they were reset, or belong to another. */
static void keep_blocks(struct aiectr_setup *setup, u64 kept)
{
	for (size_t side = 0; side < ARRAY_SIZE(setup->flipped); side++)
		setup->flipped[side] &= kept >> AIECTR_FIRST_BROADCAST;
}

static void clear_leftovers(struct aiectr_tile_io *io)
{
	struct aiectr_setup *leftovers = leftovers_of(io);
	u64 ours, left;

	if (!leftovers->uses)
		return;
	ours = aiectr_io_own_leftovers(io);
	if (io->engine->bus->refused)
		return;
	left = release(io, leftovers, ours);
	leftovers->partial = io->engine->bus->refused;
	if (leftovers->partial)
		return;
	leftovers->uses = left;
	keep_blocks(leftovers, left);
}

static void release_setup(struct aiectr_tile_io *io, struct aiectr_setup *setup, u64 except)
{
	u64 left = release(io, setup, setup->uses & ~except);

	clear_leftovers(io);
	setup->partial = io->engine->bus->refused;
	if (!setup->partial) {
		aiectr_setup_move(leftovers_of(io), setup, left);
		keep_blocks(setup, 0);
	}
}

/* Clears the registers of an armed @alloc, unless they are intact and a sharer still counts there. */
void aiectr_tile_release(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			 enum aiectr_audit audit)
{
	struct aiectr_tile_io io = { .engine = engine, .alloc = alloc };
	u64 except = 0;

	/* With other PCs under the same control word, the core's counters are now AMD's profiler's. */
	if (audit == AIECTR_AUDIT_PCS_TAKEN)
		except = AIECTR_ALL_PCS | AIECTR_SPAN(0, AIECTR_CORE_COUNTERS);

	aiectr_engine_lock(engine);
	/* Otherwise a sharer has dealt with them already. */
	if (alloc->programmed) {
		if (audit != AIECTR_AUDIT_INTACT)
			aiectr_tile_drop_sharers(engine, alloc);
		if (aiectr_tile_leave(engine, alloc))
			release_setup(&io, &alloc->setup, except);
	}
	aiectr_engine_unlock(engine);
}

static void clear_old_state(struct aiectr_tile_io *io, struct aiectr_arming *arming)
{
	const struct aiectr_chip *chip = io->engine->chip;
	const struct aiectr_allocation *alloc = io->alloc;

	/* Only a forced start finds a reset event to clear. */
	aiectr_for_each_bit(n, alloc->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_reset_event_field(chip, alloc->kind, n);

		aiectr_io_update(io, field.offset, field.bits << field.shift, 0);
	}
	aiectr_for_each_count(i, alloc) {
		const struct aiectr_count *count = &arming->counts[i];

		/* A sticky bit from an earlier run would hide a window that never closes. */
		if (!count->stop_seen && aiectr_tile_stop_seen(io->engine, alloc, count))
			aiectr_io_write(io, aiectr_stop_status(chip, count),
					BIT(count->stop_event % 32));
		aiectr_set_total(arming, i, aiectr_total(arming, i), 0);
	}
}

static void arm(struct aiectr_tile_io *io, struct aiectr_arming *arming,
		struct aiectr_allocation *alloc)
{
	struct aiectr_setup *setup = &alloc->setup;
	u64 counters = setup->uses & AIECTR_ALL_COUNTERS;

	leftovers_of(io)->uses &= ~setup->uses;
	stop_and_clear(io, counters);
	set_tile_blocks(io, setup);
	set_fields(io, setup->uses & ~counters, setup->value, 0);
	if (blocks_were_reset(io, setup))
		set_tile_blocks(io, setup);
	clear_old_state(io, arming);
	set_fields(io, counters, setup->value, 0);

	setup->partial = io->engine->bus->refused;
}

/* The counters are running for @sharer, so the totals go on from what they read now. */
static void join(struct aiectr_arming *arming, struct aiectr_allocation *alloc,
		 const struct aiectr_allocation *sharer)
{
	struct aiectr_bus *bus = arming->engine->bus;

	bus->read_batch(bus, alloc->addresses, alloc->raw, alloc->counters);
	if (bus->refused)
		return;
	aiectr_for_each_count(i, alloc)
		aiectr_set_total(arming, i, aiectr_total(arming, i), alloc->raw[i - alloc->first]);
	memcpy(alloc->setup.flipped, sharer->setup.flipped, sizeof(alloc->setup.flipped));
	alloc->setup.partial = false;
}

/* Call aiectr_tile_check() first. */
void aiectr_tile_arm(struct aiectr_arming *arming, struct aiectr_allocation *alloc)
{
	const struct aiectr_engine *engine = arming->engine;
	struct aiectr_tile_io io = { .engine = engine, .alloc = alloc };
	const struct aiectr_allocation *sharer;

	aiectr_engine_lock(engine);
	sharer = aiectr_tile_sharer(engine, alloc);
	if (!sharer)
		clear_leftovers(&io);
	if (!engine->bus->refused) {
		if (sharer)
			join(arming, alloc, sharer);
		else
			arm(&io, arming, alloc);
	}
	if (!engine->bus->refused) {
		WRITE_ONCE(alloc->programmed, true);
		alloc->state = AIECTR_STATE_ARMED;
		alloc->force = false;
		alloc->refusals = 0;
	}
	aiectr_engine_unlock(engine);
}
