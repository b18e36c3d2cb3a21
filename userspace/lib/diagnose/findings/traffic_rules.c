// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on the traffic between DDR and the array. */

#include <stdlib.h>

#include "design/traffic/advice.h"
#include "design/traffic/memory_time.h"
#include "diagnose/findings/traffic_rules.h"
#include "profile/verdict.h"

/* Returns the factor by which a transfer's bytes are to be multiplied. */
typedef double weight_fn(const struct aiectr_estimate *estimate,
			 const struct aiectr_transfer *transfer);

/* The memory cycles of the estimate with its transfers weighted; NAN if memory is lacking. */
static double weighted_cycles(const struct aiectr_diagnosis_setup *setup, weight_fn *weight)
{
	const struct aiectr_estimate *estimate = setup->estimate;
	struct aiectr_estimate copy = *estimate;
	double cycles;

	copy.tensors = aiectr_calloc(estimate->tensor_count, sizeof(*copy.tensors));
	if (!copy.tensors)
		return NAN;
	for (size_t i = 0; i < estimate->tensor_count; i++)
		copy.tensors[i].name = estimate->tensors[i].name;
	memset(copy.moved, 0, sizeof(copy.moved));
	memset(copy.channel_bytes, 0, sizeof(copy.channel_bytes));

	for (size_t i = 0; i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];
		unsigned int way = transfer->direction;
		u64 bytes = (u64)fmin(round(weight(estimate, transfer) *
					    (double)(transfer->bytes * transfer->repeat)),
				      (double)AIECTR_MAX_SUM);

		copy.moved[way] += bytes;
		if (transfer->placed)
			copy.channel_bytes[transfer->column][way][transfer->channel] += bytes;
		else
			copy.tensors[transfer->tensor].unplaced[way] += bytes;
	}
	cycles = aiectr_estimate_time(&copy, setup->info).cycles;
	free(copy.tensors);
	return cycles;
}

/* The transfers take the time that they run or, if that is longer, all of the waiting. */
static void bound_by_transfers(const struct aiectr_scope *scope, struct aiectr_draft *draft,
			       double shrunk_to)
{
	double transfers = fmax(scope->diagnosis.breakdown.memory_load,
				1 - scope->core.compute_share);

	aiectr_bound_by_compute(scope, draft);
	aiectr_bound_by_saving(draft, transfers * (1 - shrunk_to));
}

/* If the shims moved much less than an estimate says, it may be of the design before its fix. */
static bool estimate_fits(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double fit = aiectr_estimate_fit(scope);

	return aiectr_knows(draft, !isnan(scope->planned.bytes) && !(fit < AIECTR_ESTIMATE_FIT)) &&
	       (isnan(fit) ||
		aiectr_at_least(draft, "measured / estimated bytes", fit, AIECTR_ESTIMATE_FIT));
}

static const char *separator(size_t index, size_t count)
{
	if (!index)
		return "";
	return index + 1 < count ? ", " : " and ";
}

static void name_tensors(struct aiectr_draft *draft, const struct aiectr_tensor *const *tensors,
			 size_t count)
{
	for (size_t i = 0; i < count; i++)
		aiectr_say(draft->remedy, "%s%.60s", separator(i, count), tensors[i]->name);
}

static u64 all_at_stake(const struct aiectr_estimate *estimate, aiectr_stake_fn *stake)
{
	u64 bytes = 0;

	for (size_t i = 0; i < estimate->tensor_count; i++)
		bytes += stake(estimate, &estimate->tensors[i]);
	return bytes;
}

static double without_rereads(const struct aiectr_estimate *estimate,
			      const struct aiectr_transfer *transfer)
{
	const struct aiectr_tensor *tensor = &estimate->tensors[transfer->tensor];
	bool reads = transfer->direction == AIECTR_READ_DDR;

	if (!aiectr_avoidable_bytes(estimate, tensor))
		return 1;
	if (tensor->role == AIECTR_ROLE_SCRATCH ||
	    (tensor->role != AIECTR_ROLE_IN_PLACE && reads == (tensor->role == AIECTR_ROLE_OUTPUT)))
		return 0;
	return fmin((double)tensor->bytes / (double)tensor->moved[transfer->direction], 1);
}

/* The estimate gives a part of a run its sums of bytes, and no tensors by name. */
static bool find_rereads_in_sums(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_estimate *estimate = draft->setup->estimate;
	double moved = scope->planned.bytes, needed = scope->planned.tensor_bytes;

	/* A tensor that is changed in place must cross twice, and may be one of this part's. */
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (estimate->tensors[i].role == AIECTR_ROLE_IN_PLACE)
			needed += (double)estimate->tensors[i].bytes;
	}
	if (!aiectr_knows(draft, needed > 0) ||
	    !aiectr_at_least(draft, "moved / needed", moved / needed, draft->threshold))
		return false;
	/* The bytes that are saved may all be the busiest channel's. */
	bound_by_transfers(scope, draft,
			   fmax(1 - (moved - needed) / (aiectr_scope_traffic(scope)->ddr_limits ?
								moved :
								scope->planned.channel_bytes),
				0));
	aiectr_say(draft->symptom, "By the estimate, it moves %s for tensors of %s.",
		   aiectr_bytes_word(aiectr_whole(moved)).text,
		   aiectr_bytes_word(aiectr_whole(scope->planned.tensor_bytes)).text);
	aiectr_say(draft->remedy,
		   "Keep more of its tensors on chip: in the memory tiles, or by working on larger blocks.");
	return true;
}

