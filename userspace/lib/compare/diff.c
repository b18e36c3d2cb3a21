// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sets the figures of two runs side by side. */

#include <math.h>
#include <stdlib.h>

#include "compare/diff.h"
#include "compare/names.h"
#include "diagnose/findings/table.h"
#include "profile/queries.h"

bool aiectr_change_is_headline(const struct aiectr_change *change)
{
	const char *name = change->figure->name;

	return !isnan(change->a + change->b) &&
	       (!strcmp(name, "compute_share") || !strcmp(name, "memory_load") ||
		!strcmp(name, "time_per_run"));
}

static enum aiectr_significance significance_of(const struct aiectr_change *change)
{
	double distance = fabs(change->b - change->a);

	if (isnan(distance))
		return AIECTR_UNPAIRED;
	if (change->figure->unit == AIECTR_FIGURE_SHARE ?
		    distance < AIECTR_MIN_CHANGE :
		    distance <= AIECTR_MIN_CHANGE * fabs(change->a))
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

	if (!better || change->significance > AIECTR_SPREAD_UNKNOWN)
		return NULL;
	if (figure->is_total && !hold_same_work(diff))
		return NULL;
	if (aiectr_name_ends_with(figure->name, "compute_share") &&
	    strcmp(aiectr_method_of(diff->a), aiectr_method_of(diff->b)) != 0)
		return NULL;
	return (change->b > change->a) == (better == AIECTR_HIGHER_IS_BETTER) ? "better" : "worse";
}

/*
 * The standard deviation of the figure's history, on the scale of its value; NAN if unknown. For a
 * sampled figure it is three standard errors, by which two equal runs may differ.
 */
static double spread_of(const struct aiectr_figure *figure)
{
	const struct aiectr_statistic *statistic;

	if (!figure->history)
		return figure->error ? 3 * figure->error : NAN;
	statistic = &figure->history->statistic;
	if (aiectr_figure_is_sum(figure) && statistic->mean)
		return aiectr_statistic_deviation(statistic) *
		       fabs(figure->value / statistic->mean);
	return aiectr_statistic_deviation(statistic);
}

/* Stands for a figure that only the other report has. */
static const struct aiectr_figure absent = { .value = NAN };

static struct aiectr_change change_of(const struct aiectr_diff *diff, const struct aiectr_figure *a,
				      const struct aiectr_figure *b, size_t place)
{
	double of_a = spread_of(a), of_b = spread_of(b);
	struct aiectr_change change = {
		.figure = a == &absent ? b : a,
		.a = a->value,
		.b = b->value,
		.spread = isnan(of_a + of_b) ? NAN : fmax(of_a, of_b),
		.place = place,
	};

	change.significance = significance_of(&change);
	change.assessment = assess(diff, &change);
	return change;
}

/* Headline figures come first, and then the others by significance. */
static int rank_of(const struct aiectr_change *change)
{
	return aiectr_change_is_headline(change) ? -1 : (int)change->significance;
}

static int compare_changes(const void *left, const void *right)
{
	const struct aiectr_change *a = left, *b = right;

	if (rank_of(a) != rank_of(b))
		return rank_of(a) - rank_of(b);
	return a->place < b->place ? -1 : 1;
}

static void add_change(struct aiectr_diff *diff, const struct aiectr_figure *a,
		       const struct aiectr_figure *b)
{
	diff->changes[diff->change_count] = change_of(diff, a, b, diff->change_count);
	diff->change_count++;
}

/* A user's set may have been rewritten between the two runs, so the unit must agree too. */
static const struct aiectr_figure *same_figure_in(const struct aiectr_scope *scope,
						  const struct aiectr_figure *figure)
{
	const struct aiectr_figure *other =
		scope ? aiectr_figures_find(&scope->figures, figure->name) : NULL;

	return other && other->unit == figure->unit ? other : &absent;
}

static void add_changes(struct aiectr_diff *diff, const struct aiectr_scope_pair *pair)
{
	const struct aiectr_scope *a = pair->a, *b = pair->b;

	if (aiectr_scope_is_tile(a ? a : b))
		return;
	for (size_t i = 0; a && i < a->figures.count; i++)
		add_change(diff, &a->figures.items[i], same_figure_in(b, &a->figures.items[i]));
	for (size_t i = 0; b && i < b->figures.count; i++) {
		if (same_figure_in(a, &b->figures.items[i]) == &absent)
			add_change(diff, &absent, &b->figures.items[i]);
	}
}

