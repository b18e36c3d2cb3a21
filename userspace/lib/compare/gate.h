/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_GATE_H
#define AIECTR_COMPARE_GATE_H

#include "compare/condition.h"

/**
 * struct aiectr_requirement - a condition, and its outcome
 * @condition: what is required; a wildcard has been replaced by what it matched
 * @figure: the report's figure; it has no unit if the report lacks it
 * @baseline: the baseline's figure, if there is a baseline
 * @limit: in the unit of @figure; NAN if it is unknown, or a verdict
 * @passed: it holds, on enough data
 * @reason: a sentence with the values, or with what is missing
 */
struct aiectr_requirement {
	struct aiectr_condition condition;
	struct aiectr_figure figure;
	struct aiectr_figure baseline;
	double limit;
	bool passed;
	char reason[2 * AIECTR_MESSAGE_SIZE];
};

struct aiectr_gate {
	struct aiectr_condition *conditions;
	size_t condition_count;
	double min_coverage;

	/* The outcome of the latest check. @report is NULL until there has been one. */
	const struct aiectr_report *report;
	const struct aiectr_report *baseline;
	struct aiectr_requirement *requirements;
	size_t count;
	size_t failed;
	struct aiectr_messages failures;
	struct aiectr_messages warnings;
};

#endif /* AIECTR_COMPARE_GATE_H */
