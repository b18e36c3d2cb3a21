// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes and returns an arming's resources. */

#include "tile.h"

/* Frees the resources of the claims that hold any. */
static void leave_all(struct aiectr_arming *arming)
{
	aiectr_for_each_claim(claim, arming)
		aiectr_tile_leave(arming->engine, claim, AIECTR_STATE_IDLE);
}

static int take_tile(const struct aiectr_engine *engine, struct aiectr_claim *claim, bool force,
		     struct aiectr_ioc_conflict *conflict)
{
	int err;

	if (!aiectr_tile_take(engine, claim, conflict)) {
		conflict->holder = AIECTR_HOLDER_SESSION;
		return -EBUSY;
	}
	claim->force = force;
	claim->clocked = aiectr_tile_reachable(engine, claim, NULL, false);
	err = claim->clocked ? aiectr_tile_check(engine, claim, conflict) : 0;
	return aiectr_tile_refused(engine, claim) ? 0 : err;
}

/* As aiectr_arming_start(), but the engine does not list the arming, so no lock is needed for that. */
int aiectr_arming_take(struct aiectr_arming *arming, bool force,
		       struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_claim(claim, arming) {
		if (take_tile(engine, claim, force, conflict)) {
			leave_all(arming);
			return -EBUSY;
		}
	}

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_claim(claim, arming) {
		if (claim->clocked)
			aiectr_tile_arm(arming, claim);
		aiectr_tile_refused(engine, claim);
	}
	arming->end_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_column(column, arming)
		column->whole_ns = arming->begin_ns;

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
	const struct aiectr_claim *claim = aiectr_arming_claim(arming, conflict->unit);

	for (struct aiectr_arming *other = arming->engine->running; other; other = other->next) {
		const struct aiectr_claim *held = aiectr_arming_claim(other, conflict->unit);

		if (held && aiectr_claim_holds(held) &&
		    aiectr_find_overlap(arming->engine, claim, held->setup.uses, conflict))
			return other;
	}
	return NULL;
}

/**
 * aiectr_arming_start() - take the resources and start counting, or change nothing
 * @arming: prepared by aiectr_arming_init()
 * @force: overwrite registers that no arming of ours holds
 * @conflict: on failure, what is in the way
 * @holder: on failure, the listed arming that holds it, or NULL
 *
 * A tile that cannot be reached waits, and a later sample starts it.
 *
 * Return: 0 or -EBUSY.
 */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	int err = aiectr_arming_take(arming, force, conflict);

	*holder = NULL;
	/* At the end of the list, so that the oldest is armed first in a new partition. */
	if (!err)
		*link_to(arming->engine, NULL) = arming;
	else if (conflict->holder == AIECTR_HOLDER_SESSION)
		*holder = find_holder(arming, conflict);
	return err;
}

/* Takes a last sample and clears the registers. The tiles that were ours then wait. */
static void withdraw(struct aiectr_arming *arming)
{
	const struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_column(column, arming)
		column->audit_ns = 0;
	aiectr_arming_sample(arming);
	aiectr_for_each_claim(claim, arming) {
		if (claim->state == AIECTR_STATE_WAITING && claim->setup.partial)
			aiectr_tile_strand(engine, claim);
		if (claim->state != AIECTR_STATE_ARMED)
			continue;
		aiectr_tile_release(engine, claim, 0);
		if (aiectr_tile_refused(engine, claim))
			aiectr_tile_strand(engine, claim);
		claim->state = AIECTR_STATE_WAITING;
	}
}

/* Undoes aiectr_arming_take(), after a last sample. The totals remain. */
void aiectr_arming_give_back(struct aiectr_arming *arming)
{
	withdraw(arming);
	leave_all(arming);
	arming->running = false;
}

/* Undoes aiectr_arming_start() likewise, if that is still to do. */
void aiectr_arming_stop(struct aiectr_arming *arming)
{
	if (!arming->running)
		return;
	aiectr_arming_give_back(arming);
	*link_to(arming->engine, arming) = arming->next;
	arming->next = NULL;
}

/* The bus now leads to a partition. The running armings count on there, each with a new chance. */
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns)
{
	struct aiectr_ioc_conflict conflict;

	for (u32 i = 0; start_column != engine->start_column && i < aiectr_engine_tiles(engine); i++)
		memset(&engine->tenancies[i].stranded, 0, sizeof(struct aiectr_setup));
	engine->start_column = start_column;
	engine->partition_columns = columns;
	engine->detached = false;
	engine->bus->has_refused = false;

	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next) {
		aiectr_for_each_claim(claim, arming) {
			if (!aiectr_claim_holds(claim))
				aiectr_tile_take(engine, claim, &conflict);
			claim->force = arming->force;
			claim->refusals = 0;
		}
		aiectr_arming_sample(arming);
	}
}

/*
 * The last use of the bus until the next attachment, for which the running armings wait. If the
 * partition is @torn_down already, no register is touched and the last interval is lost.
 */
void aiectr_engine_detach(struct aiectr_engine *engine, bool torn_down)
{
	engine->detached |= torn_down;
	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next)
		withdraw(arming);
	engine->detached = true;
}

/* Whether any of its tiles waits for its clock. */
bool aiectr_arming_waits(const struct aiectr_arming *arming)
{
	aiectr_for_each_claim(claim, arming) {
		if (claim->state == AIECTR_STATE_WAITING)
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
