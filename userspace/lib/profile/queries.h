/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finds a report's scopes, and their figures and findings. The public ones are in aiectr.h. */
#ifndef AIECTR_PROFILE_QUERIES_H
#define AIECTR_PROFILE_QUERIES_H

#include "profile/report.h"

/* Counts through the tiles, then the regions, copy sites and layers, then the run; then NULL. */
const struct aiectr_scope *aiectr_report_scope_at(const struct aiectr_report *report, size_t index);
/* Returns the name without the "KIND.ID." of its scope. */
const char *aiectr_figure_short_name(const struct aiectr_figure *figure);
/* @name is without the scope's "KIND.ID.". Returns NULL if the scope has no such figure. */
const struct aiectr_figure *aiectr_scope_figure_named(const struct aiectr_scope *scope,
						      const char *name);

/* Returns NAN if the scope has no such figure. */
double aiectr_scope_value(const struct aiectr_scope *scope, const char *name);

#endif /* AIECTR_PROFILE_QUERIES_H */
