// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every register write that the engine makes is decided in this file. */

#include "tile.h"

/* Sets the field of each of @resources to its entry in @values, or with none to @value. */
static void set_fields(struct aiectr_visit *visit, u64 resources, const u32 *values, u32 value)
{
	u32 mask = 0, word = 0;

	aiectr_for_each_bit(n, resources) {
		struct aiectr_field field = aiectr_visit_field(visit, n);
		unsigned int next = n + 1;

		mask |= field.bits << field.shift;
		word |= (values ? values[n] : value) << field.shift;
		/* One write for each word, so that its counters start in the same cycle. */
		if (aiectr_next_bit(resources, &next) &&
		    aiectr_visit_field(visit, next).offset == field.offset)
			continue;

		if (mask == U32_MAX && !(BIT_ULL(n) & AIECTR_ALL_COUNTERS))
			aiectr_visit_write(visit, field.offset, word);
		else
			aiectr_visit_update(visit, field.offset, mask, word);
		mask = 0;
		word = 0;
	}
}

/*
 * Whether clearing the control word halts an open window is undocumented, so the window is first
 * closed by a stop event that is always true.
 */
static void stop_and_clear(struct aiectr_visit *visit, u64 counters)
{
	set_fields(visit, counters, NULL,
		   aiectr_counter_value(AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE));
	set_fields(visit, counters, NULL, 0);
	aiectr_for_each_bit(n, counters)
		aiectr_visit_write(visit,
				   aiectr_count_offset(visit->engine->chip, visit->claim->kind, n),
				   0);
}

/* The sides of a core, then those of its memory module. Only the core's east leads to that. */
static u32 block_registers(const struct aiectr_visit *visit, unsigned int side)
{
	unsigned int module = side < AIECTR_SIDES ? AIECTR_MODULE_CORE : AIECTR_MODULE_MEMORY;

	return visit->engine->chip->modules[module].events;
}

static void set_blocks(struct aiectr_visit *visit, unsigned int side, u32 channels, bool blocked)
{
	u32 offset = blocked ? AIECTR_BLOCK_SET(side % AIECTR_SIDES) :
			       AIECTR_BLOCK_CLEAR(side % AIECTR_SIDES);

	if (channels)
		aiectr_visit_write(visit, block_registers(visit, side) + offset, channels);
}

/* Keeps our channels within the tile, where they would otherwise add to every neighbour's. */
static void fence_in(struct aiectr_visit *visit, struct aiectr_setup *setup)
{
	u32 memory = visit->engine->chip->modules[AIECTR_MODULE_MEMORY].events;
	u32 channels = setup->uses >> AIECTR_FIRST_BROADCAST;

	for (unsigned int side = 0; channels && side < ARRAY_SIZE(setup->flipped); side++) {
		u32 blocked = aiectr_visit_read(visit,
						block_registers(visit, side) +
							AIECTR_BLOCK_VALUE(side % AIECTR_SIDES));
		u32 wrong = channels & (side == AIECTR_EAST ? blocked : ~blocked);

		set_blocks(visit, side, wrong, side != AIECTR_EAST);
		if (!visit->engine->bus->refused)
			setup->flipped[side] |= wrong;
	}
	/* Only a forced start finds a source there to clear. */
	aiectr_for_each_bit(channel, channels)
		aiectr_visit_update(visit, memory + AIECTR_BROADCAST_SOURCE(channel), U32_MAX, 0);
}

/* After a reset between the fence and the sources, all else would be in order, and no audit fail. */
static bool fence_has_gone(struct aiectr_visit *visit, const struct aiectr_setup *setup)
{
	u32 first_side = block_registers(visit, AIECTR_SOUTH) + AIECTR_BLOCK_VALUE(AIECTR_SOUTH);
	u32 channels = setup->uses >> AIECTR_FIRST_BROADCAST;

	return channels && (channels & ~aiectr_visit_read(visit, first_side));
}

/* Puts back the blocks of @channels as we found them. */
static void remove_fence(struct aiectr_visit *visit, struct aiectr_setup *setup, u32 channels)
{
	for (unsigned int side = 0; side < ARRAY_SIZE(setup->flipped); side++) {
		set_blocks(visit, side, setup->flipped[side] & channels, side == AIECTR_EAST);
		if (!visit->engine->bus->refused)
			setup->flipped[side] &= ~channels;
	}
}

/*
 * Writes reset values to those of @which that are still ours. Returns the routes and masks that must
 * stay for now, because somebody else's counter depends on them.
 */
