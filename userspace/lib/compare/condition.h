/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One condition of a gate: NAME OPERATOR LIMIT. docs/compare.md has the grammar. */
#ifndef AIECTR_COMPARE_CONDITION_H
#define AIECTR_COMPARE_CONDITION_H

#include "compare/names.h"

struct aiectr_operator;
struct aiectr_suffix;

/**
 * struct aiectr_condition - its limit is @factor times the baseline's figure, plus @number
 * @text: the condition as it was given, but clean
 * @name: the name of the figure
 * @comparison: the operator
 * @uses_baseline: if false, the limit is @number alone
 * @factor: multiplies the baseline's figure
 * @number: in the unit that @suffix measures; for a verdict, an enum aiectr_verdict
 * @suffix: the unit that was written; NULL for the figure's own
 */
struct aiectr_condition {
	char text[AIECTR_FIGURE_NAME_SIZE];
	char name[AIECTR_FIGURE_NAME_SIZE];
	const struct aiectr_operator *comparison;
	bool uses_baseline;
	double factor;
	double number;
	const struct aiectr_suffix *suffix;
};

/* The errors of these two do not repeat the condition. */
int aiectr_condition_parse(const char *text, struct aiectr_condition *condition);
/* Gives the limit in the unit of @figure. Fails if the condition was written in another unit. */
int aiectr_condition_limit(const struct aiectr_condition *condition,
			   const struct aiectr_figure *figure, double baseline, double *limit);
/* If a limit without a unit is far from @figure, returns the unit that it was taken in; else NULL. */
const char *aiectr_condition_doubtful_unit(const struct aiectr_condition *condition,
					   const struct aiectr_figure *figure);
bool aiectr_condition_holds(const struct aiectr_condition *condition, double value, double limit);
/* Returns the operator in words, such as "at least". */
const char *aiectr_condition_operator_words(const struct aiectr_condition *condition);
/* Formats a value or a limit for people. */
struct aiectr_word aiectr_limit_word(enum aiectr_figure_unit unit, double value);

#endif /* AIECTR_COMPARE_CONDITION_H */
