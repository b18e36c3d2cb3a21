// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every register write that the engine makes is in this file. */

#include "tile.h"

/* AMD's drivers log each refusal, so the pause after one doubles, up to 4 s. */
#define FIRST_PAUSE_NS NSEC_PER_MSEC
#define MOST_DOUBLINGS 12

static u32 tile_read(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		     u32 offset)
{
	return engine->bus->refused ? 0 : engine->bus->read(engine->bus, claim->base + offset);
}

static void tile_write(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		       u32 offset, u32 value)
{
	/* After a read that failed, we no longer know what a write would overwrite. */
	if (!engine->bus->refused)
		engine->bus->write(engine->bus, claim->base + offset, value);
}

/* The word is shared, so the other fields are kept. */
static void tile_update(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			u32 offset, u32 mask, u32 value)
{
	u32 old = tile_read(engine, claim, offset);

	if ((old & mask) != value)
		tile_write(engine, claim, offset, (old & ~mask) | value);
}

/*
 * An access to a tile without a clock may hang the bus; the shim always has one. @previous is the
 * tile that was asked about just before, if any.
 */
bool aiectr_tile_reachable(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_claim *previous)
{
	u32 address = ((u32)claim->column << AIECTR_COLUMN_SHIFT) + engine->chip->column_clock;
	struct aiectr_bus *bus = engine->bus;

	if (engine->detached || claim->column >= aiectr_engine_width(engine) ||
	    (claim->refusals && bus->now_ns(bus) < claim->retry_ns))
		return false;
	if (previous && previous->column == claim->column)
		return previous->clocked;
	if (bus->clock_check == AIECTR_CHECK_CLOCK_NEVER ||
	    (bus->clock_check == AIECTR_CHECK_CLOCK_WHILE_WAITING &&
	     claim->state == AIECTR_STATE_ARMED))
		return true;
	return (bus->read(bus, address) & AIECTR_COLUMN_CLOCKED) && !bus->refused;
}

/* Ends each visit to a tile, and says whether an access of it failed. */
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	struct aiectr_bus *bus = engine->bus;

	if (!bus->refused)
		return false;
	bus->refused = false;
	claim->clocked = false;
	claim->retry_ns = bus->now_ns(bus) + (FIRST_PAUSE_NS << claim->refusals);
	claim->refusals += claim->refusals < MOST_DOUBLINGS;
	return true;
}

void aiectr_event_needs(u32 event, struct aiectr_resources *needs)
{
	if (event >= AIECTR_EVENT_PC_0 && event <= AIECTR_EVENT_PC_3)
		needs->pc_events |= BIT(event - AIECTR_EVENT_PC_0);
	if (event == AIECTR_EVENT_PC_RANGE_0_1 || event == AIECTR_EVENT_GROUP_PC)
		needs->pc_events |= BIT(0) | BIT(1);
	if (event == AIECTR_EVENT_PC_RANGE_2_3 || event == AIECTR_EVENT_GROUP_PC)
		needs->pc_events |= BIT(2) | BIT(3);
	if (event == AIECTR_EVENT_GROUP_STALL)
		needs->stall_mask = 1;
}

/* Names in @conflict the first resource that @claim needs and @held has. */
bool aiectr_find_overlap(const struct aiectr_claim *claim, const struct aiectr_resources *held,
			 struct aiectr_ioc_conflict *conflict)
{
	const u8 overlap[] = {
		[AIECTR_RESOURCE_COUNTER] = claim->setup.uses.counters & held->counters,
		[AIECTR_RESOURCE_PC_EVENT] = claim->setup.uses.pc_events & held->pc_events,
		[AIECTR_RESOURCE_STALL_MASK] = claim->setup.uses.stall_mask & held->stall_mask,
	};

	for (u32 resource = AIECTR_RESOURCE_COUNTER; resource < ARRAY_SIZE(overlap); resource++) {
		if (!overlap[resource])
			continue;
		conflict->resource = resource;
		conflict->unit.module = AIECTR_MODULE_CORE;
		conflict->unit.column = claim->column;
		conflict->unit.row = claim->row;
		conflict->unit.index = __builtin_ctz(overlap[resource]);
		return true;
	}
	return false;
}

static struct aiectr_setup *stranded_in(const struct aiectr_engine *engine,
					const struct aiectr_claim *claim)
{
	return &engine->stranded[claim->column * engine->core_rows + claim->row];
}

static bool halts_on_pc_event(const struct aiectr_engine *engine, const struct aiectr_claim *claim)
{
	return claim->setup.uses.pc_events &&
	       (tile_read(engine, claim, engine->chip->debug_control2) & AIECTR_HALT_ON_PC_EVENT);
}

