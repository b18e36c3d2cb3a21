/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The engine allocates, programs and reads counters. The module and the library both compile it. An
 * arming is a set of counters that are started, read and stopped together.
 *
 * The engine allocates no memory. Its caller serializes the use of each arming, and of the list of
 * running armings. Different armings may be used at once if the bus has a lock. But starting one
 * also uses those of a lower priority, which it may make yield.
 */
#ifndef AIECTR_ENGINE_H
#define AIECTR_ENGINE_H

#include "bus.h"
#include "resource.h"

/* An armed counter must be read this often: a 32-bit count of cycles wraps in 2.4 s at 1.8 GHz. */
#define AIECTR_POLL_MS 250
/* A tile that waits for its clock is checked this often, as it counts nothing until it is armed. */
#define AIECTR_WAITING_POLL_MS 10

/* A core and its memory module together have no more free counters than a shim. */
#define AIECTR_MAX_CONTROLS (AIECTR_MAX_COUNTERS / 2)
#define AIECTR_MAX_READS    (AIECTR_MAX_COUNTERS + AIECTR_MAX_CONTROLS)

/*
 * The allocations that hold or wait for resources of one tile, oldest first; and the settings that
 * we could not clear, because the tile lost its clock or another program's counter depends on them.
 * The bus's lock protects both.
 */
struct aiectr_tile_usage {
	struct aiectr_allocation *users;
	struct aiectr_setup leftovers;
};

/**
 * struct aiectr_engine - an array, or the columns of it that one device covers
 * @bus: the way to its registers
 * @chip: its generation
 * @clock_hz: its full clock rate, which no counter can outrun
 * @start_column: the physical column of column 0
 * @columns: how many columns there are
 * @partition_columns: how many of them the latest partition has; zero if there has been none
 * @detached: the bus has no partition until aiectr_engine_attach()
 * @yields: an engine that this one cannot see has the partition, so every tile yields
 * @first_memtile_row: the physical row of memory-tile row 0
 * @memtile_rows: how many rows of memory tiles there are, all below the cores
 * @first_core_row: the physical row of core row 0
 * @core_rows: how many rows of cores there are
 * @tile_usage: one for each of aiectr_engine_tiles(); the caller provides these, zeroed. Engines
 *	that are attached to one partition have the same
 * @running: the armings that aiectr_arming_start() has started
 * @wrap_seen: a counter has wrapped, so this silicon does not saturate
 */
struct aiectr_engine {
	struct aiectr_bus *bus;
	const struct aiectr_chip *chip;
	u64 clock_hz;
	u16 start_column;
	u16 columns;
	u16 partition_columns;
	bool detached;
	bool yields;
	u16 first_memtile_row;
	u16 memtile_rows;
	u16 first_core_row;
	u16 core_rows;
	struct aiectr_tile_usage *tile_usage;
	struct aiectr_arming *running;
	bool wrap_seen;
};

/* The values that two registers must have, under their masks. */
struct aiectr_expectation {
	u32 mask[2];
	u32 value[2];
};

struct aiectr_count {
	struct aiectr_ioc_unit unit;
	u8 stop_event;
	bool stop_seen;
	char label[AIECTR_LABEL_SIZE];
};

/**
 * struct aiectr_allocation - the resources that one arming has in one tile
 * @arming: that arming
 * @next_user: the next in the tile's usage
 * @base: the tile's address
 * @tile: its number in the array
 * @kind: its first module
 * @column: its column
 * @row: its row among those of its kind
 * @state: an enum aiectr_ioc_state
 * @force: it may overwrite another program's settings, the next time that it is armed
 * @clocked: the tile had a clock, and could be accessed, at the last sample
 * @programmed: the registers have held @setup since it was armed. Under the bus's lock, whoever
 *	shares them clears this on finding that they have not
 * @yielded: it waits for another arming to leave the tile
 * @refusals: how many times in a row the bus has refused an access to the tile
 * @retry_ns: when to try again after a refusal
 * @yielded_ns: for how long it has yielded in all, up to @yielded_until_ns
 * @yielded_until_ns: the last sample at which it had yielded
 * @lost_intervals: how many intervals were left out of its totals
 * @first: the index of its first counter in the arming
 * @counters: how many counters it has
 * @controls: how many control words those have
 * @addresses: what a sample reads: the counters, then their control words
 * @raw: what the last sample read at @addresses
 * @checks: what the control words must hold if the counters are still ours
 * @setup: the values that arming the tile writes
 */
