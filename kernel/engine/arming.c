// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes and returns an arming's resources. */

#include "tile.h"

static bool holds_resources(const struct aiectr_claim *claim)
{
	return claim->state == AIECTR_STATE_ARMED || claim->state == AIECTR_STATE_WAITING;
}

static struct aiectr_arming *find_holder(const struct aiectr_engine *engine,
					 const struct aiectr_claim *claim,
					 struct aiectr_ioc_conflict *conflict)
{
	for (struct aiectr_arming *other = engine->running; other; other = other->next) {
		const struct aiectr_claim *held = aiectr_arming_tile(other, claim->column,
								     claim->row);

		if (holds_resources(held) && aiectr_find_overlap(claim, &held->setup.uses, conflict))
			return other;
	}
	return NULL;
}

/**
 * aiectr_arming_start() - take the resources and start counting, or change nothing
 * @arming: prepared by aiectr_arming_init()
 * @force: overwrite registers that no arming of ours holds
 * @conflict: on failure, what is in the way
 * @holder: on failure, the arming that holds it, or NULL
 *
 * A tile that cannot be reached waits, and a later sample starts it.
 *
 * Return: 0 or -EBUSY.
 */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	struct aiectr_engine *engine = arming->engine;
	int err;

	aiectr_for_each_claim(claim, arming) {
		*holder = find_holder(engine, claim, conflict);
		if (*holder) {
			conflict->holder = AIECTR_HOLDER_SESSION;
			return -EBUSY;
		}
		claim->force = force;
		claim->clocked = aiectr_tile_reachable(engine, claim, NULL);
		err = claim->clocked ? aiectr_tile_check(engine, claim, conflict) : 0;
		if (!aiectr_tile_refused(engine, claim) && err)
			return err;
	}

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_claim(claim, arming) {
		claim->state = AIECTR_STATE_WAITING;
		if (claim->clocked)
			aiectr_tile_arm(engine, claim);
		aiectr_tile_refused(engine, claim);
	}
	arming->end_ns = engine->bus->now_ns(engine->bus);
	arming->full_begin_ns = arming->begin_ns;

	arming->force = force;
	arming->running = true;
	arming->next = engine->running;
	engine->running = arming;
	return 0;
}

/* Takes a last sample, clears the registers, and leaves the tiles that were ours in @state. */
static void withdraw(struct aiectr_arming *arming, enum aiectr_ioc_state state)
{
	const struct aiectr_engine *engine = arming->engine;

	arming->audit_ns = 0;
	aiectr_arming_sample(arming);
	aiectr_for_each_claim(claim, arming) {
		if (claim->state == AIECTR_STATE_ARMED)
			aiectr_tile_release(engine, claim);
		if (aiectr_tile_refused(engine, claim))
			aiectr_tile_strand(engine, claim);
		if (holds_resources(claim))
			claim->state = state;
	}
}

/* Takes a last sample and gives everything back. The totals remain. */
void aiectr_arming_stop(struct aiectr_arming *arming)
{
	struct aiectr_arming **link = &arming->engine->running;

	if (!arming->running)
		return;

	withdraw(arming, AIECTR_STATE_IDLE);

	while (*link != arming)
		link = &(*link)->next;
	*link = arming->next;
	arming->running = false;
}

/* The bus now leads to a partition. The running armings count on there, each with a new chance. */
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns)
{
	struct aiectr_ioc_conflict conflict;

	if (start_column != engine->start_column)
		memset(engine->stranded, 0, aiectr_engine_tiles(engine) * sizeof(*engine->stranded));
	engine->start_column = start_column;
	engine->partition_columns = columns;
	engine->detached = false;

	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next) {
		aiectr_for_each_claim(claim, arming) {
			if (!holds_resources(claim) && !find_holder(engine, claim, &conflict))
				claim->state = AIECTR_STATE_WAITING;
			claim->force = arming->force;
			claim->refusals = 0;
		}
		aiectr_arming_sample(arming);
	}
}

/* The last use of the bus until the next attachment, for which the running armings wait. */
void aiectr_engine_detach(struct aiectr_engine *engine)
{
	for (struct aiectr_arming *arming = engine->running; arming; arming = arming->next)
		withdraw(arming, AIECTR_STATE_WAITING);
	engine->detached = true;
}

/* Whether any tile of any arming waits for its clock. */
bool aiectr_engine_waits(const struct aiectr_engine *engine)
{
	for (const struct aiectr_arming *arming = engine->running; arming; arming = arming->next) {
		aiectr_for_each_claim(claim, arming) {
			if (claim->state == AIECTR_STATE_WAITING)
				return true;
		}
	}
	return false;
}

/* Armed if any tile counts, waiting if any waits, and otherwise idle. */
enum aiectr_ioc_state aiectr_arming_state(const struct aiectr_arming *arming)
{
	enum aiectr_ioc_state state = AIECTR_STATE_IDLE;

	aiectr_for_each_claim(claim, arming) {
		if (holds_resources(claim) && claim->state > state)
			state = claim->state;
	}
	return state;
}
