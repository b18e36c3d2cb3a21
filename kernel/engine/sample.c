// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Widens 32-bit readings to 64-bit totals, and leaves out the intervals that cannot be trusted. */

#include "tile.h"

/* The host's clock is not the array's: allow for its resolution, and for 0.2% of drift. */
#define CLOCK_RESOLUTION_NS NSEC_PER_USEC
#define CLOCK_DRIFT_DIVISOR 512

/* An audit checks PC events, masks and routes. Doing so at every sample would double its reads. */
#define AUDIT_NS (10 * NSEC_PER_MSEC)

/* The most that a counter can gain in @elapsed_ns, or U32_MAX if it could have gone all round. */
static u32 max_cycles(const struct aiectr_engine *engine, u64 elapsed_ns)
{
	u64 cycles;

	if (__builtin_mul_overflow(elapsed_ns + CLOCK_RESOLUTION_NS, engine->clock_hz, &cycles))
		return U32_MAX;
	cycles = div64_u64(cycles, NSEC_PER_SEC);
	cycles += cycles / CLOCK_DRIFT_DIVISOR;
	return cycles < U32_MAX ? cycles : U32_MAX;
}

static bool is_all_zero(const struct aiectr_arming *arming, const struct aiectr_allocation *alloc)
{
	aiectr_for_each_count(i, alloc) {
		if (aiectr_total(arming, i))
			return false;
	}
	return alloc->state == AIECTR_STATE_ARMED;
}

/* Reads one column. aiectr_column_account() then adds the readings to the totals. */
void aiectr_column_read(struct aiectr_arming *arming, struct aiectr_column *column)
{
	const struct aiectr_engine *engine = arming->engine;
	bool audit_due = arming->begin_ns >= column->audit_ns;
	const struct aiectr_allocation *previous = NULL;

	/* The fast path does not keep this flag up to date. */
	if (column->fast_until_ns)
		column->all_zero = false;
	column->fast_until_ns = 0;
	if (column->sparse && column->all_zero)
		return;

	aiectr_for_each_alloc(alloc, column) {
		if (alloc->state == AIECTR_STATE_DISPLACED ||
		    (column->sparse && is_all_zero(arming, alloc)))
			continue;
		alloc->clocked = aiectr_tile_reachable(engine, alloc, previous, audit_due);
		if (alloc->clocked && alloc->state == AIECTR_STATE_ARMED)
			engine->bus->read_batch(engine->bus, alloc->addresses, alloc->raw,
						alloc->counters + alloc->controls);
		aiectr_tile_refused(engine, alloc);
		previous = alloc;
	}
}

/* Notes that the reads are done, and returns the most that a counter can have gained. */
u32 aiectr_sample_end(struct aiectr_arming *arming, u64 previous_ns)
{
	struct aiectr_engine *engine = arming->engine;

	arming->end_ns = engine->bus->now_ns(engine->bus);
	return max_cycles(engine, arming->end_ns - previous_ns);
}

/*
 * Whether the control words have stayed ours. That counters wrap is undocumented, so until one has
 * been seen to, a reading of all ones is not trusted either.
 */
static bool is_trusted(const struct aiectr_engine *engine, const struct aiectr_allocation *alloc)
{
	if (!READ_ONCE(alloc->programmed))
		return false;
	for (u32 i = 0; i < alloc->counters; i++) {
		if (alloc->raw[i] == U32_MAX && !engine->wrap_seen)
			return false;
	}
	return aiectr_checks_pass(alloc->checks, alloc->checks + (alloc->controls + 1) / 2,
				  alloc->raw + alloc->counters);
}

/* Adds the interval to all of the tile's totals or to none, so that their ratio stays right. */
static bool add_interval(struct aiectr_arming *arming, struct aiectr_allocation *alloc, u32 limit)
{
	struct aiectr_engine *engine = arming->engine;
	bool plausible = limit != U32_MAX;

	aiectr_for_each_count(i, alloc) {
		if (alloc->raw[i - alloc->first] - arming->last[i] > limit)
			plausible = false;
	}

	aiectr_for_each_count(i, alloc) {
		u32 raw = alloc->raw[i - alloc->first], last = arming->last[i];
		u64 total = aiectr_total(arming, i) + (plausible ? raw - last : 0);
		struct aiectr_count *count = &arming->counts[i];

		if (plausible && raw < last)
			engine->wrap_seen = true;
		aiectr_set_total(arming, i, total, raw);
		if (total && !count->stop_seen)
			count->stop_seen = aiectr_tile_stop_seen(engine, alloc, count);
	}
	/* The counts are valid even if that read failed; the next sample handles the failure. */
	aiectr_tile_refused(engine, alloc);
	return plausible;
}

