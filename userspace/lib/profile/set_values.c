// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sums the counts of a metric set's events over tiles, and evaluates its figures on them. */

#include <math.h>

#include "engine/events.h"
#include "profile/set_values.h"

/* The counts of a set's events in one tile over @ns; or the sums of those over several tiles. */
struct label_sums {
	double counts[AIECTR_MAX_LABELS];
	double ns;
	double coverage;
	size_t tiles;
	/* Tiles whose counts are unknown. They lower the coverage. */
	size_t unknown_tiles;
};

/* Leaves out the columns beyond the partition, whose width was unknown when tiles were chosen. */
struct aiectr_site_range aiectr_array_range(const struct aiectr_report *report, size_t selection)
{
	const struct aiectr_layout *layout = report->layout;
	struct aiectr_site_range range = {
		.report = report,
		.selection = selection,
		.first = layout->sites,
		.end = layout->sites + layout->site_count,
	};

	while (range.end > range.first && range.end[-1].tile.column >= report->board.info.columns)
		range.end--;
	return range;
}

struct aiectr_site_range aiectr_column_range(struct aiectr_site_range range, unsigned int column)
{
	while (range.first < range.end && range.first->tile.column < column)
		range.first++;
	while (range.end > range.first && range.end[-1].tile.column > column)
		range.end--;
	return range;
}

struct aiectr_site_range aiectr_tile_range(struct aiectr_site_range array,
					   const struct aiectr_site *site)
{
	array.first = site;
	array.end = site + 1;
	return array;
}

static bool has_selection(struct aiectr_site_range range, const struct aiectr_site *site,
			  unsigned int kind)
{
	for (size_t i = 0; i < site->use_count && (!kind || site->kind == kind); i++) {
		if (site->uses[i].selection == range.selection)
			return true;
	}
	return false;
}

bool aiectr_range_has(struct aiectr_site_range range, unsigned int kind)
{
	for (const struct aiectr_site *site = range.first; site < range.end; site++) {
		if (has_selection(range, site, kind))
			return true;
	}
	return false;
}

static bool has_computed(const struct aiectr_report *report, const struct aiectr_site *site)
{
	for (size_t i = 0; i < report->tile_count && site->judged; i++) {
		if (aiectr_tile_equal(report->tiles[i].tile, site->tile))
			return !aiectr_tile_never_ran(&report->tiles[i]);
	}
	return false;
}

/* A core that ran without a single stall has counted nothing, but belongs in the mean of stalls. */
static bool has_counted(struct aiectr_site_range range, const struct aiectr_site *site)
{
	for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count; use++) {
		for (size_t i = 0; i < use->term_count && use->selection == range.selection; i++) {
			if (aiectr_counts_sum(&range.report->counts, site, use->terms[i], U64_MAX)
				    .count)
				return true;
		}
	}
	return has_computed(range.report, site) ||
	       (site->kind == AIECTR_MODULE_CORE &&
		aiectr_site_core_count(range.report, site, AIECTR_EVENT_ACTIVE, 0) > 0);
}

bool aiectr_range_counted(struct aiectr_site_range range, unsigned int kind)
{
	for (const struct aiectr_site *site = range.first; site < range.end; site++) {
		if (has_selection(range, site, kind) && has_counted(range, site))
			return true;
	}
	return false;
}

bool aiectr_range_rotates(struct aiectr_site_range range, size_t label)
{
	for (const struct aiectr_site *site = range.first; site < range.end; site++) {
		const struct aiectr_use *use = aiectr_site_use(site, range.selection, label);

		for (size_t i = 0; use && i < use->term_count; i++) {
			if (site->requests[use->terms[i]].turns)
				return true;
		}
	}
	return false;
}

static bool is_among(const struct aiectr_use *use, size_t selection, u32 labels)
{
	return use->selection == selection && (labels & BIT(use->label));
}

/* A bit for each turn in which all the rotated events of @labels were counted together. */
static u64 shared_turns(struct aiectr_site_range range, const struct aiectr_site *site, u32 labels)
{
	u64 shared = U64_MAX;

	for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count; use++) {
		for (size_t i = 0; i < use->term_count && is_among(use, range.selection, labels);
		     i++) {
			u64 turns = aiectr_request_turns(range.report->layout, site, use->terms[i]);

			shared &= turns ? turns : U64_MAX;
		}
	}
	return shared;
}

/* A replayed trace is of one core, and says nothing of the other modules. */
bool aiectr_event_is_untraced(const struct aiectr_report *report, const struct aiectr_event *event)
{
	const u64 *unknown = report->unknown_core_events;

	if (event->module != AIECTR_MODULE_CORE)
		return (unknown[0] || unknown[1]) && event->number != AIECTR_EVENT_TRUE;
	return unknown[event->number / 64] & BIT_ULL(event->number % 64);
}

static struct aiectr_figure estimate_request(const struct aiectr_report *report,
					     const struct aiectr_site *site, int request,
					     u64 shared)
{
	const struct aiectr_event *event = &site->requests[request].event;
	u64 turns = aiectr_request_turns(report->layout, site, request);

	if (aiectr_event_is_untraced(report, event))
		return (struct aiectr_figure){ .value = NAN };
	return aiectr_counts_estimate(&report->counts, site, request,
				      shared ? turns & shared : turns);
}

