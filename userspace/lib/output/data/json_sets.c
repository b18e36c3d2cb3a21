// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The figures of a report's sets and the counts of its events, as JSON. */

#include <math.h>

#include "engine/events.h"
#include "output/data/json_sets.h"
#include "profile/set_values.h"

static void put_count(struct aiectr_writer to, struct aiectr_site_range range, size_t label)
{
	struct aiectr_figure count = aiectr_range_count(range, label);

	aiectr_put_count_if(!isnan(count.value), to, "value", aiectr_whole(count.value));
	aiectr_put_real(to, "coverage", count.coverage);
	aiectr_put_bool(to, "rotated", aiectr_range_rotates(range, label));
}

static void put_figures(struct aiectr_writer to, struct aiectr_site_range range)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);

	for (size_t i = 0; i < set->figure_count; i++) {
		const struct aiectr_set_figure *figure = &set->figures[i];
		struct aiectr_figure result;
		struct aiectr_writer entry;

		if (!aiectr_range_has(range, figure->kind))
			continue;
		result = aiectr_range_figure(range, figure);
		entry = aiectr_put_object(to, figure->name);
		aiectr_put_real(entry, "value", result.value);
		aiectr_put_text(entry, "unit", aiectr_figure_unit_name(figure->unit));
		aiectr_put_real(entry, "coverage", result.coverage);
	}
}

static void put_range(struct aiectr_writer to, struct aiectr_site_range range)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);
	struct aiectr_writer counts;

	aiectr_put_bool(to, "counted", aiectr_range_counted(range, 0));
	if (range.report->layout->selections[range.selection]->is_event) {
		put_count(to, range, 0);
		return;
	}
	put_figures(aiectr_put_object(to, "figures"), range);
	counts = aiectr_put_object(to, "counts");
	for (size_t label = 0; label < set->event_count; label++) {
		if (aiectr_range_has(range, aiectr_kind_of_module(set->events[label].start.module)))
			put_count(aiectr_put_object(counts, set->events[label].label), range, label);
	}
}

static void put_tile(struct aiectr_writer to, struct aiectr_site_range range)
{
	const struct aiectr_report *report = range.report;
	const struct aiectr_site *site = range.first;

	aiectr_put_text(to, "tile", aiectr_tile_word(site->tile).text);
	aiectr_put_text(to, "kind", aiectr_module_name(site->kind));
	aiectr_put_count_if(aiectr_report_knows_columns(report), to, "column",
			    report->board.info.start_column + site->tile.column);
	aiectr_put_count(to, "row", aiectr_site_physical_row(report->layout, site));
	put_range(to, range);
}

static void put_ranges(struct aiectr_writer to, struct aiectr_site_range array)
{
	struct aiectr_writer list;

	put_range(aiectr_put_object(to, "array"), array);
	list = aiectr_put_array(to, "columns");
	for (unsigned int column = 0; column < array.report->board.info.columns; column++) {
		struct aiectr_site_range range = aiectr_column_range(array, column);
		struct aiectr_writer entry;

		if (!aiectr_range_has(range, 0))
			continue;
		entry = aiectr_put_object(list, NULL);
		aiectr_put_count(entry, "column", column);
		put_range(entry, range);
	}

	list = aiectr_put_array(to, "tiles");
	for (const struct aiectr_site *site = array.first; site < array.end; site++) {
		if (aiectr_range_has(aiectr_tile_range(array, site), 0))
			put_tile(aiectr_put_object(list, NULL), aiectr_tile_range(array, site));
	}
}

void aiectr_put_selections(struct aiectr_writer root, const struct aiectr_report *report)
{
	struct aiectr_writer sets = aiectr_put_object(root, "sets");
	struct aiectr_writer events = aiectr_put_object(root, "events");

	for (size_t i = 0; i < report->layout->selection_count; i++) {
		const struct aiectr_selection *selection = report->layout->selections[i];
		struct aiectr_writer to = aiectr_put_object(selection->is_event ? events : sets,
							    aiectr_selection_title(selection));

		if (!selection->is_event) {
			aiectr_put_text(to, "summary", selection->set->summary);
			aiectr_put_messages(to, "caveats", &selection->set->caveats);
		}
		put_ranges(to, aiectr_array_range(report, i));
	}
}
