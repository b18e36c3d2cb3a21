// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rules for advice: steps whose gain the counters cannot tell, and what to measure next. */

#include "design/traffic/advice.h"
#include "diagnose/breakdown.h"
#include "diagnose/descriptors.h"
#include "diagnose/findings/advice_rules.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

bool aiectr_has_findings(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	return scope->diagnosis.findings.count;
}

bool aiectr_lacks_load(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	return scope->diagnosis.load_source == AIECTR_LOAD_FROM_WAITS;
}

bool aiectr_lacks_layer_roofline(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	return !draft->setup->estimate && draft->setup->has_layer_operations;
}

bool aiectr_advise_first_layer(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_scope *layer = scope->phases.first;

	if (!layer || !aiectr_scope_has_verdict(layer))
		return false;
	aiectr_say(draft->remedy,
		   "Start with the layer %s: it takes %.1f%% of the run and is %s, and its best change could win %.1f%% of the run.",
		   layer->name, 100 * scope->phases.first_share,
		   aiectr_verdict_name(layer->diagnosis.verdict), 100 * scope->phases.first_saving);
	return true;
}

/* Loading a tensor again is cheap only while the traffic is not the limit. */
bool aiectr_advise_cheap_loads(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	if (!scope->is_whole_design || !aiectr_estimate_fits(scope))
		return false;
	aiectr_advise_on_cheap_loads(draft->setup->estimate, draft->advice);
	return true;
}

bool aiectr_advise_on_memory_limit(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_channels *channels = aiectr_scope_channels(scope);
	const struct aiectr_channel *fullest = aiectr_fullest_channel(channels);
	struct aiectr_word buffer;

	if (aiectr_ddr_limits(channels))
		aiectr_say(draft->remedy, AIECTR_FEWER_BYTES);
	else if (fullest->module == AIECTR_MODULE_SHIM)
		aiectr_say(draft->remedy,
			   "Spread the traffic over more shim channels, or reuse more data on chip: %s is the limit.",
			   aiectr_channel_name(fullest, &buffer));
	else
		aiectr_say(draft->remedy,
			   "Split the stream over more channels, or give the cores larger blocks, so that they reuse more: %s is the limit, and not DDR.",
			   aiectr_channel_name(fullest, &buffer));
	return true;
}

bool aiectr_lacks_stall_share(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	/* Sets that count every kind of wait stand in for the cross-check. */
	bool checked = !isnan(scope->core.stall_share) ||
		       (!isnan(scope->diagnosis.breakdown.parts[AIECTR_TIME_WRAPPER]) &&
			!draft->setup->minimal);

	return draft->setup->can_change_metric && !checked;
}

bool aiectr_advise_more_counters(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const double *parts = scope->diagnosis.breakdown.parts;
	bool code = aiectr_core_limits(scope) &&
		    isnan(parts[AIECTR_TIME_VECTOR] + parts[AIECTR_TIME_CONFLICTS]);
	bool waits = aiectr_core_busy(&scope->core) < aiectr_thresholds.core_full &&
		     !aiectr_knows_waits(parts);

	aiectr_say(draft->remedy, "To %s%s%s, measure with --metric %s,speed_of_light.",
		   code ? "look for scalar code and bank conflicts" : "",
		   code && waits ? ", and to " : "", waits ? "see what the core waits for" : "",
		   draft->setup->metric);
	return draft->setup->can_count_more && (code || waits);
}

bool aiectr_advise_giving_estimate(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	const struct aiectr_diagnosis_setup *setup = draft->setup;

	if (!setup->estimate && scope->diagnosis.verdict != AIECTR_VERDICT_COMPUTE_BOUND)
		aiectr_say(draft->remedy,
			   "To %s, give the build folder with --design, or the control code with --static. For a roofline, give --macs and --dtype.",
			   aiectr_lacks_load(scope, draft) ?
				   "tell a lack of bandwidth from latency" :
				   "look for re-read tensors and short bursts");
	else if (!setup->has_roofline)
		aiectr_say(draft->remedy,
			   "For a roofline, give the operations of a run with --macs and --dtype.");
	return *draft->remedy;
}

void aiectr_doubt_estimate(const struct aiectr_scope *scope, const struct aiectr_estimate *estimate,
			   struct aiectr_messages *list)
{
	double fit = aiectr_estimate_fit(scope);

	if (fmin(fit, 1 / fit) < AIECTR_ESTIMATE_FIT)
		aiectr_messages_add(
			list,
			"Check --runs, and that %s is of the design that ran: the shims moved %.3g times its bytes.",
			estimate->path, fit);
}

/* A roofline has this doubt among its own notes. */
bool aiectr_advise_checking_estimate(const struct aiectr_scope *scope, struct aiectr_draft *draft)
{
	if (draft->setup->has_roofline)
		return false;
	aiectr_doubt_estimate(scope, draft->setup->estimate, draft->advice);
	return true;
}