static int add_pair(struct aiectr_diff *diff, const struct aiectr_scope *a,
		    const struct aiectr_scope *b)
{
	const struct aiectr_figure *of_a = aiectr_scope_figure_named(a, "cycles");
	const struct aiectr_figure *of_b = aiectr_scope_figure_named(b, "cycles");
	struct aiectr_scope_pair *pair = aiectr_append(diff->pairs, diff->pair_count);

	if (!pair)
		return -1;
	*pair = (struct aiectr_scope_pair){ a, b, .cycles.place = diff->pair_count };
	if (of_a || of_b)
		pair->cycles = change_of(diff, of_a ? of_a : &absent, of_b ? of_b : &absent,
					 diff->pair_count);
	return 0;
}

/* The run sorts first. A side that lacks a layer spends no cycles on it. */
static double cycles_changed(const struct aiectr_scope_pair *pair)
{
	if (pair->a && pair->a->kind == AIECTR_SCOPE_RUN)
		return INFINITY;
	return fabs(fmax(pair->cycles.a, 0) - fmax(pair->cycles.b, 0));
}

static int compare_pairs(const void *left, const void *right)
{
	const struct aiectr_scope_pair *a = left, *b = right;

	if (cycles_changed(a) != cycles_changed(b))
		return cycles_changed(a) > cycles_changed(b) ? -1 : 1;
	return aiectr_compare(a->cycles.place, b->cycles.place);
}

/* Pairs the scopes by their kinds and IDs. */
static int pair_scopes(struct aiectr_diff *diff)
{
	const struct aiectr_scope *scope;

	for (size_t i = 0; (scope = aiectr_report_scope_at(diff->a, i)); i++) {
		if (add_pair(diff, scope, aiectr_report_find_scope(diff->b, scope->kind, scope->id)))
			return -1;
	}
	for (size_t i = 0; (scope = aiectr_report_scope_at(diff->b, i)); i++) {
		if (!aiectr_report_find_scope(diff->a, scope->kind, scope->id) &&
		    add_pair(diff, NULL, scope))
			return -1;
	}
	qsort(diff->pairs, diff->pair_count, sizeof(*diff->pairs), compare_pairs);
	return 0;
}

static void warn_of_flaw(struct aiectr_diff *diff, struct aiectr_compared side)
{
	char why[AIECTR_MESSAGE_SIZE];

	if (aiectr_run_is_flawed(side.report, why, sizeof(why)))
		aiectr_messages_add(&diff->warnings, "in %s, %s", side.label, why);
}

struct aiectr_diff *aiectr_diff_new(const struct aiectr_report *a, const struct aiectr_report *b)
{
	const struct aiectr_compared side_a = { a, "A" }, side_b = { b, "B" };
	struct aiectr_diff *diff;

	if (aiectr_require(a && b))
		return NULL;
	diff = aiectr_calloc(1, sizeof(*diff));
	if (!diff)
		return NULL;
	diff->changes = aiectr_calloc(a->figures.count + b->figures.count, sizeof(*diff->changes));
	diff->a = a;
	diff->b = b;
	aiectr_contention_find(side_a, side_b, &diff->contention);
	if (!diff->changes || pair_scopes(diff)) {
		aiectr_diff_free(diff);
		return NULL;
	}

	for (size_t i = 0; i < diff->pair_count; i++)
		add_changes(diff, &diff->pairs[i]);
	qsort(diff->changes, diff->change_count, sizeof(*diff->changes), compare_changes);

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

bool aiectr_pair_verdict_changed(const struct aiectr_scope_pair *pair, enum aiectr_scope_kind kind)
{
	enum aiectr_verdict a = aiectr_scope_verdict(pair->a), b = aiectr_scope_verdict(pair->b);

	if (!pair->a || !pair->b || pair->a->kind != kind)
		return false;
	/* A tile or a region that was not judged on one side has not changed. */
	return a != b && (kind == AIECTR_SCOPE_LAYER || (a && b));
}

const struct aiectr_finding *aiectr_finding_only_in(const struct aiectr_scope *here,
						    const struct aiectr_scope *other, size_t index)
{
	if (!here || !other)
		return NULL;
	for (size_t i = 0; i < here->diagnosis.findings.count; i++) {
		const struct aiectr_finding *finding = &here->diagnosis.findings.items[i];

		if (aiectr_finding_state(other, finding->id) == 0 && !index--)
			return finding;
	}
	return NULL;
}

const char *aiectr_diff_warning(const struct aiectr_diff *diff, size_t index)
{
	return diff ? aiectr_messages_get(&diff->warnings, index) : NULL;
}

void aiectr_diff_free(struct aiectr_diff *diff)
{
	if (!diff)
		return;
	free(diff->changes);
	free(diff->pairs);
	aiectr_messages_free(&diff->warnings);
	free(diff);
}
