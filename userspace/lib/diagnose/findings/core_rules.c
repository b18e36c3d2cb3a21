// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on what the cores compute, and what they wait for. */

#include "diagnose/breakdown.h"
#include "diagnose/findings/core_rules.h"
#include "profile/verdict.h"

/* Returns the share of a core's compute that a remedy could take away; NAN if it was not counted. */
typedef double removable_fn(const struct aiectr_scope_core *core, double threshold);

/* The remedy is taken to be applied in every core, and each keeps what it cannot take away. */
static void bound_by_cores(const struct aiectr_scope *scope, struct aiectr_draft *draft,
			   removable_fn *removable)
{
	const struct aiectr_scope_core *busiest = &scope->core;

	aiectr_bound_by_saving(draft, busiest->compute_share * removable(busiest, draft->threshold));
	aiectr_bound_by_memory(scope, draft);
	for (size_t i = 0; i < draft->cores.count; i++) {
		const struct aiectr_scope_core *core = &draft->cores.items[i];

		aiectr_bound_gain(draft,
				  busiest->compute_share * (1 - removable(core, draft->threshold)) *
					  aiectr_core_work(core) / aiectr_core_work(busiest),
				  "the compute of tile %s is then the limit",
				  aiectr_tile_word(core->tile).text);
	}
}

static double scalar_part(const struct aiectr_scope_core *core, double threshold)
{
	double vector = aiectr_share_of_compute(core, AIECTR_COUNT_VECTOR);

	return vector >= threshold ? 0 : 1 - vector;
}

bool aiectr_find_scalar_code(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double vector = aiectr_share_of_compute(&scope->core, AIECTR_COUNT_VECTOR);

	if (!aiectr_below(draft, "vector / compute", vector, draft->threshold))
		return false;
	bound_by_cores(scope, draft, scalar_part);
	aiectr_bound_gain(draft, scope->peak_share, "the cores are then at their peak rate");
	aiectr_say(draft->symptom,
		   "There is a vector instruction in %.1f%% of tile %s's compute cycles.",
		   100 * vector, aiectr_tile_word(scope->core.tile).text);
	return true;
}

static double conflict_part(const struct aiectr_scope_core *core, double threshold)
{
	return aiectr_share_of_compute(core, AIECTR_COUNT_MEMORY_STALL);
}

bool aiectr_find_bank_conflicts(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double conflicts = aiectr_share_of_compute(&scope->core, AIECTR_COUNT_MEMORY_STALL);

	if (!aiectr_at_least(draft, "memory stalls / compute", conflicts, draft->threshold))
		return false;
	bound_by_cores(scope, draft, conflict_part);
	aiectr_say(draft->symptom, "Bank conflicts take %.0f%% of tile %s's compute cycles.",
		   100 * conflicts, aiectr_tile_word(scope->core.tile).text);
	return true;
}

bool aiectr_find_slow_tile(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_cores *cores = &draft->cores;
	double most = aiectr_core_work(&scope->core), mean = 0;
	size_t slow = 0;

	for (size_t i = 0; i < cores->count; i++)
		mean += aiectr_core_work(&cores->items[i]);
	mean /= (double)cores->count;
	if (!aiectr_at_least(draft, "busiest tile / mean", most / mean, draft->threshold))
		return false;
	for (size_t i = 0; i < cores->count; i++)
		slow += aiectr_core_work(&cores->items[i]) / mean >= draft->threshold;

	aiectr_bound_by_saving(draft, scope->core.compute_share * (1 - mean / most));
	aiectr_bound_by_memory(scope, draft);
	aiectr_say(draft->symptom,
		   "Tile %s computes %.2f times as long as the mean of the %zu tiles that ran.",
		   aiectr_tile_word(scope->core.tile).text, most / mean, cores->count);
	if (slow > 1) {
		draft->title = "Some tiles hold up the rest";
		aiectr_say(draft->symptom, " In all, %zu are over the threshold.", slow);
	}
	aiectr_say(draft->remedy,
		   "Move work from %s%s to the tiles that wait, or split %s stage over more tiles.",
		   slow > 1 ? "those" : "tile ",
		   slow > 1 ? "" : aiectr_tile_word(scope->core.tile).text,
		   slow > 1 ? "their" : "its");
	return true;
}

