// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From what was counted in a scope to its verdict, limiter, findings and advice. */

#include <math.h>

#include "diagnose/breakdown.h"
#include "diagnose/descriptors.h"
#include "diagnose/diagnosis.h"
#include "diagnose/findings/draft.h"
#include "diagnose/findings/table.h"
#include "diagnose/gain.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

/* Intervals must need this many times the whole run's largest share for that to be more than error. */
#define PHASE_MARGIN 1.05
/* The verdict's sentence says so if more of the run than this was only inferred to be idle. */
#define NOTABLE_IDLE 0.05

static void judge(struct aiectr_scope *scope)
{
	const struct aiectr_judgement *prevailing = &scope->phases.prevailing;
	struct aiectr_diagnosis *diagnosis = &scope->diagnosis;

	diagnosis->load_source = aiectr_choose_load(scope);
	diagnosis->judgement = aiectr_judge(aiectr_core_busy(&scope->core),
					    aiectr_scope_channels(scope));

	/* The mean of two unlike phases can have a verdict that never holds. */
	diagnosis->outvoted = prevailing->verdict > AIECTR_VERDICT_NO_DATA &&
			      prevailing->verdict != diagnosis->judgement.verdict;
	if (diagnosis->outvoted)
		diagnosis->judgement = *prevailing;
}

/* Buffers hide only the waits for buffers, and no transfer behind another phase's compute. */
static double limit_more_buffers(const struct aiectr_scope *scope, double speedup)
{
	speedup = fmin(speedup, 1 / (1 - aiectr_buffer_waiting(scope)));
	speedup = fmin(speedup, scope->phases.buffers_gain);
	return speedup * scope->phases.needed >= PHASE_MARGIN ? fmax(1 / scope->phases.needed, 1) :
								speedup;
}

/* A shim channel's status is the same while data moves and while a task waits to begin. */
static bool may_be_latency(const struct aiectr_scope *scope,
			   const struct aiectr_diagnosis_setup *setup)
{
	return setup->is_sampled && scope->diagnosis.verdict == AIECTR_VERDICT_MEMORY_BOUND &&
	       scope->diagnosis.load_source == AIECTR_LOAD_MEASURED &&
	       aiectr_fullest_channel(aiectr_scope_channels(scope))->module == AIECTR_MODULE_SHIM;
}

/* Without the channels, nothing says how much of the waiting would outlast a change. */
static void predict(struct aiectr_scope *scope, const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_pipeline *pipeline = &scope->diagnosis.pipeline;
	double *speedups = scope->diagnosis.speedups;

	*pipeline = aiectr_pipeline_fit(aiectr_core_busy(&scope->core),
					aiectr_known_channels(scope));
	if (!aiectr_scope_channels(scope))
		return;
	for (enum aiectr_what_if change = 0; change <= AIECTR_MORE_BUFFERS; change++)
		speedups[change] = scope->phases.lane ? scope->phases.speedups[change] :
							aiectr_predict(pipeline, change);
	speedups[AIECTR_MORE_BUFFERS] = limit_more_buffers(scope, speedups[AIECTR_MORE_BUFFERS]);
	/* The latency that samples do show is only a part, so they cannot rule out a gain. */
	if (may_be_latency(scope, setup) && speedups[AIECTR_LESS_LATENCY] < AIECTR_LEAST_GAIN)
		speedups[AIECTR_LESS_LATENCY] = NAN;
	if (aiectr_estimate_fits(scope) && scope->planned.tensor_bytes > 0)
		speedups[AIECTR_FETCH_ONCE] = aiectr_gain_by_reuse(scope, setup->estimate);
}