struct aiectr_allocation {
	struct aiectr_arming *arming;
	struct aiectr_allocation *next_user;
	u32 base;
	u16 tile;
	u8 kind;
	u8 column;
	u8 row;
	u8 state;
	bool force;
	bool clocked;
	bool programmed;
	bool yielded;
	u8 refusals;
	u64 retry_ns;
	u64 yielded_ns;
	u64 yielded_until_ns;
	u32 lost_intervals;
	u32 first;
	u32 counters;
	u32 controls;
	u32 addresses[AIECTR_MAX_READS];
	u32 raw[AIECTR_MAX_READS + 1];
	struct aiectr_expectation checks[(AIECTR_MAX_CONTROLS + 1) / 2];
	struct aiectr_setup setup;
};

/*
 * The @length reads of a column on the fast path: its counters, then words that must pass @checks.
 */
struct aiectr_batch {
	u32 *addresses;
	struct aiectr_expectation *checks;
	struct aiectr_expectation *checks_end;
	u32 length;
};

/**
 * struct aiectr_column - an arming's tiles in one column, which share a clock
 * @first: the index of its first counter in the arming
 * @counters: how many counters it has
 * @slow: the current tick has read this column on the slow path
 * @sparse: the current sample skips the tiles whose totals are all zero
 * @all_zero: all of its totals were zero at the last slow sample
 * @audit_ns: when the next audit is due, which also checks PC events, masks and routes
 * @fast_until_ns: the fast path may be used until then: no counter can wrap, and no audit is due
 * @full_read_ns: when the last sample began that skipped none of its tiles
 * @batches: for even and odd ticks
 * @allocs: its tiles
 * @alloc_count: how many tiles it has
 */
struct aiectr_column {
	u32 first;
	u32 counters;
	bool slow;
	bool sparse;
	bool all_zero;
	u64 audit_ns;
	u64 fast_until_ns;
	u64 full_read_ns;
	struct aiectr_batch batches[2];
	struct aiectr_allocation *allocs;
	u32 alloc_count;
};

/**
 * struct aiectr_arming - counters that are started, read and stopped together
 * @engine: their array
 * @next: the engine's next running arming
 * @allocs: its tiles, by column and then by physical row
 * @alloc_count: how many tiles it has
 * @alloc_of_tile: for each tile of the array, 1 + its index in @allocs; or zero
 * @columns: the same tiles, column by column
 * @column_count: how many there are
 * @counts: its counters, tile by tile
 * @counter_count: how many there are
 * @values: each counter's value minus @last, so that the fast path has nothing to update
 * @last: each counter's raw reading at the last sample
 * @earlier: the reading before @last, if the last tick skipped control words; else as @last
 * @fresh: room for the next raw readings
 * @flags: AIECTR_START_*, which the caller may set before the start. The engine heeds the priority
 *	and AIECTR_START_WAIT
 * @listed: it is started by aiectr_arming_start(), and so cannot go away unknown to the caller
 * @running: it holds its resources
 * @force: it may overwrite what other programs have left in a partition
 * @ticks: how often aiectr_arming_tick() has been called
 * @begin_ns: a time before the last sample's first read
 * @end_ns: a time after the last sample's last read
 * @lost_intervals: how many intervals any of its tiles lost
 */
struct aiectr_arming {
	struct aiectr_engine *engine;
	struct aiectr_arming *next;
	struct aiectr_allocation *allocs;
	u32 alloc_count;
	u16 *alloc_of_tile;
	struct aiectr_column *columns;
	u32 column_count;
	struct aiectr_count *counts;
	u32 counter_count;
	struct aiectr_ioc_value *values;
	u32 *last;
	u32 *earlier;
	u32 *fresh;
	u32 flags;
	bool listed;
	bool running;
	bool force;
	u32 ticks;
	u64 begin_ns;
	u64 end_ns;
	u64 lost_intervals;
};

struct aiectr_request {
	const struct aiectr_ioc_pc *pcs;
	u32 pc_count;
	const struct aiectr_ioc_counter *counters;
	u32 counter_count;
	const struct aiectr_ioc_route *routes;
	u32 route_count;
};

/* @owner is an arming or one of its columns. */
#define aiectr_for_each_alloc(alloc, owner)                     \
	for (struct aiectr_allocation *alloc = (owner)->allocs; \
	     alloc < (owner)->allocs + (owner)->alloc_count; alloc++)

#define aiectr_for_each_column(column, arming)                 \
	for (struct aiectr_column *column = (arming)->columns; \
	     column < (arming)->columns + (arming)->column_count; column++)

