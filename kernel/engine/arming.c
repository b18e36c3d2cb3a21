// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Starts and stops armings, and moves them from one partition to the next. */

#include "tile.h"

/* Frees the resources of every tile of the arming. */
static void unreserve_all(struct aiectr_arming *arming)
{
	aiectr_for_each_alloc(alloc, arming)
		aiectr_tile_unreserve(arming->engine, alloc, AIECTR_STATE_IDLE);
}

/* The tile, which must be armed, then waits. */
static void disarm_tile(const struct aiectr_engine *engine, struct aiectr_allocation *alloc)
{
	aiectr_tile_release(engine, alloc, AIECTR_AUDIT_INTACT);
	if (aiectr_tile_refused(engine, alloc))
		aiectr_tile_note_leftovers(engine, alloc);
	alloc->state = AIECTR_STATE_WAITING;
}

static void take_last_sample(struct aiectr_arming *arming)
{
	aiectr_for_each_column(column, arming)
		column->audit_ns = 0;
	aiectr_arming_sample(arming);
}

/* Disarms the tiles that another arming is to have. The totals keep all that was counted so far. */
static void yield_tiles(struct aiectr_arming *arming)
{
	bool lost = false;

	take_last_sample(arming);
	aiectr_for_each_column(column, arming) {
		aiectr_for_each_alloc(alloc, column) {
			if (alloc->state != AIECTR_STATE_ARMED ||
			    !aiectr_tile_must_yield(arming->engine, alloc))
				continue;
			disarm_tile(arming->engine, alloc);
			aiectr_tile_note_yield(alloc, true, arming->end_ns);
			alloc->lost_intervals++;
			lost = true;
			column->fast_until_ns = 0;
			column->all_zero = false;
		}
	}
	arming->lost_intervals += lost;
}

static void make_others_yield(const struct aiectr_arming *arming)
{
	struct aiectr_arming *other;

	aiectr_for_each_alloc(alloc, arming) {
		while (aiectr_alloc_is_held(alloc) &&
		       (other = aiectr_tile_occupant(arming->engine, alloc)))
			yield_tiles(other);
	}
}

static int reserve_all(struct aiectr_arming *arming, struct aiectr_ioc_conflict *conflict,
		       struct aiectr_arming **holder)
{
	aiectr_for_each_alloc(alloc, arming) {
		if (!aiectr_tile_reserve(arming, alloc, arming->flags & AIECTR_START_WAIT, conflict,
					 holder)) {
			conflict->holder = AIECTR_HOLDER_SESSION;
			return -EBUSY;
		}
	}
	make_others_yield(arming);
	return 0;
}

static int check_all(struct aiectr_arming *arming, bool force, struct aiectr_ioc_conflict *conflict)
{
	const struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_alloc(alloc, arming) {
		int err = 0;

		alloc->force = force;
		alloc->clocked = aiectr_tile_reachable(engine, alloc, NULL, false);
		if (alloc->clocked && aiectr_tile_must_yield(engine, alloc))
			aiectr_tile_note_yield(alloc, true, engine->bus->now_ns(engine->bus));
		else if (alloc->clocked)
			err = aiectr_tile_check(engine, alloc, conflict);
		if (!aiectr_tile_refused(engine, alloc) && err)
			return err;
	}
	return 0;
}

static int acquire(struct aiectr_arming *arming, bool force, struct aiectr_ioc_conflict *conflict,
		   struct aiectr_arming **holder)
{
	struct aiectr_engine *engine = arming->engine;

