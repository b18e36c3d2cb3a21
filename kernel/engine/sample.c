// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Widens 32-bit readings to 64-bit totals, and leaves out the intervals that cannot be trusted. */

#include "tile.h"

/* The host's clock is not the array's: allow for its resolution, and for 0.2% of drift. */
#define CLOCK_RESOLUTION_NS NSEC_PER_USEC
#define CLOCK_DRIFT_DIVISOR 512

/* Checking all that serves the counters at every sample would double its reads. */
#define AUDIT_NS (10 * NSEC_PER_MSEC)

/* The most that a counter can gain in @elapsed_ns, or U32_MAX if it could have gone all round. */
static u32 most_cycles(const struct aiectr_engine *engine, u64 elapsed_ns)
{
	u64 cycles;

	if (__builtin_mul_overflow(elapsed_ns + CLOCK_RESOLUTION_NS, engine->clock_hz, &cycles))
		return U32_MAX;
	cycles = div64_u64(cycles, NSEC_PER_SEC);
	cycles += cycles / CLOCK_DRIFT_DIVISOR;
	return cycles < U32_MAX ? cycles : U32_MAX;
}

static bool is_dormant(const struct aiectr_arming *arming, const struct aiectr_claim *claim)
{
	aiectr_for_each_count(i, claim) {
		if (aiectr_total(arming, i))
			return false;
	}
	return claim->state == AIECTR_STATE_ARMED;
}

/* The first half of a sample, for one column. */
void aiectr_column_read(struct aiectr_arming *arming, struct aiectr_column *column)
{
	const struct aiectr_engine *engine = arming->engine;
	bool audit_due = arming->begin_ns >= column->audit_ns;
	const struct aiectr_claim *previous = NULL;

	/* Quick ticks keep no such note. */
	if (column->quick_ns)
		column->dormant = false;
	column->quick_ns = 0;
	if (column->sparse && column->dormant)
		return;

	aiectr_for_each_claim(claim, column) {
		if (claim->state == AIECTR_STATE_DISPLACED ||
		    (column->sparse && is_dormant(arming, claim)))
			continue;
		claim->clocked = aiectr_tile_reachable(engine, claim, previous, audit_due);
		if (claim->clocked && claim->state == AIECTR_STATE_ARMED)
			engine->bus->read_batch(engine->bus, claim->addresses, claim->raw,
						claim->counters + claim->controls);
		aiectr_tile_refused(engine, claim);
		previous = claim;
	}
}

/* Notes that the reads are done, and returns the most that a counter can have gained. */
u32 aiectr_sample_end(struct aiectr_arming *arming, u64 previous_ns)
{
	struct aiectr_engine *engine = arming->engine;

	arming->end_ns = engine->bus->now_ns(engine->bus);
	return most_cycles(engine, arming->end_ns - previous_ns);
}

/* That counters wrap is undocumented. Until one has, a full counter may be a stuck one. */
static bool is_vouched_for(const struct aiectr_engine *engine, const struct aiectr_claim *claim)
{
	for (u32 i = 0; i < claim->counters; i++) {
		if (claim->raw[i] == U32_MAX && !engine->wrap_seen)
			return false;
	}
	return aiectr_checks_pass(claim->checks, claim->checks + (claim->controls + 1) / 2,
				  claim->raw + claim->counters);
}

/* Adds the interval to all of the tile's totals or to none, so that their ratio stays right. */
static bool add_interval(struct aiectr_arming *arming, struct aiectr_claim *claim, u32 limit)
{
	struct aiectr_engine *engine = arming->engine;
	bool plausible = limit != U32_MAX;

	aiectr_for_each_count(i, claim) {
		if (claim->raw[i - claim->first] - arming->last[i] > limit)
			plausible = false;
	}

	aiectr_for_each_count(i, claim) {
		u32 raw = claim->raw[i - claim->first], last = arming->last[i];
		u64 total = aiectr_total(arming, i) + (plausible ? raw - last : 0);
		struct aiectr_count *count = &arming->counts[i];

		if (plausible && raw < last)
			engine->wrap_seen = true;
		aiectr_set_total(arming, i, total, raw);
		if (total && !count->stop_seen)
			count->stop_seen = aiectr_tile_stop_seen(engine, claim, count);
	}
	/* The counts stand even so; the next sample finds the tile out of reach. */
	aiectr_tile_refused(engine, claim);
	return plausible;
}

