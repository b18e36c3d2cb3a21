/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The values of metric sets and events, in a tile, a column or the whole array. */
#ifndef AIECTR_PROFILE_SET_VALUES_H
#define AIECTR_PROFILE_SET_VALUES_H

#include "profile/report.h"

/* One metric set or event, by its index in the layout, in one tile, one column or the whole array. */
struct aiectr_site_range {
	const struct aiectr_report *report;
	size_t selection;
	const struct aiectr_site *first;
	const struct aiectr_site *end;
};

struct aiectr_site_range aiectr_array_range(const struct aiectr_report *report, size_t selection);
struct aiectr_site_range aiectr_column_range(struct aiectr_site_range range, unsigned int column);
struct aiectr_site_range aiectr_tile_range(struct aiectr_site_range array,
					   const struct aiectr_site *site);

static inline const struct aiectr_metric_set *aiectr_range_set(struct aiectr_site_range range)
{
	return range.report->layout->selections[range.selection]->set;
}

/* Whether the selection is counted in a tile of @kind within @range. A @kind of zero means any. */
bool aiectr_range_has(struct aiectr_site_range range, unsigned int kind);
/* Whether a tile of @kind within @range has counted anything of the selection, or has computed. */
bool aiectr_range_counted(struct aiectr_site_range range, unsigned int kind);
struct aiectr_figure aiectr_range_figure(struct aiectr_site_range range,
					 const struct aiectr_set_figure *figure);
/* Evaluates @figure on the summed @counts of @tiles tiles, whose times add up to @tile_ns. */
double aiectr_figure_evaluate(const struct aiectr_report *report,
			      const struct aiectr_set_figure *figure, const double *counts,
			      double tile_ns, size_t tiles);
struct aiectr_figure aiectr_range_count(struct aiectr_site_range range, size_t label);
/* Whether the event @label was counted in turns in any tile of @range. */
bool aiectr_range_rotates(struct aiectr_site_range range, size_t label);

/* Whether the run is of a replayed trace that lacks @event. */
bool aiectr_event_is_untraced(const struct aiectr_report *report, const struct aiectr_event *event);

/* The count of a core event in one core tile, whichever selection asked for it; or NAN. */
double aiectr_report_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event, u32 group_mask);
double aiectr_site_core_count(const struct aiectr_report *report, const struct aiectr_site *site,
			      unsigned int number, u32 group_mask);

/**
 * struct aiectr_item - one figure of a set; or, if the set has none, the count of one event
 * @name: the figure's name, or the event's label
 * @meaning: one sentence; NULL for an event
 * @unit: the unit of its value
 * @kind: the kind of tile that it is counted in
 * @labels: a bit for each event that it uses
 */
struct aiectr_item {
	const char *name;
	const char *meaning;
	enum aiectr_figure_unit unit;
	unsigned int kind;
	u32 labels;
};

size_t aiectr_item_count(struct aiectr_site_range range);
struct aiectr_item aiectr_item_of(struct aiectr_site_range range, size_t number);
struct aiectr_figure aiectr_item_value(struct aiectr_site_range range, size_t number);

#endif /* AIECTR_PROFILE_SET_VALUES_H */
