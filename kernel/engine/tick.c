// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A tick is a sample for a ring, of which there may be 100,000 in a second.
 *
 * On the fast path a column is read in one batch, and its totals come from one pass that changes no
 * state. Anything unusual, even a wrap, sends that column through the slow path, in sample.c.
 *
 * To save reads, a batch has every other control word, so a changed one may be found a tick late.
 * What the tick in between has added is then subtracted again.
 */

#include "tile.h"

#define TOP_BIT 0x80000000U
/* A sparse tick reads one whole column this often, since that costs several times the rest. */
#define TICKS_PER_FULL_READ 4
#define MAX_SLOW_COLUMNS    4

static bool has_clock(const struct aiectr_engine *engine, const struct aiectr_column *column)
{
	return engine->bus->read(engine->bus,
				 aiectr_clock_address(engine->chip, column->allocs->column)) &
	       AIECTR_COLUMN_CLOCKED;
}

/*
 * Reads columns on the fast path, from @column on, and returns the first that needs the slow path.
 * Each batch also checks the next column's clock. Its checked words are stored where the next batch
 * then puts its counts.
 */
static struct aiectr_column *read_fast(const struct aiectr_arming *arming,
				       struct aiectr_column *column,
				       const struct aiectr_column *end)
{
	struct aiectr_bus *bus = arming->engine->bus;
	struct aiectr_column *first = column;
	u32 *fresh = arming->fresh + column->first;
	u64 now_ns = arming->begin_ns;
	u32 parity = arming->ticks % 2;

	if (now_ns >= column->fast_until_ns || !has_clock(arming->engine, column))
		return column;
	do {
		const struct aiectr_batch *batch = &column->batches[parity];

		bus->read_batch(bus, batch->addresses, fresh, batch->length);
		fresh += column->counters;
		if (!aiectr_checks_pass(batch->checks, batch->checks_end, fresh))
			break;
	} while (++column != end && now_ns < column->fast_until_ns);
	return bus->refused ? first : column;
}

/* Returns false if it gave up. */
static bool read_columns(struct aiectr_arming *arming, enum aiectr_tick kind)
{
	struct aiectr_column *column = arming->columns, *end = column + arming->column_count;
	u32 slow_left = kind == AIECTR_TICK_BRIEF ? MAX_SLOW_COLUMNS : U32_MAX;
	const struct aiectr_column *full = NULL;
	bool sparse = kind == AIECTR_TICK_SPARSE;

	if (sparse && !(arming->ticks % TICKS_PER_FULL_READ))
		full = column + arming->ticks / TICKS_PER_FULL_READ % arming->column_count;

	for (; column != end; column++) {
		if (!sparse)
			column = read_fast(arming, column, end);
		if (column == end)
			break;
		arming->engine->bus->refused = false;
		if (!slow_left--)
			return false;
		column->slow = true;
		column->sparse = sparse && column != full;
		aiectr_column_read(arming, column);
	}
	return true;
}

/* A value's two halves, which the compiler then moves together. */
union packed_value {
	struct aiectr_ioc_value value;
	u64 words[2];
};

static inline void write_one(const union packed_value *base, u32 raw, union packed_value *out)
{
	u64 total = base->words[0] + raw, status = base->words[1];

	out->words[0] = total;
	out->words[1] = status;
}

/* Writes two values, and returns both of their gains, each in its half. */
static inline u64 write_pair(const union packed_value *base, const u32 *fresh, const u32 *last,
			     union packed_value *out)
{
	union aiectr_pair raw = aiectr_load_pair(fresh);
	u64 gains = raw.both - aiectr_load_pair(last).both;

	write_one(base, raw.word[0], out);
	write_one(base + 1, raw.word[1], out + 1);
	return gains;
}

/*
 * Writes the values from @first up to @end. Returns that, or the index of the first count that
 * stepped back or gained more than @limit.
 */
