/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The one type for a measured or derived value, and lists of such values. */
#ifndef AIECTR_PROFILE_FIGURE_H
#define AIECTR_PROFILE_FIGURE_H

#include "base/units.h"
#include "profile/history.h"

enum aiectr_better {
	AIECTR_NEITHER_IS_BETTER,
	AIECTR_HIGHER_IS_BETTER,
	AIECTR_LOWER_IS_BETTER,
};

/**
 * struct aiectr_figure - a value, and how far it can be trusted
 * @value: NAN if it is unknown
 * @coverage: the share of the work that @value rests on; NAN if that is unknown
 * @ns: for a counter's count, the time that it stands for; otherwise zero
 * @error: the standard error of a value that rests on samples; otherwise zero
 * @rotated: @value is scaled up from the turns in which its events were counted
 * @history: the value in each interval, call or run; or NULL
 * @name: such as "compute_share" or "core.lock_stall"; NULL for an intermediate result
 * @unit: the unit of @value
 * @better: which way is better, if either is
 * @is_total: @value grows with the length of the measurement
 * @meaning: one sentence
 * @metric: the name of a Prometheus metric for this figure alone; usually NULL
 * @scope: the scope that the figure describes; NULL for an intermediate result
 */
struct aiectr_figure {
	double value;
	double coverage;
	double ns;
	double error;
	bool rotated;
	const struct aiectr_history *history;
	const char *name;
	enum aiectr_figure_unit unit;
	enum aiectr_better better;
	bool is_total;
	const char *meaning;
	const char *metric;
	struct aiectr_scope *scope;
};

struct aiectr_figures {
	struct aiectr_figure *items;
	size_t count;
};

/* Adds a copy of @figure under the formatted name. It is left out if memory is lacking. */
AIECTR_PRINTF(3)
void aiectr_figures_add(struct aiectr_figures *list, struct aiectr_figure figure,
			const char *format, ...);
/* Returns NULL if no figure has that name. */
const struct aiectr_figure *aiectr_figures_find(const struct aiectr_figures *list, const char *name);
/* Returns NAN if no figure has that name. */
double aiectr_figures_value(const struct aiectr_figures *list, const char *name);
void aiectr_figures_free(struct aiectr_figures *list);

/* Whether the figure's unit is one that adds up over time, as a count does and a rate does not. */
bool aiectr_figure_is_sum(const struct aiectr_figure *figure);
/* Returns the figure with its statistics, which are NAN if it has no history. */
struct aiectr_figure_info aiectr_figure_info_of(const struct aiectr_figure *figure);
/* "higher", "lower" or NULL */
const char *aiectr_better_name(enum aiectr_better better);

#endif /* AIECTR_PROFILE_FIGURE_H */