/* Sessions are read at slightly different times, so all counts are brought to the shortest span. */
static void add_term(struct label_sums *tile, size_t label, struct aiectr_figure term)
{
	if (term.ns < tile->ns) {
		for (size_t i = 0; i < ARRAY_SIZE(tile->counts); i++)
			tile->counts[i] *= term.ns / tile->ns;
		tile->ns = term.ns;
	}
	tile->counts[label] += term.value * (tile->ns / term.ns);
	tile->coverage = fmin(tile->coverage, term.coverage);
}

static void add_tile(struct label_sums *sum, struct aiectr_site_range range,
		     const struct aiectr_site *site, u32 labels)
{
	struct label_sums tile = { .ns = INFINITY, .coverage = 1 };
	u64 shared = shared_turns(range, site, labels);

	for (const struct aiectr_use *use = site->uses; use < site->uses + site->use_count; use++) {
		for (size_t i = 0; i < use->term_count && is_among(use, range.selection, labels);
		     i++) {
			struct aiectr_figure term = estimate_request(range.report, site,
								     use->terms[i], shared);

			if (isnan(term.value)) {
				sum->unknown_tiles++;
				return;
			}
			add_term(&tile, use->label, term);
		}
	}
	for (size_t i = 0; i < ARRAY_SIZE(tile.counts); i++)
		sum->counts[i] += tile.counts[i];
	sum->ns += tile.ns;
	sum->coverage += tile.coverage;
	sum->tiles++;
}

/* Leaves out tiles that counted nothing, which would dilute a mean, unless no tile counted. */
static struct label_sums gather(struct aiectr_site_range range, unsigned int kind, u32 labels)
{
	bool any_counted = aiectr_range_counted(range, kind);
	struct label_sums sum = { 0 };

	for (const struct aiectr_site *site = range.first; site < range.end; site++) {
		if (has_selection(range, site, kind) && (!any_counted || has_counted(range, site)))
			add_tile(&sum, range, site, labels);
	}
	if (sum.tiles)
		sum.coverage /= (double)(sum.tiles + (any_counted ? sum.unknown_tiles : 0));
	return sum;
}

double aiectr_figure_evaluate(const struct aiectr_report *report,
			      const struct aiectr_set_figure *figure, const double *counts,
			      double tile_ns, size_t tiles)
{
	double clock_hz = report->board.info.clock_hz ? (double)report->board.info.clock_hz : NAN;
	const struct aiectr_formula_inputs inputs = {
		.counts = counts,
		.cycles = tile_ns * clock_hz / 1e9,
		.seconds = tile_ns / (double)tiles / 1e9,
		.clock_hz = clock_hz,
		.port_bytes = report->rates.port_bytes,
		.ddr_bytes_per_s = report->rates.ddr_gb_per_s * 1e9,
	};

	return tiles ? aiectr_formula_evaluate(figure->formula, &inputs) : NAN;
}

struct aiectr_figure aiectr_range_figure(struct aiectr_site_range range,
					 const struct aiectr_set_figure *figure)
{
	struct label_sums sum = gather(range, figure->kind, aiectr_formula_labels(figure->formula));

	return (struct aiectr_figure){ .value = aiectr_figure_evaluate(range.report, figure,
								       sum.counts, sum.ns,
								       sum.tiles),
				       .coverage = sum.coverage };
}

struct aiectr_figure aiectr_range_count(struct aiectr_site_range range, size_t label)
{
	unsigned int module = aiectr_range_set(range)->events[label].start.module;
	struct label_sums sum = gather(range, aiectr_kind_of_module(module), BIT(label));

	return (struct aiectr_figure){ .value = sum.tiles ? round(sum.counts[label]) : NAN,
				       .coverage = sum.coverage };
}

double aiectr_site_core_count(const struct aiectr_report *report, const struct aiectr_site *site,
			      unsigned int number, u32 group_mask)
{
	const struct aiectr_event_request request = {
		.event = { .module = AIECTR_MODULE_CORE,
			   .number = number,
			   .group_mask = group_mask },
	};
	int found = aiectr_site_find_request(site, &request);

	return found == AIECTR_NO_REQUEST ? NAN : estimate_request(report, site, found, 0).value;
}

double aiectr_report_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event, u32 group_mask)
{
	const struct aiectr_layout *layout = report->layout;
	int number = aiectr_event_number(layout->chip->vendor_generation, AIECTR_MODULE_CORE, event);

	aiectr_for_each_site(site, layout) {
		if (site->kind == AIECTR_MODULE_CORE && aiectr_tile_equal(site->tile, tile))
			return aiectr_site_core_count(report, site, number, group_mask);
	}
	return NAN;
}

size_t aiectr_item_count(struct aiectr_site_range range)
{
	return aiectr_selection_item_count(range.report->layout->selections[range.selection]);
}

struct aiectr_item aiectr_item_of(struct aiectr_site_range range, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);
	const struct aiectr_set_figure *figure;

	if (!set->figure_count)
		return (struct aiectr_item){
			.name = set->events[number].label,
			.unit = AIECTR_FIGURE_COUNT,
			.kind = aiectr_kind_of_module(set->events[number].start.module),
			.labels = BIT(number),
		};
	figure = &set->figures[number];
	return (struct aiectr_item){
		.name = figure->name,
		.meaning = figure->meaning,
		.unit = figure->unit,
		.kind = figure->kind,
		.labels = aiectr_formula_labels(figure->formula),
	};
}

struct aiectr_figure aiectr_item_value(struct aiectr_site_range range, size_t number)
{
	const struct aiectr_metric_set *set = aiectr_range_set(range);

	return set->figure_count ? aiectr_range_figure(range, &set->figures[number]) :
				   aiectr_range_count(range, number);
}
