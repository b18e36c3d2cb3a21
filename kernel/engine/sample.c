// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Widens 32-bit readings to 64-bit totals, and leaves out the intervals that cannot be trusted. */

#include "tile.h"

/* The host's clock is not the array's: allow for its resolution, and for 0.2% of drift. */
#define CLOCK_RESOLUTION_NS NSEC_PER_USEC
#define CLOCK_DRIFT_DIVISOR 512

/* Checking the PC events and the stall mask at every sample would double its reads. */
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

static bool is_dormant(const struct aiectr_claim *claim)
{
	aiectr_for_each_bit(n, claim->setup.uses.counters) {
		if (claim->count[n].total)
			return false;
	}
	return claim->state == AIECTR_STATE_ARMED;
}

static void sweep(struct aiectr_arming *arming, bool sparse)
{
	const struct aiectr_engine *engine = arming->engine;
	const struct aiectr_claim *previous = NULL;

	aiectr_for_each_claim(claim, arming) {
		if (claim->state == AIECTR_STATE_DISPLACED || (sparse && is_dormant(claim)))
			continue;
		claim->clocked = aiectr_tile_reachable(engine, claim, previous);
		if (claim->clocked && claim->state == AIECTR_STATE_ARMED)
			engine->bus->read_batch(engine->bus, claim->sweep, claim->raw,
						claim->sweep_length);
		aiectr_tile_refused(engine, claim);
		previous = claim;
	}
}

/* That counters wrap is undocumented. Until one has, a full counter may be a stuck one. */
static bool may_be_saturated(const struct aiectr_engine *engine, const struct aiectr_claim *claim)
{
	for (u32 i = 0; i + 1 < claim->sweep_length && !engine->wrap_seen; i++) {
		if (claim->raw[i] == U32_MAX)
			return true;
	}
	return false;
}

/* Adds the interval to all of the tile's totals or to none, so that their ratio stays right. */
static bool add_interval(struct aiectr_engine *engine, struct aiectr_claim *claim, u32 limit)
{
	bool plausible = limit != U32_MAX;
	const u32 *raw = claim->raw;

	aiectr_for_each_bit(n, claim->setup.uses.counters) {
		if (*raw++ - claim->count[n].last > limit)
			plausible = false;
	}

	raw = claim->raw;
	aiectr_for_each_bit(n, claim->setup.uses.counters) {
		struct aiectr_count *count = &claim->count[n];

		if (plausible) {
			count->total += *raw - count->last;
			engine->wrap_seen |= *raw < count->last;
		}
		count->last = *raw++;

		if (count->total && !count->stop_seen)
			count->stop_seen = aiectr_tile_event_seen(engine, claim, count->stop_event);
	}
	/* The counts stand even so; the next sample finds the tile out of reach. */
	aiectr_tile_refused(engine, claim);
	return plausible;
}

static void arm_if_free(struct aiectr_arming *arming, struct aiectr_claim *claim)
{
	const struct aiectr_engine *engine = arming->engine;
	struct aiectr_ioc_conflict conflict;

	claim->state = AIECTR_STATE_WAITING;
	if (!aiectr_tile_check(engine, claim, &conflict))
		aiectr_tile_arm(engine, claim);
	else if (!engine->bus->refused)
		claim->state = AIECTR_STATE_DISPLACED;
	aiectr_tile_refused(engine, claim);
	/* A reset between two of those writes would have left the control word intact. */
	arming->audit_ns = 0;
}

static void lose_reach(const struct aiectr_engine *engine, struct aiectr_claim *claim)
{
	aiectr_tile_strand(engine, claim);
	claim->state = AIECTR_STATE_WAITING;
}

/* Returns false if the interval that ends with this sample is lost. */
static bool account(struct aiectr_arming *arming, struct aiectr_claim *claim, u32 limit,
		    bool audit_due)
{
	struct aiectr_engine *engine = arming->engine;
	enum aiectr_audit audit = AIECTR_AUDIT_INTACT;
	u32 control;

	if (claim->state != AIECTR_STATE_ARMED) {
		if (claim->state == AIECTR_STATE_WAITING && claim->clocked)
			arm_if_free(arming, claim);
		return true;
	}
	if (!claim->clocked) {
		lose_reach(engine, claim);
		return false;
	}

	control = claim->raw[claim->sweep_length - 1] & claim->setup.control_mask;
	if (control != claim->setup.control || may_be_saturated(engine, claim))
		audit = AIECTR_AUDIT_BROKEN;
	else if (audit_due)
		audit = aiectr_tile_audit(engine, claim);
	if (audit == AIECTR_AUDIT_INTACT && !engine->bus->refused)
		return add_interval(engine, claim, limit);

	/* With other PCs under the same control word, the counters are now AMD's profiler's. */
	if (audit != AIECTR_AUDIT_PCS_TAKEN)
		aiectr_tile_release(engine, claim);
	/* After a reset everything is free again; after another program's set-up it is not. */
	if (aiectr_tile_refused(engine, claim))
		lose_reach(engine, claim);
	else if (audit == AIECTR_AUDIT_BROKEN)
		arm_if_free(arming, claim);
	else
		claim->state = AIECTR_STATE_DISPLACED;
	return false;
}

static void sample(struct aiectr_arming *arming, bool sparse)
{
	struct aiectr_engine *engine = arming->engine;
	u64 previous_begin_ns = arming->begin_ns;
	bool lost = false, audit_due;
	u32 limit, dormant_limit;

	if (!arming->running)
		return;

	arming->begin_ns = engine->bus->now_ns(engine->bus);
	sweep(arming, sparse);
	arming->end_ns = engine->bus->now_ns(engine->bus);

	audit_due = arming->end_ns >= arming->audit_ns;
	if (audit_due)
		arming->audit_ns = arming->end_ns + AUDIT_NS;

	limit = most_cycles(engine, arming->end_ns - previous_begin_ns);
	dormant_limit = most_cycles(engine, arming->end_ns - arming->full_begin_ns);
	if (!sparse)
		arming->full_begin_ns = arming->begin_ns;

	aiectr_for_each_claim(claim, arming) {
		bool dormant = is_dormant(claim);

		if (sparse && dormant)
			continue;
		if (!account(arming, claim, dormant ? dormant_limit : limit, audit_due)) {
			claim->lost_intervals++;
			lost = true;
		}
	}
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

/* @counter must be one of those that the arming was prepared with. */
struct aiectr_ioc_value aiectr_arming_value(const struct aiectr_arming *arming,
					    struct aiectr_ioc_unit counter)
{
	const struct aiectr_claim *claim = aiectr_arming_tile(arming, counter.column, counter.row);
	const struct aiectr_count *count = &claim->count[counter.index];

	return (struct aiectr_ioc_value){
		.total = count->total,
		.lost_intervals = claim->lost_intervals,
		.state = claim->state,
		.flags = count->total && !count->stop_seen ? AIECTR_VALUE_UNCLOSED : 0,
	};
}