static enum aiectr_audit audit(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			       const struct aiectr_setup *setup)
{
	enum aiectr_audit result = AIECTR_AUDIT_INTACT;
	u32 value;

	aiectr_for_each_bit(n, setup->uses.pc_events) {
		value = tile_read(engine, claim, engine->chip->pc_event + 4 * n);
		if (!(value & AIECTR_PC_EVENT_VALID))
			result = AIECTR_AUDIT_BROKEN;
		else if (value != setup->pc_event[n])
			return AIECTR_AUDIT_PCS_TAKEN;
	}
	if (setup->uses.stall_mask) {
		value = tile_read(engine, claim, engine->chip->stall_mask);
		if (value != setup->stall_mask)
			return value == AIECTR_STALL_MASK_RESET ? AIECTR_AUDIT_BROKEN :
								  AIECTR_AUDIT_MASK_TAKEN;
	}
	return result;
}

enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_claim *claim)
{
	enum aiectr_audit result = audit(engine, claim, &claim->setup);

	return !result && halts_on_pc_event(engine, claim) ? AIECTR_AUDIT_BROKEN : result;
}

/* What we left in the tile, if all of it is still there. */
static struct aiectr_resources still_stranded(const struct aiectr_engine *engine,
					      const struct aiectr_claim *claim)
{
	const struct aiectr_setup *stranded = stranded_in(engine, claim);

	if (!stranded->uses.counters || audit(engine, claim, stranded) ||
	    (tile_read(engine, claim, engine->chip->control[1]) & stranded->control_mask) !=
		    stranded->control)
		return (struct aiectr_resources){ 0 };
	return stranded->uses;
}

/* The counters that have an event, but for those in @except, and whatever serves them. */
static struct aiectr_resources read_counter_use(const struct aiectr_engine *engine,
						const struct aiectr_claim *claim, u32 except)
{
	const struct aiectr_chip *chip = engine->chip;
	u32 resets = tile_read(engine, claim, chip->reset_events);
	struct aiectr_resources used = { 0 };
	u32 control[ARRAY_SIZE(chip->control)];

	for (size_t i = 0; i < ARRAY_SIZE(control); i++)
		control[i] = tile_read(engine, claim, chip->control[i]);

	aiectr_for_each_bit(n, (BIT(AIECTR_CORE_COUNTERS) - 1) & ~except) {
		u32 field = (u16)(control[n / 2] >> (n % 2 * 16));
		u32 events[] = { field, field >> 8, resets >> (8 * n) };

		/* That cannot count: it is what stop_and_clear() leaves if the bus gives out. */
		if (field == aiectr_control_field(0, AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE))
			events[1] = AIECTR_EVENT_NONE;
		for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
			if (events[i] & AIECTR_EVENT_MASK)
				used.counters |= BIT(n);
			aiectr_event_needs(events[i] & AIECTR_EVENT_MASK, &used);
		}
	}
	return used;
}

/* Whether the registers leave room for @claim. Only reads. */
int aiectr_tile_check(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict)
{
	const struct aiectr_resources halting = { .pc_events = BIT(AIECTR_PC_EVENTS) - 1 };
	const struct aiectr_chip *chip = engine->chip;
	struct aiectr_resources ours, used;

	if (halts_on_pc_event(engine, claim) && aiectr_find_overlap(claim, &halting, conflict)) {
		conflict->holder = AIECTR_HOLDER_DEBUGGER;
		return -EBUSY;
	}
	if (claim->force)
		return 0;

	ours = still_stranded(engine, claim);
	used = read_counter_use(engine, claim, ours.counters);
	aiectr_for_each_bit(n, claim->setup.uses.pc_events & ~ours.pc_events) {
		u32 value = tile_read(engine, claim, chip->pc_event + 4 * n);

		if ((value & AIECTR_PC_EVENT_VALID) &&
		    !(claim->half_armed && value == claim->setup.pc_event[n]))
			used.pc_events |= BIT(n);
	}
	if (aiectr_find_overlap(claim, &used, conflict)) {
		conflict->holder = AIECTR_HOLDER_FOREIGN;
		return -EBUSY;
	}
	return 0;
}

/*
 * Whether clearing the control word halts an open window is undocumented, so the window is first
 * closed by a stop event that is always true.
 */
