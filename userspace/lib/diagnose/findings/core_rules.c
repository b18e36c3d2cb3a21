// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on what the cores compute, and what they wait for. */

#include "diagnose/breakdown.h"
#include "diagnose/findings/core_rules.h"
#include "diagnose/descriptors.h"
#include "diagnose/gain.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

/* Fewer small transfers than this in a run are only its parameters. */
#define MANY_TRANSFERS 16

/* Returns the share of a core's compute that a remedy could take away; NAN if it was not counted. */
typedef double removable_fn(const struct aiectr_scope *scope, const struct aiectr_scope_core *core);

/* Predicts the gain if the busiest core were left with the share @left of the working time. */
static double gain_by_compute(const struct aiectr_scope *scope, double left)
{
	const struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;

	return aiectr_gain_by_saving(scope,
				     (struct aiectr_saving){
					     .compute = fmax(1 - left / pipeline->compute, 0) });
}

/* The remedy is taken to be applied in every core. Returns the largest share that one keeps. */
static double share_left(const struct aiectr_scope *scope, const struct aiectr_draft *draft,
			 removable_fn *removable)
{
	const struct aiectr_scope_core *busiest = &scope->core;
	double left = 0;

	for (size_t i = 0; i <= draft->cores.count; i++) {
		const struct aiectr_scope_core *core = i ? &draft->cores.items[i - 1] : busiest;
		double kept = aiectr_core_busy(core) - core->compute_share * removable(scope, core);

		left = fmax(left, kept * core->cycles / core->coverage);
	}
	return left * busiest->coverage / busiest->cycles;
}

static double scalar_part(const struct aiectr_scope *scope, const struct aiectr_scope_core *core)
{
	double vector = aiectr_share_of_compute(core, AIECTR_COUNT_VECTOR);

	return vector >= AIECTR_LEAST_VECTOR_RATE ? 0 : 1 - vector;
}

bool aiectr_find_scalar_code(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double vector = aiectr_share_of_compute(&scope->core, AIECTR_COUNT_VECTOR);

	if (!aiectr_below(draft, "vector / compute", vector, draft->threshold))
		return false;
	/* No code is faster than the cores' peak rate. */
	draft->gain = gain_by_compute(scope, fmax(share_left(scope, draft, scalar_part),
						  scope->peak_share));
	draft->if_done = "if the scalar code took next to no time";
	aiectr_say(draft->symptom,
		   "There is a vector instruction in %.1f%% of tile %s's compute cycles.",
		   100 * vector, aiectr_tile_word(scope->core.tile).text);
	return true;
}

static double conflict_part(const struct aiectr_scope *scope, const struct aiectr_scope_core *core)
{
	return aiectr_share_of_compute(core, AIECTR_COUNT_MEMORY_STALL);
}

bool aiectr_find_bank_conflicts(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double conflicts = aiectr_share_of_compute(&scope->core, AIECTR_COUNT_MEMORY_STALL);

	if (!aiectr_at_least(draft, "memory stalls / compute", conflicts, draft->threshold))
		return false;
	draft->gain = gain_by_compute(scope, share_left(scope, draft, conflict_part));
	aiectr_say(draft->symptom, "Bank conflicts take %.0f%% of tile %s's compute cycles.",
		   100 * conflicts, aiectr_tile_word(scope->core.tile).text);
	return true;
}

/* Bank conflicts have a finding of their own, so where they were counted they are left out here. */
static double below_peak_part(const struct aiectr_scope *scope, const struct aiectr_scope_core *core)
{
	return fmax(1 - scope->kernel_peak_share - fmax(conflict_part(scope, core), 0), 0);
}

/* Words the change that leaves the busiest core with the share @left of the working time. */
static const char *format_change(const struct aiectr_scope *scope, double left)
{
	struct aiectr_pipeline faster = scope->diagnosis.pipeline;

	faster.compute = left;
	return aiectr_pipeline_busiest(&faster) > left ?
		       "if the kernel reached the peak, though the transfers would limit it before that" :
		       "if the kernel reached the peak";
}

