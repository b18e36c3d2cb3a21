/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finds a figure by name: one of a report's quantities, or else any number of its JSON. */
#ifndef AIECTR_COMPARE_LOOKUP_H
#define AIECTR_COMPARE_LOOKUP_H

#include "compare/names.h"

/**
 * struct aiectr_found - a figure, or a verdict
 * @exists: the report has the name, though perhaps no value for it
 * @is_verdict: only @verdict and the coverage of @quantity are known
 * @verdict: see @is_verdict
 * @quantity: its name is the one that was asked for
 * @is_flag: its value is 1 for true, and 0 for false
 * @in_ns: its value is a time in nanoseconds, as JSON has them
 */
struct aiectr_found {
	bool exists;
	bool is_verdict;
	enum aiectr_verdict verdict;
	struct aiectr_figure quantity;
	bool is_flag;
	bool in_ns;
};

/* Begins with @report alone; @json is made when it is first needed. */
struct aiectr_lookup {
	const struct aiectr_report *report;
	struct json_object *json;
};

/* @name has been normalised. This fails only for a lack of memory. */
int aiectr_look_up(struct aiectr_lookup *lookup, const char *name, struct aiectr_found *found);
void aiectr_lookup_free(struct aiectr_lookup *lookup);

bool aiectr_name_is_verdict(const char *name);
/* AIECTR_VERDICT_NONE if there is none of that name. */
enum aiectr_verdict aiectr_verdict_named(const char *name);
/* These are of any value in the unit of @found. The unit is NULL if the figure does not exist. */
struct aiectr_word aiectr_found_word(const struct aiectr_found *found, double value);
const char *aiectr_found_unit(const struct aiectr_found *found);

#endif /* AIECTR_COMPARE_LOOKUP_H */
