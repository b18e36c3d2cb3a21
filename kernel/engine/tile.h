/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the engine does to one tile. Private to the engine. */
#ifndef AIECTR_TILE_H
#define AIECTR_TILE_H

#include "engine.h"

/* A series of accesses to a tile. It remembers the last word read, as neighbouring fields share it. */
struct aiectr_visit {
	const struct aiectr_engine *engine;
	const struct aiectr_claim *claim;
	u32 offset;
	u32 word;
};

static inline struct aiectr_field aiectr_visit_field(const struct aiectr_visit *visit,
						     unsigned int resource)
{
	return aiectr_resource_field(visit->engine->chip, visit->claim->kind, resource);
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
bool aiectr_tile_reachable(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_claim *previous, bool audit_due);
bool aiectr_tile_refused(const struct aiectr_engine *engine, struct aiectr_claim *claim);
u32 aiectr_visit_read(struct aiectr_visit *visit, u32 offset);
void aiectr_visit_write(struct aiectr_visit *visit, u32 offset, u32 value);
void aiectr_visit_update(struct aiectr_visit *visit, u32 offset, u32 mask, u32 value);
u32 aiectr_visit_get(struct aiectr_visit *visit, struct aiectr_field field);

/* tenancy.c */
bool aiectr_find_overlap(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			 u64 taken, struct aiectr_ioc_conflict *conflict);
bool aiectr_tile_take(const struct aiectr_engine *engine, struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict);
void aiectr_tile_leave(const struct aiectr_engine *engine, struct aiectr_claim *claim,
		       enum aiectr_ioc_state state);
void aiectr_setup_move(struct aiectr_setup *to, struct aiectr_setup *from, u64 which);
void aiectr_tile_strand(const struct aiectr_engine *engine, struct aiectr_claim *claim);

/* What has become of all that serves a claim's counters, from best to worst. */
enum aiectr_audit {
	AIECTR_AUDIT_INTACT,
	AIECTR_AUDIT_BROKEN,
	AIECTR_AUDIT_SOURCE_TAKEN,
	AIECTR_AUDIT_PCS_TAKEN,
};

/* inspect.c */
u64 aiectr_visit_unchanged(struct aiectr_visit *visit, const struct aiectr_setup *setup, u64 which);
u64 aiectr_visit_counter_use(struct aiectr_visit *visit, u64 interest, u64 except);
u64 aiectr_visit_own_counters(struct aiectr_visit *visit, const struct aiectr_setup *setup,
			      u64 which);
u64 aiectr_visit_stranded(struct aiectr_visit *visit);
int aiectr_tile_check(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
		      struct aiectr_ioc_conflict *conflict);
enum aiectr_audit aiectr_tile_audit(const struct aiectr_engine *engine,
				    const struct aiectr_claim *claim);
bool aiectr_tile_stop_seen(const struct aiectr_engine *engine, const struct aiectr_claim *claim,
			   const struct aiectr_count *count);

/* program.c */
void aiectr_tile_arm(struct aiectr_arming *arming, struct aiectr_claim *claim);
void aiectr_tile_release(const struct aiectr_engine *engine, struct aiectr_claim *claim, u64 except);

/* sample.c */
void aiectr_column_read(struct aiectr_arming *arming, struct aiectr_column *column);
bool aiectr_column_account(struct aiectr_arming *arming, struct aiectr_column *column, u32 limit);
u32 aiectr_sample_end(struct aiectr_arming *arming, u64 previous_ns);

/* There is at least one check. Words that its masks leave out are read all the same. */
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

static inline u64 aiectr_total(const struct aiectr_arming *arming, u32 place)
{
	return arming->values[place].total + arming->last[place];
}

/* Says that a counter's total is @total when it reads @raw. */
static inline void aiectr_set_total(struct aiectr_arming *arming, u32 place, u64 total, u32 raw)
{
	arming->values[place].total = total - raw;
	arming->last[place] = raw;
	arming->earlier[place] = raw;
}

#endif /* AIECTR_TILE_H */