static u64 release(struct aiectr_visit *visit, struct aiectr_setup *setup, u64 which)
{
	u64 sources = which & ~AIECTR_ALL_COUNTERS, needed, ours;

	stop_and_clear(visit, aiectr_visit_own_counters(visit, setup, which));
	if (!sources)
		return 0;

	/* AMD's profiler writes the same PC range as we do, so an equal value proves too little. */
	needed = aiectr_visit_counter_use(visit, which, 0);
	ours = aiectr_visit_unchanged(visit, setup, sources);
	aiectr_for_each_bit(n, ours & ~needed) {
		struct aiectr_field field = aiectr_visit_field(visit, n);

		set_fields(visit, BIT_ULL(n), NULL, field.idle);
	}
	remove_fence(visit, setup, (ours & ~needed) >> AIECTR_FIRST_BROADCAST);
	return ours & needed & ~AIECTR_ALL_PCS;
}

static struct aiectr_setup *stranded_in(const struct aiectr_visit *visit)
{
	return &visit->engine->tenancies[visit->claim->tile].stranded;
}

/* Forgets the blocks of the channels that are not @kept: they have been reset, or are another's. */
static void keep_fences(struct aiectr_setup *setup, u64 kept)
{
	for (size_t side = 0; side < ARRAY_SIZE(setup->flipped); side++)
		setup->flipped[side] &= kept >> AIECTR_FIRST_BROADCAST;
}

static void clear_stranded(struct aiectr_visit *visit)
{
	struct aiectr_setup *stranded = stranded_in(visit);
	u64 ours, left;

	if (!stranded->uses)
		return;
	ours = aiectr_visit_stranded(visit);
	if (visit->engine->bus->refused)
		return;
	left = release(visit, stranded, ours);
	stranded->partial = visit->engine->bus->refused;
	if (stranded->partial)
		return;
	stranded->uses = left;
	keep_fences(stranded, left);
}

void aiectr_tile_release(const struct aiectr_engine *engine, struct aiectr_claim *claim, u64 except)
{
	struct aiectr_visit visit = { .engine = engine, .claim = claim };
	u64 left;

	aiectr_engine_lock(engine);
	left = release(&visit, &claim->setup, claim->setup.uses & ~except);
	clear_stranded(&visit);
	claim->setup.partial = engine->bus->refused;
	if (!claim->setup.partial) {
		aiectr_setup_move(stranded_in(&visit), &claim->setup, left);
		keep_fences(&claim->setup, 0);
	}
	aiectr_engine_unlock(engine);
}

static void clear_leftovers(struct aiectr_visit *visit, struct aiectr_arming *arming)
{
	const struct aiectr_chip *chip = visit->engine->chip;
	const struct aiectr_claim *claim = visit->claim;

	/* Only a forced start finds a reset event to clear. */
	aiectr_for_each_bit(n, claim->setup.uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_reset_event_field(chip, claim->kind, n);

		aiectr_visit_update(visit, field.offset, field.bits << field.shift, 0);
	}
	aiectr_for_each_count(i, claim) {
		const struct aiectr_count *count = &arming->counts[i];

		/* A sticky bit from an earlier run would vouch for a window that never closes. */
		if (!count->stop_seen && aiectr_tile_stop_seen(visit->engine, claim, count))
			aiectr_visit_write(visit, aiectr_stop_status(chip, count),
					   BIT(count->stop_event % 32));
		aiectr_set_total(arming, i, aiectr_total(arming, i), 0);
	}
}

static void arm(struct aiectr_visit *visit, struct aiectr_arming *arming, struct aiectr_claim *claim)
{
	struct aiectr_setup *setup = &claim->setup;
	u64 counters = setup->uses & AIECTR_ALL_COUNTERS;

	stranded_in(visit)->uses &= ~setup->uses;
	stop_and_clear(visit, counters);
	fence_in(visit, setup);
	set_fields(visit, setup->uses & ~counters, setup->value, 0);
	if (fence_has_gone(visit, setup))
		fence_in(visit, setup);
	clear_leftovers(visit, arming);
	set_fields(visit, counters, setup->value, 0);

	setup->partial = visit->engine->bus->refused;
	if (setup->partial)
		return;
	claim->state = AIECTR_STATE_ARMED;
	claim->force = false;
	claim->refusals = 0;
}

void aiectr_tile_arm(struct aiectr_arming *arming, struct aiectr_claim *claim)
{
	struct aiectr_visit visit = { .engine = arming->engine, .claim = claim };

	aiectr_engine_lock(arming->engine);
	clear_stranded(&visit);
	if (!arming->engine->bus->refused)
		arm(&visit, arming, claim);
	aiectr_engine_unlock(arming->engine);
}
