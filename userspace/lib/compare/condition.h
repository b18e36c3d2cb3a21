/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One condition of a gate: NAME OPERATOR LIMIT. docs/compare.md has the grammar. */
#ifndef AIECTR_COMPARE_CONDITION_H
#define AIECTR_COMPARE_CONDITION_H

#include "compare/lookup.h"

struct aiectr_operator;
struct aiectr_suffix;

/**
 * struct aiectr_condition - its limit is @factor times the baseline's figure, plus @number
 * @text: as it was given, but clean
 * @name: of the figure
 * @comparison: its operator
 * @uses_baseline: without that, the limit is @number or @verdict
 * @factor: see above
 * @number: in the unit that @suffix measures
 * @suffix: the unit that was written; NULL for the figure's own
 * @verdict: for a condition on a verdict
 */
struct aiectr_condition {
	char text[AIECTR_FIGURE_NAME_SIZE];
	char name[AIECTR_FIGURE_NAME_SIZE];
	const struct aiectr_operator *comparison;
	bool uses_baseline;
	double factor;
	double number;
	const struct aiectr_suffix *suffix;
	enum aiectr_verdict verdict;
};

/* The errors of these two do not repeat the condition. */
int aiectr_condition_parse(const char *text, struct aiectr_condition *condition);
/* In the unit of @figure. Fails if the unit that was written does not fit that. */
int aiectr_condition_limit(const struct aiectr_condition *condition,
			   const struct aiectr_found *figure, double baseline, double *limit);
bool aiectr_condition_holds(const struct aiectr_condition *condition, double value, double limit);
/* Such as "at least". */
const char *aiectr_condition_demand(const struct aiectr_condition *condition);

#endif /* AIECTR_COMPARE_CONDITION_H */
