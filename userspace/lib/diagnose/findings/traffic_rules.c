// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules on the traffic between DDR and the array. */

#include "design/traffic/advice.h"
#include "diagnose/descriptors.h"
#include "diagnose/findings/traffic_rules.h"
#include "diagnose/gain.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

/* An estimate that does not fit may be of another design, or of this one before its fix. */
static bool estimate_fits(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double fit = aiectr_estimate_fit(scope);

	return aiectr_knows(draft, aiectr_estimate_fits(scope)) &&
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

/* The estimate gives a part of a run its sums of bytes, and no tensors by name. */
static bool find_rereads_in_sums(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	double moved = scope->planned.bytes;

	if (!aiectr_at_least(draft, "moved / needed",
			     moved / aiectr_needed_bytes(scope, draft->setup->estimate),
			     draft->threshold))
		return false;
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
	draft->gain = scope->diagnosis.speedups[AIECTR_FETCH_ONCE];
	if (!scope->is_whole_design)
		return find_rereads_in_sums(scope, draft);
	count = aiectr_worst_tensors(estimate, aiectr_avoidable_bytes, worst);
	if (!count || !aiectr_at_least(draft, "moved / needed", aiectr_tensor_excess(worst[0]),
				       draft->threshold))
		return false;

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

/*
 * Short pieces cost waits for DDR, so a channel that runs whenever it is busy has nothing to gain.
 * Where those waits were not counted, they are among the time that nothing explains.
 */
static double gain_by_bursts(const struct aiectr_scope *scope,
			     const struct aiectr_estimate *estimate)
{
	const struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;
	const struct aiectr_channel *fullest = aiectr_fullest_channel(pipeline->channels);
	struct aiectr_saving saving = aiectr_saving_by_bursts(estimate);
	double waits = 1 - fullest->running / fullest->traffic;
	double part = fullest->is_s2mm ? saving.writes : saving.reads;

	if (!waits && pipeline->channels->ddr_floor)
		saving.latency = fmin(fullest->running * part / (1 - part) / pipeline->unexplained,
				      1);
	saving.reads = fmin(saving.reads, waits);
	saving.writes = fmin(saving.writes, waits);
	/* An estimate knows what short pieces cost only for the whole run, and not by layer. */
	return scope->diagnosis.load_source == AIECTR_LOAD_STATIC ?
		       aiectr_predict_saving(pipeline, saving) :
		       aiectr_gain_by_saving(scope, saving);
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
	draft->gain = gain_by_bursts(scope, estimate);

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
	const struct aiectr_channel *fullest = aiectr_fullest_channel(&traffic->list);
	const struct aiectr_channel_spread *spread = &traffic->spread;
	double all = spread->all[spread->busiest_way];
	double channels = AIECTR_SHIM_CHANNELS * spread->columns;
	double part = 1 - all / channels / spread->busiest;
	struct aiectr_word buffer;

	if (!aiectr_knows(draft, spread->columns) || fullest->module != AIECTR_MODULE_SHIM ||
	    fullest->is_s2mm != (spread->busiest_way == AIECTR_WRITE_DDR) ||
	    aiectr_ddr_limits(&traffic->list) ||
	    !aiectr_at_least(draft, "memory load", fullest->traffic,
			     aiectr_thresholds.memory_busy) ||
	    !aiectr_at_least(draft, "busiest channel / mean", spread->busiest * channels / all,
			     draft->threshold))
		return false;

	draft->gain = aiectr_gain_by_saving(scope, (struct aiectr_saving){
							   .reads = fullest->is_s2mm ? 0 : part,
							   .writes = fullest->is_s2mm ? part : 0 });
	aiectr_say(draft->symptom,
		   "%s%.0f%% of what is %s goes through %s, which is busy %.0f%% of the time.",
		   traffic == &scope->measured ? "" : "By the estimate, ",
		   100 * spread->busiest / all, fullest->is_s2mm ? "written" : "read",
		   aiectr_channel_name(fullest, &buffer), 100 * fmin(fullest->traffic, 1));
	aiectr_say(draft->remedy,
		   "Spread the traffic over the %.0f %s channels of the design's column%s.",
		   channels, aiectr_direction_names[spread->busiest_way],
		   aiectr_plural(spread->columns));
	return true;
}

bool aiectr_find_full_ddr(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope_traffic *traffic = aiectr_scope_traffic(scope);
	double load = fmin(aiectr_channels_load(&traffic->list), 1);

	/* A lower bound of the load can show that DDR is saturated, but not that it is not. */
	if (!aiectr_ddr_limits(&traffic->list) ||
	    !aiectr_at_least(draft, "DDR load", load, draft->threshold)) {
		aiectr_knows(draft, !traffic->partial && !isnan(traffic->ddr_load));
		return false;
	}
	draft->gain = scope->diagnosis.speedups[AIECTR_LESS_TRAFFIC];
	draft->if_done = "with half the traffic";
	aiectr_say(draft->symptom, "DDR holds the traffic back: ");
	aiectr_format_traffic(scope, load, draft->setup->ddr_gb_per_s, draft->symptom,
			      sizeof(draft->symptom));
	aiectr_say(draft->symptom, ".");
	return true;
}
