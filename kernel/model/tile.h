/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_TILE_H
#define AIECTR_SIM_TILE_H

#include "cache.h"
#include "routing.h"

struct aiectr_model;

/**
 * struct aiectr_sim_follower - a counter, or the event status, which is run only when it is needed
 * @cycle: how far it has been run
 * @table: for its wiring; NULL after a change
 * @serial: that of @table, while it is still ours
 */
struct aiectr_sim_follower {
	u64 cycle;
	const struct aiectr_sim_table *table;
	u64 serial;
};

/**
 * struct aiectr_sim_tile - one tile
 * @routing: for its kind
 * @cache: for its program
 * @parked: what it does while the workload is halted
 * @has_program: if not, it is always parked
 * @stopped: it has no clock
 * @running: which counters are between their start and their stop
 * @registers: its words
 * @counters: how far each has come
 * @status: how far @fired has come
 * @fired: the sticky bits of Event_Status
 * @last_seen: the signals last added to @fired; none after a change of routing
 * @last_raised: and the events that they raised
 */
struct aiectr_sim_tile {
	const struct aiectr_sim_routing *routing;
	struct aiectr_sim_cache *cache;
	const struct aiectr_node *parked;
	bool has_program;
	bool stopped;
	bool running[AIECTR_SIM_MODULES][AIECTR_SIM_COUNTERS];
	struct aiectr_sim_registers registers;
	struct aiectr_sim_follower counters[AIECTR_SIM_MODULES][AIECTR_SIM_COUNTERS];
	struct aiectr_sim_follower status;
	struct aiectr_signals fired;
	struct aiectr_signals last_seen;
	struct aiectr_signals last_raised;
};

void aiectr_sim_tile_reset(const struct aiectr_model *model, struct aiectr_sim_tile *tile);
/* Runs all of it up to the present. */
void aiectr_sim_tile_advance(const struct aiectr_model *model, struct aiectr_sim_tile *tile);
u32 aiectr_sim_tile_load(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			 const struct aiectr_sim_register *reg);
void aiectr_sim_tile_store(const struct aiectr_model *model, struct aiectr_sim_tile *tile,
			   const struct aiectr_sim_register *reg, u32 value);
/* Whether a counter that is not ECC's has a start event. */
bool aiectr_sim_tile_is_counting(const struct aiectr_sim_tile *tile);

#endif /* AIECTR_SIM_TILE_H */
