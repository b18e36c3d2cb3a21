/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a rule reads, and the finding or advice that it writes. */
#ifndef AIECTR_DIAGNOSE_FINDINGS_DRAFT_H
#define AIECTR_DIAGNOSE_FINDINGS_DRAFT_H

#include <math.h>

#include "diagnose/setup.h"
#include "profile/scope.h"

/* A smaller gain than this is within the error of the counts, and is not worth a change. */
#define AIECTR_LEAST_GAIN 1.05

/**
 * struct aiectr_draft - one rule at work on one scope
 * @setup: the design, and how it was measured
 * @cores: all the scope's cores; empty if only its busiest is known
 * @threshold: from the rule's row
 * @advice: the scope's, for a rule that gives several pieces at once
 * @unknown: the rule failed for lack of an input, so its finding is not ruled out
 * @title: from the row; a rule may choose another
 * @gain: how many times as fast the remedy is predicted to be
 * @if_done: the change that @gain is for, as words that follow it; NULL for the whole remedy
 * @tests: the comparisons that have held
 * @symptom: what was seen
 * @remedy: what to do, unless the row says that
 */
struct aiectr_draft {
	const struct aiectr_diagnosis_setup *setup;
	struct aiectr_scope_cores cores;
	double threshold;
	struct aiectr_messages *advice;

	bool unknown;
	const char *title;
	double gain;
	const char *if_done;
	char tests[AIECTR_MESSAGE_SIZE];
	char symptom[AIECTR_MESSAGE_SIZE];
	char remedy[AIECTR_MESSAGE_SIZE];
};

/* Returns whether the rule holds. A finding's rule has then given a gain and a symptom. */
typedef bool aiectr_rule_fn(const struct aiectr_scope *scope, struct aiectr_draft *draft);

#define aiectr_say(text, ...) aiectr_text_append(text, sizeof(text), __VA_ARGS__)

/* Returns @known. If that is false, the rule's result is unknown, and the rule must fail. */
bool aiectr_knows(struct aiectr_draft *draft, bool known);
/* Each makes a comparison, and writes it to the draft's tests. NAN fails both, as unknown. */
bool aiectr_at_least(struct aiectr_draft *draft, const char *figure, double value, double threshold);
bool aiectr_below(struct aiectr_draft *draft, const char *figure, double value, double threshold);

#endif /* AIECTR_DIAGNOSE_FINDINGS_DRAFT_H */
