// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which addresses a buffer descriptor walks. */

#include "design/shim/descriptor.h"

#define DIMENSIONS 3

/* A dimension that never wraps, such as the last, gets a count that no length exceeds. */
static struct aiectr_axis dimension(const u32 *bd, int n)
{
	u32 word = bd[AIECTR_BD_DIMENSION0 + n];
	u32 wrap = n < DIMENSIONS - 1 ? FIELD_GET(AIECTR_BD_WRAP, word) : 0;

	return (struct aiectr_axis){ .count = wrap ? wrap : U32_MAX,
				     .step = FIELD_GET(AIECTR_BD_STEP, word) + 1 };
}

u64 aiectr_bd_contiguous_words(const u32 *bd)
{
	u64 length = bd[AIECTR_BD_LENGTH], words = 1;

	for (int n = 0; n < DIMENSIONS && words < length; n++) {
		struct aiectr_axis axis = dimension(bd, n);

		if (axis.count > 1 && axis.step != words)
			break;
		words *= axis.count;
	}
	return words < length ? words : length;
}

/* Makes up to three boxes: the whole planes, the whole rows after them, and the last row. */
static size_t add_boxes(const u32 *bd, struct aiectr_box origin, struct aiectr_axis iterations,
			struct aiectr_box *boxes)
{
	struct aiectr_axis axes[] = { dimension(bd, 0), dimension(bd, 1), dimension(bd, 2) };
	u64 words_each[] = { 1, axes[0].count, (u64)axes[0].count * axes[1].count };
	u64 left = bd[AIECTR_BD_LENGTH];
	size_t count = 0;

	origin.run = 1;
	for (int n = DIMENSIONS - 1; n >= 0 && left; n--) {
		struct aiectr_axis whole = { .count = left / words_each[n], .step = axes[n].step };
		struct aiectr_box *box = &boxes[count];

		if (!whole.count)
			continue;
		*box = origin;
		for (int inner = 0; inner < n; inner++)
			aiectr_box_repeat(box, axes[inner]);
		aiectr_box_repeat(box, whole);
		aiectr_box_repeat(box, iterations);
		count++;

		origin.base += (u64)whole.count * whole.step;
		left %= words_each[n];
	}
	return count;
}

size_t aiectr_bd_run(u32 *bd, u64 runs, const struct aiectr_box *origin, struct aiectr_box *boxes)
{
	u32 *word = &bd[AIECTR_BD_ITERATION];
	u32 wrap = FIELD_GET(AIECTR_BD_ITERATION_WRAP, *word) + 1;
	u32 step = FIELD_GET(AIECTR_BD_STEP, *word) + 1;
	u32 current = FIELD_GET(AIECTR_BD_ITERATION_CURRENT, *word);
	u32 before_wrap = runs < wrap - current ? runs : wrap - current;
	struct aiectr_box first = *origin;
	size_t count;

	*word &= ~AIECTR_BD_ITERATION_CURRENT;
	*word |= FIELD_PREP(AIECTR_BD_ITERATION_CURRENT, (current + runs) % wrap);
	if (runs >= wrap)
		return add_boxes(bd, first, (struct aiectr_axis){ .count = wrap, .step = step },
				 boxes);

	first.base += (u64)current * step;
	count = add_boxes(bd, first, (struct aiectr_axis){ .count = before_wrap, .step = step },
			  boxes);
	runs -= before_wrap;
	if (!runs)
		return count;
	return count + add_boxes(bd, *origin, (struct aiectr_axis){ .count = runs, .step = step },
				 boxes + count);
}
