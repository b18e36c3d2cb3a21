/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The built-in figures. The figures of metric sets are in the sets' own files. */
#ifndef AIECTR_PROFILE_FIGURE_TABLE_H
#define AIECTR_PROFILE_FIGURE_TABLE_H

#include "profile/report.h"

/**
 * struct aiectr_formula_args - what a figure's formula works on
 * @report: the report, with its scopes diagnosed
 * @scope: the scope whose figure is wanted
 * @tile: for a core, its result; for the run, that of the busiest core; otherwise NULL
 * @coverage: starts as the coverage of @scope. A formula that rests on other data changes it
 * @history: starts as NULL. A formula sets it if the value is known by interval, call or run
 */
struct aiectr_formula_args {
	const struct aiectr_report *report;
	const struct aiectr_scope *scope;
	const struct aiectr_tile_result *tile;
	double coverage;
	const struct aiectr_history *history;
};

/**
 * struct aiectr_figure_row - one built-in figure
 * @name: the figure of a region, a copy site or a layer gets "KIND.ID." before it
 * @unit: the unit of the value
 * @better: which way is better, if either is
 * @scopes: a bit for each enum aiectr_scope_kind that has the figure
 * @formula: returns the value, or NAN if it is unknown
 * @meaning: one sentence
 * @exists: whether what the figure is about was measured at all; NULL if it always is
 * @is_total: the value grows with the length of the measurement
 * @metric: the name of a Prometheus metric for the run's figure alone; usually NULL
 */
struct aiectr_figure_row {
	const char *name;
	enum aiectr_figure_unit unit;
	enum aiectr_better better;
	unsigned int scopes;
	double (*formula)(struct aiectr_formula_args *args);
	const char *meaning;
	bool (*exists)(const struct aiectr_formula_args *args);
	bool is_total;
	const char *metric;
};

/* The last row has no name. */
extern const struct aiectr_figure_row aiectr_figure_table[];

/* Whether the run has the figure @name only if it counts a set that gives a verdict. */
bool aiectr_figure_needs_verdict(const char *name);

#endif /* AIECTR_PROFILE_FIGURE_TABLE_H */