bool aiectr_find_rereads(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_estimate *estimate = draft->setup->estimate;
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count;

	if (!estimate_fits(scope, draft))
		return false;
	if (!scope->is_whole_design)
		return find_rereads_in_sums(scope, draft);
	count = aiectr_worst_tensors(estimate, aiectr_avoidable_bytes, worst);
	if (!count || !aiectr_at_least(draft, "moved / needed", aiectr_tensor_excess(worst[0]),
				       draft->threshold))
		return false;
	bound_by_transfers(scope, draft,
			   weighted_cycles(draft->setup, without_rereads) /
				   draft->setup->memory_cycles);

	aiectr_say(draft->symptom, "By the estimate, each byte ");
	for (size_t i = 0; i < count; i++)
		aiectr_say(draft->symptom, "%sof %.60s%s %.*f times", separator(i, count),
			   worst[i]->name, i ? "" : " crosses",
			   aiectr_tensor_factor(worst[i]) < 100, aiectr_tensor_factor(worst[i]));
	aiectr_say(draft->symptom, ". Up to %s of the %s moved in a run could be saved.",
		   aiectr_bytes_word(all_at_stake(estimate, aiectr_avoidable_bytes)).text,
		   aiectr_bytes_word(aiectr_bytes_moved(estimate->moved)).text);
	aiectr_say(draft->remedy, "Keep more of ");
	name_tensors(draft, worst, count);
	aiectr_say(draft->remedy, " on chip: in the memory tiles, or by working on larger blocks.");
	return true;
}

static double as_whole_bursts(const struct aiectr_estimate *estimate,
			      const struct aiectr_transfer *transfer)
{
	if (!transfer->run_bytes ||
	    !aiectr_short_run_bytes(estimate, &estimate->tensors[transfer->tensor]))
		return 1;
	return fmax((double)transfer->burst_bytes / (double)transfer->run_bytes, 1);
}

bool aiectr_find_short_bursts(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_estimate *estimate = draft->setup->estimate;
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count;

	if (!aiectr_knows(draft, scope->is_whole_design) || !estimate_fits(scope, draft))
		return false;
	count = aiectr_worst_tensors(estimate, aiectr_short_run_bytes, worst);
	if (!count || !aiectr_at_least(draft, "bytes in short runs / all",
				       (double)worst[0]->short_runs.all_bytes / scope->planned.bytes,
				       draft->threshold))
		return false;
	bound_by_transfers(scope, draft,
			   draft->setup->memory_cycles /
				   weighted_cycles(draft->setup, as_whole_bursts));
	aiectr_bound_by_memory(scope, draft);

	aiectr_say(draft->symptom,
		   "By the estimate, %s of a run's traffic moves in pieces shorter than a DDR burst, such as %llu bytes of %.60s where a burst is %u.",
		   aiectr_bytes_word(all_at_stake(estimate, aiectr_short_run_bytes)).text,
		   worst[0]->short_runs.run, worst[0]->name, worst[0]->short_runs.burst);
	aiectr_say(draft->remedy, "Lay out ");
	name_tensors(draft, worst, count);
	aiectr_say(draft->remedy, " for longer contiguous runs.");
	return true;
}

bool aiectr_find_one_channel(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_traffic *traffic = aiectr_scope_traffic(scope);
	const struct aiectr_channel_spread *spread = &traffic->spread;
	double load = scope->diagnosis.breakdown.memory_load,
	       all = spread->all[spread->busiest_way];
	double channels = AIECTR_SHIM_CHANNELS * spread->columns;

	if (!aiectr_knows(draft, spread->columns) || traffic->ddr_limits ||
	    !aiectr_at_least(draft, "memory load", load, aiectr_thresholds.memory_busy) ||
	    !aiectr_at_least(draft, "busiest channel / mean", spread->busiest * channels / all,
			     draft->threshold))
		return false;

	bound_by_transfers(scope, draft,
			   fmax(spread->all[AIECTR_READ_DDR], spread->all[AIECTR_WRITE_DDR]) /
				   channels / spread->busiest);
	aiectr_bound_gain(draft, traffic->ddr_load, "DDR is then the limit");
	aiectr_say(draft->symptom,
		   "%s%.0f%% of what is %s goes through %s, which is busy %.0f%% of the time.",
		   traffic == &scope->measured ? "" : "By the estimate, ",
		   100 * spread->busiest / all,
		   spread->busiest_way == AIECTR_READ_DDR ? "read" : "written", traffic->channel,
		   100 * load);
	aiectr_say(draft->remedy,
		   "Spread the traffic over the %.0f %s channels of the design's column%s.",
		   channels, aiectr_direction_names[spread->busiest_way],
		   aiectr_plural(spread->columns));
	return true;
}

bool aiectr_find_full_ddr(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_traffic *traffic = aiectr_scope_traffic(scope);
	double load = scope->diagnosis.breakdown.memory_load;

	/* A lower bound of the load can show that DDR is saturated, but not that it is not. */
	if (!traffic->ddr_limits || !aiectr_at_least(draft, "DDR load", load, draft->threshold)) {
		aiectr_knows(draft, !traffic->partial && !isnan(traffic->ddr_load));
		return false;
	}
	aiectr_bound_by_compute(scope, draft);
	aiectr_say(draft->symptom, "%s shims move %.0f%% of DDR's %g GB/s.",
		   scope->diagnosis.load_source == AIECTR_LOAD_STATIC ? "By the estimate, the" :
									"The",
		   100 * load, draft->setup->ddr_gb_per_s);
	return true;
}
