// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sets the figures of two runs side by side. */

#include <math.h>
#include <stdlib.h>

#include "compare/diff.h"
#include "compare/names.h"

bool aiectr_change_is_headline(const struct aiectr_change *change)
{
	const char *name = change->figure->name;

	return !isnan(change->a + change->b) &&
	       (!strcmp(name, "compute_share") || !strcmp(name, "memory_load") ||
		!strcmp(name, "time_per_run"));
}

static enum aiectr_extent extent_of(const struct aiectr_change *change)
{
	double distance = fabs(change->b - change->a);

	if (isnan(distance))
		return AIECTR_UNPAIRED;
	if (change->figure->unit == AIECTR_FIGURE_SHARE ?
		    distance < AIECTR_LEAST_POINTS :
		    distance <= AIECTR_LEAST_FACTOR * fabs(change->a))
		return AIECTR_UNCHANGED;
	if (isnan(change->spread))
		return AIECTR_SPREAD_UNKNOWN;
	return distance > change->spread ? AIECTR_BEYOND_SPREAD : AIECTR_WITHIN_SPREAD;
}

static bool hold_same_work(const struct aiectr_diff *diff)
{
	return aiectr_runs_agree(diff->a, diff->b) ||
	       (diff->contention.found && diff->contention.same_in_all);
}

static const char *assess(const struct aiectr_diff *diff, const struct aiectr_change *change)
{
	const struct aiectr_figure *figure = change->figure;
	enum aiectr_better better = figure->better;

	if (!better || change->extent > AIECTR_SPREAD_UNKNOWN)
		return NULL;
	if (aiectr_grows_with_length(figure) && !hold_same_work(diff))
		return NULL;
	if (aiectr_name_ends_with(figure->name, "compute_share") &&
	    strcmp(aiectr_method_of(diff->a), aiectr_method_of(diff->b)) != 0)
		return NULL;
	return (change->b > change->a) == (better == AIECTR_HIGHER_IS_BETTER) ? "better" : "worse";
}

static void add_change(struct aiectr_diff *diff, const struct aiectr_figure *figure, double a,
		       double b, double spread)
{
	struct aiectr_change *change = &diff->changes[diff->change_count];

	*change = (struct aiectr_change){ figure, a, b, spread, .place = diff->change_count++ };
	change->extent = extent_of(change);
	change->assessment = assess(diff, change);
}

static void add_pair(struct aiectr_diff *diff, const struct aiectr_figure *a,
		     const struct aiectr_figure *b)
{
	double of_a = aiectr_figure_spread(a), of_b = aiectr_figure_spread(b);

	add_change(diff, a, a->value, b->value, isnan(of_a + of_b) ? NAN : fmax(of_a, of_b));
}

static int weight_of(const struct aiectr_change *change)
{
	return aiectr_change_is_headline(change) ? -1 : (int)change->extent;
}

static int compare_changes(const void *left, const void *right)
{
	const struct aiectr_change *a = left, *b = right;

	if (weight_of(a) != weight_of(b))
		return weight_of(a) - weight_of(b);
	return a->place < b->place ? -1 : 1;
}

static int by_name(const void *left, const void *right)
{
	const struct aiectr_figure *a = *(void *const *)left, *b = *(void *const *)right;
	int order = strcmp(a->name, b->name);

	/* A user's set may have been rewritten between the two runs. */
	return order ? order : (int)a->unit - (int)b->unit;
}

