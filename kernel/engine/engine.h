/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The engine allocates, programs and reads counters. The module and the library both compile it.
 * It allocates no memory. Its caller keeps two threads out of one arming and out of the list of
 * those that run; different armings may be used at once if the bus has a lock.
 */
#ifndef AIECTR_ENGINE_H
#define AIECTR_ENGINE_H

#include "bus.h"
#include "resource.h"

/* An armed counter must be read this often: a 32-bit count of cycles wraps in 2.4 s at 1.8 GHz. */
#define AIECTR_POLL_MS 250
/* And a waiting one this often, since its first work goes uncounted until then. */
#define AIECTR_WAITING_POLL_MS 10

/* A core and its memory module together have no more free counters than a shim. */
#define AIECTR_MAX_CONTROLS (AIECTR_MAX_COUNTERS / 2)
#define AIECTR_MAX_READS    (AIECTR_MAX_COUNTERS + AIECTR_MAX_CONTROLS)

/* What our armings hold in a tile, and what we could not clear: its clock went, or it is in use. */
struct aiectr_tenancy {
	u64 held;
	struct aiectr_setup stranded;
};

/**
 * struct aiectr_engine - an array, or the columns of it that one device covers
 * @bus: the way to its registers
 * @chip: its generation
 * @clock_hz: its full clock rate, which no counter can outrun
 * @start_column: the physical column of column 0
 * @columns: how many there are
 * @partition_columns: how many of them the latest partition has; zero if there has been none
 * @detached: the bus leads nowhere until aiectr_engine_attach()
 * @first_memtile_row: the physical row of memory-tile row 0
 * @memtile_rows: how many there are, all below the cores
 * @first_core_row: the physical row of core row 0
 * @core_rows: how many there are
 * @tenancies: one for each of aiectr_engine_tiles(); the caller provides these, zeroed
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
	u16 first_memtile_row;
	u16 memtile_rows;
	u16 first_core_row;
	u16 core_rows;
	struct aiectr_tenancy *tenancies;
	struct aiectr_arming *running;
	bool wrap_seen;
};

/* What two registers must show. */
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
 * struct aiectr_claim - what one arming has in one tile
 * @base: the tile's address
 * @tile: its number in the array
 * @kind: its first module
 * @column: its column
 * @row: its row among those of its kind
 * @state: an enum aiectr_ioc_state
 * @force: it may overwrite another program's settings, the next time that it is armed
 * @clocked: whether the tile could be reached at the last sample
 * @refusals: how often in a row the bus has refused it
 * @retry_ns: when to try again after that
 * @lost_intervals: how many intervals were left out of its totals
 * @first: the place of its first counter among the arming's
 * @counters: how many it has
 * @controls: how many control words those have
 * @addresses: what a sample reads: the counters, then the control words that vouch for them
 * @raw: what the last sample found there
 * @checks: what the control words must show
 * @setup: what it writes
 */
struct aiectr_claim {
	u32 base;
	u16 tile;
	u8 kind;
	u8 column;
	u8 row;
	u8 state;
	bool force;
	bool clocked;
	u8 refusals;
	u64 retry_ns;
	u32 lost_intervals;
	u32 first;
	u32 counters;
	u32 controls;
	u32 addresses[AIECTR_MAX_READS];
	u32 raw[AIECTR_MAX_READS + 1];
	struct aiectr_expectation checks[(AIECTR_MAX_CONTROLS + 1) / 2];
	struct aiectr_setup setup;
};

/* The @length reads of a quick look at a column: its counters, then words that must pass @checks. */
struct aiectr_batch {
	u32 *addresses;
	struct aiectr_expectation *checks;
	struct aiectr_expectation *checks_end;
	u32 length;
};

/**
 * struct aiectr_column - an arming's tiles in one column, which share a clock
 * @first: the place of its first counter among the arming's
 * @counters: how many it has
 * @slow: the tick that is under way has not read them in one batch
 * @sparse: it skips the tiles that have counted nothing
 * @dormant: that was all of them, when it was last accounted for
 * @audit_ns: when a sample is next to check the registers that most do not read
 * @quick_ns: until then they count as the arming's values say, without a wrap or an audit
 * @whole_ns: when the last sample began that skipped none of its tiles
 * @batches: for even and odd ticks
 * @claims: its tiles
 * @claim_count: how many there are
 */
