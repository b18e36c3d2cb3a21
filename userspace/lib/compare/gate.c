// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks a report against conditions. A condition fails wherever data is missing. */

#include <fnmatch.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "compare/gate.h"
#include "compare/lookup.h"
#include "compare/setups.h"

#define DEFAULT_MIN_COVERAGE 0.9

/* Appends to the reason. It returns true, so that a function that finds a fault can return it. */
AIECTR_PRINTF(2)
static bool explain(struct aiectr_requirement *requirement, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	aiectr_text_vappend(requirement->reason, sizeof(requirement->reason), format, arguments);
	va_end(arguments);
	return true;
}

struct aiectr_gate *aiectr_gate_new(void)
{
	struct aiectr_gate *gate = aiectr_calloc(1, sizeof(*gate));

	if (gate)
		gate->min_coverage = DEFAULT_MIN_COVERAGE;
	return gate;
}

static void clear_outcome(struct aiectr_gate *gate)
{
	struct aiectr_gate old = *gate;

	*gate = (struct aiectr_gate){ .conditions = old.conditions,
				      .condition_count = old.condition_count,
				      .min_coverage = old.min_coverage };
	aiectr_messages_free(&old.failures);
	aiectr_messages_free(&old.warnings);
	free(old.requirements);
}

void aiectr_gate_free(struct aiectr_gate *gate)
{
	if (!gate)
		return;
	clear_outcome(gate);
	free(gate->conditions);
	free(gate);
}

/* Puts @condition before the last error's message, if the condition was at fault. */
static int prefix_error(const char *condition)
{
	if (!aiectr_error_is_input())
		return -1;
	return aiectr_bad_input("'%.200s': %s", condition, aiectr_error_message());
}

int aiectr_gate_require(struct aiectr_gate *gate, const char *condition)
{
	struct aiectr_condition *all;

	if (aiectr_require(gate && condition))
		return -1;
	all = aiectr_grow(gate->conditions, gate->condition_count, sizeof(*all));
	if (!all)
		return -1;
	gate->conditions = all;
	clear_outcome(gate);
	if (aiectr_condition_parse(condition, &all[gate->condition_count]))
		return prefix_error(condition);
	gate->condition_count++;
	return 0;
}

int aiectr_gate_set_min_coverage(struct aiectr_gate *gate, double share)
{
	if (aiectr_require(gate))
		return -1;
	if (!(share >= 0 && share <= 1))
		return aiectr_bad_input("%g is no coverage; expected 0 to 1", share);
	gate->min_coverage = share;
	return 0;
}

static bool lacks_coverage(const struct aiectr_gate *gate, struct aiectr_requirement *requirement,
			   const char *subject, const char *label, double coverage)
{
	if (isnan(coverage))
		return explain(requirement, "in %s, it is unknown how much %s covers", label,
			       subject);
	return coverage < gate->min_coverage &&
	       explain(requirement,
		       "in %s, %s covers only %.4g%% of the activity, and --min-coverage is %.4g%%",
		       label, subject, floor(1e3 * coverage) / 10, 100 * gate->min_coverage);
}

static bool run_lacks_data(const struct aiectr_gate *gate, struct aiectr_requirement *requirement,
			   struct aiectr_compared side)
{
	char why[AIECTR_MESSAGE_SIZE];

	if (aiectr_run_is_flawed(side.report, why, sizeof(why)))
		return explain(requirement, "in %s, %s", side.label, why);
	return side.report->metric &&
	       lacks_coverage(gate, requirement, "the measurement", side.label,
			      aiectr_report_coverage(side.report));
}

static const char *why_no_runs(const struct aiectr_report *report)
{
	return report->origin.excerpt ?
		       ": the runs in a part are not known; leave out --from and --to" :
		       ": the runs were not counted; record with --runs";
}

/* The share of the rotated counters' own turns that was measured. Other turns are no loss of data. */
static double turns_coverage(const struct aiectr_report *report)
{
	const struct aiectr_counts *counts = &report->counts;
	const struct aiectr_layout *layout = report->layout;
	double seen_ns = 0, all_ns = 0;

	for (unsigned int group = AIECTR_FIRST_TURN; group < layout->group_count; group++) {
		for (size_t i = 0; i < layout->groups[group].counter_count; i++) {
			const struct aiectr_sum *sum = &counts->sums[group][i];

			if (!sum->had_clock)
				continue;
			seen_ns += (double)sum->ns;
			all_ns += (double)(sum->ns + sum->missed_ns);
		}
	}
	return seen_ns / all_ns / fmax((double)counts->span_ns / (double)counts->rotation_ns, 1);
}

