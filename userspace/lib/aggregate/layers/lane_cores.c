// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Works out a core's compute share from whichever counters were read in it, AMD's or ours. */

#include <math.h>

#include "aggregate/layers/internal.h"
#include "profile/verdict.h"

static bool has(const struct aiectr_lane_core *core, enum aiectr_meaning meaning)
{
	return core->reads[meaning] >= 0;
}

static struct aiectr_lane_core core_at(const struct aiectr_lane *lane,
				       const struct aiectr_read *total)
{
	struct aiectr_lane_core core = { .chosen = true };

	memset(core.reads, -1, sizeof(core.reads));
	memset(core.counts, -1, sizeof(core.counts));
	for (int i = (int)lane->read_count; i--;) {
		const struct aiectr_read *read = &lane->reads[i];

		if (read->column != total->column || read->row != total->row)
			continue;
		core.reads[read->meaning] = i;
		/* An imported "group_stall" has an unknown mask, so it is not the waits. */
		for (int count = 0; count < AIECTR_COUNT_WAITS; count++) {
			if (aiectr_read_is_event(read, aiectr_core_count_events[count]))
				core.counts[count] = i;
		}
	}
	return core;
}

static bool has_method(const struct aiectr_lane_core *core)
{
	return has(core, AIECTR_MEANS_COMPUTE) || has(core, AIECTR_MEANS_WAITS) ||
	       has(core, AIECTR_MEANS_LOCK_STALL) ||
	       (has(core, AIECTR_MEANS_ANY_STALL) && has(core, AIECTR_MEANS_MEMORY_STALL));
}

int aiectr_lane_find_cores(struct aiectr_lane_result *result, unsigned int first_core_row)
{
	const struct aiectr_lane *lane = result->lane;

	for (size_t i = 0; i < lane->read_count; i++) {
		const struct aiectr_read *read = &lane->reads[i];
		struct aiectr_lane_core core, *added;

		if (read->meaning != AIECTR_MEANS_TOTAL || read->row < first_core_row)
			continue;
		core = core_at(lane, read);
		if (core.reads[AIECTR_MEANS_TOTAL] != (int)i || !has_method(&core))
			continue;
		added = aiectr_append(result->cores, result->core_count);
		if (!added)
			return -1;
		core.tile = (struct aiectr_tile){ read->column, read->row - first_core_row };
		*added = core;
	}
	return 0;
}

static double count(const struct aiectr_lane_core *core, const u64 *gains,
		    enum aiectr_meaning meaning)
{
	return has(core, meaning) ? (double)gains[core->reads[meaning]] : NAN;
}

/* Stream and cascade stalls are optional: fmax() turns the NAN of a missing one into zero. */
static double sum_of_waits(const struct aiectr_lane_core *core, const u64 *gains)
{
	return count(core, gains, AIECTR_MEANS_LOCK_STALL) +
	       fmax(count(core, gains, AIECTR_MEANS_STREAM_STALL), 0) +
	       fmax(count(core, gains, AIECTR_MEANS_CASCADE_STALL), 0);
}

/* Several kinds of stall can occur in one cycle, so their sum is capped at the stalled cycles. */
double aiectr_core_waits(const struct aiectr_lane_core *core, const u64 *gains)
{
	double any = count(core, gains, AIECTR_MEANS_ANY_STALL);
	double other_than_memory = any - count(core, gains, AIECTR_MEANS_MEMORY_STALL);

	if (has(core, AIECTR_MEANS_WAITS))
		return count(core, gains, AIECTR_MEANS_WAITS);
	if (!has(core, AIECTR_MEANS_LOCK_STALL))
		return other_than_memory;
	return fmin(sum_of_waits(core, gains), any);
}

/* Two counters are never read in the same cycle, so a part can be a little outside its whole. */
static double share(double part, double whole)
{
	return isnan(part) || !whole ? NAN : fmin(fmax(part / whole, 0), 1);
}

struct aiectr_scope_core aiectr_core_shares(const struct aiectr_lane_core *core, const u64 *gains,
					    double cycles)
{
	double total = count(core, gains, AIECTR_MEANS_TOTAL);
	double active = has(core, AIECTR_MEANS_ACTIVE) ? count(core, gains, AIECTR_MEANS_ACTIVE) :
							 total;
	struct aiectr_scope_core shares = aiectr_scope_core_of(core->tile);

	shares.cycles = total && cycles ? cycles : total;
	shares.window_share = share(count(core, gains, AIECTR_MEANS_COMPUTE), shares.cycles);
	shares.stall_share = share(active - aiectr_core_waits(core, gains), shares.cycles);
	aiectr_choose_share(&shares);
	return shares;
}

struct aiectr_scope_core aiectr_layer_core(const struct aiectr_layer_result *layer,
					   const struct aiectr_lane_core *core)
{
	struct aiectr_scope_core result =
		aiectr_core_shares(core, layer->gains, layer->stretched ? layer->all_cycles : 0);

	for (int count = 0; count < AIECTR_CORE_COUNTS; count++) {
		if (core->counts[count] >= 0)
			result.counts[count] = (double)layer->gains[core->counts[count]];
	}
	return result;
}

double aiectr_core_amd_share(const struct aiectr_lane_core *core, const u64 *gains)
{
	double total = count(core, gains, AIECTR_MEANS_TOTAL);

	return share(total - sum_of_waits(core, gains) -
			     count(core, gains, AIECTR_MEANS_MEMORY_STALL),
		     total);
}

double aiectr_core_compute(const struct aiectr_lane_core *core, const u64 *gains)
{
	return aiectr_core_shares(core, gains, 0).compute_share *
	       count(core, gains, AIECTR_MEANS_TOTAL);
}

const struct aiectr_lane_core *aiectr_busiest_core(const struct aiectr_lane_result *result,
						   const u64 *gains)
{
	const struct aiectr_lane_core *busiest = NULL;
	double most = -1;

	for (size_t i = 0; i < result->core_count; i++) {
		const struct aiectr_lane_core *core = &result->cores[i];
		double compute = aiectr_core_compute(core, gains);

		if (core->chosen && core->computed && compute > most) {
			most = compute;
			busiest = core;
		}
	}
	return busiest;
}
