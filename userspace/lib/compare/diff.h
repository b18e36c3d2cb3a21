/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_DIFF_H
#define AIECTR_COMPARE_DIFF_H

#include "compare/contention.h"

/* Less than these does not show in the figures as they are printed. */
#define AIECTR_LEAST_POINTS 0.0005
#define AIECTR_LEAST_FACTOR 0.0005

/* How a change stands to the spread between intervals, from the most telling to the least. */
enum aiectr_extent {
	AIECTR_BEYOND_SPREAD,
	AIECTR_SPREAD_UNKNOWN,
	AIECTR_WITHIN_SPREAD,
	/* At least one side has no value. */
	AIECTR_UNPAIRED,
	AIECTR_UNCHANGED,
};

/**
 * struct aiectr_change - one figure in both runs
 * @figure: that of either side, for its name and unit
 * @a: its value in A; NAN if it has none
 * @b: and in B
 * @spread: the larger of its two standard deviations between intervals; NAN unless both are known
 * @extent: see the enum
 * @assessment: "better" or "worse", where that is plain; else NULL
 * @place: in the list of its report
 */
struct aiectr_change {
	const struct aiectr_figure *figure;
	double a;
	double b;
	double spread;
	enum aiectr_extent extent;
	const char *assessment;
	size_t place;
};

/* A layer that is not the same in both. @a or @b is NULL if that side lacks it. */
struct aiectr_layer_change {
	const struct aiectr_layer_result *a;
	const struct aiectr_layer_result *b;
	const struct aiectr_change *cycles;
	bool verdict_changed;
};

struct aiectr_diff {
	const struct aiectr_report *a;
	const struct aiectr_report *b;
	/* What matters most comes first. */
	struct aiectr_change *changes;
	size_t change_count;
	/* Those whose cycles changed most come first. */
	struct aiectr_layer_change *layers;
	size_t layer_count;
	struct aiectr_contention contention;
	struct aiectr_messages warnings;
};

/* The figures that a diff leads with, changed or not. */
bool aiectr_change_is_headline(const struct aiectr_change *change);
/* B over A; NAN if A is zero. */
double aiectr_change_factor(const struct aiectr_change *change);
bool aiectr_diff_verdict_changed(const struct aiectr_diff *diff);
/* Whether both have a verdict for the region @id, and those differ. */
bool aiectr_diff_region_changed(const struct aiectr_diff *diff, const char *id);
/* B's side of A's @tile, if both measured it and their verdicts differ; else NULL. */
const struct aiectr_tile_result *aiectr_diff_changed_tile(const struct aiectr_diff *diff,
							  const struct aiectr_tile_result *tile);
/* Whether @finding, which is one side's, is not among those of the @other. */
bool aiectr_finding_is_only_here(const struct aiectr_finding *finding,
				 const struct aiectr_report *other);

/* layer_changes.c, once the figures are paired */
int aiectr_diff_find_layers(struct aiectr_diff *diff);

#endif /* AIECTR_COMPARE_DIFF_H */