static void stop_and_clear(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   u32 counters)
{
	const struct aiectr_chip *chip = engine->chip;
	u32 mask = 0, closing = 0;

	aiectr_for_each_bit(n, counters) {
		mask |= aiectr_control_field(n, AIECTR_EVENT_MASK, AIECTR_EVENT_MASK);
		closing |= aiectr_control_field(n, AIECTR_EVENT_NONE, AIECTR_EVENT_TRUE);
	}
	tile_update(engine, claim, chip->control[1], mask, closing);
	tile_update(engine, claim, chip->control[1], mask, 0);
	aiectr_for_each_bit(n, counters)
		tile_write(engine, claim, chip->counter + 4 * n, 0);
}

/* Writes reset values wherever the registers are still ours. */
static void release(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		    const struct aiectr_setup *setup)
{
	const struct aiectr_chip *chip = engine->chip;
	u32 changed = tile_read(engine, claim, chip->control[1]) ^ setup->control;
	struct aiectr_resources foreign;
	u32 ours = 0;

	aiectr_for_each_bit(n, setup->uses.counters) {
		if (!(changed & aiectr_control_field(n, AIECTR_EVENT_MASK, AIECTR_EVENT_MASK)))
			ours |= BIT(n);
	}
	stop_and_clear(engine, claim, ours);

	/* AMD's profiler writes the same PC range as we do, so an equal value proves too little. */
	foreign = read_counter_use(engine, claim, 0);
	aiectr_for_each_bit(n, setup->uses.pc_events & ~foreign.pc_events) {
		if (tile_read(engine, claim, chip->pc_event + 4 * n) == setup->pc_event[n])
			tile_write(engine, claim, chip->pc_event + 4 * n, 0);
	}
	if (setup->uses.stall_mask && !foreign.stall_mask &&
	    tile_read(engine, claim, chip->stall_mask) == setup->stall_mask)
		tile_write(engine, claim, chip->stall_mask, AIECTR_STALL_MASK_RESET);
}

void aiectr_tile_release(const struct aiectr_engine *engine, const struct aiectr_claim *claim)
{
	release(engine, claim, &claim->setup);
}

/* Notes the registers of a tile that has lost its clock, for whoever arms it next to clear. */
void aiectr_tile_strand(const struct aiectr_engine *engine, const struct aiectr_claim *claim)
{
	struct aiectr_setup *stranded = stranded_in(engine, claim);
	const struct aiectr_setup *setup = &claim->setup;

	stranded->uses.counters |= setup->uses.counters;
	stranded->uses.pc_events |= setup->uses.pc_events;
	stranded->uses.stall_mask |= setup->uses.stall_mask;
	stranded->control |= setup->control;
	stranded->control_mask |= setup->control_mask;
	stranded->stall_mask |= setup->stall_mask;
	aiectr_for_each_bit(n, setup->uses.pc_events)
		stranded->pc_event[n] = setup->pc_event[n];
}

static u32 status_offset(const struct aiectr_chip *chip, u32 event)
{
	return chip->event_status + event / 32 * 4;
}

/* Whether @event has fired since its sticky bit was last cleared. */
bool aiectr_tile_event_seen(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			    u32 event)
{
	return tile_read(engine, claim, status_offset(engine->chip, event)) & BIT(event % 32);
}

void aiectr_tile_arm(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	const struct aiectr_chip *chip = engine->chip;

	if (still_stranded(engine, claim).counters)
		release(engine, claim, stranded_in(engine, claim));
	if (engine->bus->refused)
		return;
	memset(stranded_in(engine, claim), 0, sizeof(struct aiectr_setup));

	stop_and_clear(engine, claim, claim->setup.uses.counters);

	aiectr_for_each_bit(n, claim->setup.uses.pc_events)
		tile_write(engine, claim, chip->pc_event + 4 * n, claim->setup.pc_event[n]);
	if (claim->setup.uses.stall_mask)
		tile_write(engine, claim, chip->stall_mask, claim->setup.stall_mask);

	aiectr_for_each_bit(n, claim->setup.uses.counters) {
		struct aiectr_count *count = &claim->count[n];

		/* Only a forced start finds a reset event to clear. */
		tile_update(engine, claim, chip->reset_events, AIECTR_EVENT_MASK << (8 * n), 0);

		/* A sticky bit from an earlier run would vouch for a window that never closes. */
		if (!count->stop_seen && aiectr_tile_event_seen(engine, claim, count->stop_event))
			tile_write(engine, claim, status_offset(chip, count->stop_event),
				   BIT(count->stop_event % 32));
		count->last = 0;
	}

	/* One write, so that the counters start in the same cycle. */
	tile_update(engine, claim, chip->control[1], claim->setup.control_mask,
		    claim->setup.control);
	claim->half_armed = engine->bus->refused;
	if (claim->half_armed)
		return;
	claim->state = AIECTR_STATE_ARMED;
	claim->force = false;
	claim->refusals = 0;
}
