// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The [figure.NAME] sections of a metric set's file. */

#include "engine/events.h"
#include "metrics/set_figures.h"
#include "metrics/words.h"

#define MAX_FIGURES 64

static int find_kind(const struct aiectr_metric_set *set, struct aiectr_set_figure *figure)
{
	u32 labels = aiectr_formula_labels(figure->formula);

	for (size_t i = 0; i < set->event_count; i++) {
		unsigned int kind = aiectr_kind_of_module(set->events[i].start.module);

		if (!(labels & BIT(i)))
			continue;
		if (figure->kind && figure->kind != kind)
			return aiectr_bad_input(
				"it mixes %s and %s events; a figure draws on one kind of tile",
				aiectr_module_name(figure->kind), aiectr_module_name(kind));
		figure->kind = kind;
	}
	return labels ? 0 : aiectr_bad_input("it uses no label of [events]; expected at least one");
}

static int take_formula(const struct aiectr_metric_set *set, struct aiectr_set_figure *figure,
			const char *value)
{
	const char *labels[AIECTR_MAX_LABELS];

	for (size_t i = 0; i < set->event_count; i++)
		labels[i] = set->events[i].label;
	figure->formula = aiectr_formula_parse(value, labels, set->event_count);
	if (!figure->formula || find_kind(set, figure))
		return -1;
	return aiectr_keep_text(&figure->formula_text, value);
}

static int take_unit(struct aiectr_set_figure *figure, const char *value)
{
	char known[128] = "";

	for (unsigned int unit = AIECTR_FIGURE_SHARE; unit <= AIECTR_LAST_SET_UNIT; unit++) {
		if (!strcasecmp(aiectr_figure_unit_name(unit), value)) {
			figure->unit = unit;
			return 0;
		}
		aiectr_text_append(known, sizeof(known), "%s%s", *known ? ", " : "",
				   aiectr_figure_unit_name(unit));
	}
	return aiectr_bad_input("unknown unit '%s'; expected one of %s", value, known);
}

static struct aiectr_set_figure *figure_named(struct aiectr_metric_set *set, const char *name,
					      size_t length)
{
	struct aiectr_set_figure figure = { 0 }, *added;

	if (aiectr_check_name(name, length, sizeof(figure.name)))
		return NULL;
	memcpy(figure.name, name, length);
	for (size_t i = 0; i < set->figure_count; i++) {
		if (!strcmp(set->figures[i].name, figure.name))
			return &set->figures[i];
	}
	if (set->figure_count == MAX_FIGURES) {
		aiectr_bad_input("more than the limit of %d figures", MAX_FIGURES);
		return NULL;
	}
	added = aiectr_append(set->figures, set->figure_count);
	if (added)
		*added = figure;
	return added;
}

int aiectr_set_take_figure(struct aiectr_metric_set *set, const char *key, const char *value)
{
	const char *dot = strrchr(key, '.');
	struct aiectr_set_figure *figure;

	if (!dot)
		return aiectr_bad_input("the figure has no name; expected [figure.NAME]");
	figure = figure_named(set, key, dot - key);
	if (!figure)
		return -1;
	if (!strcasecmp(dot, ".formula"))
		return take_formula(set, figure, value);
	if (!strcasecmp(dot, ".unit"))
		return take_unit(figure, value);
	if (!strcasecmp(dot, ".meaning"))
		return aiectr_keep_text(&figure->meaning, value);
	return aiectr_bad_input("unknown key; expected formula, unit or meaning");
}
