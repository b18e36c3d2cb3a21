// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A sample for a ring, which may be one of 100,000 in a second.
 *
 * A column in which nothing is amiss is read in one batch, and its totals come from one pass that
 * changes no state. Anything unusual, be it only a wrap, sends that column through sample.c.
 *
 * To save reads, a batch has every other control word, so a change of one may be found a tick late.
 * A reset, or a profiler that clears its counters, is found at once, since the counts step back.
 */

#include "tile.h"

static bool has_clock(const struct aiectr_engine *engine, const struct aiectr_column *column)
{
	return engine->bus->read(engine->bus,
				 aiectr_clock_address(engine->chip, column->claims->column)) &
	       AIECTR_COLUMN_CLOCKED;
}

/* The words to check land where the next column's counts are yet to come. */
static bool read_quickly(struct aiectr_bus *bus, const struct aiectr_column *column, u32 parity,
			 u32 *fresh)
{
	const struct aiectr_batch *batch = &column->batches[parity];

	fresh += column->first;
	bus->read_batch(bus, batch->addresses, fresh, column->counters + batch->check_count);
	return aiectr_checks_pass(batch->checks, fresh + column->counters, batch->check_count);
}

static void read_columns(struct aiectr_arming *arming, bool sparse)
{
	const struct aiectr_column *surveyed = NULL;
	struct aiectr_bus *bus = arming->engine->bus;
	u64 quick_from_ns = sparse ? U64_MAX : arming->begin_ns;
	u32 parity = arming->ticks % 2, *fresh = arming->fresh;
	bool quick = false;

	if (sparse)
		surveyed = &arming->columns[arming->ticks % arming->column_count];

	aiectr_for_each_column(column, arming)
	{
		/* A quick read of the column before has vouched for this one's clock. */
		quick = column->steady && quick_from_ns < column->audit_ns &&
			(quick || has_clock(arming->engine, column)) &&
			read_quickly(bus, column, parity, fresh) && !bus->refused;
		column->quick = quick;
		if (quick)
			continue;
		bus->refused = false;
		column->sparse = sparse && column != surveyed;
		aiectr_column_read(arming, column);
	}
}

/* Fails on a count that stepped back, jumped, or may be stuck at its top. */
static bool write_quickly(const struct aiectr_arming *arming, const struct aiectr_column *column,
			  u64 limit, struct aiectr_ioc_value *restrict out)
{
	const struct aiectr_ioc_value *values = arming->values;
	const u32 *fresh = arming->fresh, *last = arming->last;
	size_t i = column->first, end = i + column->counters;

	do {
		struct aiectr_ioc_value value = values[i];
		u64 raw = fresh[i];

		if (raw - last[i] > limit || raw == U32_MAX)
			return false;
		value.total += raw;
		out[i] = value;
	} while (++i < end);
	return true;
}

static void write_slowly(struct aiectr_arming *arming, const struct aiectr_column *column,
			 struct aiectr_ioc_value *out)
{
	aiectr_for_each_count(i, column)
	{
		arming->fresh[i] = arming->last[i];
		out[i] = arming->values[i];
		out[i].total += arming->last[i];
	}
}

/**
 * aiectr_arming_tick() - take a sample, and write out its values
 * @arming: one that runs
 * @sparse: read the tiles that have counted nothing in one column only, each column in turn
 * @values: room for all its counters, which come in the order of its counts
 */
void aiectr_arming_tick(struct aiectr_arming *arming, bool sparse, struct aiectr_ioc_value *values)
{
	struct aiectr_bus *bus = arming->engine->bus;
	u64 previous_ns = arming->begin_ns, begin_ns = bus->now_ns(bus);
	bool lost = false;
	u32 limit, *fresh;

	arming->begin_ns = begin_ns;
	read_columns(arming, sparse);
	limit = aiectr_sample_end(arming, previous_ns);

	aiectr_for_each_column(column, arming)
	{
		if (column->quick) {
			if (limit != U32_MAX && write_quickly(arming, column, limit, values)) {
				column->whole_ns = begin_ns;
				continue;
			}
			column->sparse = false;
			aiectr_column_read(arming, column);
			limit = aiectr_sample_end(arming, previous_ns);
		}
		lost |= aiectr_column_account(arming, column, limit);
		write_slowly(arming, column, values);
	}

	fresh = arming->fresh;
	arming->fresh = arming->last;
	arming->last = fresh;
	arming->lost_intervals += lost;
	arming->ticks++;
}
