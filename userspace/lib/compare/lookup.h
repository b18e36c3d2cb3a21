/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finds a report's figure, verdict or finding by name; or any other number of its JSON, by path. */
#ifndef AIECTR_COMPARE_LOOKUP_H
#define AIECTR_COMPARE_LOOKUP_H

#include "profile/report.h"

/* Start with @report alone. @json is its JSON tree, which is built when a path first needs it. */
struct aiectr_lookup {
	const struct aiectr_report *report;
	struct json_object *json;
};

/*
 * @name must be normalised, and becomes the name of @figure. If the report does not have it,
 * @figure gets no unit and the value NAN. This fails only for a lack of memory.
 */
int aiectr_look_up(struct aiectr_lookup *lookup, const char *name, struct aiectr_figure *figure);
void aiectr_lookup_free(struct aiectr_lookup *lookup);

#endif /* AIECTR_COMPARE_LOOKUP_H */
