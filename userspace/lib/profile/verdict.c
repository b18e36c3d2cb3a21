// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The verdict, and the choice of the figures that it rests on. */

#include <math.h>

#include "base/text.h"
#include "profile/prediction.h"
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

static enum aiectr_verdict verdict_by_waits(double share)
{
	if (share >= aiectr_thresholds.core_full)
		return AIECTR_VERDICT_COMPUTE_BOUND;
	return 1 - share >= aiectr_thresholds.memory_busy ? AIECTR_VERDICT_MEMORY_BOUND :
							    AIECTR_VERDICT_BALANCED;
}

struct aiectr_judgement aiectr_judge(double compute_share, const struct aiectr_channels *channels)
{
	struct aiectr_pipeline pipeline;

	if (isnan(compute_share))
		return (struct aiectr_judgement){ AIECTR_VERDICT_NO_DATA, NAN, NAN };
	if (!channels || !channels->count)
		return (struct aiectr_judgement){ verdict_by_waits(compute_share), compute_share,
						  1 - compute_share };
	pipeline = aiectr_pipeline_fit(compute_share, channels);
	return (struct aiectr_judgement){ aiectr_pipeline_verdict(&pipeline), compute_share,
					  fmin(aiectr_channels_load(channels), 1) };
}

struct aiectr_judgement aiectr_judge_load(double compute_share, double memory_load)
{
	struct aiectr_channel channel = aiectr_shim_channel(0, 0, memory_load);

	return aiectr_judge(compute_share,
			    &(struct aiectr_channels){ .items = &channel,
						       .count = !isnan(memory_load) });
}

enum aiectr_verdict aiectr_prevailing_verdict(const double time[AIECTR_VERDICTS])
{
	enum aiectr_verdict best = AIECTR_VERDICT_NO_DATA;

	for (enum aiectr_verdict verdict = best; verdict < AIECTR_VERDICTS; verdict++) {
		if (time[verdict] > time[best])
			best = verdict;
	}
	return best;
}

bool aiectr_window_misses_code(const struct aiectr_scope_core *core)
{
	return core->stall_share - core->window_share > aiectr_thresholds.disagreement;
}

void aiectr_choose_share(struct aiectr_scope_core *core)
{
	core->waits_inside = core->window_share - core->stall_share >
			     aiectr_thresholds.disagreement;
	core->compute_share = core->window_share;
	if (isnan(core->window_share) || core->waits_inside || aiectr_window_misses_code(core))
		core->compute_share = core->stall_share;
}

/* A channel that was not counted cannot be much busier than one that is nearly full. */
static bool decides(const struct aiectr_channels *channels)
{
	return channels->count && (!channels->partial ||
				   aiectr_channels_load(channels) >= aiectr_thresholds.memory_full);
}

enum aiectr_load_source aiectr_choose_load(const struct aiectr_scope *scope)
{
	const struct aiectr_channels *planned = &scope->planned.list;

	if (decides(&scope->measured.list))
		return AIECTR_LOAD_MEASURED;
	if (decides(planned) && aiectr_channels_load(planned) <= aiectr_thresholds.plausible_load)
		return AIECTR_LOAD_STATIC;
	return AIECTR_LOAD_FROM_WAITS;
}

const struct aiectr_channels *aiectr_scope_channels(const struct aiectr_scope *scope)
{
	enum aiectr_load_source source = aiectr_choose_load(scope);

	if (source == AIECTR_LOAD_FROM_WAITS)
		return NULL;
	return source == AIECTR_LOAD_MEASURED ? &scope->measured.list : &scope->planned.list;
}

const struct aiectr_channels *aiectr_known_channels(const struct aiectr_scope *scope)
{
	const struct aiectr_channels *channels = aiectr_scope_channels(scope);

	return channels ? channels : &scope->measured.list;
}

size_t aiectr_rank_changes(const struct aiectr_scope *scope,
			   enum aiectr_what_if changes[AIECTR_CHANGES])
{
	const double *speedups = scope->diagnosis.speedups;
	size_t count = 0;

	for (enum aiectr_what_if change = 0; change < AIECTR_CHANGES; change++) {
		size_t place = count;

		if (!(speedups[change] > 0))
			continue;
		for (count++; place && speedups[changes[place - 1]] < speedups[change]; place--)
			changes[place] = changes[place - 1];
		changes[place] = change;
	}
	return count;
}

static void format_test(char *buffer, size_t size, const char *figure, double value,
			double threshold)
{
	/* Rounding must not show a value on the wrong side of its threshold. */
	if (value < threshold)
		value = fmin(value, threshold - 0.001);
	aiectr_text_append(buffer, size, "%s%s %.1f%% %s %.0f%%", *buffer ? ", " : "", figure,
			   100 * value, value < threshold ? "<" : ">=", 100 * threshold);
}

void aiectr_format_rule(const struct aiectr_scope *scope, char *buffer, size_t size)
{
	const struct aiectr_judgement *judgement = &scope->diagnosis.judgement;
	const struct aiectr_thresholds *at = &aiectr_thresholds;

	*buffer = '\0';
	if (!aiectr_scope_has_verdict(scope))
		return;
	if (scope->diagnosis.load_source != AIECTR_LOAD_FROM_WAITS && scope->diagnosis.outvoted &&
	    !scope->phases.lane) {
		aiectr_text_append(
			buffer, size,
			"the change that gains most at a busy share of %.1f%% and a memory load of %.1f%%",
			100 * judgement->compute_share, 100 * judgement->memory_load);
		return;
	}
	if (scope->diagnosis.load_source != AIECTR_LOAD_FROM_WAITS) {
		for (enum aiectr_what_if change = 0; change <= AIECTR_LESS_LATENCY; change++) {
			double speedup = scope->diagnosis.speedups[change];

			if (!isnan(speedup))
				aiectr_text_append(buffer, size, "%s%s %.2f x",
						   change ? ", " : "the best of ",
						   aiectr_what_if_name(change), speedup);
		}
		return;
	}
	format_test(buffer, size,
		    aiectr_core_busy(&scope->core) == scope->core.compute_share ? "compute share" :
										  "busy share",
		    judgement->compute_share, at->core_full);
	if (judgement->compute_share < at->core_full)
		format_test(buffer, size, "memory load", judgement->memory_load, at->memory_busy);
}
