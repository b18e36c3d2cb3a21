/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_DIFF_H
#define AIECTR_COMPARE_DIFF_H

#include "compare/contention.h"

/* A change of less than this fraction would not show in the printed digits. */
#define AIECTR_MIN_CHANGE 0.0005

/* How a change compares with the spread between intervals. The most significant comes first. */
enum aiectr_significance {
	AIECTR_BEYOND_SPREAD,
	AIECTR_SPREAD_UNKNOWN,
	AIECTR_WITHIN_SPREAD,
	/* At least one side has no value. */
	AIECTR_UNPAIRED,
	AIECTR_UNCHANGED,
};

/**
 * struct aiectr_change - one figure in both runs
 * @figure: the figure of either side, for its name and unit
 * @a: its value in A; NAN if it has none
 * @b: its value in B; NAN if it has none
 * @spread: the larger of its two standard deviations between intervals; NAN unless both are known
 * @significance: how the change compares with @spread
 * @assessment: "better" or "worse"; NULL if neither is certain
 * @place: breaks ties when changes are sorted
 */
struct aiectr_change {
	const struct aiectr_figure *figure;
	double a;
	double b;
	double spread;
	enum aiectr_significance significance;
	const char *assessment;
	size_t place;
};

/**
 * struct aiectr_scope_pair - the run, a tile, a region or a layer in both reports
 * @a: the scope in A; NULL if A lacks it
 * @b: the scope in B; NULL if B lacks it
 * @cycles: the change of a layer's cycles; for other scopes its figure is NULL
 */
struct aiectr_scope_pair {
	const struct aiectr_scope *a;
	const struct aiectr_scope *b;
	struct aiectr_change cycles;
};

struct aiectr_diff {
	const struct aiectr_report *a;
	const struct aiectr_report *b;
	/* What matters most comes first. */
	struct aiectr_change *changes;
	size_t change_count;
	/* First the run, then the layers by the cycles gained or lost, then the other scopes. */
	struct aiectr_scope_pair *pairs;
	size_t pair_count;
	struct aiectr_contention contention;
	struct aiectr_messages warnings;
};

/* Whether a diff shows this figure first, even if it did not change. */
bool aiectr_change_is_headline(const struct aiectr_change *change);
/* B over A; NAN if A is zero. */
double aiectr_change_factor(const struct aiectr_change *change);
/* Whether @pair is of @kind, and has different verdicts in the two reports. */
bool aiectr_pair_verdict_changed(const struct aiectr_scope_pair *pair, enum aiectr_scope_kind kind);
/* The findings that @here has and @other rules out, by index, or NULL. Either may be NULL. */
const struct aiectr_finding *aiectr_finding_only_in(const struct aiectr_scope *here,
						    const struct aiectr_scope *other, size_t index);

#endif /* AIECTR_COMPARE_DIFF_H */