static bool figure_lacks_data(const struct aiectr_gate *gate,
			      struct aiectr_requirement *requirement, struct aiectr_compared side,
			      const struct aiectr_figure *figure)
{
	const char *name = requirement->condition.name, *label = side.label;
	bool is_verdict = figure->unit == AIECTR_FIGURE_VERDICT;

	if (!figure->unit || (is_verdict && figure->value == AIECTR_VERDICT_NONE))
		return explain(requirement, "%s has no %s", label, name);
	if (is_verdict && figure->value == AIECTR_VERDICT_NO_DATA)
		return explain(requirement, "in %s, %s is no-data", label, name);
	if (isnan(figure->value))
		return explain(requirement, "in %s, %s is unknown%s", label, name,
			       aiectr_name_ends_with(name, "_per_run") ? why_no_runs(side.report) :
									 "");
	return lacks_coverage(gate, requirement, name, label,
			      figure->rotated ? turns_coverage(side.report) : figure->coverage);
}

static bool rests_on_load(const char *name)
{
	return aiectr_name_is_verdict(name) || strstr(name, "memory_load") ||
	       aiectr_path_after(name, "verdict_ns");
}

static bool baseline_is_incomparable(const struct aiectr_gate *gate,
				     struct aiectr_requirement *requirement)
{
	const struct aiectr_report *report = gate->report, *baseline = gate->baseline;

	if (report->board.modelled != baseline->board.modelled)
		return explain(requirement, "the %s is modelled, and the %s is measured",
			       report->board.modelled ? "recording" : "baseline",
			       report->board.modelled ? "baseline" : "recording");
	if (baseline->busiest->waits_inside && isnan(report->busiest->stall_share))
		return explain(requirement,
			       "the baseline's kernel waits inside its window, so its method is stalls; the recording has no such cross-check");
	if (rests_on_load(requirement->condition.name) &&
	    aiectr_load_sources_differ(report, baseline))
		return explain(requirement,
			       "the memory load's source is %s, but the baseline's is %s",
			       aiectr_scope_load_source(&report->run),
			       aiectr_scope_load_source(&baseline->run));
	if (requirement->figure.unit != requirement->baseline.unit)
		return explain(requirement, "the figure's unit is %s, but the baseline's is %s",
			       aiectr_figure_unit_name(requirement->figure.unit),
			       aiectr_figure_unit_name(requirement->baseline.unit));
	return false;
}

static bool lacks_data(const struct aiectr_gate *gate, struct aiectr_requirement *requirement)
{
	const struct aiectr_compared ours = { gate->report, "the recording" };
	const struct aiectr_compared base = { gate->baseline, "the baseline" };

	if (run_lacks_data(gate, requirement, ours) ||
	    figure_lacks_data(gate, requirement, ours, &requirement->figure))
		return true;
	if (!base.report)
		return false;
	if (run_lacks_data(gate, requirement, base))
		return true;
	if (strcmp(aiectr_method_of(ours.report), aiectr_method_of(base.report)) != 0)
		return explain(requirement, "the method is %s, but the baseline's is %s",
			       aiectr_method_of(ours.report), aiectr_method_of(base.report));
	return requirement->condition.uses_baseline &&
	       (figure_lacks_data(gate, requirement, base, &requirement->baseline) ||
		baseline_is_incomparable(gate, requirement));
}

static void judge_verdict(struct aiectr_requirement *requirement)
{
	const struct aiectr_condition *condition = &requirement->condition;
	enum aiectr_verdict verdict = (enum aiectr_verdict)requirement->figure.value;

	requirement->passed = aiectr_condition_holds(condition, verdict,
						     condition->uses_baseline ?
							     requirement->baseline.value :
							     condition->number);
	explain(requirement, "it is %s", aiectr_verdict_name(verdict));
	if (condition->uses_baseline)
		explain(requirement, "; the baseline's is %s",
			aiectr_verdict_name((enum aiectr_verdict)requirement->baseline.value));
}

static void judge_figure(struct aiectr_requirement *requirement)
{
	const struct aiectr_condition *condition = &requirement->condition;
	const struct aiectr_figure *figure = &requirement->figure;
	double value = figure->value, limit = requirement->limit;
	struct aiectr_word is = aiectr_limit_word(figure->unit, value);
	struct aiectr_word wanted = aiectr_limit_word(figure->unit, limit);

	requirement->passed = aiectr_condition_holds(condition, value, limit);
	/* A near miss must not read as "80.0% is not at least 80.0%". */
	if (!requirement->passed && !strcmp(is.text, wanted.text) && value != limit) {
		snprintf(is.text, sizeof(is.text), "%.12g", value);
		snprintf(wanted.text, sizeof(wanted.text), "%.12g (%s)", limit,
			 aiectr_figure_unit_name(figure->unit));
	}
	explain(requirement, "%s is %s%s %s", is.text, requirement->passed ? "" : "not ",
		aiectr_condition_operator_words(condition), wanted.text);
	if (condition->uses_baseline)
		explain(requirement, "; the baseline has %s",
			aiectr_limit_word(figure->unit, requirement->baseline.value).text);
	if (figure->rotated)
		explain(requirement, "; it is scaled from turns that cover %s of the activity",
			aiectr_limit_word(AIECTR_FIGURE_SHARE, figure->coverage).text);
}