/* A network's layers have tens of thousands of figures, so B's are looked up in an index. */
static int pair_figures(struct aiectr_diff *diff)
{
	const struct aiectr_figures *a = &diff->a->figures, *b = &diff->b->figures;
	const struct aiectr_figure **index = aiectr_calloc(b->count, sizeof(void *));
	bool *paired = index ? aiectr_calloc(b->count, sizeof(*paired)) : NULL;

	if (!paired) {
		free(index);
		return -1;
	}
	for (size_t i = 0; i < b->count; i++)
		index[i] = &b->items[i];
	qsort(index, b->count, sizeof(void *), by_name);

	for (size_t i = 0; i < a->count; i++) {
		const struct aiectr_figure *own = &a->items[i];
		const struct aiectr_figure **other = bsearch(&own, index, b->count, sizeof(void *),
							     by_name);

		if (other) {
			add_pair(diff, own, *other);
			paired[*other - b->items] = true;
		} else {
			add_change(diff, own, own->value, NAN, NAN);
		}
	}
	for (size_t i = 0; i < b->count; i++) {
		if (!paired[i])
			add_change(diff, &b->items[i], NAN, b->items[i].value, NAN);
	}
	qsort(diff->changes, diff->change_count, sizeof(*diff->changes), compare_changes);
	free(paired);
	free(index);
	return 0;
}

static void warn_of_flaw(struct aiectr_diff *diff, struct aiectr_party side)
{
	char why[AIECTR_MESSAGE_SIZE];

	if (aiectr_run_is_flawed(side.report, why, sizeof(why)))
		aiectr_messages_add(&diff->warnings, "in %s, %s", side.label, why);
}

struct aiectr_diff *aiectr_diff_new(const struct aiectr_report *a, const struct aiectr_report *b)
{
	const struct aiectr_party side_a = { a, "A" }, side_b = { b, "B" };
	struct aiectr_diff *diff = aiectr_calloc(1, sizeof(*diff));

	if (diff)
		diff->changes = aiectr_calloc(a->figures.count + b->figures.count + 1,
					      sizeof(*diff->changes));
	if (!diff || !diff->changes) {
		free(diff);
		return NULL;
	}
	diff->a = a;
	diff->b = b;
	aiectr_contention_find(side_a, side_b, &diff->contention);
	if (pair_figures(diff) || aiectr_diff_find_layers(diff)) {
		aiectr_diff_free(diff);
		return NULL;
	}

	warn_of_flaw(diff, side_a);
	warn_of_flaw(diff, side_b);
	aiectr_setups_compare(side_a, side_b, &diff->warnings);
	if (!hold_same_work(diff))
		aiectr_lengths_compare(side_a, side_b, &diff->warnings);
	return diff;
}

double aiectr_change_factor(const struct aiectr_change *change)
{
	return change->a ? change->b / change->a : NAN;
}

bool aiectr_diff_verdict_changed(const struct aiectr_diff *diff)
{
	return aiectr_report_verdict(diff->a) != aiectr_report_verdict(diff->b);
}

bool aiectr_diff_region_changed(const struct aiectr_diff *diff, const char *id)
{
	enum aiectr_verdict a = aiectr_report_region_verdict(diff->a, id);
	enum aiectr_verdict b = aiectr_report_region_verdict(diff->b, id);

	return a && b && a != b;
}

const struct aiectr_tile_result *aiectr_diff_changed_tile(const struct aiectr_diff *diff,
							  const struct aiectr_tile_result *tile)
{
	for (size_t i = 0; i < diff->b->tile_count; i++) {
		const struct aiectr_tile_result *other = &diff->b->tiles[i];

		if (aiectr_tile_equal(other->tile, tile->tile))
			return aiectr_tile_verdict(other) != aiectr_tile_verdict(tile) ? other :
											 NULL;
	}
	return NULL;
}

bool aiectr_finding_is_only_here(const struct aiectr_finding *finding,
				 const struct aiectr_report *other)
{
	const struct aiectr_findings *findings = &other->run.diagnosis.findings;

	for (size_t i = 0; i < findings->count; i++) {
		if (!strcmp(findings->items[i].id, finding->id))
			return false;
	}
	/* A run without a verdict finds nothing, which is no news of any finding. */
	return !other->busiest->no_data;
}

const char *aiectr_diff_warning(const struct aiectr_diff *diff, size_t index)
{
	return aiectr_messages_get(&diff->warnings, index);
}

void aiectr_diff_free(struct aiectr_diff *diff)
{
	if (!diff)
		return;
	free(diff->changes);
	free(diff->layers);
	aiectr_messages_free(&diff->warnings);
	free(diff);
}
