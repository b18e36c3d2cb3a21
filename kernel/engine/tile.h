/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the engine does to one tile. Private to the engine. */
#ifndef AIECTR_TILE_H
#define AIECTR_TILE_H

#include "engine.h"

/* A series of accesses to a tile. It remembers the last word read, as neighbouring fields share it. */
struct aiectr_tile_io {
	const struct aiectr_engine *engine;
	const struct aiectr_allocation *alloc;
	u32 offset;
	u32 word;
};

static inline struct aiectr_field aiectr_io_field(const struct aiectr_tile_io *io,
						  unsigned int resource)
{
	return aiectr_resource_field(io->engine->chip, io->alloc->kind, resource);
}

static inline void aiectr_engine_lock(const struct aiectr_engine *engine)
{
	if (engine->bus->lock)
		engine->bus->lock(engine->bus);
}

static inline void aiectr_engine_unlock(const struct aiectr_engine *engine)
{
	if (engine->bus->unlock)
		engine->bus->unlock(engine->bus);
}

/* The word with the sticky bit of a counter's stop event. */
static inline u32 aiectr_stop_status(const struct aiectr_chip *chip,
				     const struct aiectr_count *count)
{
	return chip->modules[count->unit.module].events + AIECTR_EVENT_STATUS(count->stop_event);
}

/* access.c */
bool aiectr_tile_reachable(const struct aiectr_engine *engine,
			   const struct aiectr_allocation *alloc,
			   const struct aiectr_allocation *previous, bool audit_due);
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_allocation *alloc);
u32 aiectr_io_read(struct aiectr_tile_io *io, u32 offset);
void aiectr_io_write(struct aiectr_tile_io *io, u32 offset, u32 value);
void aiectr_io_update(struct aiectr_tile_io *io, u32 offset, u32 mask, u32 value);
u32 aiectr_io_get(struct aiectr_tile_io *io, struct aiectr_field field);

/* allocator.c */
bool aiectr_find_overlap(const struct aiectr_engine *engine, const struct aiectr_allocation *alloc,
			 u64 taken, struct aiectr_ioc_conflict *conflict);
bool aiectr_tile_reserve(struct aiectr_arming *arming, struct aiectr_allocation *alloc, bool waits,
			 struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder);
bool aiectr_tile_must_yield(const struct aiectr_engine *engine,
			    const struct aiectr_allocation *alloc);
struct aiectr_arming *aiectr_tile_occupant(const struct aiectr_engine *engine,
					   const struct aiectr_allocation *alloc);
struct aiectr_allocation *aiectr_tile_sharer(const struct aiectr_engine *engine,
					     const struct aiectr_allocation *alloc);
void aiectr_tile_drop_sharers(const struct aiectr_engine *engine,
			      const struct aiectr_allocation *alloc);
bool aiectr_tile_leave(const struct aiectr_engine *engine, struct aiectr_allocation *alloc);
void aiectr_tile_unreserve(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			   enum aiectr_ioc_state state);
void aiectr_setup_move(struct aiectr_setup *to, struct aiectr_setup *from, u64 which);
void aiectr_tile_note_leftovers(const struct aiectr_engine *engine, struct aiectr_allocation *alloc);

/* The state of the PC events, masks and routes of an allocation, from best to worst. */
enum aiectr_audit {
	AIECTR_AUDIT_INTACT,
	AIECTR_AUDIT_BROKEN,
	AIECTR_AUDIT_SOURCE_TAKEN,
	AIECTR_AUDIT_PCS_TAKEN,
};

/* inspect.c */
u64 aiectr_io_unchanged(struct aiectr_tile_io *io, const struct aiectr_setup *setup, u64 which);
u64 aiectr_io_counter_use(struct aiectr_tile_io *io, u64 interest, u64 except);
u64 aiectr_io_own_counters(struct aiectr_tile_io *io, const struct aiectr_setup *setup, u64 which);
u64 aiectr_io_own_leftovers(struct aiectr_tile_io *io);
int aiectr_tile_check(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
		      struct aiectr_ioc_conflict *conflict);
enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_allocation *alloc);
bool aiectr_tile_stop_seen(const struct aiectr_engine *engine,
			   const struct aiectr_allocation *alloc, const struct aiectr_count *count);

/* program.c */
void aiectr_tile_arm(struct aiectr_arming *arming, struct aiectr_allocation *alloc);
void aiectr_tile_release(const struct aiectr_engine *engine, struct aiectr_allocation *alloc,
			 enum aiectr_audit audit);

/* sample.c */
bool aiectr_tile_note_yield(struct aiectr_allocation *alloc, bool yielded, u64 now_ns);
void aiectr_column_read(struct aiectr_arming *arming, struct aiectr_column *column);
bool aiectr_column_account(struct aiectr_arming *arming, struct aiectr_column *column, u32 limit);
u32 aiectr_sample_end(struct aiectr_arming *arming, u64 previous_ns);

/* Needs at least one check. It loads two words for each, even where a mask is zero. */
static inline bool aiectr_checks_pass(const struct aiectr_expectation *checks,
				      const struct aiectr_expectation *end, const u32 *words)
{
	do {
		if ((aiectr_load_pair(words).both & aiectr_load_pair(checks->mask).both) !=
		    aiectr_load_pair(checks->value).both)
			return false;
		words += 2;
	} while (++checks != end);
	return true;
}

static inline u64 aiectr_total(const struct aiectr_arming *arming, u32 position)
{
	return arming->values[position].total + arming->last[position];
}

/* Says that a counter's total is @total when it reads @raw. */
static inline void aiectr_set_total(struct aiectr_arming *arming, u32 position, u64 total, u32 raw)
{
	arming->values[position].total = total - raw;
	arming->last[position] = raw;
	arming->earlier[position] = raw;
}

#endif /* AIECTR_TILE_H */
