// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "diagnose/items.h"

struct visitor {
	void (*visit)(void *data, const struct aiectr_tile_figure *figure);
	void *data;
};

size_t aiectr_item_count(struct aiectr_site_range range)
{
	return aiectr_selection_item_count(range.report->layout->selections[range.selection]);
}

struct aiectr_item aiectr_item_of(struct aiectr_site_range range, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);
	const struct aiectr_set_figure *figure;

	if (!set->figure_count)
		return (struct aiectr_item){ set->events[number].label, NULL, AIECTR_FIGURE_COUNT,
					     aiectr_kind_of_module(set->events[number].start.module),
					     BIT(number) };
	figure = &set->figures[number];
	return (struct aiectr_item){ figure->name, figure->meaning, figure->unit, figure->kind,
				     aiectr_formula_labels(figure->formula) };
}

struct aiectr_figure aiectr_item_value(struct aiectr_site_range range, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);

	return set->figure_count ? aiectr_range_figure(range, &set->figures[number]) :
				   aiectr_range_count(range, number);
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

static void visit_item(struct visitor visitor, struct aiectr_site_range array, size_t number)
{
	const struct aiectr_selection *selection = array.report->layout->selections[array.selection];
	struct aiectr_item item = aiectr_item_of(array, number);
	char name[AIECTR_MESSAGE_SIZE];
	struct aiectr_tile_figure figure = { .kind = item.kind, .name = name, .unit = item.unit };

	snprintf(name, sizeof(name), "%s%s%s", aiectr_selection_title(selection),
		 selection->is_event ? "" : ".", selection->is_event ? "" : item.name);
	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		struct aiectr_site_range range = aiectr_tile_range(array, site);

		if (!aiectr_range_has(range, item.kind))
			continue;
		figure.tile = site->tile;
		figure.figure = aiectr_item_value(range, number);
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
		struct aiectr_site_range array = aiectr_array_range(report, selection);

		for (size_t number = 0; number < aiectr_item_count(array); number++)
			visit_item(visitor, array, number);
	}
}
