// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From what was counted in a scope to its verdict, limiter, findings and advice. */

#include <math.h>

#include "diagnose/breakdown.h"
#include "diagnose/diagnosis.h"
#include "diagnose/findings/table.h"
#include "diagnose/limiter.h"
#include "profile/verdict.h"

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

static void format_reason(const struct aiectr_diagnosis *diagnosis, char *text, size_t size)
{
	double busy = 100 * diagnosis->judgement.compute_share;
	double load = 100 * diagnosis->judgement.memory_load;

	switch (diagnosis->judgement.verdict) {
	case AIECTR_VERDICT_COMPUTE_BOUND:
		snprintf(text, size, "the core computes %.0f%% of the time", busy);
		break;
	case AIECTR_VERDICT_MEMORY_BOUND:
		if (diagnosis->load_source == AIECTR_LOAD_FROM_WAITS)
			snprintf(text, size, "the core waits for data %.0f%% of the time", load);
		else
			snprintf(text, size,
				 "the core computes %.0f%% of the time; the way to DDR is %.0f%% busy",
				 busy, load);
		break;
	case AIECTR_VERDICT_BALANCED:
		snprintf(text, size, "the core computes %.0f%% of the time and waits for the rest",
			 busy);
		break;
	default:
		snprintf(text, size,
			 "the core computes only %.0f%% of the time, yet the way to DDR is only %.0f%% busy",
			 busy, load);
	}
}

static void word_verdict(struct aiectr_scope *scope)
{
	const char *before = scope->diagnosis.outvoted ? "for the longest part of the run, " : "";
	const char *after = scope->core.waits_inside ? "; the kernel waits inside its PC window" :
						       "";
	char reason[AIECTR_MESSAGE_SIZE];

	format_reason(&scope->diagnosis, reason, sizeof(reason));
	scope->diagnosis.reason = aiectr_scope_text(scope, "%s%s%s", before, reason, after);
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

	/* No report words the verdict of a region or a layer, and layers can be very many. */
	if (scope->kind == AIECTR_SCOPE_RUN)
		word_verdict(scope);
	aiectr_break_down(scope, setup->rotated);
	aiectr_find_limiter(scope, setup->ddr_gb_per_s);
	aiectr_apply_rules(scope, cores, setup);
}
