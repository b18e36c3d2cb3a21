/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Every figure of a whole run, by name: what tables, charts, comparisons and gates go by. */
#ifndef AIECTR_PROFILE_QUANTITIES_H
#define AIECTR_PROFILE_QUANTITIES_H

#include "base/units.h"
#include "profile/history.h"

enum aiectr_better {
	AIECTR_NEITHER_IS_BETTER,
	AIECTR_HIGHER_IS_BETTER,
	AIECTR_LOWER_IS_BETTER,
};

/**
 * struct aiectr_quantity - one figure
 * @name: such as "compute_share", "speed_of_light.vector_share" or "core.lock_stall"
 * @unit: of @value
 * @better: which way, if that is plain
 * @value: over the whole run; NAN if it is unknown
 * @coverage: the share of the run that it rests on; NAN if that is unknown
 * @rotated: it is scaled from the turns in which it was counted
 * @history: interval by interval, where a sum is that of one interval; or NULL
 */
struct aiectr_quantity {
	const char *name;
	enum aiectr_figure_unit unit;
	enum aiectr_better better;
	double value;
	double coverage;
	bool rotated;
	const struct aiectr_history *history;
};

struct aiectr_quantities {
	struct aiectr_quantity *items;
	size_t count;
};

/* Adds a copy, under the name that is spelt. One for which memory is lacking is left out. */
AIECTR_PRINTF(3)
void aiectr_quantities_add(struct aiectr_quantities *list, struct aiectr_quantity quantity,
			   const char *format, ...);
/* NULL if there is none of that name. */
const struct aiectr_quantity *aiectr_quantities_find(const struct aiectr_quantities *list,
						     const char *name);
void aiectr_quantities_free(struct aiectr_quantities *list);

/* Whether it grows with the length of the run, as a count does and a rate does not. */
bool aiectr_quantity_is_sum(const struct aiectr_quantity *quantity);
/* The standard deviation between intervals, on the scale of its value; NAN if it is unknown. */
double aiectr_quantity_spread(const struct aiectr_quantity *quantity);

#endif /* AIECTR_PROFILE_QUANTITIES_H */
