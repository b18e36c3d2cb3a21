/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The names that a figure can have, in any report. */
#ifndef AIECTR_COMPARE_NAMES_H
#define AIECTR_COMPARE_NAMES_H

#include "profile/report.h"

#define AIECTR_FIGURE_NAME_SIZE 512

/* Turns jq's brackets into dots, and writes out short forms such as "mem_effcy". */
int aiectr_name_normalise(const char *given, char name[AIECTR_FIGURE_NAME_SIZE]);
/* Fails if no report could have @name. The figures of @report, which may be NULL, count too. */
int aiectr_name_check(const char *name, const struct aiectr_report *report);
/* Also fails if the figure needs a set, an event or a verdict that @plan does not count. */
int aiectr_name_check_plan(const char *given, const struct aiectr_plan *plan);
bool aiectr_name_is_verdict(const char *name);

/* What follows @word and a dot in @path: "" if @word is all of it, and NULL if it does not begin so. */
const char *aiectr_path_after(const char *path, const char *word);
bool aiectr_name_ends_with(const char *name, const char *end);
/* Whether the value under @key in a figure's JSON has the figure's unit, as "min" does. */
bool aiectr_key_is_of_value(const char *key);

#endif /* AIECTR_COMPARE_NAMES_H */
