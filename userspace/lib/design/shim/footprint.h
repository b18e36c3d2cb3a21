/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_FOOTPRINT_H
#define AIECTR_DESIGN_SHIM_FOOTPRINT_H

#include "design/shim/box.h"

/* Counts the distinct words of any boxes, at a cost that depends on @period, in words. */
struct aiectr_sweep {
	struct aiectr_cover *tree;
	struct aiectr_edge *edges;
	size_t edge_count;
	u32 period;
};

/* Chooses the period that cuts the boxes into the fewest strips, and returns their number. */
double aiectr_sweep_plan(struct aiectr_sweep *sweep, const struct aiectr_box *boxes, size_t count);
int aiectr_sweep_count(struct aiectr_sweep *sweep, const struct aiectr_box *boxes, size_t count,
		       size_t strips, u64 *words);

struct aiectr_footprint {
	struct aiectr_sweep sweep;
	double work;
	/* The limit on work was reached, so the counts since then are too low. */
	bool exhausted;
};

/* Counts the distinct words of @boxes, and reorders them. */
int aiectr_footprint_count(struct aiectr_footprint *footprint, struct aiectr_box *boxes,
			   size_t count, u64 *words);

#endif /* AIECTR_DESIGN_SHIM_FOOTPRINT_H */