static void arm_if_free(struct aiectr_arming *arming, struct aiectr_column *column,
			struct aiectr_claim *claim)
{
	const struct aiectr_engine *engine = arming->engine;
	struct aiectr_ioc_conflict conflict;

	claim->state = AIECTR_STATE_WAITING;
	if (!aiectr_tile_check(engine, claim, &conflict))
		aiectr_tile_arm(arming, claim);
	else if (!engine->bus->refused)
		aiectr_tile_leave(engine, claim, AIECTR_STATE_DISPLACED);
	aiectr_tile_refused(engine, claim);
	/* The next interval begins when the tile was armed, which must lie within this sample's times. */
	arming->end_ns = engine->bus->now_ns(engine->bus);
	/* A reset between two of those writes would have left the control word intact. */
	column->audit_ns = 0;
}

/* A tick that skipped a control word may have counted what another program had put there. */
static void doubt_last_tick(struct aiectr_arming *arming, const struct aiectr_claim *claim)
{
	bool foreign = false;

	for (u32 i = 0; i < claim->controls; i++) {
		u32 events = claim->raw[claim->counters + i] & claim->checks[i / 2].mask[i % 2];

		foreign |= events && events != claim->checks[i / 2].value[i % 2];
	}
	aiectr_for_each_count(i, claim) {
		u32 gain = foreign ? arming->last[i] - arming->earlier[i] : 0;

		aiectr_set_total(arming, i, aiectr_total(arming, i) - gain, arming->last[i]);
	}
}

static void lose_reach(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	aiectr_tile_strand(engine, claim);
	claim->state = AIECTR_STATE_WAITING;
}

/* Returns false if the interval that ends with this sample is lost. */
static bool account(struct aiectr_arming *arming, struct aiectr_column *column,
		    struct aiectr_claim *claim, u32 limit, bool audit_due)
{
	struct aiectr_engine *engine = arming->engine;
	enum aiectr_audit audit = AIECTR_AUDIT_INTACT;

	if (claim->state != AIECTR_STATE_ARMED) {
		if (claim->state == AIECTR_STATE_WAITING && claim->clocked)
			arm_if_free(arming, column, claim);
		return true;
	}
	if (!claim->clocked) {
		lose_reach(engine, claim);
		return false;
	}

	if (!is_vouched_for(engine, claim)) {
		audit = AIECTR_AUDIT_BROKEN;
		doubt_last_tick(arming, claim);
	} else if (audit_due) {
		audit = aiectr_tile_audit(engine, claim);
	}
	if (audit == AIECTR_AUDIT_INTACT && !engine->bus->refused)
		return add_interval(arming, claim, limit);

	/* With other PCs under the same control word, the core's counters are now AMD's profiler's. */
	aiectr_tile_release(engine, claim,
			    audit == AIECTR_AUDIT_PCS_TAKEN ?
				    AIECTR_ALL_PCS | AIECTR_SPAN(0, AIECTR_CORE_COUNTERS) :
				    0);
	/* After a reset everything is free again; after another program's set-up it is not. */
	if (aiectr_tile_refused(engine, claim))
		lose_reach(engine, claim);
	else if (audit == AIECTR_AUDIT_BROKEN)
		arm_if_free(arming, column, claim);
	else
		aiectr_tile_leave(engine, claim, AIECTR_STATE_DISPLACED);
	return false;
}

static struct aiectr_ioc_value value_of(const struct aiectr_arming *arming,
					const struct aiectr_claim *claim, u32 place)
{
	u64 total = aiectr_total(arming, place);

	return (struct aiectr_ioc_value){
		.total = total,
		.lost_intervals = claim->lost_intervals,
		.state = claim->state,
		.flags = total && !arming->counts[place].stop_seen ? AIECTR_VALUE_UNCLOSED : 0,
	};
}