/* @owner is an allocation or a column. */
#define aiectr_for_each_count(i, owner) \
	for (u32 i = (owner)->first; i < (owner)->first + (owner)->counters; i++)

static inline u32 aiectr_engine_height(const struct aiectr_engine *engine)
{
	return engine->first_core_row + engine->core_rows;
}

static inline u32 aiectr_engine_tiles(const struct aiectr_engine *engine)
{
	return engine->columns * aiectr_engine_height(engine);
}

/* The columns of the partition; before the first partition, all columns. */
static inline u16 aiectr_engine_width(const struct aiectr_engine *engine)
{
	return engine->partition_columns ? engine->partition_columns : engine->columns;
}

static inline bool aiectr_alloc_is_held(const struct aiectr_allocation *alloc)
{
	return alloc->state == AIECTR_STATE_ARMED || alloc->state == AIECTR_STATE_WAITING;
}

/* The state to show. To a reader, a tile that has yielded is one that somebody else has taken. */
static inline enum aiectr_ioc_state aiectr_alloc_state(const struct aiectr_allocation *alloc)
{
	return alloc->yielded ? AIECTR_STATE_DISPLACED : alloc->state;
}

/* Zero is no priority: such an arming neither yields nor makes another yield. */
static inline u32 aiectr_arming_priority(const struct aiectr_arming *arming)
{
	return arming->flags & AIECTR_START_PRIORITY_MASK;
}

/* geometry.c */
void aiectr_engine_describe(const struct aiectr_engine *engine, struct aiectr_ioc_info *info);
void aiectr_engine_set_memtiles(struct aiectr_engine *engine, unsigned int first_row,
				unsigned int rows);
unsigned int aiectr_engine_rows(const struct aiectr_engine *engine, unsigned int module);
int aiectr_engine_tile(const struct aiectr_engine *engine, struct aiectr_ioc_unit unit);

/* request.c */
bool aiectr_pc_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_pc *pc);
bool aiectr_route_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_route *route);
bool aiectr_counter_valid(const struct aiectr_engine *engine,
			  const struct aiectr_ioc_counter *counter);
int aiectr_arming_init(struct aiectr_arming *arming, struct aiectr_engine *engine, void *storage,
		       const struct aiectr_request *request);

/* layout.c */
size_t aiectr_arming_size(const struct aiectr_engine *engine, u32 counter_count);
struct aiectr_allocation *aiectr_arming_find_alloc(const struct aiectr_arming *arming,
						   struct aiectr_ioc_unit unit);
int aiectr_arming_index(const struct aiectr_arming *arming, struct aiectr_ioc_unit counter);

/* arming.c */
int aiectr_arming_acquire(struct aiectr_arming *arming, bool force,
			  struct aiectr_ioc_conflict *conflict);
void aiectr_arming_release(struct aiectr_arming *arming);
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder);
void aiectr_arming_stop(struct aiectr_arming *arming);
void aiectr_engine_move(struct aiectr_engine *engine, u16 start_column,
			struct aiectr_tile_usage *tile_usage);
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns);
void aiectr_engine_detach(struct aiectr_engine *engine, bool torn_down);
void aiectr_engine_yield(struct aiectr_engine *engine);
bool aiectr_engine_waits(const struct aiectr_engine *engine);
bool aiectr_arming_waits(const struct aiectr_arming *arming);

/* allocator.c */
int aiectr_engine_free_counter(const struct aiectr_engine *engine, struct aiectr_ioc_unit module);

/* sample.c */
void aiectr_arming_sample(struct aiectr_arming *arming);
void aiectr_arming_sample_sparse(struct aiectr_arming *arming);
u64 aiectr_arming_oldest_read_ns(const struct aiectr_arming *arming);
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter);

/**
 * enum aiectr_tick - how to take a ring's sample
 * @AIECTR_TICK_WHOLE: read every tile
 * @AIECTR_TICK_BRIEF: read every tile, but give up if more than a few columns need the slow path
 * @AIECTR_TICK_SPARSE: read the tiles that have counted nothing only now and then, a column at a time
 */
enum aiectr_tick {
	AIECTR_TICK_WHOLE,
	AIECTR_TICK_BRIEF,
	AIECTR_TICK_SPARSE,
};

/* tick.c */
bool aiectr_arming_tick(struct aiectr_arming *arming, enum aiectr_tick kind,
			struct aiectr_ioc_value *values);

#endif /* AIECTR_ENGINE_H */