static bool find_stalls(const struct aiectr_scope *scope, struct aiectr_draft *draft,
			enum aiectr_time_part part)
{
	double share = scope->diagnosis.breakdown.parts[part];

	if (!aiectr_at_least(draft, "stalls / working time", share, draft->threshold))
		return false;
	aiectr_bound_by_saving(draft, share);
	aiectr_bound_by_memory(scope, draft);
	aiectr_say(draft->symptom, "Tile %s spends %.0f%% of its working time %s.",
		   aiectr_tile_word(scope->core.tile).text, 100 * share,
		   aiectr_time_part_name(part));
	return true;
}

bool aiectr_find_stream_stalls(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	return find_stalls(scope, draft, AIECTR_TIME_STREAM);
}

bool aiectr_find_cascade_stalls(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	return find_stalls(scope, draft, AIECTR_TIME_CASCADE);
}

/* Buffers cannot make one phase's transfers overlap another phase's compute. */
static void bound_by_phases(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_phases *phases = &scope->phases;

	/* Where intervals add no more than their error, the whole scope's bound is the plainer. */
	if (phases->are_layers || draft->gain * phases->needed >= AIECTR_LEAST_GAIN)
		aiectr_bound_gain(draft, phases->needed, "each %s is then at its own limit",
				  phases->are_layers ? "layer" : "phase of the run");
}

bool aiectr_find_no_overlap(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double share = scope->core.compute_share, load = scope->diagnosis.breakdown.whole_load;
	double waiting = aiectr_buffer_waiting(scope);

	if (waiting <= 0 ||
	    !aiectr_below(draft, "compute share", share, aiectr_thresholds.core_full) ||
	    !aiectr_below(draft, "memory load", load, aiectr_thresholds.memory_full) ||
	    !aiectr_at_least(draft, "memory load / waiting", load / waiting, draft->threshold))
		return false;
	aiectr_bound_by_compute(scope, draft);
	aiectr_bound_by_memory(scope, draft);
	aiectr_bound_by_saving(draft, fmin(share, waiting));
	bound_by_phases(scope, draft);
	aiectr_say(draft->symptom,
		   "Tile %s computes %.0f%% of the time, and the way to DDR is busy for %.0f%%. Neither is at its limit, so each waits for the other.",
		   aiectr_tile_word(scope->core.tile).text, 100 * share, 100 * load);
	return true;
}

bool aiectr_find_latency(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double unexplained = aiectr_unexplained_share(scope);

	if (!aiectr_at_least(draft, "unexplained waiting", unexplained, draft->threshold))
		return false;
	aiectr_bound_by_compute(scope, draft);
	aiectr_bound_by_memory(scope, draft);
	bound_by_phases(scope, draft);
	aiectr_say(draft->symptom,
		   "Tile %s computes %.0f%% of the time, and the way to DDR is busy for %.0f%%. For at least %.0f%%, neither is.",
		   aiectr_tile_word(scope->core.tile).text, 100 * scope->core.compute_share,
		   100 * scope->diagnosis.breakdown.whole_load, 100 * unexplained);
	return true;
}

bool aiectr_find_idle_array(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	if (!aiectr_at_least(draft, "idle share", scope->idle_share, draft->threshold))
		return false;
	aiectr_bound_gain(
		draft, 1 - scope->idle_share,
		"the array then works all the time. That gives more runs a second, and no quicker run");
	aiectr_say(draft->symptom, "For %.0f%% of the time, %s.", 100 * scope->idle_share,
		   draft->setup->sees_commands ? "no command was in flight" :
						 "the measured tiles had no work");
	return true;
}
