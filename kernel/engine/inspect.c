// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds out from a tile's registers who uses what. Nothing here writes. */

#include "tile.h"

/* Those of @which whose fields are as @setup has them. */
u64 aiectr_visit_unchanged(struct aiectr_visit *visit, const struct aiectr_setup *setup, u64 which)
{
	u64 unchanged = 0;

	aiectr_for_each_bit(n, which) {
		if (aiectr_visit_get(visit, aiectr_visit_field(visit, n)) == setup->value[n])
			unchanged |= BIT_ULL(n);
	}
	return unchanged;
}

static u64 counters_of(const struct aiectr_chip *chip, unsigned int module)
{
	return (BIT_ULL(chip->modules[module].counters) - 1) << aiectr_counter_resource(module, 0);
}

static u64 counter_needs(const struct aiectr_chip *chip, unsigned int module, u32 events)
{
	return aiectr_event_needs(chip, module, (u8)events) |
	       aiectr_event_needs(chip, module, events >> 8);
}

static u64 module_use(struct aiectr_visit *visit, unsigned int module, u64 except)
{
	const struct aiectr_chip *chip = visit->engine->chip;
	u64 counters = counters_of(chip, module) & ~except, used = 0;

	aiectr_for_each_bit(n, counters) {
		u32 events = aiectr_visit_get(visit, aiectr_visit_field(visit, n));

		/* That cannot count: it is what stopping a counter leaves if the bus gives out. */
		if (events && events != aiectr_counter_value(AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE))
			used |= BIT_ULL(n) | counter_needs(chip, module, events);
	}
	aiectr_for_each_bit(n, counters) {
		u32 event = aiectr_visit_get(visit,
					     aiectr_reset_event_field(chip, visit->claim->kind, n));

		if (event)
			used |= BIT_ULL(n) | aiectr_event_needs(chip, module, event);
	}
	return used;
}

/*
 * The counters that have an event, but for those in @except, and whatever serves them. A memory
 * module is looked at only if it could use anything of @interest.
 */
u64 aiectr_visit_counter_use(struct aiectr_visit *visit, u64 interest, u64 except)
{
	u64 memory = counters_of(visit->engine->chip, AIECTR_MODULE_MEMORY) | AIECTR_ALL_BROADCASTS;
	u64 used = module_use(visit, visit->claim->kind, except);

	if (visit->claim->kind == AIECTR_MODULE_CORE && (interest & memory))
		used |= module_use(visit, AIECTR_MODULE_MEMORY, except);
	return used;
}

static bool is_idle(unsigned int resource, struct aiectr_field field, u32 value)
{
	return BIT_ULL(resource) & AIECTR_ALL_PCS ? !(value & AIECTR_PC_EVENT_VALID) :
						    value == field.idle;
}

static bool any_is_set(struct aiectr_visit *visit, u64 resources)
{
	aiectr_for_each_bit(n, resources) {
		struct aiectr_field field = aiectr_visit_field(visit, n);

		if (!is_idle(n, field, aiectr_visit_get(visit, field)))
			return true;
	}
	return false;
}

/* The counters of @setup whose events depend on any of @sources. */
static u64 counters_served(const struct aiectr_visit *visit, const struct aiectr_setup *setup,
			   u64 sources)
{
	const struct aiectr_chip *chip = visit->engine->chip;
	u64 counters = 0;

	aiectr_for_each_bit(n, setup->uses & AIECTR_ALL_COUNTERS) {
		struct aiectr_ioc_unit unit;

		aiectr_resource_name(chip, visit->claim->kind, n, &unit);
		if (sources & counter_needs(chip, unit.module, setup->value[n]))
			counters |= BIT_ULL(n);
	}
	return counters;
}

/*
 * Those counters in @which that are still ours. XRT counts a port with the same control value as we
 * do, so a counter is not if its port slot or DMA selector has been given another source.
 */
u64 aiectr_visit_own_counters(struct aiectr_visit *visit, const struct aiectr_setup *setup,
			      u64 which)
{
	u64 taken = 0;

	aiectr_for_each_bit(n, which & AIECTR_ALL_SLOTS) {
		struct aiectr_field field = aiectr_visit_field(visit, n);
		u32 value = aiectr_visit_get(visit, field);

		if (value != setup->value[n] && value != field.idle)
			taken |= BIT_ULL(n);
	}
	return aiectr_visit_unchanged(visit, setup, which & AIECTR_ALL_COUNTERS) &
	       ~counters_served(visit, setup, taken);
}

/*
 * What we left in the tile and is still ours. AMD's profiler uses the same events as we do, so a
 * counter is not if what serves it has changed. The caller holds the lock.
 */
u64 aiectr_visit_stranded(struct aiectr_visit *visit)
{
	const struct aiectr_setup *stranded = &visit->engine->tenancies[visit->claim->tile].stranded;
	u64 changed = stranded->uses & ~aiectr_visit_unchanged(visit, stranded, stranded->uses);

	/* A PC event that we had not yet set, or had reset already, is no sign of another program. */
	if (stranded->partial ? any_is_set(visit, changed & AIECTR_ALL_PCS) :
				changed & AIECTR_ALL_PCS)
		changed |= AIECTR_ALL_PCS;
	return stranded->uses & ~changed & ~counters_served(visit, stranded, changed);
}