static void arm_if_free(struct aiectr_arming *arming, struct aiectr_column *column,
			struct aiectr_allocation *alloc)
{
	const struct aiectr_engine *engine = arming->engine;
	struct aiectr_ioc_conflict conflict;

	alloc->state = AIECTR_STATE_WAITING;
	if (!aiectr_tile_check(engine, alloc, &conflict))
		aiectr_tile_arm(arming, alloc);
	else if (!engine->bus->refused)
		aiectr_tile_unreserve(engine, alloc, AIECTR_STATE_DISPLACED);
	aiectr_tile_refused(engine, alloc);
	/* The next interval begins when the tile was armed, which must lie within this sample's times. */
	arming->end_ns = engine->bus->now_ns(engine->bus);
	/* A reset between two of those writes would have left the control word intact. */
	column->audit_ns = 0;
}

/* A tick that skipped a control word may have counted what another program had put there. */
static void undo_foreign_counts(struct aiectr_arming *arming, const struct aiectr_allocation *alloc)
{
	bool foreign = false;

	for (u32 i = 0; i < alloc->controls; i++) {
		u32 events = alloc->raw[alloc->counters + i] & alloc->checks[i / 2].mask[i % 2];

		foreign |= events && events != alloc->checks[i / 2].value[i % 2];
	}
	aiectr_for_each_count(i, alloc) {
		u32 gain = foreign ? arming->last[i] - arming->earlier[i] : 0;

		aiectr_set_total(arming, i, aiectr_total(arming, i) - gain, arming->last[i]);
	}
}

static void mark_unreachable(const struct aiectr_engine *engine, struct aiectr_allocation *alloc)
{
	aiectr_tile_note_leftovers(engine, alloc);
	alloc->state = AIECTR_STATE_WAITING;
}

/* Adds up the time for which @alloc has yielded. Returns whether such a time begins now. */
bool aiectr_tile_note_yield(struct aiectr_allocation *alloc, bool yielded, u64 now_ns)
{
	bool begins = yielded && !alloc->yielded;

	if (alloc->yielded)
		alloc->yielded_ns += now_ns - alloc->yielded_until_ns;
	alloc->yielded_until_ns = now_ns;
	alloc->yielded = yielded;
	return begins;
}

/* Returns false if the interval that ends with this sample is lost. */
static bool account(struct aiectr_arming *arming, struct aiectr_column *column,
		    struct aiectr_allocation *alloc, u32 limit, bool audit_due)
{
	struct aiectr_engine *engine = arming->engine;
	enum aiectr_audit audit = AIECTR_AUDIT_INTACT;

	if (alloc->state == AIECTR_STATE_WAITING) {
		bool yields = alloc->clocked && aiectr_tile_must_yield(engine, alloc);

		if (aiectr_tile_note_yield(alloc, yields, arming->end_ns))
			return false;
		if (alloc->clocked && !yields)
			arm_if_free(arming, column, alloc);
		return true;
	}
	if (alloc->state != AIECTR_STATE_ARMED)
		return true;
	if (!alloc->clocked) {
		mark_unreachable(engine, alloc);
		return false;
	}

	if (!is_trusted(engine, alloc)) {
		audit = AIECTR_AUDIT_BROKEN;
		undo_foreign_counts(arming, alloc);
	} else if (audit_due) {
		audit = aiectr_tile_audit(engine, alloc);
	}
	if (audit == AIECTR_AUDIT_INTACT && !engine->bus->refused)
		return add_interval(arming, alloc, limit);

	aiectr_tile_release(engine, alloc, audit);
	/* After a reset everything is free again; after another program's set-up it is not. */
	if (aiectr_tile_refused(engine, alloc))
		mark_unreachable(engine, alloc);
	else if (audit == AIECTR_AUDIT_BROKEN)
		arm_if_free(arming, column, alloc);
	else
		aiectr_tile_unreserve(engine, alloc, AIECTR_STATE_DISPLACED);
	return false;
}

static struct aiectr_ioc_value value_of(const struct aiectr_arming *arming,
					const struct aiectr_allocation *alloc, u32 position)
{
	u64 total = aiectr_total(arming, position);
	bool unclosed = total && !arming->counts[position].stop_seen;

	return (struct aiectr_ioc_value){
		.total = total,
		.lost_intervals = alloc->lost_intervals,
		.state = aiectr_alloc_state(alloc),
		.flags = (unclosed ? AIECTR_VALUE_UNCLOSED : 0) |
			 (alloc->yielded ? AIECTR_VALUE_YIELDED : 0),
	};
}