	*holder = NULL;
	if (reserve_all(arming, conflict, holder) || check_all(arming, force, conflict)) {
		unreserve_all(arming);
		return -EBUSY;
	}

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_alloc(alloc, arming) {
		if (alloc->clocked && !alloc->yielded)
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

/*
 * As aiectr_arming_start(), but leaves the arming out of the engine's list, and so needs no lock. It
 * must have no priority.
 */
int aiectr_arming_acquire(struct aiectr_arming *arming, bool force,
			  struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_arming *holder;

	return acquire(arming, force, conflict, &holder);
}

static struct aiectr_arming **link_to(struct aiectr_engine *engine,
				      const struct aiectr_arming *arming)
{
	struct aiectr_arming **link = &engine->running;

	while (*link != arming)
		link = &(*link)->next;
	return link;
}

/**
 * aiectr_arming_start() - take the resources and start counting, or change nothing
 * @arming: prepared by aiectr_arming_init()
 * @force: overwrite registers that no arming of ours holds
 * @conflict: on failure, what is in the way
 * @holder: on failure, the running arming that holds that resource, or NULL
 *
 * A tile that cannot be reached waits, and a later sample starts it. Armings of a lower priority
 * yield before the registers are checked, so they lose an interval even if that check fails.
 *
 * Return: 0 or -EBUSY.
 */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	int err;

	arming->listed = true;
	err = acquire(arming, force, conflict, holder);
	/* At the end of the list, so that the oldest is armed first in a new partition. */
	if (!err)
		*link_to(arming->engine, NULL) = arming;
	return err;
}

/* Takes a last sample and clears the registers. The tiles that were armed are then waiting. */
static void disarm_tiles(struct aiectr_arming *arming)
{
	const struct aiectr_engine *engine = arming->engine;

	take_last_sample(arming);
	aiectr_for_each_alloc(alloc, arming) {
		if (alloc->state == AIECTR_STATE_WAITING && alloc->setup.partial)
			aiectr_tile_note_leftovers(engine, alloc);
		if (alloc->state == AIECTR_STATE_ARMED)
			disarm_tile(engine, alloc);
		alloc->yielded = false;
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

/* Leftovers belong to the columns that they are in. */
static void set_start_column(struct aiectr_engine *engine, u16 start_column)
{
	for (u32 i = 0; start_column != engine->start_column && i < aiectr_engine_tiles(engine); i++)
		memset(&engine->tile_usage[i].leftovers, 0, sizeof(struct aiectr_setup));
	engine->start_column = start_column;
}

/* Nobody could be told of a conflict now. A tile that may not yield stays displaced. */
static void reserve_again(struct aiectr_arming *arming)
{
	struct aiectr_ioc_conflict conflict;
	struct aiectr_arming *holder;

	aiectr_for_each_alloc(alloc, arming) {
		if (!aiectr_alloc_is_held(alloc))
			aiectr_tile_reserve(arming, alloc, true, &conflict, &holder);
	}
}

/*
 * Makes a detached engine use @tile_usage, for the partition at @start_column. Several engines may
 * have the same there, and their armings then share and yield as those of one engine do. The caller
 * serializes the use of all of them, and calls aiectr_engine_attach() next if the table is shared.
 */
void aiectr_engine_move(struct aiectr_engine *engine, u16 start_column,
			struct aiectr_tile_usage *tile_usage)
{
	struct aiectr_arming *arming;

	set_start_column(engine, start_column);
	for (arming = engine->running; arming; arming = arming->next) {
		aiectr_for_each_alloc(alloc, arming)
			aiectr_tile_unreserve(engine, alloc, AIECTR_STATE_DISPLACED);
	}
	/* Whoever uses a tile already knows it better. */
	for (u32 i = 0; i < aiectr_engine_tiles(engine); i++) {
		if (!tile_usage[i].users)
			tile_usage[i].leftovers = engine->tile_usage[i].leftovers;
	}
	engine->tile_usage = tile_usage;
	for (arming = engine->running; arming; arming = arming->next)
		reserve_again(arming);
}

/*
 * Call this when the bus has a new partition. The running armings go on counting there, even in
 * tiles where they were displaced.
 */
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns)
{
	set_start_column(engine, start_column);
	engine->partition_columns = columns;
	engine->detached = false;
	engine->bus->has_refused = false;

	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next) {
		reserve_again(arming);
		make_others_yield(arming);
		aiectr_for_each_alloc(alloc, arming) {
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

/* Clears the registers for an engine elsewhere. The armings go on once the caller clears @yields. */
void aiectr_engine_yield(struct aiectr_engine *engine)
{
	engine->yields = true;
	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next)
		yield_tiles(arming);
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
