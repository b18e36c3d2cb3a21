// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Records which resources our armings hold in each tile, and which they could not clear.
 *
 * Allocations with the same setup share the registers: the first programs them, each keeps totals
 * of its own, and the last clears them. Of two that differ and overlap, one yields. It stays in the
 * tile's list, and is armed again by the first of its samples that finds the other gone.
 */

#include "tile.h"

static struct aiectr_allocation *skip(struct aiectr_allocation *user,
				      const struct aiectr_allocation *alloc)
{
	return user == alloc ? user->next_user : user;
}

#define for_each_other_user(user, engine, alloc)                             \
	for (struct aiectr_allocation *user =                                \
		     skip((engine)->tile_usage[(alloc)->tile].users, alloc); \
	     user; user = skip(user->next_user, alloc))

static u32 priority(const struct aiectr_allocation *alloc)
{
	return aiectr_arming_priority(alloc->arming);
}

static bool can_share(const struct aiectr_allocation *a, const struct aiectr_allocation *b)
{
	if (a->setup.uses != b->setup.uses || (!priority(a) && !priority(b)))
		return false;
	aiectr_for_each_bit(n, a->setup.uses) {
		if (a->setup.value[n] != b->setup.value[n])
			return false;
	}
	return true;
}

static bool conflicts(const struct aiectr_allocation *a, const struct aiectr_allocation *b)
{
	return (a->setup.uses & b->setup.uses) && !can_share(a, b);
}

static struct aiectr_allocation **link_to(const struct aiectr_engine *engine, unsigned int tile,
					  const struct aiectr_allocation *alloc)
{
	struct aiectr_allocation **link = &engine->tile_usage[tile].users;

	while (*link != alloc)
		link = &(*link)->next_user;
	return link;
}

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

/*
 * Reserves the resources of @alloc, which then waits to be armed. If it @waits, it may have to yield
 * first. Returns false on a conflict; @holder is then NULL if the other arming is not listed.
 */
bool aiectr_tile_reserve(struct aiectr_arming *arming, struct aiectr_allocation *alloc, bool waits,
			 struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	const struct aiectr_engine *engine = arming->engine;
	bool busy = false;

	alloc->arming = arming;
	aiectr_engine_lock(engine);
	for_each_other_user(user, engine, alloc) {
		if (!conflicts(alloc, user) || (priority(alloc) && priority(user) &&
						(waits || priority(alloc) > priority(user))))
			continue;
		busy = aiectr_find_overlap(engine, alloc, user->setup.uses, conflict);
		*holder = user->arming->listed ? user->arming : NULL;
		break;
	}
	if (!busy) {
		alloc->next_user = NULL;
		*link_to(engine, alloc->tile, NULL) = alloc;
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
	*link_to(engine, alloc->tile, alloc) = alloc->next_user;
	alloc->state = state;
	alloc->yielded = false;
	aiectr_engine_unlock(engine);
}

/* Whether @alloc conflicts with one of a higher priority, or with an older one of the same. */
bool aiectr_tile_must_yield(const struct aiectr_engine *engine,
			    const struct aiectr_allocation *alloc)
{
	const struct aiectr_allocation *user;
	bool older = true;

	aiectr_engine_lock(engine);
	for (user = engine->tile_usage[alloc->tile].users; user; user = user->next_user) {
		if (user == alloc)
			older = false;
		else if (priority(user) + older > priority(alloc) && conflicts(alloc, user))
			break;
	}
	aiectr_engine_unlock(engine);
	return user || engine->yields;
}

/* An arming of a lower priority that is still armed where @alloc is to be; or NULL. */
struct aiectr_arming *aiectr_tile_occupant(const struct aiectr_engine *engine,
					   const struct aiectr_allocation *alloc)
{
	struct aiectr_arming *occupant = NULL;

	aiectr_engine_lock(engine);
	for_each_other_user(user, engine, alloc) {
		if (priority(user) < priority(alloc) && conflicts(alloc, user) &&
		    user->state == AIECTR_STATE_ARMED)
			occupant = user->arming;
	}
	aiectr_engine_unlock(engine);
	return occupant;
}

/* Another allocation that counts with the setup of @alloc; or NULL. The caller holds the lock. */
struct aiectr_allocation *aiectr_tile_sharer(const struct aiectr_engine *engine,
					     const struct aiectr_allocation *alloc)
{
	for_each_other_user(user, engine, alloc) {
		if (user->programmed && can_share(alloc, user))
			return user;
	}
	return NULL;
}

static void forget_registers(struct aiectr_allocation *alloc)
{
	WRITE_ONCE(alloc->programmed, false);
	memset(alloc->setup.flipped, 0, sizeof(alloc->setup.flipped));
}

/*
 * Tells the sharers of @alloc that the registers have changed, as they could not see that once those
 * are programmed again. Each loses an interval at its next sample. The caller holds the lock.
 */
void aiectr_tile_drop_sharers(const struct aiectr_engine *engine,
			      const struct aiectr_allocation *alloc)
{
	struct aiectr_allocation *sharer;

	while ((sharer = aiectr_tile_sharer(engine, alloc)))
		forget_registers(sharer);
}

/* Ends the use of the registers. Returns whether it was the last. The caller holds the lock. */
bool aiectr_tile_leave(const struct aiectr_engine *engine, struct aiectr_allocation *alloc)
{
	bool shared = aiectr_tile_sharer(engine, alloc);

	if (shared)
		forget_registers(alloc);
	WRITE_ONCE(alloc->programmed, false);
	return !shared;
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
	if (aiectr_tile_leave(engine, alloc))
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
	const struct aiectr_allocation *user;
	u64 held = 0;

	aiectr_engine_lock(engine);
	user = engine->tile_usage[aiectr_engine_tile(engine, module)].users;
	for (; user; user = user->next_user)
		held |= user->setup.uses;
	aiectr_engine_unlock(engine);

	for (int n = table->counters - 1; n >= table->first_free_counter; n--) {
		if (!(held & BIT_ULL(aiectr_counter_resource(module.module, n))))
			return n;
	}
	return -1;
}
