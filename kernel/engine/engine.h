/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The engine allocates, programs and reads counters. The module and the library both compile it.
 * It allocates no memory and takes no lock: its caller provides both.
 */
#ifndef AIECTR_ENGINE_H
#define AIECTR_ENGINE_H

#include "aiectr_ioctl.h"
#include "bus.h"
#include "chip.h"

/* An armed counter must be read this often: a 32-bit count of cycles wraps in 2.4 s at 1.8 GHz. */
#define AIECTR_POLL_MS 250
/* And a waiting one this often, since its first work goes uncounted until then. */
#define AIECTR_WAITING_POLL_MS 10

/* Sets of a core's resources, as bit masks. */
struct aiectr_resources {
	u8 counters;
	u8 pc_events;
	u8 stall_mask;
};

/**
 * struct aiectr_setup - values for some of a core's registers
 * @uses: which resources they are for
 * @control: fields of the control word for counters 2 and 3
 * @control_mask: where those fields are
 * @stall_mask: the stall mask
 * @pc_event: the PC events
 */
struct aiectr_setup {
	struct aiectr_resources uses;
	u32 control;
	u32 control_mask;
	u32 stall_mask;
	u32 pc_event[AIECTR_PC_EVENTS];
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
 * @first_core_row: the physical row of core row 0
 * @core_rows: how many there are
 * @stranded: for each core tile, what we could not clear because its clock went first; the
 *	caller provides these, zeroed
 * @running: the armings that hold resources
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
	u16 first_core_row;
	u16 core_rows;
	struct aiectr_setup *stranded;
	struct aiectr_arming *running;
	bool wrap_seen;
};

struct aiectr_count {
	u64 total;
	u32 last;
	bool stop_seen;
	u8 start_event;
	u8 stop_event;
	char label[AIECTR_LABEL_SIZE];
};

/**
 * struct aiectr_claim - what one arming has in one core tile
 * @next: the arming's next tile, in column order
 * @base: the tile's address
 * @column: the tile's column
 * @row: its core row
 * @state: an enum aiectr_ioc_state
 * @force: it may overwrite another program's settings, the next time that it is armed
 * @half_armed: the bus gave out while it was being armed
 * @refusals: how often in a row the bus has refused it
 * @retry_ns: when to try again after that
 * @setup: what it writes
 * @sweep: what a sample reads: its counters, then the control word that vouches for them
 * @sweep_length: how many addresses that is
 * @raw: what the last sample found there
 * @clocked: whether the tile could be reached then
 * @lost_intervals: how many intervals were left out of its totals
 * @count: its counters, by their hardware number
 */
struct aiectr_claim {
	struct aiectr_claim *next;
	u32 base;
	u8 column;
	u8 row;
	u8 state;
	bool force;
	bool half_armed;
	u8 refusals;
	u64 retry_ns;
	struct aiectr_setup setup;
	u32 sweep[AIECTR_CORE_COUNTERS + 1];
	u32 sweep_length;
	u32 raw[AIECTR_CORE_COUNTERS + 1];
	bool clocked;
	u32 lost_intervals;
	struct aiectr_count count[AIECTR_CORE_COUNTERS];
};

/**
 * struct aiectr_arming - counters that are started, read and stopped together
 * @engine: their array
 * @next: the engine's next running arming
 * @tiles: a slot for each core tile of the array
 * @claims: the slots that are in use
 * @running: between aiectr_arming_start() and aiectr_arming_stop()
 * @force: it may overwrite what other programs have left in a partition
 * @begin_ns: a time before the last sample's first read
 * @end_ns: a time after its last
 * @full_begin_ns: @begin_ns of the last sample that skipped no tile
 * @audit_ns: when a sample is next to check the registers that a sweep does not read
 * @lost_intervals: how many intervals any of its tiles lost
 */
struct aiectr_arming {
	struct aiectr_engine *engine;
	struct aiectr_arming *next;
	struct aiectr_claim *tiles;
	struct aiectr_claim *claims;
	bool running;
	bool force;
	u64 begin_ns;
	u64 end_ns;
	u64 full_begin_ns;
	u64 audit_ns;
	u64 lost_intervals;
};

struct aiectr_request {
	const struct aiectr_ioc_pc *pcs;
	u32 pc_count;
	const struct aiectr_ioc_counter *counters;
	u32 counter_count;
};

#define aiectr_for_each_claim(claim, arming) \
	for (struct aiectr_claim *claim = (arming)->claims; claim; claim = claim->next)

#define aiectr_for_each_bit(bit, mask) \
	for (unsigned int bit = 0; aiectr_next_bit(mask, &bit); bit++)

static inline bool aiectr_next_bit(u32 mask, unsigned int *bit)
{
	if (!(mask >> *bit))
		return false;
	*bit += __builtin_ctz(mask >> *bit);
	return true;
}

static inline u32 aiectr_engine_tiles(const struct aiectr_engine *engine)
{
	return (u32)engine->columns * engine->core_rows;
}

/* The columns that are there to count in; before the first partition, all that may be. */
static inline u16 aiectr_engine_width(const struct aiectr_engine *engine)
{
	return engine->partition_columns ? engine->partition_columns : engine->columns;
}

static inline struct aiectr_claim *aiectr_arming_tile(const struct aiectr_arming *arming,
						      unsigned int column, unsigned int row)
{
	return &arming->tiles[column * arming->engine->core_rows + row];
}

/* request.c */
void aiectr_engine_describe(const struct aiectr_engine *engine, struct aiectr_ioc_info *info);
bool aiectr_pc_valid(const struct aiectr_engine *engine, const struct aiectr_ioc_pc *pc);
bool aiectr_counter_valid(const struct aiectr_engine *engine,
			  const struct aiectr_ioc_counter *counter);
int aiectr_arming_init(struct aiectr_arming *arming, struct aiectr_engine *engine,
		       struct aiectr_claim *tiles, const struct aiectr_request *request);

/* arming.c */
int aiectr_arming_start(struct aiectr_arming *arming, bool force,
			struct aiectr_ioc_conflict *conflict, struct aiectr_arming **holder);
void aiectr_arming_stop(struct aiectr_arming *arming);
void aiectr_engine_attach(struct aiectr_engine *engine, u16 start_column, u16 columns);
void aiectr_engine_detach(struct aiectr_engine *engine);
bool aiectr_engine_waits(const struct aiectr_engine *engine);
enum aiectr_ioc_state aiectr_arming_state(const struct aiectr_arming *arming);

/* sample.c */
void aiectr_arming_sample(struct aiectr_arming *arming);
void aiectr_arming_sample_sparse(struct aiectr_arming *arming);
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter);

#endif /* AIECTR_ENGINE_H */
