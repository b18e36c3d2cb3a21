// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Records which resources our armings hold in each tile, and which they could not clear. */

#include "tile.h"

/* Names in @conflict the first resource that @alloc needs and that is @taken. */
bool aiectr_find_overlap(const struct aiectr_engine *engine, const struct aiectr_allocation *alloc,
			 u64 taken, struct aiectr_ioc_conflict *conflict)
{
	u64 overlap = alloc->setup.uses & taken;

	if (!overlap)
		return false;
	conflict->unit.column = alloc->column;
	conflict->unit.row = alloc->row;
	conflict->resource = aiectr_resource_name(engine->chip, alloc->kind,
						  __builtin_ctzll(overlap), &conflict->unit);
	return true;
}

/* Reserves the resources of @alloc, which then waits to be armed. Returns false on a conflict. */
bool aiectr_tile_reserve(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			 struct aiectr_ioc_conflict *conflict)
{
	u64 *held = &engine->tile_usage[alloc->tile].held;
	bool busy;

	aiectr_engine_lock(engine);
	busy = aiectr_find_overlap(engine, alloc, *held, conflict);
	if (!busy) {
		*held |= alloc->setup.uses;
		alloc->state = AIECTR_STATE_WAITING;
	}
	aiectr_engine_unlock(engine);
	return !busy;
}

/* Frees the resources of @alloc, if it holds any. @state is idle or displaced. */
void aiectr_tile_unreserve(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			   enum aiectr_ioc_state state)
{
	if (!aiectr_alloc_is_held(alloc))
		return;
	aiectr_engine_lock(engine);
	engine->tile_usage[alloc->tile].held &= ~alloc->setup.uses;
	alloc->state = state;
	aiectr_engine_unlock(engine);
}

/* Moves the resources in @which, with their values, from @from to @to. */
void aiectr_setup_move(struct aiectr_setup *to, struct aiectr_setup *from, u64 which)
{
	to->uses |= which;
	to->partial |= from->partial;
	from->partial = false;
	aiectr_for_each_bit(n, which)
		to->value[n] = from->value[n];
	for (size_t i = 0; i < ARRAY_SIZE(from->flipped); i++) {
		to->flipped[i] |= from->flipped[i] & (which >> AIECTR_FIRST_BROADCAST);
		from->flipped[i] &= ~(which >> AIECTR_FIRST_BROADCAST);
	}
}

/* Records the settings in a tile that has lost its clock, so that its next arming clears them. */
void aiectr_tile_note_leftovers(const struct aiectr_engine *engine, struct aiectr_allocation *alloc)
{
	aiectr_engine_lock(engine);
	aiectr_setup_move(&engine->tile_usage[alloc->tile].leftovers, &alloc->setup,
			  alloc->setup.uses);
	aiectr_engine_unlock(engine);
}

/*
 * The highest counter of @module, which must exist, that no arming holds just now; or -1. XRT takes
 * the lowest, and does not check whether it is in use.
 */
int aiectr_engine_free_counter(const struct aiectr_engine *engine, struct aiectr_ioc_unit module)
{
	const struct aiectr_module *table = &engine->chip->modules[module.module];
	u64 held;

	aiectr_engine_lock(engine);
	held = engine->tile_usage[aiectr_engine_tile(engine, module)].held;
	aiectr_engine_unlock(engine);

	for (int n = table->counters - 1; n >= table->first_free_counter; n--) {
		if (!(held & BIT_ULL(aiectr_counter_resource(module.module, n))))
			return n;
	}
	return -1;
}
