// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A table holds the effect of each node of a program on a counter with one wiring. Making it visits
 * every node. Tiles share programs, and multiplexed counters come back to the same few wirings, so
 * tables are cached and shared.
 */

#include "cache.h"

size_t aiectr_sim_cache_size(u32 node_count, u32 capacity)
{
	return sizeof(struct aiectr_sim_cache) +
	       capacity * (sizeof(struct aiectr_sim_table) +
			   node_count * sizeof(struct aiectr_effect));
}

void aiectr_sim_cache_init(struct aiectr_sim_cache *cache, enum aiectr_model_tile_kind kind,
			   const struct aiectr_node *nodes, u32 node_count, u32 capacity)
{
	cache->nodes = nodes;
	cache->node_count = node_count;
	cache->capacity = capacity;
	cache->made = 0;

	/* A parked tile is quiet, but for a core that waits on a lock or is disabled. */
	cache->possible = (struct aiectr_signals){ 0 };
	aiectr_signals_complete(&cache->possible, kind);
	if (kind == AIECTR_MODEL_CORE_TILE)
		cache->possible.words[0] |= BIT_ULL(AIECTR_MODEL_LOCK_STALL) |
					    BIT_ULL(AIECTR_MODEL_DISABLED) | AIECTR_MODEL_PC_EVENTS;
	/* A combo depends on registers, and a switch may starve a parked shim. */
	if (kind == AIECTR_MODEL_SHIM)
		cache->possible.words[0] |= AIECTR_MODEL_COMBOS |
					    0x3ULL << AIECTR_MODEL_S2MM_STARVATION;
	aiectr_signals_merge(&cache->possible, &nodes[node_count - 1].signals);
}

/* Returns whether the event can be high in one cycle and low in another. */
static bool simplify(const struct aiectr_sim_cache *cache, struct aiectr_signals *sources)
{
	u64 any = 0;

	if (aiectr_signals_have(sources, AIECTR_MODEL_TRUE)) {
		*sources = (struct aiectr_signals){ { BIT_ULL(AIECTR_MODEL_TRUE) } };
		return false;
	}
	for (int i = 0; i < AIECTR_MODEL_SIGNAL_WORDS; i++) {
		sources->words[i] &= cache->possible.words[i];
		any |= sources->words[i];
	}
	return any;
}

static struct aiectr_effect *effects_at(struct aiectr_sim_cache *cache, size_t slot)
{
	return (struct aiectr_effect *)&cache->tables[cache->capacity] + slot * cache->node_count;
}

/* Replaces the oldest table. */
static struct aiectr_sim_table *make_table(struct aiectr_sim_cache *cache,
					   const struct aiectr_wiring *wiring, bool varies)
{
	u32 slot = (u32)cache->made % cache->capacity;
	struct aiectr_sim_table *table = &cache->tables[slot];
	const struct aiectr_walk walk = { wiring, cache->nodes, cache->node_count,
					  .effects = varies ? effects_at(cache, slot) : NULL };

	*table = (struct aiectr_sim_table){ *wiring, walk.effects, ++cache->made };
	if (varies)
		aiectr_walk_prepare(&walk);
	return table;
}

const struct aiectr_sim_table *aiectr_sim_cache_get(struct aiectr_sim_cache *cache,
						    struct aiectr_wiring *wiring)
{
	bool varies = simplify(cache, &wiring->start);

	varies |= simplify(cache, &wiring->stop);
	varies |= simplify(cache, &wiring->reset);
	for (size_t n = 0; n < ARRAY_SIZE(wiring->pc_event); n++)
		varies |= wiring->pc_event[n] != 0;
	for (size_t n = 0; wiring->has_combos && n < ARRAY_SIZE(wiring->combo_inputs); n++) {
		simplify(cache, &wiring->combo_inputs[n]);
		varies = true;
	}

	for (u32 i = 0; i < cache->capacity && i < cache->made; i++) {
		if (memcmp(&cache->tables[i].wiring, wiring, sizeof(*wiring)) == 0)
			return &cache->tables[i];
	}
	return make_table(cache, wiring, varies);
}
