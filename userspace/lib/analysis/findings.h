/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_FINDINGS_H
#define AIECTR_ANALYSIS_FINDINGS_H

#include "common/text.h"

/**
 * struct aiectr_finding - something that could be made faster
 * @id: its rule's, such as "reread_tensor"; a rule finds at most one thing
 * @title: a few words
 * @symptom: what was seen
 * @impact: what it costs, and what bounds the gain
 * @remedy: what to do
 * @rule: the comparisons that decided, with their thresholds
 * @gain: the most by which the remedy alone could multiply the speed; NAN if nothing bounds it
 */
struct aiectr_finding {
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

#endif /* AIECTR_ANALYSIS_FINDINGS_H */