static int find_values(struct aiectr_requirement *requirement, struct aiectr_lookup *ours,
		       struct aiectr_lookup *base)
{
	const struct aiectr_condition *condition = &requirement->condition;
	struct aiectr_figure *figure = &requirement->figure, *baseline = &requirement->baseline;

	baseline->value = NAN;
	requirement->limit = NAN;
	if (aiectr_look_up(ours, condition->name, figure) ||
	    (base->report && aiectr_look_up(base, condition->name, baseline)))
		return -1;
	/* The names point into the requirements, which move as more are added. */
	figure->name = baseline->name = NULL;
	if (!figure->unit || figure->unit == AIECTR_FIGURE_VERDICT)
		return 0;
	return aiectr_condition_limit(condition, figure, baseline->value, &requirement->limit);
}

static int add_requirement(struct aiectr_gate *gate, const struct aiectr_condition *condition)
{
	struct aiectr_requirement *requirement = aiectr_append(gate->requirements, gate->count);

	if (!requirement)
		return -1;
	requirement->condition = *condition;
	return 0;
}

/* A condition such as "layer.*.cycles<=baseline". Its name is @kind, a dot, @pattern and @rest. */
struct wildcard {
	const struct aiectr_condition *condition;
	const char *kind;
	char pattern[AIECTR_FIGURE_NAME_SIZE];
	const char *rest;
};

static int add_if_match(struct aiectr_gate *gate, const struct wildcard *wildcard, const char *id)
{
	struct aiectr_condition match = *wildcard->condition;
	const char *limit = strpbrk(strchr(wildcard->condition->text, '*'), "<>=!");

	if (fnmatch(wildcard->pattern, id, FNM_NOESCAPE))
		return 0;
	snprintf(match.name, sizeof(match.name), "%s.%s%s", wildcard->kind, id, wildcard->rest);
	snprintf(match.text, sizeof(match.text), "%s%s", match.name, limit);
	return add_requirement(gate, &match);
}

/* Tries the IDs that @report has and @except lacks. Functions are found by their figure "share". */
static int add_matches(struct aiectr_gate *gate, const struct wildcard *wildcard,
		       const struct aiectr_report *report, const struct aiectr_report *except)
{
	bool of_functions = !strcmp(wildcard->kind, "function");

	for (size_t i = 0; i < report->scopes.count; i++) {
		const struct aiectr_scope *scope = report->scopes.items[i];

		if (!strcmp(aiectr_scope_kind_name(scope->kind), wildcard->kind) &&
		    !aiectr_report_find_scope(except, scope->kind, scope->id) &&
		    add_if_match(gate, wildcard, scope->id))
			return -1;
	}
	for (size_t i = 0; of_functions && i < report->figures.count; i++) {
		const char *name = report->figures.items[i].name;
		const char *rest = aiectr_path_after(name, "function");
		char id[AIECTR_MESSAGE_SIZE];

		if (!rest || !aiectr_name_ends_with(rest, ".share") ||
		    (except && aiectr_figures_find(&except->figures, name)))
			continue;
		snprintf(id, sizeof(id), "%.*s", (int)(strrchr(rest, '.') - rest), rest);
		if (add_if_match(gate, wildcard, id))
			return -1;
	}
	return 0;
}

/* Adds a requirement for each match of the wildcard in @condition, if it has one. */
static int expand_wildcard(struct aiectr_gate *gate, const struct aiectr_condition *condition,
			   const struct aiectr_report *report, const struct aiectr_report *baseline)
{
	static const char *const kinds[] = { "layer", "region", "copy", "function" };
	struct wildcard wildcard = { .condition = condition };
	const char *star = strrchr(condition->name, '*'), *id = NULL;

	if (!star)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(kinds) && !id; i++) {
		wildcard.kind = kinds[i];
		id = aiectr_path_after(condition->name, kinds[i]);
	}
	wildcard.rest = strchr(star, '.');
	if (!id || !wildcard.rest)
		return aiectr_bad_input(
			"a * stands for the ID of a layer, region, copy or function, and a figure follows it, as in layer.*.cycles");
	snprintf(wildcard.pattern, sizeof(wildcard.pattern), "%.*s", (int)(wildcard.rest - id), id);
	if (add_matches(gate, &wildcard, report, NULL))
		return -1;
	return condition->uses_baseline ? add_matches(gate, &wildcard, baseline, report) : 0;
}

