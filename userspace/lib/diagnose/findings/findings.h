/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H
#define AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H

#include "base/text.h"

struct aiectr_report;

/* Of two with the same gain, the earlier ranks higher. */
enum aiectr_finding_kind {
	AIECTR_FINDING_REREAD,
	AIECTR_FINDING_SCALAR,
	AIECTR_FINDING_CONFLICTS,
	AIECTR_FINDING_SLOW_TILE,
	AIECTR_FINDING_STREAM,
	AIECTR_FINDING_CASCADE,
	AIECTR_FINDING_SHORT_BURSTS,
	AIECTR_FINDING_ONE_CHANNEL,
	AIECTR_FINDING_NO_OVERLAP,
	AIECTR_FINDING_LATENCY,
	AIECTR_FINDING_DDR,
	AIECTR_FINDING_IDLE,
	AIECTR_FINDING_KINDS,
};

/* Those that the verdict's do not give. See findings.c. */
struct aiectr_rule_thresholds {
	double gain;
	double scalar;
	double conflicts;
	double imbalance;
	double stalls;
	double reread;
	double short_runs;
	double estimate_fit;
	double channel_imbalance;
	double explained_waiting;
	double unexplained;
	double idle;
};

extern const struct aiectr_rule_thresholds aiectr_rule_thresholds;

/**
 * struct aiectr_finding - something that could be made faster
 * @kind: a rule finds at most one thing
 * @id: the rule's, such as "reread_tensor"
 * @title: a few words
 * @symptom: what was seen
 * @impact: what could be gained, and what bounds that
 * @remedy: what to do
 * @rule: the comparisons that decided, with their thresholds
 * @gain: the most by which the remedy alone could multiply the speed; NAN if nothing bounds it
 */
struct aiectr_finding {
	enum aiectr_finding_kind kind;
	const char *id;
	const char *title;
	char symptom[AIECTR_MESSAGE_SIZE];
	char impact[AIECTR_MESSAGE_SIZE];
	char remedy[AIECTR_MESSAGE_SIZE];
	char rule[AIECTR_MESSAGE_SIZE];
	double gain;
};

/* The largest gain comes first. */
struct aiectr_findings {
	struct aiectr_finding *items;
	size_t count;
};

/* Follows the breakdown and the roofline. A finding for which memory is lacking is left out. */
void aiectr_findings_conclude(struct aiectr_report *report);
bool aiectr_report_found(const struct aiectr_report *report, enum aiectr_finding_kind kind);

#endif /* AIECTR_DIAGNOSE_FINDINGS_FINDINGS_H */
