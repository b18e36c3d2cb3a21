/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The result of diagnosing one scope. This header has types only. */
#ifndef AIECTR_PROFILE_DIAGNOSIS_H
#define AIECTR_PROFILE_DIAGNOSIS_H

#include "base/text.h"
#include "profile/prediction.h"

#define AIECTR_VERDICTS (AIECTR_VERDICT_LATENCY_BOUND + 1)

/**
 * struct aiectr_judgement - a verdict, and the figures that gave it
 * @verdict: never AIECTR_VERDICT_NONE
 * @compute_share: the core's busy share
 * @memory_load: the busiest channel's traffic; where no channel is known, the share of waiting
 */
struct aiectr_judgement {
	enum aiectr_verdict verdict;
	double compute_share;
	double memory_load;
};

/* Where a memory load comes from: the core's share of waiting, the estimate, or the shims. */
enum aiectr_load_source {
	AIECTR_LOAD_FROM_WAITS,
	AIECTR_LOAD_STATIC,
	AIECTR_LOAD_MEASURED,
	AIECTR_LOAD_SOURCES,
};

enum aiectr_time_part {
	AIECTR_TIME_VECTOR,
	AIECTR_TIME_CONFLICTS,
	AIECTR_TIME_COMPUTE,
	AIECTR_TIME_WRAPPER,
	AIECTR_TIME_LOCK,
	AIECTR_TIME_STREAM,
	AIECTR_TIME_CASCADE,
	AIECTR_TIME_REST,
	AIECTR_TIME_PARTS,
};

/**
 * struct aiectr_breakdown - where the busiest core's working time goes
 * @parts: shares that add up to 1. A part that is NAN is hidden in other compute, or in the rest
 * @detailed: some kind of stall, or the vector instructions, were counted
 */
struct aiectr_breakdown {
	double parts[AIECTR_TIME_PARTS];
	bool detailed;
};

/**
 * struct aiectr_limiter - what holds a scope back most
 * @id: such as "shim_channel"; NULL without a verdict
 * @name: for people, such as "read channel 0 of column 0"
 * @share: of the busiest core's working time
 * @evidence: the figures behind the choice, as a clause
 */
struct aiectr_limiter {
	const char *id;
	const char *name;
	double share;
	const char *evidence;
};

/**
 * struct aiectr_finding - something that could be made faster
 * @id: the rule's name, such as "reread_tensor". A scope has at most one finding of each
 * @title: a few words
 * @symptom: what was seen
 * @adds_figures: @symptom says more than the verdict and the busiest resources do
 * @impact: what would be gained
 * @remedy: what to do
 * @rule: the comparisons that decided, with their thresholds
 * @gain: how many times as fast the remedy alone is predicted to be; NAN if nothing bounds it
 */
struct aiectr_finding {
	const char *id;
	const char *title;
	const char *symptom;
	bool adds_figures;
	const char *impact;
	const char *remedy;
	const char *rule;
	double gain;
};

/* The finding with the largest gain comes first. */
struct aiectr_findings {
	struct aiectr_finding *items;
	size_t count;
};

/* Advice is a remedy for the verdict, a reason to doubt it, or what to measure next. */
enum aiectr_advice_kind {
	AIECTR_ADVICE_OTHER,
	AIECTR_ADVICE_REMEDY,
	AIECTR_ADVICE_CHECK,
	AIECTR_ADVICE_MEASURE,
	AIECTR_ADVICE_KINDS,
};

/**
 * struct aiectr_diagnosis - what limits a scope, and what to do about it
 * @verdict: AIECTR_VERDICT_NONE if no counter that gives a verdict was asked for
 * @judgement: the figures behind @verdict, which are NAN without a verdict
 * @outvoted: @judgement is that of the longest phases, as the whole scope's would differ
 * @load_source: where the memory load comes from
 * @reason: why there is no verdict, or for the run its verdict in a sentence; else empty
 * @pipeline: fitted to whatever channels are known; valid only with a verdict
 * @speedups: what each change would gain; NAN unless the channels decide the verdict
 * @breakdown: valid only with a verdict
 * @limiter: has no id without a verdict
 * @findings: remedies whose gain is known to be worth a change
 * @ruled_out: a bit for each finding that the counts show not to hold, by its place in the table
 * @advice: further steps to try, whose gain the counters cannot tell
 * @first_advice: the first piece of @advice of each kind, or NULL
 */
struct aiectr_diagnosis {
	enum aiectr_verdict verdict;
	struct aiectr_judgement judgement;
	bool outvoted;
	enum aiectr_load_source load_source;
	const char *reason;
	struct aiectr_pipeline pipeline;
	double speedups[AIECTR_CHANGES];
	struct aiectr_breakdown breakdown;
	struct aiectr_limiter limiter;
	struct aiectr_findings findings;
	u64 ruled_out;
	struct aiectr_messages advice;
	const char *first_advice[AIECTR_ADVICE_KINDS];
};

#endif /* AIECTR_PROFILE_DIAGNOSIS_H */
