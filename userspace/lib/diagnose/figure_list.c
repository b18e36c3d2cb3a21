// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Gives each scope its figures: those of the figure table, of the metric sets, and of counters. */

#include <math.h>
#include <stdlib.h>

#include "diagnose/figure_list.h"
#include "profile/figure_table.h"
#include "profile/set_values.h"

#define COUNTER_MEANING "What this counter gained."

static void add(struct aiectr_report *report, struct aiectr_scope *scope,
		struct aiectr_figure figure, const char *name)
{
	figure.scope = scope;
	if (aiectr_scope_is_tile(scope))
		aiectr_figures_add(&report->tile_figures, figure, "%s", name);
	else if (scope->kind == AIECTR_SCOPE_RUN)
		aiectr_figures_add(&report->figures, figure, "%s", name);
	else
		aiectr_figures_add(&report->figures, figure, "%s.%s.%s",
				   aiectr_scope_kind_name(scope->kind), scope->id, name);
}

static void add_rows(struct aiectr_report *report, struct aiectr_scope *scope,
		     const struct aiectr_tile_result *tile)
{
	for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
		struct aiectr_formula_args args = { report, scope, tile, scope->coverage, NULL };
		struct aiectr_figure figure = {
			.unit = row->unit,
			.better = row->better,
			.meaning = row->meaning,
			.is_total = row->is_total,
			.metric = scope->kind == AIECTR_SCOPE_RUN ? row->metric : NULL,
		};

		if (!(row->scopes & BIT(scope->kind)) || (row->exists && !row->exists(&args)))
			continue;
		figure.value = row->formula(&args);
		figure.coverage = args.coverage;
		figure.history = args.history;
		add(report, scope, figure, row->name);
	}
}

static bool rotates(struct aiectr_site_range range, u32 labels)
{
	for (size_t label = 0; label < aiectr_range_set(range)->event_count; label++) {
		if ((labels & BIT(label)) && aiectr_range_rotates(range, label))
			return true;
	}
	return false;
}

/* Adds the figures of the sets and events: of @site, or of the whole array if that is NULL. */
static void add_selections(struct aiectr_report *report, struct aiectr_scope *scope,
			   const struct aiectr_site *site)
{
	for (size_t number = 0; report->layout && number < report->layout->selection_count;
	     number++) {
		const struct aiectr_selection *selection = report->layout->selections[number];
		struct aiectr_site_range array = aiectr_array_range(report, number);
		struct aiectr_site_range range = site ? aiectr_tile_range(array, site) : array;

		for (size_t i = 0; i < aiectr_item_count(array); i++) {
			struct aiectr_item item = aiectr_item_of(array, i);
			char name[AIECTR_MESSAGE_SIZE];
			struct aiectr_figure figure;

			if (site && (site >= array.end || !aiectr_range_has(range, item.kind)))
				continue;
			figure = aiectr_item_value(range, i);
			figure.unit = item.unit;
			figure.rotated = rotates(range, item.labels);
			figure.meaning = item.meaning ? item.meaning : COUNTER_MEANING;
			figure.is_total = aiectr_figure_is_sum(&figure);
			figure.history = site ? NULL : &report->trends[number][i];
			snprintf(name, sizeof(name), "%s%s%s", aiectr_selection_title(selection),
				 selection->is_event ? "" : ".",
				 selection->is_event ? "" : item.name);
			add(report, scope, figure, name);
		}
	}
}

static struct aiectr_figure counter_figure(enum aiectr_figure_unit unit, double gain,
					   double coverage)
{
	return (struct aiectr_figure){ gain, coverage, .unit = unit, .meaning = COUNTER_MEANING,
				       .is_total = true };
}

