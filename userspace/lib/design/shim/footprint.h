/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_FOOTPRINT_H
#define AIECTR_DESIGN_SHIM_FOOTPRINT_H

#include "design/shim/sweep.h"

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
