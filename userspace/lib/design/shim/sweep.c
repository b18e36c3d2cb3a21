// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts the distinct words of boxes that overlap, without visiting them.
 *
 * Lay memory out in rows of one period, as a matrix is laid out by its pitch. The runs along an
 * axis whose step is that period then form one vertical strip, however many they are, and the
 * count is the area of a union of rectangles. A line sweeps down the rows, and a segment tree
 * knows how many columns are covered.
 */

#include <stdlib.h>

#include "design/shim/footprint.h"

#define MAX_PERIOD (1U << 22)
/* How many boxes propose a period, and on how many boxes each period is tried. */
#define CANDIDATE_BOXES 8
#define SAMPLE_BOXES	256
/* A strip may begin and end in mid-row, which makes three rectangles. */
#define EDGES_PER_STRIP 6

/* A node of the segment tree: the rectangles that span all of it, and its covered columns. */
struct aiectr_cover {
	u32 rectangles;
	u32 columns;
};

/* The top or the bottom of a rectangle. */
struct aiectr_edge {
	u64 row;
	u32 from;
	u32 to : 31;
	u32 opens : 1;
};

/* Returns the axis that makes the tallest strips, or -1. Its columns repeat every @cycle steps. */
static int vertical_axis(const struct aiectr_box *box, u32 period, u32 *cycle)
{
	double tallest = 1;
	int best = -1;

	for (int i = aiectr_box_axes(box); i--;) {
		const struct aiectr_axis *axis = &box->axes[i];
		double rows = (double)axis->count * axis->step / period;

		if (rows > tallest && period % axis->step == 0) {
			tallest = rows;
			best = i;
			*cycle = period / axis->step;
		}
	}
	return best;
}

static double count_strips(const struct aiectr_box *boxes, size_t count, size_t stride, u32 period)
{
	double strips = 0;

	for (size_t i = 0; i < count; i += stride) {
		u32 cycle;
		int axis = vertical_axis(&boxes[i], period, &cycle);
		double runs = aiectr_box_runs(&boxes[i]);

		strips += axis < 0 ? runs : runs / boxes[i].axes[axis].count * cycle;
	}
	return strips;
}

static u64 common_multiple(u64 a, u64 b)
{
	u64 product = a * b;

	while (b) {
		u64 rest = a % b;

		a = b;
		b = rest;
	}
	return a ? product / a : 0;
}

double aiectr_sweep_plan(struct aiectr_sweep *sweep, const struct aiectr_box *boxes, size_t count)
{
	size_t stride = count / SAMPLE_BOXES + 1;
	double fewest = count_strips(boxes, count, stride, 1);

	sweep->period = 1;
	for (size_t i = 0; i < count; i += count / CANDIDATE_BOXES + 1) {
		for (int axis = aiectr_box_axes(&boxes[i]); axis--;) {
			u32 step = boxes[i].axes[axis].step;
			u64 periods[] = { step, common_multiple(sweep->period, step) };

			for (size_t n = 0; n < ARRAY_SIZE(periods); n++) {
				double strips;

				if (periods[n] > MAX_PERIOD || periods[n] == sweep->period)
					continue;
				strips = count_strips(boxes, count, stride, periods[n]);
				if (strips < fewest) {
					fewest = strips;
					sweep->period = periods[n];
				}
			}
		}
	}
	return count_strips(boxes, count, 1, sweep->period);
}

static void add_rectangle(struct aiectr_sweep *sweep, u64 row, u64 rows, u32 from, u32 to)
{
	struct aiectr_edge edge = { .row = row, .from = from, .to = to, .opens = true };

	sweep->edges[sweep->edge_count++] = edge;
	edge.row += rows;
	edge.opens = false;
	sweep->edges[sweep->edge_count++] = edge;
}

static void add_strip(struct aiectr_sweep *sweep, u64 start, u64 run, u64 rows)
{
	u32 period = sweep->period, from = start % period, to = (start + run) % period;
	u64 first = start / period, last = (start + run) / period;

	add_rectangle(sweep, first, rows, from, first == last ? to : period);
	if (last > first + 1)
		add_rectangle(sweep, first + 1, last - first - 2 + rows, 0, period);
	if (last > first && to)
		add_rectangle(sweep, last, rows, 0, to);
}

static void add_box(struct aiectr_sweep *sweep, const struct aiectr_box *box)
{
	struct aiectr_box_cursor cursor = { .start = box->base };
	struct aiectr_box tops = *box;
	u32 cycle;
	int axis = vertical_axis(box, sweep->period, &cycle);

	if (axis >= 0)
		tops.axes[axis].count = cycle;
	do {
		u64 rows = axis < 0 ? 1 :
				      (box->axes[axis].count - 1 - cursor.index[axis]) / cycle + 1;

		add_strip(sweep, cursor.start, box->run, rows);
	} while (aiectr_box_advance(&tops, &cursor));
}

/* Node n has the children 2n and 2n + 1, and stands for @width columns. */
static void update_node(struct aiectr_cover *tree, u32 node, u32 width, int change)
{
	tree[node].rectangles += change;
	if (tree[node].rectangles)
		tree[node].columns = width;
	else
		tree[node].columns = width > 1 ?
					     tree[2 * node].columns + tree[2 * node + 1].columns :
					     0;
}

static void cross_edge(struct aiectr_cover *tree, u32 leaves, const struct aiectr_edge *edge)
{
	u32 left = leaves + edge->from, right = leaves + edge->to;
	int change = edge->opens ? 1 : -1;

	for (u32 from = left, to = right, width = 1; from < to; from /= 2, to /= 2, width *= 2) {
		if (from & 1)
			update_node(tree, from++, width, change);
		if (to & 1)
			update_node(tree, --to, width, change);
	}
	for (int level = 1; leaves >> level; level++) {
		update_node(tree, left >> level, BIT(level), 0);
		update_node(tree, (right - 1) >> level, BIT(level), 0);
	}
}

static int by_row(const void *a, const void *b)
{
	return aiectr_compare(((const struct aiectr_edge *)a)->row,
			      ((const struct aiectr_edge *)b)->row);
}

int aiectr_sweep_count(struct aiectr_sweep *sweep, const struct aiectr_box *boxes, size_t count,
		       size_t strips, u64 *words)
{
	u32 leaves = 1;

	/* Every rectangle that opens closes again, so the tree is left clear for the next count. */
	if (!sweep->tree)
		sweep->tree = aiectr_calloc(2 * MAX_PERIOD, sizeof(*sweep->tree));
	if (!sweep->tree)
		return -1;
	sweep->edges = aiectr_calloc(strips * EDGES_PER_STRIP, sizeof(*sweep->edges));
	if (!sweep->edges)
		return -1;

	sweep->edge_count = 0;
	for (size_t i = 0; i < count; i++)
		add_box(sweep, &boxes[i]);
	qsort(sweep->edges, sweep->edge_count, sizeof(*sweep->edges), by_row);

	while (leaves < sweep->period)
		leaves *= 2;
	for (size_t i = 0; i < sweep->edge_count; i++) {
		if (i)
			*words += (sweep->edges[i].row - sweep->edges[i - 1].row) *
				  sweep->tree[1].columns;
		cross_edge(sweep->tree, leaves, &sweep->edges[i]);
	}
	free(sweep->edges);
	return 0;
}