struct aiectr_column {
	u32 first;
	u32 counters;
	bool slow;
	bool sparse;
	bool dormant;
	u64 audit_ns;
	u64 quick_ns;
	u64 whole_ns;
	struct aiectr_batch batches[2];
	struct aiectr_claim *claims;
	u32 claim_count;
};

/**
 * struct aiectr_arming - counters that are started, read and stopped together
 * @engine: their array
 * @next: the engine's next running arming
 * @claims: its tiles, by column and then by physical row
 * @claim_count: how many there are
 * @places: for each tile of the array, 1 + its place in @claims; or zero
 * @columns: the same tiles, column by column
 * @column_count: how many there are
 * @counts: its counters, tile by tile
 * @counter_count: how many there are
 * @values: for each counter, its value less @last, which leaves a quick sample nothing to update
 * @last: what each read at the last sample
 * @earlier: and before that, if the last did not check all control words; else the same
 * @fresh: room for the next such readings
 * @running: it holds its resources
 * @force: it may overwrite what other programs have left in a partition
 * @ticks: how often aiectr_arming_tick() has been called
 * @begin_ns: a time before the last sample's first read
 * @end_ns: a time after its last
 * @lost_intervals: how many intervals any of its tiles lost
 */
struct aiectr_arming {
	struct aiectr_engine *engine;
	struct aiectr_arming *next;
	struct aiectr_claim *claims;
	u32 claim_count;
	u16 *places;
	struct aiectr_column *columns;
	u32 column_count;
	struct aiectr_count *counts;
	u32 counter_count;
	struct aiectr_ioc_value *values;
	u32 *last;
	u32 *earlier;
	u32 *fresh;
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
#define aiectr_for_each_claim(claim, owner)                \
	for (struct aiectr_claim *claim = (owner)->claims; \
	     claim < (owner)->claims + (owner)->claim_count; claim++)

#define aiectr_for_each_column(column, arming)                 \
	for (struct aiectr_column *column = (arming)->columns; \
	     column < (arming)->columns + (arming)->column_count; column++)

/* @owner is a claim or a column. */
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

/* The columns that are there to count in; before the first partition, all that may be. */
static inline u16 aiectr_engine_width(const struct aiectr_engine *engine)
{
	return engine->partition_columns ? engine->partition_columns : engine->columns;
}

static inline bool aiectr_claim_holds(const struct aiectr_claim *claim)
{
	return claim->state == AIECTR_STATE_ARMED || claim->state == AIECTR_STATE_WAITING;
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
struct aiectr_claim *aiectr_arming_claim(const struct aiectr_arming *arming,
					 struct aiectr_ioc_unit unit);
int aiectr_arming_place(const struct aiectr_arming *arming, struct aiectr_ioc_unit counter);

/* arming.c */
int aiectr_arming_take(struct aiectr_arming *arming, bool force,
		       struct aiectr_ioc_conflict *conflict);
void aiectr_arming_give_back(struct aiectr_arming *arming);
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder);
void aiectr_arming_stop(struct aiectr_arming *arming);
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns);
void aiectr_engine_detach(struct aiectr_engine *engine, bool torn_down);
bool aiectr_engine_waits(const struct aiectr_engine *engine);
bool aiectr_arming_waits(const struct aiectr_arming *arming);

/* tenancy.c */
int aiectr_engine_free_counter(const struct aiectr_engine *engine, struct aiectr_ioc_unit module);

/* sample.c */
void aiectr_arming_sample(struct aiectr_arming *arming);
void aiectr_arming_sample_sparse(struct aiectr_arming *arming);
u64 aiectr_arming_stalest_ns(const struct aiectr_arming *arming);
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter);

/**
 * enum aiectr_tick - how to take a ring's sample
 * @AIECTR_TICK_WHOLE: read every tile
 * @AIECTR_TICK_BRIEF: likewise, but give up if more than a few columns need a closer look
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