/* How long a counter surely takes to gain @cycles. */
static u64 least_ns(const struct aiectr_engine *engine, u32 cycles)
{
	u64 ns = div64_u64((cycles - cycles / CLOCK_DRIFT_DIVISOR) * (u64)NSEC_PER_SEC,
			   engine->clock_hz);

	return ns > CLOCK_RESOLUTION_NS ? ns - CLOCK_RESOLUTION_NS : 0;
}

/* Prepares the quick ticks, which last until an audit is due or a counter could reach its top. */
static void note_values(struct aiectr_arming *arming, struct aiectr_column *column)
{
	bool steady = arming->engine->bus->clock_check == AIECTR_CHECK_CLOCK_ALWAYS &&
		      !column->sparse;
	u32 highest = 0;
	u64 top_ns;

	column->dormant = true;
	aiectr_for_each_claim(claim, column) {
		column->dormant &= is_dormant(arming, claim);
		steady &= claim->state == AIECTR_STATE_ARMED && claim->clocked;
		aiectr_for_each_count(i, claim) {
			arming->values[i] = value_of(arming, claim, i);
			arming->values[i].total -= arming->last[i];
			if (arming->last[i] > highest)
				highest = arming->last[i];
		}
	}
	top_ns = steady ? arming->begin_ns + least_ns(arming->engine, U32_MAX - highest) : 0;
	column->quick_ns = top_ns < column->audit_ns ? top_ns : column->audit_ns;
}

/* The columns take turns, so that no sample is much longer than the rest. */
static u64 next_audit_ns(const struct aiectr_arming *arming, const struct aiectr_column *column)
{
	u32 phase_ns = (u32)AUDIT_NS / arming->column_count * (u32)(column - arming->columns);

	return (div64_u64(arming->end_ns + phase_ns, AUDIT_NS) + 1) * AUDIT_NS - phase_ns;
}

/* The second half. Returns whether any of the column's tiles lost the interval. */
bool aiectr_column_account(struct aiectr_arming *arming, struct aiectr_column *column, u32 limit)
{
	bool audit_due = arming->end_ns >= column->audit_ns, lost = false;
	u32 dormant_limit;

	if (column->sparse && column->dormant)
		return false;
	dormant_limit = most_cycles(arming->engine, arming->end_ns - column->whole_ns);
	if (audit_due)
		column->audit_ns = next_audit_ns(arming, column);
	if (!column->sparse)
		column->whole_ns = arming->begin_ns;

	aiectr_for_each_claim(claim, column) {
		bool dormant = is_dormant(arming, claim);

		if (column->sparse && dormant)
			continue;
		if (!account(arming, column, claim, dormant ? dormant_limit : limit, audit_due)) {
			claim->lost_intervals++;
			lost = true;
		}
	}
	note_values(arming, column);
	return lost;
}

static void sample(struct aiectr_arming *arming, bool sparse)
{
	u64 previous_ns = arming->begin_ns;
	bool lost = false;
	u32 limit;

	if (!arming->running)
		return;

	arming->begin_ns = arming->engine->bus->now_ns(arming->engine->bus);
	aiectr_for_each_column(column, arming) {
		column->sparse = sparse;
		aiectr_column_read(arming, column);
	}
	limit = aiectr_sample_end(arming, previous_ns);
	aiectr_for_each_column(column, arming)
		lost |= aiectr_column_account(arming, column, limit);
	arming->lost_intervals += lost;
}

/* Brings the totals up to date. Call it at least every AIECTR_POLL_MS while the arming runs. */
void aiectr_arming_sample(struct aiectr_arming *arming)
{
	sample(arming, false);
}

/* The same, but only for the tiles that have counted anything, which are often few. */
void aiectr_arming_sample_sparse(struct aiectr_arming *arming)
{
	sample(arming, true);
}

/* Every tile has been read since this time. */
u64 aiectr_arming_stalest_ns(const struct aiectr_arming *arming)
{
	u64 stalest_ns = U64_MAX;

	aiectr_for_each_column(column, arming) {
		if (column->whole_ns < stalest_ns)
			stalest_ns = column->whole_ns;
	}
	return stalest_ns;
}

/* @counter must be one of those that the arming was prepared with. */
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter)
{
	return value_of(arming, aiectr_arming_claim(arming, counter),
			aiectr_arming_place(arming, counter));
}