/* How long a counter surely takes to gain @cycles. */
static u64 min_ns(const struct aiectr_engine *engine, u32 cycles)
{
	u64 ns = div64_u64((cycles - cycles / CLOCK_DRIFT_DIVISOR) * (u64)NSEC_PER_SEC,
			   engine->clock_hz);

	return ns > CLOCK_RESOLUTION_NS ? ns - CLOCK_RESOLUTION_NS : 0;
}

/* Prepares the fast path, which is valid until an audit is due or a counter could wrap. */
static void prepare_fast_path(struct aiectr_arming *arming, struct aiectr_column *column)
{
	bool steady = arming->engine->bus->clock_check == AIECTR_CHECK_CLOCK_ALWAYS &&
		      !column->sparse;
	u32 highest = 0;
	u64 top_ns;

	column->all_zero = true;
	aiectr_for_each_alloc(alloc, column) {
		column->all_zero &= is_all_zero(arming, alloc);
		steady &= alloc->state == AIECTR_STATE_ARMED && alloc->clocked;
		aiectr_for_each_count(i, alloc) {
			arming->values[i] = value_of(arming, alloc, i);
			arming->values[i].total -= arming->last[i];
			if (arming->last[i] > highest)
				highest = arming->last[i];
		}
	}
	top_ns = steady ? arming->begin_ns + min_ns(arming->engine, U32_MAX - highest) : 0;
	column->fast_until_ns = top_ns < column->audit_ns ? top_ns : column->audit_ns;
}

/* The columns take turns, so that no sample is much longer than the rest. */
static u64 next_audit_ns(const struct aiectr_arming *arming, const struct aiectr_column *column)
{
	u32 phase_ns = (u32)AUDIT_NS / arming->column_count * (u32)(column - arming->columns);

	return (div64_u64(arming->end_ns + phase_ns, AUDIT_NS) + 1) * AUDIT_NS - phase_ns;
}

/* Adds a column's readings to the totals. Returns whether any of its tiles lost the interval. */
bool aiectr_column_account(struct aiectr_arming *arming, struct aiectr_column *column, u32 limit)
{
	bool audit_due = arming->end_ns >= column->audit_ns, lost = false;
	u32 zero_limit;

	if (column->sparse && column->all_zero)
		return false;
	zero_limit = max_cycles(arming->engine, arming->end_ns - column->full_read_ns);
	if (audit_due)
		column->audit_ns = next_audit_ns(arming, column);
	if (!column->sparse)
		column->full_read_ns = arming->begin_ns;

	aiectr_for_each_alloc(alloc, column) {
		bool all_zero = is_all_zero(arming, alloc);

		if (column->sparse && all_zero)
			continue;
		if (!account(arming, column, alloc, all_zero ? zero_limit : limit, audit_due)) {
			alloc->lost_intervals++;
			lost = true;
		}
	}
	prepare_fast_path(arming, column);
	return lost;
}

/* Returns whether any tile lost the interval. */
static bool sample(struct aiectr_arming *arming, bool sparse)
{
	u64 previous_ns = arming->begin_ns;
	bool lost = false;
	u32 limit;

	if (!arming->running)
		return false;

	arming->begin_ns = arming->engine->bus->now_ns(arming->engine->bus);
	aiectr_for_each_column(column, arming) {
		column->sparse = sparse;
		aiectr_column_read(arming, column);
	}
	limit = aiectr_sample_end(arming, previous_ns);
	aiectr_for_each_column(column, arming)
		lost |= aiectr_column_account(arming, column, limit);
	return lost;
}

/* Brings the totals up to date. Call it at least every AIECTR_POLL_MS while the arming runs. */
void aiectr_arming_sample(struct aiectr_arming *arming)
{
	arming->lost_intervals += sample(arming, false);
}

/* Updates only the tiles that have counted anything, which are often few. */
void aiectr_arming_sample_sparse(struct aiectr_arming *arming)
{
	if (!sample(arming, true))
		return;
	/* A reset has also hit the tiles that were skipped, and they must be armed again. */
	sample(arming, false);
	arming->lost_intervals++;
}

/* Returns a time since which every tile has been read. */
u64 aiectr_arming_oldest_read_ns(const struct aiectr_arming *arming)
{
	u64 oldest_ns = U64_MAX;

	aiectr_for_each_column(column, arming) {
		if (column->full_read_ns < oldest_ns)
			oldest_ns = column->full_read_ns;
	}
	return oldest_ns;
}

/* @counter must be one of those that the arming was prepared with. */
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter)
{
	return value_of(arming, aiectr_arming_find_alloc(arming, counter),
			aiectr_arming_index(arming, counter));
}
