/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The names that a figure can have, in any report. */
#ifndef AIECTR_COMPARE_NAMES_H
#define AIECTR_COMPARE_NAMES_H

#include "profile/report.h"

#define AIECTR_FIGURE_NAME_SIZE 512

/* Turns jq's brackets into dots, and spells out short forms such as "mem_effcy". */
int aiectr_name_normalise(const char *given, char name[AIECTR_FIGURE_NAME_SIZE]);
/* Fails, and suggests the nearest, if no report could have it. @report adds its own, or is NULL. */
int aiectr_name_check(const char *name, const struct aiectr_report *report);
/* Fails as well if it is of a set, an event or a verdict that @plan does not count. */
int aiectr_name_check_plan(const char *given, const struct aiectr_plan *plan);

/* What follows @word and a dot in @path: "" if @word is all of it, and NULL if it does not begin so. */
const char *aiectr_path_after(const char *path, const char *word);
bool aiectr_name_ends_with(const char *name, const char *end);
/* Whether that key of a figure's JSON is in the figure's unit. */
bool aiectr_key_is_of_value(const char *key);
/* The end to rank by: as the quantity says, or else as its name suggests. */
enum aiectr_better aiectr_better_end(const struct aiectr_figure *quantity);
/* Whether it is a sum over the whole measurement, and not over one run of the design or one call. */
bool aiectr_grows_with_length(const struct aiectr_figure *quantity);

#endif /* AIECTR_COMPARE_NAMES_H */
