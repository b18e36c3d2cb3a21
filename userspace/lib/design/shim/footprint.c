// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts the distinct words that a list of boxes (strided address patterns, see box.h) touches.
 * Boxes whose address ranges overlap form a cluster. The tiles of a tensor mostly fold into one
 * box, whose size is a product. Other clusters are counted by sweep.c or in a bitmap, whichever is
 * cheaper. No method is fast for every union of strides, so the work is limited, and past the limit
 * there is no result.
 */

#include <math.h>
#include <stdlib.h>

#include "design/shim/footprint.h"

/* Estimated costs, in units of one write to the bitmap. */
#define MAX_WORK       6e8
#define WORK_PER_STRIP 100
#define WORK_PER_FOLD  150
#define MANY_BOXES     10000
/* Limits on the memory of the sweep, and of the bitmap. */
#define MAX_STRIPS	 1.5e6
#define MAX_BITMAP_WORDS (1U << 30)

static int by_base(const void *left, const void *right)
{
	const struct aiectr_box *a = left, *b = right;

	return a->base != b->base ? aiectr_compare(a->base, b->base) :
				    aiectr_compare(b->run, a->run);
}

static int compare_shapes(const struct aiectr_box *a, const struct aiectr_box *b)
{
	return a->run != b->run ? aiectr_compare(a->run, b->run) :
				  memcmp(a->axes, b->axes, sizeof(a->axes));
}

static int by_shape(const void *a, const void *b)
{
	int order = compare_shapes(a, b);

	return order ? order : by_base(a, b);
}

/* Folds the evenly spaced copies at the start of @boxes into one box. Returns how many it took. */
static size_t fold_copies(const struct aiectr_box *boxes, size_t count, struct aiectr_box *folded)
{
	struct aiectr_box box = *boxes;
	size_t taken = 1, copies = 1;
	u64 step = 0;

	for (; taken < count && !compare_shapes(&box, &boxes[taken]); taken++) {
		u64 gap = boxes[taken].base - boxes[taken - 1].base;

		if (!gap)
			continue;
		if ((step && gap != step) || gap > U32_MAX ||
		    aiectr_box_axes(&box) == AIECTR_BOX_AXES)
			break;
		step = gap;
		copies++;
	}
	aiectr_box_repeat(&box, (struct aiectr_axis){ .count = copies, .step = step });

	/*
	 * Any two boxes are evenly spaced. A new axis for just two would keep them from folding
	 * with others.
	 */
	if (copies == 2 && aiectr_box_axes(&box) > aiectr_box_axes(boxes)) {
		*folded = *boxes;
		return 1;
	}
	*folded = box;
	return taken;
}

/* Tiles fold into rows, and rows into a matrix. Returns how many boxes are left. */
static size_t fold(struct aiectr_box *boxes, size_t count)
{
	size_t before;

	do {
		before = count;
		count = 0;
		qsort(boxes, before, sizeof(*boxes), by_shape);
		for (size_t i = 0; i < before;)
			i += fold_copies(&boxes[i], before - i, &boxes[count++]);
		/* Another sort pays only if this one has removed a quarter of the boxes. */
	} while (count > 1 && 4 * count <= 3 * before);
	return count;
}

static void set_bits(u64 *bitmap, u64 from, u64 to)
{
	u64 mask = U64_MAX << from % 64, last = (to - 1) / 64;

	for (u64 i = from / 64; i < last; i++, mask = U64_MAX)
		bitmap[i] |= mask;
	bitmap[last] |= mask & U64_MAX >> (63 - (to - 1) % 64);
}

static double bitmap_work(const struct aiectr_box *boxes, size_t count, u64 span)
{
	double work = (double)span / 64;

	for (size_t i = 0; i < count; i++)
		work += aiectr_box_runs(&boxes[i]) * (1 + (double)boxes[i].run / 64);
	return span > MAX_BITMAP_WORDS ? INFINITY : work;
}

/* This is fastest with @boxes sorted by base, as neighbours then share the cache. */
static int count_in_bitmap(const struct aiectr_box *boxes, size_t count, u64 begin, u64 span,
			   u64 *words)
{
	u64 *bitmap = aiectr_calloc(span / 64 + 1, sizeof(*bitmap));

	if (!bitmap)
		return -1;
	for (const struct aiectr_box *box = boxes; box < boxes + count; box++) {
		struct aiectr_box_cursor cursor = { .start = box->base - begin };

		do
			set_bits(bitmap, cursor.start, cursor.start + box->run);
		while (aiectr_box_advance(box, &cursor));
	}
	for (size_t i = 0; i <= span / 64; i++)
		*words += __builtin_popcountll(bitmap[i]);
	free(bitmap);
	return 0;
}

static int count_cluster(struct aiectr_footprint *footprint, struct aiectr_box *boxes, size_t count,
			 u64 end, u64 *words)
{
	u64 begin = boxes->base;
	double strips, sweep_cost, bitmap_cost;

	/* Folding sorts again, which for very many small boxes is slower than the bitmap. */
	if (count > MANY_BOXES &&
	    bitmap_work(boxes, count, end - begin) < (double)count * WORK_PER_FOLD)
		return count_in_bitmap(boxes, count, begin, end - begin, words);

	count = fold(boxes, count);
	if (count == 1 && aiectr_box_words(boxes)) {
		*words += aiectr_box_words(boxes);
		return 0;
	}

	strips = aiectr_sweep_plan(&footprint->sweep, boxes, count);
	sweep_cost = strips > MAX_STRIPS ? INFINITY : strips * WORK_PER_STRIP;
	bitmap_cost = bitmap_work(boxes, count, end - begin);
	footprint->work += fmin(sweep_cost, bitmap_cost);
	footprint->exhausted = footprint->work > MAX_WORK;
	if (footprint->exhausted)
		return 0;
	if (bitmap_cost < sweep_cost) {
		qsort(boxes, count, sizeof(*boxes), by_base);
		return count_in_bitmap(boxes, count, begin, end - begin, words);
	}
	return aiectr_sweep_count(&footprint->sweep, boxes, count, (size_t)ceil(strips), words);
}

int aiectr_footprint_count(struct aiectr_footprint *footprint, struct aiectr_box *boxes,
			   size_t count, u64 *words)
{
	struct aiectr_box *cluster = aiectr_calloc(count, sizeof(*cluster));
	int err = cluster ? 0 : -1;

	*words = 0;
	qsort(boxes, count, sizeof(*boxes), by_base);
	for (size_t i = 0; i < count && !err && !footprint->exhausted;) {
		u64 end = boxes[i].base + 1, covered_to = boxes[i].base;
		size_t members = 0;

		for (; i < count && boxes[i].base < end; i++) {
			const struct aiectr_box *box = &boxes[i];
			u64 box_end = aiectr_box_end(box);

			/* Skip a box that lies within the first run of an earlier box. */
			if (box_end <= covered_to)
				continue;
			if (box->base + box->run > covered_to)
				covered_to = box->base + box->run;
			if (box_end > end)
				end = box_end;
			cluster[members++] = *box;
		}
		err = count_cluster(footprint, cluster, members, end, words);
	}
	free(cluster);
	return err;
}
