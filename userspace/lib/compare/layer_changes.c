// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Pairs the layers of two imports by their IDs, and keeps those that differ. */

#include <math.h>
#include <stdlib.h>

#include "compare/diff.h"
#include "compare/names.h"

/* Of the figure "layer.ID.cycles"; false for any other. */
static bool find_id(const struct aiectr_change *change, char *id, size_t size)
{
	const char *rest = aiectr_path_after(change->figure->name, "layer");
	const char *dot = rest ? strchr(rest, '.') : NULL;

	if (!dot || strcmp(dot, ".cycles") != 0)
		return false;
	snprintf(id, size, "%.*s", (int)(dot - rest), rest);
	return true;
}

static bool differs(const struct aiectr_layer_change *change)
{
	if (!change->a || !change->b)
		return change->a || change->b;
	return change->verdict_changed || change->cycles->extent < AIECTR_UNPAIRED ||
	       fabs(change->a->scope.core.compute_share - change->b->scope.core.compute_share) >=
		       AIECTR_LEAST_POINTS;
}

/* A side that lacks the layer spends nothing on it. */
static double distance(const struct aiectr_layer_change *change)
{
	return fabs(fmax(change->cycles->a, 0) - fmax(change->cycles->b, 0));
}

static int by_distance(const void *left, const void *right)
{
	const struct aiectr_layer_change *a = left, *b = right;

	if (distance(a) != distance(b))
		return distance(a) > distance(b) ? -1 : 1;
	return a->cycles->place < b->cycles->place ? -1 : 1;
}

int aiectr_diff_find_layers(struct aiectr_diff *diff)
{
	const struct aiectr_layer_results *a = &diff->a->layers, *b = &diff->b->layers;
	char id[AIECTR_MESSAGE_SIZE];

	for (size_t i = 0; i < diff->change_count; i++) {
		struct aiectr_layer_change change = { .cycles = &diff->changes[i] }, *kept;

		if (!find_id(change.cycles, id, sizeof(id)))
			continue;
		change.a = aiectr_layers_find(a, id);
		change.b = aiectr_layers_find(b, id);
		change.verdict_changed = change.a && change.b &&
					 change.a->scope.diagnosis.verdict !=
						 change.b->scope.diagnosis.verdict;
		if (!differs(&change))
			continue;
		kept = aiectr_append(diff->layers, diff->layer_count);
		if (!kept)
			return -1;
		*kept = change;
	}
	if (diff->layer_count)
		qsort(diff->layers, diff->layer_count, sizeof(*diff->layers), by_distance);
	return 0;
}
