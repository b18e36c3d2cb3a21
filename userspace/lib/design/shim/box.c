// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Strided sets of words, kept in a canonical form so that equal sets compare equal. */

#include "design/shim/box.h"

int aiectr_box_axes(const struct aiectr_box *box)
{
	int count = 0;

	while (count < AIECTR_BOX_AXES && box->axes[count].count)
		count++;
	return count;
}

/* @outer's step is no shorter than that of any axis in @box. */
static void add_outer_axis(struct aiectr_box *box, struct aiectr_axis outer)
{
	int count = aiectr_box_axes(box);

	if (outer.step <= box->run) {
		box->run += (u64)(outer.count - 1) * outer.step;
		return;
	}
	for (struct aiectr_axis *inner = box->axes; inner < box->axes + count; inner++) {
		u32 ratio = outer.step / inner->step;
		u64 joined = inner->count + (u64)(outer.count - 1) * ratio;

		if (outer.step % inner->step == 0 && ratio <= inner->count && joined <= U32_MAX) {
			inner->count = joined;
			return;
		}
	}
	box->axes[count] = outer;
}

void aiectr_box_repeat(struct aiectr_box *box, struct aiectr_axis axis)
{
	struct aiectr_axis sorted[AIECTR_BOX_AXES];
	int count = aiectr_box_axes(box), place = count;

	if (axis.count < 2)
		return;
	memcpy(sorted, box->axes, sizeof(sorted));
	for (; place && sorted[place - 1].step > axis.step; place--)
		sorted[place] = sorted[place - 1];
	sorted[place] = axis;

	memset(box->axes, 0, sizeof(box->axes));
	for (int i = 0; i <= count; i++)
		add_outer_axis(box, sorted[i]);
}

u64 aiectr_box_end(const struct aiectr_box *box)
{
	u64 end = box->base + box->run;

	for (int i = aiectr_box_axes(box); i--;)
		end += (u64)(box->axes[i].count - 1) * box->axes[i].step;
	return end;
}

u64 aiectr_box_words(const struct aiectr_box *box)
{
	u64 words = box->run, span = box->run;
	int count = aiectr_box_axes(box);

	for (const struct aiectr_axis *axis = box->axes; axis < box->axes + count; axis++) {
		if (axis->step < span)
			return 0;
		words *= axis->count;
		span += (u64)(axis->count - 1) * axis->step;
	}
	return words;
}

double aiectr_box_runs(const struct aiectr_box *box)
{
	double runs = 1;

	for (int i = aiectr_box_axes(box); i--;)
		runs *= box->axes[i].count;
	return runs;
}

bool aiectr_box_advance(const struct aiectr_box *box, struct aiectr_box_cursor *cursor)
{
	for (int i = 0; i < AIECTR_BOX_AXES && box->axes[i].count; i++) {
		const struct aiectr_axis *axis = &box->axes[i];

		if (++cursor->index[i] < axis->count) {
			cursor->start += axis->step;
			return true;
		}
		cursor->index[i] = 0;
		cursor->start -= (u64)(axis->count - 1) * axis->step;
	}
	return false;
}
