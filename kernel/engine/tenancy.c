// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The allocator's books: what our own armings hold in each tile, or have had to leave there. */

#include "tile.h"

/* Names in @conflict the first resource that @claim needs and that is @taken. */
bool aiectr_find_overlap(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			 u64 taken, struct aiectr_ioc_conflict *conflict)
{
	u64 overlap = claim->setup.uses & taken;

	if (!overlap)
		return false;
	conflict->unit.column = claim->column;
	conflict->unit.row = claim->row;
	conflict->resource = aiectr_resource_name(engine->chip, claim->kind,
						  __builtin_ctzll(overlap), &conflict->unit);
	return true;
}

/* Books the resources of a claim that holds none, which then waits to be armed. */
bool aiectr_tile_take(const struct aiectr_engine *engine, struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict)
{
	u64 *held = &engine->tenancies[claim->tile].held;
	bool busy;

	aiectr_engine_lock(engine);
	busy = aiectr_find_overlap(engine, claim, *held, conflict);
	if (!busy) {
		*held |= claim->setup.uses;
		claim->state = AIECTR_STATE_WAITING;
	}
	aiectr_engine_unlock(engine);
	return !busy;
}

/* Undoes that, if it was done. @state is idle or displaced. */
void aiectr_tile_leave(const struct aiectr_engine *engine, struct aiectr_claim *claim,
		       enum aiectr_ioc_state state)
{
	if (!aiectr_claim_holds(claim))
		return;
	aiectr_engine_lock(engine);
	engine->tenancies[claim->tile].held &= ~claim->setup.uses;
	claim->state = state;
	aiectr_engine_unlock(engine);
}

/* Hands the care of some registers to @to. */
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

/* Notes the registers of a tile that has lost its clock, for whoever arms it next to clear. */
void aiectr_tile_strand(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	aiectr_engine_lock(engine);
	aiectr_setup_move(&engine->tenancies[claim->tile].stranded, &claim->setup,
			  claim->setup.uses);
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
	held = engine->tenancies[aiectr_engine_tile(engine, module)].held;
	aiectr_engine_unlock(engine);

	for (int n = table->counters - 1; n >= table->first_free_counter; n--) {
		if (!(held & BIT_ULL(aiectr_counter_resource(module.module, n))))
			return n;
	}
	return -1;
}
