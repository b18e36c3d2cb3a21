/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_CACHE_H
#define AIECTR_SIM_CACHE_H

#include "effect.h"

/**
 * struct aiectr_sim_table - a program's effects under one wiring
 * @wiring: the counter's wiring
 * @effects: one for each node; NULL if every cycle is like every other
 * @serial: changes when the table is given to another wiring
 */
struct aiectr_sim_table {
	struct aiectr_wiring wiring;
	struct aiectr_effect *effects;
	u64 serial;
};

/**
 * struct aiectr_sim_cache - a program, and the tables that were made for it lately
 * @nodes: the program
 * @node_count: how many nodes the program has
 * @capacity: how many tables there is room for
 * @made: how many tables were ever made
 * @possible: the signals that can be high, whether it plays or is parked
 * @tables: the tables, and after them their effects
 */
struct aiectr_sim_cache {
	const struct aiectr_node *nodes;
	u32 node_count;
	u32 capacity;
	u64 made;
	struct aiectr_signals possible;
	struct aiectr_sim_table tables[];
};

size_t aiectr_sim_cache_size(u32 node_count, u32 capacity);
void aiectr_sim_cache_init(struct aiectr_sim_cache *cache, enum aiectr_model_tile_kind kind,
			   const struct aiectr_node *nodes, u32 node_count, u32 capacity);
/* Leaves in @wiring only what matters to the program, and returns its table. */
const struct aiectr_sim_table *aiectr_sim_cache_get(struct aiectr_sim_cache *cache,
						    struct aiectr_wiring *wiring);

#endif /* AIECTR_SIM_CACHE_H */
