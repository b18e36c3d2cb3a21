/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FIGURES_H
#define AIECTR_DIAGNOSE_FIGURES_H

#include "profile/report.h"

/* One selection in some neighbouring sites: a tile, a column, or the array. */
struct aiectr_scope {
	const struct aiectr_report *report;
	size_t selection;
	const struct aiectr_site *first;
	const struct aiectr_site *end;
};

struct aiectr_scope aiectr_array_scope(const struct aiectr_report *report, size_t selection);
struct aiectr_scope aiectr_column_scope(struct aiectr_scope scope, unsigned int column);
struct aiectr_scope aiectr_tile_scope(struct aiectr_scope array, const struct aiectr_site *site);

static inline const struct aiectr_metric_set *aiectr_scope_set(struct aiectr_scope scope)
{
	return scope.report->layout->selections[scope.selection]->set;
}

/* Whether the selection has a tile of @kind there; or, if that is zero, of any kind. */
bool aiectr_scope_has(struct aiectr_scope scope, unsigned int kind);
/* Whether such a tile has counted anything of the selection, or has computed. */
bool aiectr_scope_counted(struct aiectr_scope scope, unsigned int kind);
struct aiectr_figure aiectr_scope_figure(struct aiectr_scope scope,
					 const struct aiectr_set_figure *figure);
/* From the summed @counts of some @tiles, whose times add up to @tile_ns. */
double aiectr_figure_evaluate(const struct aiectr_report *report,
			      const struct aiectr_set_figure *figure, const double *counts,
			      double tile_ns, size_t tiles);
struct aiectr_figure aiectr_scope_count(struct aiectr_scope scope, size_t label);
/* Whether @label was rotated in some tile there. */
bool aiectr_scope_rotates(struct aiectr_scope scope, size_t label);

/* Whether the run is of a replayed trace that lacks @event. */
bool aiectr_event_is_untraced(const struct aiectr_report *report, const struct aiectr_event *event);

/* The count of a core event in one core tile, whichever selection asked for it; or NAN. */
double aiectr_report_core_count(const struct aiectr_report *report, struct aiectr_tile tile,
				const char *event, u32 group_mask);
double aiectr_site_core_count(const struct aiectr_report *report, const struct aiectr_site *site,
			      unsigned int number, u32 group_mask);

#endif /* AIECTR_DIAGNOSE_FIGURES_H */
