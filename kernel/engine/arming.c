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
 * A tile whose column has no clock waits, and a later sample starts it.
 *
 * Return: 0 or -EBUSY.
 */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder)
{
	struct aiectr_engine *engine = arming->engine;

	aiectr_for_each_claim(claim, arming) {
		*holder = find_holder(engine, claim, conflict);
		if (*holder) {
			conflict->holder = AIECTR_HOLDER_SESSION;
			return -EBUSY;
		}
		claim->force = force;
		claim->clocked = aiectr_column_clocked(engine, claim->column);
		if (claim->clocked && aiectr_tile_check(engine, claim, conflict))
			return -EBUSY;
	}

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	aiectr_for_each_claim(claim, arming) {
		claim->state = AIECTR_STATE_WAITING;
		if (claim->clocked)
			aiectr_tile_arm(engine, claim);
	}
	arming->end_ns = engine->bus->now_ns(engine->bus);
	arming->full_begin_ns = arming->begin_ns;

	arming->running = true;
	arming->next = engine->running;
	engine->running = arming;
	return 0;
}

/* Takes a last sample and gives everything back. The totals remain. */
void aiectr_arming_stop(struct aiectr_arming *arming)
{
	struct aiectr_arming **link = &arming->engine->running;

	if (!arming->running)
		return;

	arming->audit_ns = 0;
	aiectr_arming_sample(arming);
	aiectr_for_each_claim(claim, arming) {
		if (claim->state == AIECTR_STATE_ARMED)
			aiectr_tile_release(arming->engine, claim);
		if (holds_resources(claim))
			claim->state = AIECTR_STATE_IDLE;
	}

	while (*link != arming)
		link = &(*link)->next;
	*link = arming->next;
	arming->running = false;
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
