// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Starts and stops armings, and moves them from one partition to the next. */

#include "tile.h"

/* Frees the resources of every tile of the arming. */
static void unreserve_all(struct aiectr_arming *arming)
{
	aiectr_for_each_alloc(alloc, arming)
		aiectr_tile_unreserve(arming->engine, alloc, AIECTR_STATE_IDLE);
}

static int reserve_and_check(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			     bool force, struct aiectr_ioc_conflict *conflict)
{
	int err;

	if (!aiectr_tile_reserve(engine, alloc, conflict)) {
		conflict->holder = AIECTR_HOLDER_SESSION;
		return -EBUSY;
	}
	alloc->force = force;
	alloc->clocked = aiectr_tile_reachable(engine, alloc, NULL, false);
	err = alloc->clocked ? aiectr_tile_check(engine, alloc, conflict) : 0;
	return aiectr_tile_refused(engine, alloc) ? 0 : err;
}

/*
 * As aiectr_arming_start(), but leaves the arming out of the engine's list, and so needs no lock.
 */
int aiectr_arming_acquire(struct aiectr_arming *arming, bool force,
			  struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_alloc(alloc, arming) {
		if (reserve_and_check(engine, alloc, force, conflict)) {
			unreserve_all(arming);
			return -EBUSY;
		}
	}

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_alloc(alloc, arming) {
		if (alloc->clocked)
			aiectr_tile_arm(arming, alloc);
		aiectr_tile_refused(engine, alloc);
	}
	arming->end_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_column(column, arming)
		column->full_read_ns = arming->begin_ns;

	arming->force = force;
	arming->running = true;
	return 0;
}

static struct aiectr_arming **link_to(struct aiectr_engine *engine,
				      const struct aiectr_arming *arming)
{
	struct aiectr_arming **link = &engine->running;

	while (*link != arming)
		link = &(*link)->next;
	return link;
}

static struct aiectr_arming *find_holder(const struct aiectr_arming *arming,
					 struct aiectr_ioc_conflict *conflict)
{
	const struct aiectr_allocation *alloc = aiectr_arming_find_alloc(arming, conflict->unit);

	for (struct aiectr_arming *other = arming->engine->running; other; other = other->next) {
		const struct aiectr_allocation *held = aiectr_arming_find_alloc(other,
										conflict->unit);

		if (held && aiectr_alloc_is_held(held) &&
		    aiectr_find_overlap(arming->engine, alloc, held->setup.uses, conflict))
			return other;
	}
	return NULL;
}

/**
 * aiectr_arming_start() - take the resources and start counting, or change nothing
 * @arming: prepared by aiectr_arming_init()
 * @force: overwrite registers that no arming of ours holds
 * @conflict: on failure, what is in the way
 * @holder: on failure, the running arming that holds that resource, or NULL
 *
 * A tile that cannot be reached waits, and a later sample starts it.
 *
 * Return: 0 or -EBUSY.
 */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	int err = aiectr_arming_acquire(arming, force, conflict);

	*holder = NULL;
	/* At the end of the list, so that the oldest is armed first in a new partition. */
	if (!err)
		*link_to(arming->engine, NULL) = arming;
	else if (conflict->holder == AIECTR_HOLDER_SESSION)
		*holder = find_holder(arming, conflict);
	return err;
}

/* Takes a last sample and clears the registers. The tiles that were armed are then waiting. */
static void disarm_tiles(struct aiectr_arming *arming)
{
	const struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_column(column, arming)
		column->audit_ns = 0;
	aiectr_arming_sample(arming);
	aiectr_for_each_alloc(alloc, arming) {
		if (alloc->state == AIECTR_STATE_WAITING && alloc->setup.partial)
			aiectr_tile_note_leftovers(engine, alloc);
		if (alloc->state != AIECTR_STATE_ARMED)
			continue;
		aiectr_tile_release(engine, alloc, 0);
		if (aiectr_tile_refused(engine, alloc))
			aiectr_tile_note_leftovers(engine, alloc);
		alloc->state = AIECTR_STATE_WAITING;
	}
}

/* Undoes aiectr_arming_acquire(), after a last sample. The totals remain. */
void aiectr_arming_release(struct aiectr_arming *arming)
{
	disarm_tiles(arming);
	unreserve_all(arming);
	arming->running = false;
}

/* Undoes aiectr_arming_start(), after a last sample. Does nothing if the arming has stopped. */
void aiectr_arming_stop(struct aiectr_arming *arming)
{
	if (!arming->running)
		return;
	aiectr_arming_release(arming);
	*link_to(arming->engine, arming) = arming->next;
	arming->next = NULL;
}

/*
 * Call this when the bus has a new partition. The running armings go on counting there, even in
 * tiles where they were displaced.
 */
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns)
{
	struct aiectr_ioc_conflict conflict;

	for (u32 i = 0; start_column != engine->start_column && i < aiectr_engine_tiles(engine); i++)
		memset(&engine->tile_usage[i].leftovers, 0, sizeof(struct aiectr_setup));
	engine->start_column = start_column;
	engine->partition_columns = columns;
	engine->detached = false;
	engine->bus->has_refused = false;

	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next) {
		aiectr_for_each_alloc(alloc, arming) {
			if (!aiectr_alloc_is_held(alloc))
				aiectr_tile_reserve(engine, alloc, &conflict);
			alloc->force = arming->force;
			alloc->refusals = 0;
		}
		aiectr_arming_sample(arming);
	}
}

/*
 * Call this before the bus loses its partition. The running armings then wait for the next one. If
 * the partition is @torn_down already, no register is touched and the last interval is lost.
 */
void aiectr_engine_detach(struct aiectr_engine *engine, bool torn_down)
{
	engine->detached |= torn_down;
	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next)
		disarm_tiles(arming);
	engine->detached = true;
}

/* Whether any tile of the arming is waiting for its clock. */
bool aiectr_arming_waits(const struct aiectr_arming *arming)
{
	aiectr_for_each_alloc(alloc, arming) {
		if (alloc->state == AIECTR_STATE_WAITING)
			return true;
	}
	return false;
}

bool aiectr_engine_waits(const struct aiectr_engine *engine)
{
	const struct aiectr_arming *arming = engine->running;

	while (arming && !aiectr_arming_waits(arming))
		arming = arming->next;
	return arming;
}
