/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_BOX_H
#define AIECTR_DESIGN_SHIM_BOX_H

#include "base/base.h"

/*
 * A descriptor has three dimensions and an iteration. The fifth axis is for a row of equal
 * descriptors.
 */
#define AIECTR_BOX_AXES 5

struct aiectr_axis {
	u32 count;
	u32 step;
};

/*
 * A set of 32-bit words in DDR: @run adjacent ones from @base, repeated along each axis.
 * The axes are sorted by step, and the unused ones at the end are zero.
 */
struct aiectr_box {
	u64 base;
	u64 run;
	struct aiectr_axis axes[AIECTR_BOX_AXES];
	u32 argument;
	u32 layer;
};

int aiectr_box_axes(const struct aiectr_box *box);
/* Adds @axis to @box, merging it with another axis where possible. @box needs a free axis. */
void aiectr_box_repeat(struct aiectr_box *box, struct aiectr_axis axis);
u64 aiectr_box_end(const struct aiectr_box *box);
/* The number of words in @box, or 0 if its runs may overlap each other. */
u64 aiectr_box_words(const struct aiectr_box *box);
double aiectr_box_runs(const struct aiectr_box *box);

struct aiectr_box_cursor {
	u64 start;
	u32 index[AIECTR_BOX_AXES];
};

/* Moves to the next run; false after the last. The first is at the box's base. */
bool aiectr_box_advance(const struct aiectr_box *box, struct aiectr_box_cursor *cursor);

#endif /* AIECTR_DESIGN_SHIM_BOX_H */
