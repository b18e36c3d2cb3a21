/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_VERDICT_H
#define AIECTR_DIAGNOSE_VERDICT_H

#include "profile/diagnosis.h"

struct aiectr_thresholds {
	double core_full;
	double memory_full;
	double memory_busy;
	double core_busy;
	/* A static load above this cannot describe the run. */
	double plausible_load;
	/* The stall method prevails if its share is lower, or its idle share higher, by more than this. */
	double disagreement;
};

extern const struct aiectr_thresholds aiectr_thresholds;

/* With NAN for @memory_load, the share of time spent waiting stands in for it. */
struct aiectr_judgement aiectr_judge(double compute_share, double memory_load);
enum aiectr_verdict aiectr_rule_verdict(enum aiectr_rule rule);
/* Spells out the comparisons that decided. */
void aiectr_judgement_format(const struct aiectr_judgement *judgement, char *buffer, size_t size);

#endif /* AIECTR_DIAGNOSE_VERDICT_H */