static u32 write_fast(const struct aiectr_arming *arming, u32 first, u32 end, u32 limit,
		      struct aiectr_ioc_value *values)
{
	const union packed_value *base = (const union packed_value *)arming->values + first;
	const u32 *fresh = arming->fresh + first, *last = arming->last + first;
	union packed_value *out = (union packed_value *)values + first;
	/* A gain is within the limit if its top bit is clear, with this added and without. */
	u64 slack = (~limit & ~TOP_BIT) * (BIT_ULL(32) + 1);

#pragma GCC unroll 2
	for (u32 fours = (end - first) / 4; fours; fours--) {
		u64 some = write_pair(base, fresh, last, out);
		u64 more = write_pair(base + 2, fresh + 2, last + 2, out + 2);

		if ((some | (some + slack) | more | (more + slack)) & TOP_BIT * (BIT_ULL(32) + 1))
			break;
		base += 4;
		fresh += 4;
		last += 4;
		out += 4;
	}
	for (; fresh != arming->fresh + end && *fresh - *last <= limit; fresh++, last++)
		write_one(base++, *fresh, out++);
	return fresh - arming->fresh;
}

static bool write_slow(struct aiectr_arming *arming, struct aiectr_column *column, u32 limit,
		       struct aiectr_ioc_value *values)
{
	bool lost = aiectr_column_account(arming, column, limit);
	const union packed_value *base = (const union packed_value *)arming->values;
	u32 *fresh = arming->fresh, *last = arming->last;

	for (u32 i = column->first, end = i + column->counters; i < end; i++) {
		fresh[i] = last[i];
		write_one(base + i, last[i], (union packed_value *)values + i);
	}
	column->slow = false;
	return lost;
}

/* Returns whether any tile lost the interval. */
static bool write_columns(struct aiectr_arming *arming, u64 previous_ns,
			  struct aiectr_ioc_value *values)
{
	struct aiectr_column *column = arming->columns, *end = column + arming->column_count;
	u32 limit = aiectr_sample_end(arming, previous_ns), first_limit = limit;
	u64 begin_ns = arming->begin_ns, end_ns = arming->end_ns;
	bool lost = false;

	for (; column != end; column++) {
		struct aiectr_column *slow = column;
		u32 reached;

		for (; slow != end && end_ns < slow->fast_until_ns; slow++)
			slow->full_read_ns = begin_ns;
		reached = write_fast(arming, column->first,
				     slow == end ? arming->counter_count : slow->first, first_limit,
				     values);
		if (reached == arming->counter_count)
			break;
		for (column = slow; column == end || column->first > reached;)
			column--;

		if (!column->slow) {
			column->sparse = false;
			column->full_read_ns = previous_ns;
			aiectr_column_read(arming, column);
			limit = aiectr_sample_end(arming, previous_ns);
		}
		lost |= write_slow(arming, column, limit, values);
	}
	return lost;
}

/**
 * aiectr_arming_tick() - take a sample, and write out its values
 * @arming: a running arming
 * @kind: which tiles to read
 * @values: room for all its counters, which come in the order of its counts
 *
 * Return: false if it gave up, and took no sample.
 */
bool aiectr_arming_tick(struct aiectr_arming *arming, enum aiectr_tick kind,
			struct aiectr_ioc_value *values)
{
	struct aiectr_bus *bus = arming->engine->bus;
	u64 previous_ns = arming->begin_ns;
	u32 *fresh = arming->fresh;

	arming->begin_ns = bus->now_ns(bus);
	if (!read_columns(arming, kind)) {
		arming->begin_ns = previous_ns;
		aiectr_for_each_column(column, arming)
			column->slow = false;
		return false;
	}
	arming->lost_intervals += write_columns(arming, previous_ns, values);

	arming->fresh = arming->earlier;
	arming->earlier = arming->last;
	arming->last = fresh;
	arming->ticks++;
	return true;
}
