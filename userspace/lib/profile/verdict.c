// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict rule, and the choice of the figures that it is applied to. */

#include <math.h>

#include "base/text.h"
#include "profile/verdict.h"

/* These were fitted to simulated DMA pipelines, each labelled by the speed-up that helped it most. */
const struct aiectr_thresholds aiectr_thresholds = {
	.core_full = 0.85,
	.memory_full = 0.85,
	.memory_busy = 0.4,
	.core_busy = 0.5,
	.plausible_load = 1.05,
	.disagreement = 0.1,
};

const char *aiectr_verdict_name(enum aiectr_verdict verdict)
{
	static const char *const names[AIECTR_VERDICTS] = {
		[AIECTR_VERDICT_NO_DATA] = "no-data",
		[AIECTR_VERDICT_COMPUTE_BOUND] = "compute-bound",
		[AIECTR_VERDICT_MEMORY_BOUND] = "memory-bound",
		[AIECTR_VERDICT_BALANCED] = "balanced",
		[AIECTR_VERDICT_LATENCY_BOUND] = "latency-bound",
	};

	return (size_t)verdict < ARRAY_SIZE(names) ? names[verdict] : NULL;
}

enum aiectr_verdict aiectr_rule_verdict(enum aiectr_rule rule)
{
	static const enum aiectr_verdict verdicts[AIECTR_RULES] = {
		[AIECTR_RULE_NO_DATA] = AIECTR_VERDICT_NO_DATA,
		[AIECTR_RULE_BOTH_FULL] = AIECTR_VERDICT_BALANCED,
		[AIECTR_RULE_CORE_FULL] = AIECTR_VERDICT_COMPUTE_BOUND,
		[AIECTR_RULE_MEMORY_BUSY] = AIECTR_VERDICT_MEMORY_BOUND,
		[AIECTR_RULE_CORE_BUSY] = AIECTR_VERDICT_BALANCED,
		[AIECTR_RULE_NEITHER] = AIECTR_VERDICT_LATENCY_BOUND,
	};

	return verdicts[rule];
}

static enum aiectr_rule first_match(double share, double load)
{
	const struct aiectr_thresholds *at = &aiectr_thresholds;

	if (share >= at->core_full)
		return load >= at->memory_full ? AIECTR_RULE_BOTH_FULL : AIECTR_RULE_CORE_FULL;
	if (load >= at->memory_busy)
		return AIECTR_RULE_MEMORY_BUSY;
	return share >= at->core_busy ? AIECTR_RULE_CORE_BUSY : AIECTR_RULE_NEITHER;
}

struct aiectr_judgement aiectr_judge(double compute_share, double memory_load)
{
	if (isnan(compute_share))
		return (struct aiectr_judgement){ AIECTR_RULE_NO_DATA, NAN, NAN };
	if (isnan(memory_load))
		memory_load = 1 - compute_share;
	return (struct aiectr_judgement){ first_match(compute_share, memory_load), compute_share,
					  memory_load };
}

enum aiectr_rule aiectr_prevailing_rule(const double time[AIECTR_RULES])
{
	enum aiectr_rule best = AIECTR_RULE_NO_DATA, rule;
	double by_verdict[AIECTR_VERDICTS] = { 0 };

	for (rule = 0; rule < AIECTR_RULES; rule++)
		by_verdict[aiectr_rule_verdict(rule)] += time[rule];
	for (rule = 0; rule < AIECTR_RULES; rule++) {
		double lead = by_verdict[aiectr_rule_verdict(rule)] -
			      by_verdict[aiectr_rule_verdict(best)];

		if (lead > 0 || (lead == 0 && time[rule] > time[best]))
			best = rule;
	}
	return best;
}

void aiectr_choose_share(struct aiectr_scope_core *core)
{
	core->waits_inside = core->window_share - core->stall_share >
			     aiectr_thresholds.disagreement;
	core->compute_share = isnan(core->window_share) || core->waits_inside ? core->stall_share :
										core->window_share;
}

bool aiectr_verdict_is_certain(const struct aiectr_scope_core *core, double load, double max_load)
{
	return aiectr_judge(core->compute_share, load).rule ==
	       aiectr_judge(core->compute_share + core->share_error, max_load).rule;
}

static bool decides(const struct aiectr_scope_traffic *traffic, const struct aiectr_scope_core *core)
{
	return traffic->load <= aiectr_thresholds.plausible_load &&
	       aiectr_verdict_is_certain(core, traffic->load, traffic->max_load);
}

enum aiectr_load_source aiectr_choose_load(const struct aiectr_scope *scope,
					   const struct aiectr_scope_core *core)
{
	if (decides(&scope->measured, core))
		return AIECTR_LOAD_MEASURED;
	return decides(&scope->planned, core) ? AIECTR_LOAD_STATIC : AIECTR_LOAD_FROM_WAITS;
}

double aiectr_scope_load(const struct aiectr_scope *scope, enum aiectr_load_source source)
{
	if (source == AIECTR_LOAD_FROM_WAITS)
		return NAN;
	return source == AIECTR_LOAD_MEASURED ? scope->measured.load : scope->planned.load;
}

static void format_test(char *buffer, size_t size, const char *figure, double value,
			double threshold)
{
	/* Rounding must not show a value on the wrong side of its threshold. */
	if (value < threshold)
		value = fmin(value, threshold - 0.001);
	aiectr_text_append(buffer, size, "%s%s %.3f %s %.2f", *buffer ? ", " : "", figure, value,
			   value < threshold ? "<" : ">=", threshold);
}

void aiectr_judgement_format(const struct aiectr_judgement *judgement, char *buffer, size_t size)
{
	const struct aiectr_thresholds *at = &aiectr_thresholds;
	double share = judgement->compute_share, load = judgement->memory_load;

	*buffer = '\0';
	if (judgement->rule == AIECTR_RULE_NO_DATA)
		return;
	format_test(buffer, size, "compute share", share, at->core_full);
	format_test(buffer, size, "memory load", load,
		    share >= at->core_full ? at->memory_full : at->memory_busy);
	if (judgement->rule >= AIECTR_RULE_CORE_BUSY)
		format_test(buffer, size, "compute share", share, at->core_busy);
}
