// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "diagnose/items.h"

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
