/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The state of a model and of its tiles. */
#ifndef AIECTR_SIM_STATE_H
#define AIECTR_SIM_STATE_H

#include "cache.h"
#include "routing.h"

/**
 * struct aiectr_sim_progress - the progress of a counter, or of the event status; each is
 *	brought up to date only when it is accessed
 * @cycle: the cycle up to which it is up to date
 * @table: the cached table for its wiring; NULL after a change
 * @serial: equals the serial of @table, until the cache reuses that table
 */
struct aiectr_sim_progress {
	u64 cycle;
	const struct aiectr_sim_table *table;
	u64 serial;
};

/**
 * struct aiectr_sim_tile - one tile
 * @routing: shared by the tiles of its kind
 * @cache: shared by the tiles that run its program
 * @parked: what it does while the workload is halted
 * @has_program: if not, it is always parked
 * @stopped: it has no clock
 * @running: which counters are between their start and their stop
 * @registers: the stored values of its registers
 * @counters: the progress of each counter
 * @status: the progress of @fired
 * @fired: the sticky bits of Event_Status
 * @last_seen: the signals last added to @fired; none after a change of routing
 * @last_raised: the events that @last_seen raised
 */
struct aiectr_sim_tile {
	const struct aiectr_sim_routing *routing;
	struct aiectr_sim_cache *cache;
	const struct aiectr_node *parked;
	bool has_program;
	bool stopped;
	bool running[AIECTR_SIM_MODULES][AIECTR_SIM_COUNTERS];
	struct aiectr_sim_registers registers;
	struct aiectr_sim_progress counters[AIECTR_SIM_MODULES][AIECTR_SIM_COUNTERS];
	struct aiectr_sim_progress status;
	struct aiectr_signals fired;
	struct aiectr_signals last_seen;
	struct aiectr_signals last_raised;
};

/**
 * struct aiectr_model - the array
 * @shape: the columns and rows that it covers
 * @switches: the workload's enum aiectr_model_switch flags
 * @now: cycles since power-on; it must not step back
 * @play_from: when the tiles began their programs; by default at power-on
 * @play_until: when they are parked again; by default never
 * @parked: what a core that has a program does outside that time
 * @off: what each kind of tile does without a program
 * @reads: how many reads it was sent
 * @writes: how many writes it was sent
 * @violations: how many accesses would have harmed a real board
 * @violation: what was wrong with the last of them
 * @violation_address: the address of that access
 * @gated: the columns that have no clock
 * @routings: one for each kind of tile
 * @tiles: column by column, from the shim upward; the programs' caches follow them
 */
struct aiectr_model {
	struct aiectr_model_shape shape;
	u32 switches;
	u64 now;
	u64 play_from;
	u64 play_until;
	struct aiectr_node parked;
	struct aiectr_node off[AIECTR_MODEL_TILE_KINDS];
	u64 reads;
	u64 writes;
	u32 violations;
	const char *violation;
	u32 violation_address;
	bool gated[AIECTR_MODEL_MAX_COLUMNS];
	struct aiectr_sim_routing routings[AIECTR_MODEL_TILE_KINDS];
	struct aiectr_sim_tile tiles[];
};

#endif /* AIECTR_SIM_STATE_H */
