/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_VERDICT_H
#define AIECTR_PROFILE_VERDICT_H

#include "profile/scope.h"

/* All are shares of the working time. docs/report.md has the table that they make. */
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
/* Of the verdict that holds for the most @time, returns the rule that does. */
enum aiectr_rule aiectr_prevailing_rule(const double time[AIECTR_RULES]);
/* Lets the stall method's share prevail if the window's is much higher, or is not known. */
void aiectr_choose_share(struct aiectr_scope_core *core);
/* Returns the first source whose load gives @core one verdict, wherever the true figures lie. */
enum aiectr_load_source aiectr_choose_load(const struct aiectr_scope *scope,
					   const struct aiectr_scope_core *core);
/* Returns the load by @source; NAN where the share of waiting stands in for it. */
double aiectr_scope_load(const struct aiectr_scope *scope, enum aiectr_load_source source);
/* Whether @core has one verdict for all loads from @load to @max_load, and within its own error. */
bool aiectr_verdict_is_certain(const struct aiectr_scope_core *core, double load, double max_load);
/* Writes out the comparisons that decided. */
void aiectr_judgement_format(const struct aiectr_judgement *judgement, char *buffer, size_t size);

#endif /* AIECTR_PROFILE_VERDICT_H */