static void format_reason(const struct aiectr_scope *scope, double ddr_gb_per_s, char *text,
			  size_t size)
{
	const struct aiectr_judgement *judgement = &scope->diagnosis.judgement;
	enum aiectr_verdict verdict = judgement->verdict;
	const double *speedups = scope->diagnosis.speedups;
	bool by_waits = !aiectr_scope_channels(scope);

	if (verdict == AIECTR_VERDICT_MEMORY_BOUND && by_waits) {
		aiectr_text_append(text, size, "the core waits for data %.0f%% of the time",
				   100 * judgement->memory_load);
		return;
	}
	if (verdict == AIECTR_VERDICT_LATENCY_BOUND && !by_waits && !scope->diagnosis.outvoted) {
		aiectr_format_latency(scope, text, size);
		return;
	}
	if (verdict != AIECTR_VERDICT_MEMORY_BOUND)
		aiectr_text_append(text, size, "core %s computes %.0f%% of the time",
				   aiectr_tile_word(scope->core.tile).text,
				   100 * judgement->compute_share);
	if (verdict == AIECTR_VERDICT_COMPUTE_BOUND)
		return;
	if (verdict != AIECTR_VERDICT_MEMORY_BOUND)
		aiectr_text_append(text, size, by_waits ? " and waits for the rest" : ", and ");
	if (by_waits)
		return;
	if (verdict == AIECTR_VERDICT_BALANCED &&
	    speedups[AIECTR_LESS_LATENCY] > speedups[AIECTR_LESS_TRAFFIC])
		aiectr_format_latency(scope, text, size);
	else
		aiectr_format_traffic(scope, judgement->memory_load, ddr_gb_per_s, text, size);
}

/* A channel's waits can make it the limit, unless the core or a channel is nearly full anyway. */
static bool needs_channel_waits(const struct aiectr_diagnosis *diagnosis)
{
	return diagnosis->load_source == AIECTR_LOAD_MEASURED &&
	       diagnosis->judgement.compute_share < aiectr_thresholds.core_full &&
	       diagnosis->judgement.memory_load < aiectr_thresholds.memory_full;
}

static void word_verdict(struct aiectr_scope *scope, const struct aiectr_diagnosis_setup *setup)
{
	char text[AIECTR_MESSAGE_SIZE] = "";

	if (scope->diagnosis.outvoted)
		aiectr_text_append(text, sizeof(text),
				   scope->phases.lane && aiectr_scope_channels(scope) ?
					   "in the layers that can gain most, " :
					   "for the longest part of the run, ");
	format_reason(scope, setup->ddr_gb_per_s, text, sizeof(text));
	if (scope->core.waits_inside)
		aiectr_text_append(text, sizeof(text), "; the kernel waits inside its PC window");
	if (may_be_latency(scope, setup))
		aiectr_text_append(text, sizeof(text),
				   "; if its tasks move only a few kB each, much of that may be latency");
	if (setup->sets_fill_shims && needs_channel_waits(&scope->diagnosis))
		aiectr_text_append(
			text, sizeof(text),
			"; the sets left no counter for waits on DDR, so confirm this in a run without them");
	if (setup->idle_is_inferred && scope->core.idle_share > NOTABLE_IDLE)
		aiectr_text_append(text, sizeof(text),
				   "; %.0f%% of the run was taken for idle, but may be waiting for input",
				   100 * scope->core.idle_share);
	scope->diagnosis.reason = aiectr_scope_keep(scope, text);
}

void aiectr_diagnose(struct aiectr_scope *scope, struct aiectr_scope_cores cores,
		     const struct aiectr_diagnosis_setup *setup)
{
	struct aiectr_diagnosis *diagnosis = &scope->diagnosis;

	if (!scope->no_data && !scope->unjudged)
		judge(scope);
	diagnosis->verdict = scope->unjudged ? AIECTR_VERDICT_NONE : diagnosis->judgement.verdict;
	if (!aiectr_scope_has_verdict(scope)) {
		diagnosis->reason = scope->no_data ? scope->no_data : "";
		return;
	}

	aiectr_break_down(scope, setup);
	predict(scope, setup);
	/* No report words the verdict of a region or a layer, and layers can be very many. */
	if (scope->kind == AIECTR_SCOPE_RUN)
		word_verdict(scope, setup);
	aiectr_find_limiter(scope, setup->ddr_gb_per_s);
	aiectr_apply_rules(scope, cores, setup);
}
