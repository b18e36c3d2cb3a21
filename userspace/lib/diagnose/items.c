// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "diagnose/items.h"

struct visitor {
	void (*visit)(void *data, const struct aiectr_tile_figure *figure);
	void *data;
};

size_t aiectr_item_count(struct aiectr_scope scope)
{
	return aiectr_selection_item_count(scope.report->layout->selections[scope.selection]);
}

struct aiectr_item aiectr_item_of(struct aiectr_scope scope, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_scope_set(scope);
	const struct aiectr_set_figure *figure;

	if (!set->figure_count)
		return (struct aiectr_item){ set->events[number].label, NULL, AIECTR_FIGURE_COUNT,
					     aiectr_kind_of_module(set->events[number].start.module),
					     BIT(number) };
	figure = &set->figures[number];
	return (struct aiectr_item){ figure->name, figure->meaning, figure->unit, figure->kind,
				     aiectr_formula_labels(figure->formula) };
}

struct aiectr_figure aiectr_item_value(struct aiectr_scope scope, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_scope_set(scope);

	return set->figure_count ? aiectr_scope_figure(scope, &set->figures[number]) :
				   aiectr_scope_count(scope, number);
}

static void visit_result(struct visitor visitor, const struct aiectr_report *report,
			 const struct aiectr_tile_result *tile)
{
	struct aiectr_tile_figure figure = { AIECTR_MODULE_CORE,
					     tile->tile,
					     "compute_share",
					     AIECTR_FIGURE_SHARE,
					     { .value = tile->compute_share,
					       .coverage = tile->coverage } };

	visitor.visit(visitor.data, &figure);
	figure.name = "idle_share";
	figure.figure.value = tile->idle_share;
	visitor.visit(visitor.data, &figure);

	figure.unit = AIECTR_FIGURE_CYCLES;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		figure.name = report->metric->counters[n].label;
		figure.figure.value = tile->had_clock ? (double)tile->values[n].total : NAN;
		visitor.visit(visitor.data, &figure);
	}
}

static void visit_item(struct visitor visitor, struct aiectr_scope array, size_t number)
{
	const struct aiectr_selection *selection = array.report->layout->selections[array.selection];
	struct aiectr_item item = aiectr_item_of(array, number);
	char name[AIECTR_MESSAGE_SIZE];
	struct aiectr_tile_figure figure = { .kind = item.kind, .name = name, .unit = item.unit };

	snprintf(name, sizeof(name), "%s%s%s", aiectr_selection_title(selection),
		 selection->is_event ? "" : ".", selection->is_event ? "" : item.name);
	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_scope scope = aiectr_tile_scope(array, site);

		if (!aiectr_scope_has(scope, item.kind))
			continue;
		figure.tile = site->tile;
		figure.figure = aiectr_item_value(scope, number);
		visitor.visit(visitor.data, &figure);
	}
}

void aiectr_visit_tile_figures(const struct aiectr_report *report,
			       void (*visit)(void *data, const struct aiectr_tile_figure *figure),
			       void *data)
{
	struct visitor visitor = { visit, data };

	for (size_t i = 0; report->metric && i < report->tile_count; i++)
		visit_result(visitor, report, &report->tiles[i]);
	for (size_t selection = 0; selection < report->layout->selection_count; selection++) {
		struct aiectr_scope array = aiectr_array_scope(report, selection);

		for (size_t number = 0; number < aiectr_item_count(array); number++)
			visit_item(visitor, array, number);
	}
}