static void add_region_counters(struct aiectr_report *report, struct aiectr_scope *scope)
{
	const struct aiectr_region_result *region = aiectr_region_of(scope);
	double calls = (double)region->sums.count + (double)region->sums.dropped;
	struct aiectr_region_delta delta;

	for (size_t i = 0; aiectr_region_delta(&report->regions, region, i, &delta); i++) {
		char name[2 * AIECTR_REGION_NAME_SIZE];

		snprintf(name, sizeof(name), "counters.%s", delta.name);
		add(report, scope,
		    counter_figure(delta.is_cycles ? AIECTR_FIGURE_CYCLES : AIECTR_FIGURE_COUNT,
				   delta.calls ? (double)delta.gain : NAN,
				   calls ? (double)delta.calls / calls : NAN),
		    name);
	}
}

static struct aiectr_scope *new_tile_scope(struct aiectr_report *report, unsigned int module,
					   struct aiectr_tile tile)
{
	static const enum aiectr_scope_kind kinds[] = {
		[AIECTR_MODULE_CORE] = AIECTR_SCOPE_CORE,
		[AIECTR_MODULE_MEMTILE] = AIECTR_SCOPE_MEMTILE,
		[AIECTR_MODULE_SHIM] = AIECTR_SCOPE_SHIM,
	};
	struct aiectr_tile_scope *entry = &report->tile_scopes[report->tile_scope_count++];

	entry->id = aiectr_tile_word(tile);
	entry->scope = aiectr_scope_of(kinds[module], entry->id.text, entry->id.text);
	entry->scope.core.tile = tile;
	return &entry->scope;
}

static void add_judged_core(struct aiectr_report *report, const struct aiectr_tile_result *tile)
{
	struct aiectr_scope *scope = new_tile_scope(report, AIECTR_MODULE_CORE, tile->tile);

	scope->core = aiectr_tile_core(tile);
	scope->coverage = tile->coverage;
	scope->diagnosis.verdict = aiectr_tile_verdict(tile);
	add_rows(report, scope, tile);
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		add(report, scope,
		    counter_figure(AIECTR_FIGURE_CYCLES,
				   tile->had_clock ? (double)tile->values[n].total : NAN,
				   tile->coverage),
		    aiectr_tile_metric(report, tile)->counters[n].label);
	aiectr_for_each_site(site, report->layout) {
		if (site->kind == AIECTR_MODULE_CORE && aiectr_tile_equal(site->tile, tile->tile))
			add_selections(report, scope, site);
	}
}

static void add_tiles(struct aiectr_report *report)
{
	size_t judged = report->metric ? report->tile_count : 0;

	report->tile_scopes = aiectr_calloc(judged + report->layout->site_count + 1,
					    sizeof(*report->tile_scopes));
	if (!report->tile_scopes)
		return;
	for (size_t i = 0; i < judged; i++)
		add_judged_core(report, &report->tiles[i]);

	/* The other tiles are scopes only if a set or an event gives them figures. */
	aiectr_for_each_site(site, report->layout) {
		size_t before = report->tile_figures.count;

		if (site->kind == AIECTR_MODULE_CORE &&
		    aiectr_report_find_scope(report, AIECTR_SCOPE_CORE,
					     aiectr_tile_word(site->tile).text))
			continue;
		add_selections(report, new_tile_scope(report, site->kind, site->tile), site);
		if (report->tile_figures.count == before)
			report->tile_scope_count--;
	}
}

/* A list moves as it grows, so scopes can point into it only once it is complete. */
static void link_scopes(struct aiectr_figures *list)
{
	for (size_t i = 0; i < list->count; i++) {
		struct aiectr_figures *own = &list->items[i].scope->figures;

		if (!own->count++)
			own->items = &list->items[i];
	}
}

void aiectr_report_list_figures(struct aiectr_report *report)
{
	add_rows(report, &report->run, report->busiest);
	add_selections(report, &report->run, NULL);
	aiectr_functions_list_figures(&report->functions, &report->figures, &report->run);
	for (size_t i = 0; i < report->scopes.count; i++) {
		struct aiectr_scope *scope = report->scopes.items[i];

		add_rows(report, scope, NULL);
		if (scope->kind == AIECTR_SCOPE_REGION)
			add_region_counters(report, scope);
	}
	if (report->layout)
		add_tiles(report);
	link_scopes(&report->figures);
	link_scopes(&report->tile_figures);
}