bool aiectr_find_slow_kernel(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double vector = aiectr_share_of_compute(&scope->core, AIECTR_COUNT_VECTOR);
	double conflicts = fmax(conflict_part(scope, &scope->core), 0);
	double share = scope->kernel_peak_share, left;

	if (!aiectr_below(draft,
			  conflicts ? "(operations at peak + conflicts) / compute" :
				      "operations / peak",
			  share + conflicts, draft->threshold))
		return false;
	left = share_left(scope, draft, below_peak_part);
	draft->gain = gain_by_compute(scope, left);
	draft->if_done = format_change(scope, left);
	aiectr_say(draft->symptom,
		   "While they compute, the cores reach %.*f%% of their%s peak rate.",
		   share < 0.1 ? 1 : 0, 100 * share,
		   draft->setup->peak_unverified ? " unverified" : "");
	if (!isnan(vector))
		aiectr_say(draft->symptom,
			   " Tile %s issues a vector instruction in %.0f%% of its compute cycles.",
			   aiectr_tile_word(scope->core.tile).text, 100 * vector);

	/* Scalar code does a few operations a cycle, so a higher rate shows vector code without a count. */
	if (fmax(vector, share) < AIECTR_LEAST_VECTOR_RATE) {
		draft->title = "The kernel is far below the peak";
		aiectr_say(draft->remedy,
			   "Check in the compiler's report that the inner loop is vectorised and pipelined.");
	} else if (vector >= draft->threshold) {
		aiectr_say(draft->remedy,
			   "Make each vector instruction do more: use the widest matrix multiply for these types, and fewer shuffles and conversions.");
	} else {
		aiectr_say(draft->remedy,
			   "Issue a multiply in every cycle of the inner loop: check its initiation interval in the compiler's report, keep several accumulators so that each load serves more multiplies, and give each call a larger block.");
	}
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

	draft->gain = gain_by_compute(scope, aiectr_core_busy(&scope->core) * mean / most);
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
	draft->gain = 1 / fmax(1 - share, aiectr_busiest_stage_share(scope));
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

bool aiectr_find_no_overlap(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;
	double load = aiectr_whole_load(scope), waiting = aiectr_buffer_waiting(scope);

	if (waiting <= 0 ||
	    !aiectr_below(draft, "busiest resource", aiectr_pipeline_busiest(pipeline),
			  aiectr_thresholds.core_full) ||
	    !aiectr_at_least(draft, "memory load / waiting", load / waiting, draft->threshold))
		return false;
	draft->gain = scope->diagnosis.speedups[AIECTR_MORE_BUFFERS];
	aiectr_say(draft->symptom, "Tile %s computes %.0f%% of the time, and ",
		   aiectr_tile_word(scope->core.tile).text, 100 * pipeline->compute);
	aiectr_format_traffic(scope, load, draft->setup->ddr_gb_per_s, draft->symptom,
			      sizeof(draft->symptom));
	aiectr_say(draft->symptom, ". Neither is at its limit, so each waits for the other.");
	return true;
}

/* Returns how many transfers a run has, if they are so small that their first waits matter; or 0. */
static double small_transfers(const struct aiectr_scope *scope,
			      const struct aiectr_diagnosis_setup *setup)
{
	double count = 0;

	if (!scope->is_whole_design || !aiectr_estimate_fits(scope))
		return 0;
	for (size_t i = 0; i < setup->estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &setup->estimate->transfers[i];

		if ((double)transfer->bytes < setup->port_bytes * AIECTR_FIRST_WAIT_CYCLES)
			count += (double)transfer->repeat;
	}
	return count >= MANY_TRANSFERS ? count : 0;
}

bool aiectr_find_latency(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double small;

	if (!aiectr_at_least(draft, "latency / working time", aiectr_latency_share(scope),
			     draft->threshold))
		return false;
	draft->gain = scope->diagnosis.speedups[AIECTR_LESS_LATENCY];
	draft->if_done = "with half the latency";
	aiectr_say(draft->symptom, "Tile %s computes %.0f%% of the time; ",
		   aiectr_tile_word(scope->core.tile).text, 100 * aiectr_core_busy(&scope->core));
	aiectr_format_latency(scope, draft->symptom, sizeof(draft->symptom));
	aiectr_say(draft->symptom, ".");
	small = small_transfers(scope, draft->setup);
	if (small)
		aiectr_say(draft->symptom,
			   " By the estimate, %.0f transfers of a run are over sooner than DDR answers.",
			   small);
	aiectr_say(draft->remedy,
		   small ? "Join the small transfers into fewer and larger ones, or queue their descriptors ahead." :
			   AIECTR_MORE_IN_FLIGHT);
	return true;
}

bool aiectr_find_idle_array(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	if (!aiectr_at_least(draft, "idle share", scope->idle_share, draft->threshold))
		return false;
	draft->gain = 1 / (1 - scope->idle_share);
	draft->if_done =
		"if the array worked all the time. That gives more runs a second, and no quicker run";
	aiectr_say(draft->symptom, "For %.0f%% of the time, the array %s.", 100 * scope->idle_share,
		   draft->setup->idle_is_inferred ? "seems to have had no work" : "had no work");
	return true;
}