static bool halts_on_pc_event(struct aiectr_visit *visit)
{
	return (visit->claim->setup.uses & AIECTR_ALL_PCS) &&
	       (aiectr_visit_read(visit, visit->engine->chip->debug_control2) &
		AIECTR_HALT_ON_PC_EVENT);
}

static u32 broadcast_source(struct aiectr_visit *visit, unsigned int module, unsigned int channel)
{
	const struct aiectr_module *table = &visit->engine->chip->modules[module];

	return aiectr_visit_read(visit, table->events + AIECTR_BROADCAST_SOURCE(channel)) &
	       table->event_mask;
}

/* What the core's broadcasts depend on, leaving out the channels in @except. */
static u64 broadcast_use(struct aiectr_visit *visit, u64 except)
{
	u64 used = 0;

	aiectr_for_each_bit(channel, (AIECTR_ALL_BROADCASTS & ~except) >> AIECTR_FIRST_BROADCAST)
		used |= aiectr_event_needs(visit->engine->chip, AIECTR_MODULE_CORE,
					   broadcast_source(visit, AIECTR_MODULE_CORE, channel));
	return used;
}

/* Those of @wanted that somebody has set up. A group mask is in use only if it serves something. */
static u64 source_use(struct aiectr_visit *visit, u64 wanted, u64 ours)
{
	const struct aiectr_claim *claim = visit->claim;
	u64 used = 0, masks;

	aiectr_for_each_bit(n, wanted) {
		struct aiectr_field field = aiectr_visit_field(visit, n);
		u32 value = aiectr_visit_get(visit, field);

		if (!is_idle(n, field, value))
			used |= BIT_ULL(n);
		if (n >= AIECTR_FIRST_BROADCAST &&
		    broadcast_source(visit, AIECTR_MODULE_MEMORY, n - AIECTR_FIRST_BROADCAST))
			used |= BIT_ULL(n);
	}

	masks = used & AIECTR_ALL_GROUPS;
	if (masks && claim->kind == AIECTR_MODULE_CORE)
		masks &= ~broadcast_use(visit, ours);
	return used & ~masks;
}

/* Whether the registers leave room for @claim. */
int aiectr_tile_check(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_visit visit = { .engine = engine, .claim = claim };
	u64 ours, used;

	if (halts_on_pc_event(&visit) &&
	    aiectr_find_overlap(engine, claim, AIECTR_ALL_PCS, conflict)) {
		conflict->holder = AIECTR_HOLDER_DEBUGGER;
		return -EBUSY;
	}
	if (claim->force)
		return 0;

	aiectr_engine_lock(engine);
	ours = aiectr_visit_stranded(&visit);
	if (claim->setup.partial)
		ours |= aiectr_visit_unchanged(&visit, &claim->setup, claim->setup.uses);
	used = aiectr_visit_counter_use(&visit, claim->setup.uses, ours) |
	       source_use(&visit, claim->setup.uses & ~AIECTR_ALL_COUNTERS & ~ours, ours);
	aiectr_engine_unlock(engine);

	if (aiectr_find_overlap(engine, claim, used, conflict)) {
		conflict->holder = AIECTR_HOLDER_FOREIGN;
		return -EBUSY;
	}
	return 0;
}

static bool blocks_our_broadcasts(struct aiectr_visit *visit)
{
	u32 channels = visit->claim->setup.uses >> AIECTR_FIRST_BROADCAST;
	u32 events = visit->engine->chip->modules[AIECTR_MODULE_CORE].events;

	return channels &&
	       (aiectr_visit_read(visit, events + AIECTR_BLOCK_VALUE(AIECTR_EAST)) & channels);
}

enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_claim *claim)
{
	struct aiectr_visit visit = { .engine = engine, .claim = claim };
	bool broken = false;

	aiectr_for_each_bit(n, claim->setup.uses & ~AIECTR_ALL_COUNTERS) {
		struct aiectr_field field = aiectr_visit_field(&visit, n);
		u32 value = aiectr_visit_get(&visit, field);

		if (value == claim->setup.value[n])
			continue;
		if (!is_idle(n, field, value))
			return BIT_ULL(n) & AIECTR_ALL_PCS ? AIECTR_AUDIT_PCS_TAKEN :
							     AIECTR_AUDIT_SOURCE_TAKEN;
		broken = true;
	}
	return broken || halts_on_pc_event(&visit) || blocks_our_broadcasts(&visit) ?
		       AIECTR_AUDIT_BROKEN :
		       AIECTR_AUDIT_INTACT;
}

/* Whether a counter's stop event has fired since its sticky bit was last cleared. */
bool aiectr_tile_stop_seen(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_count *count)
{
	struct aiectr_visit visit = { .engine = engine, .claim = claim };

	if (count->stop_event / 32 >= engine->chip->modules[count->unit.module].status_words)
		return false;
	return aiectr_visit_read(&visit, aiectr_stop_status(engine->chip, count)) &
	       BIT(count->stop_event % 32);
}