/* Fails if the condition itself is at fault. */
static int add_requirements(struct aiectr_gate *gate, const struct aiectr_condition *condition,
			    struct aiectr_lookup *ours, struct aiectr_lookup *base)
{
	size_t first = gate->count;
	bool is_known = false;

	if (condition->uses_baseline && !base->report)
		return aiectr_bad_input("there is no baseline; give one with --baseline");
	if (expand_wildcard(gate, condition, ours->report, base->report))
		return -1;
	for (size_t i = first; i < gate->count; i++) {
		struct aiectr_requirement *requirement = &gate->requirements[i];

		if (find_values(requirement, ours, base))
			return -1;
		is_known |= requirement->figure.unit || requirement->baseline.unit;
	}
	if (is_known)
		return 0;

	/* A plain name gets one requirement, as does a wildcard that matched no figure. */
	gate->count = first;
	if (add_requirement(gate, condition) || find_values(&gate->requirements[first], ours, base))
		return -1;
	if (gate->requirements[first].figure.unit || gate->requirements[first].baseline.unit)
		return 0;
	return aiectr_name_check(condition->name, ours->report);
}

static void judge(struct aiectr_gate *gate, struct aiectr_requirement *requirement)
{
	const struct aiectr_condition *condition = &requirement->condition;
	const char *unit = aiectr_condition_doubtful_unit(condition, &requirement->figure);

	if (lacks_data(gate, requirement))
		requirement->passed = false;
	else if (requirement->figure.unit == AIECTR_FIGURE_VERDICT)
		judge_verdict(requirement);
	else
		judge_figure(requirement);

	gate->failed += !requirement->passed;
	if (!requirement->passed)
		aiectr_messages_add(&gate->failures, "%s: %s", condition->text, requirement->reason);
	else if (unit)
		aiectr_messages_add(
			&gate->warnings,
			"%s: the number is taken as %g %s, which is far from the figure; write the unit that you mean",
			condition->text, fabs(condition->number), unit);
}

static void warn_of_baseline(struct aiectr_gate *gate)
{
	const struct aiectr_compared ours = { gate->report, "the recording" };
	const struct aiectr_compared base = { gate->baseline, "the baseline" };
	bool used = false;

	aiectr_setups_compare(ours, base, &gate->warnings);
	for (size_t i = 0; i < gate->count; i++) {
		const struct aiectr_requirement *requirement = &gate->requirements[i];

		used |= requirement->condition.uses_baseline;
		if (requirement->condition.uses_baseline && requirement->figure.is_total)
			aiectr_lengths_compare(ours, base, &gate->warnings);
	}
	if (!used)
		aiectr_messages_add(
			&gate->warnings,
			"no condition uses the baseline, so only its method was compared; write one such as 'compute_share>=baseline-0.05'");
}

int aiectr_gate_check(struct aiectr_gate *gate, const struct aiectr_report *report,
		      const struct aiectr_report *baseline)
{
	struct aiectr_lookup ours = { .report = report }, base = { .report = baseline };
	int err;

	if (aiectr_require(gate && report))
		return -1;
	err = gate->condition_count ? 0 : aiectr_bad_input("there is no condition to check");
	clear_outcome(gate);
	for (size_t i = 0; i < gate->condition_count && !err; i++) {
		if (add_requirements(gate, &gate->conditions[i], &ours, &base))
			err = prefix_error(gate->conditions[i].text);
	}
	aiectr_lookup_free(&ours);
	aiectr_lookup_free(&base);
	if (err)
		return -1;

	gate->report = report;
	gate->baseline = baseline;
	for (size_t i = 0; i < gate->count; i++)
		judge(gate, &gate->requirements[i]);
	if (baseline)
		warn_of_baseline(gate);
	for (size_t i = 0; i < report->warnings.count; i++)
		aiectr_messages_add(&gate->warnings, "in the recording: %s",
				    report->warnings.texts[i]);
	return (int)gate->failed;
}

const char *aiectr_gate_failure(const struct aiectr_gate *gate, size_t index)
{
	return gate ? aiectr_messages_get(&gate->failures, index) : NULL;
}

const char *aiectr_gate_warning(const struct aiectr_gate *gate, size_t index)
{
	return gate ? aiectr_messages_get(&gate->warnings, index) : NULL;
}
