/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Conditions on every layer, region or function, such as "layer.*.cycles<=baseline". */
#ifndef AIECTR_COMPARE_WILDCARD_H
#define AIECTR_COMPARE_WILDCARD_H

#include "compare/condition.h"

typedef int aiectr_match_callback(void *data, const struct aiectr_condition *match);

/*
 * Calls @add with a copy of @condition for each ID in @report that its wildcard matches; and, if it
 * uses the baseline, for those that only @baseline has. Does nothing if there is no wildcard.
 */
int aiectr_wildcard_expand(const struct aiectr_condition *condition,
			   const struct aiectr_report *report, const struct aiectr_report *baseline,
			   aiectr_match_callback *add, void *data);

#endif /* AIECTR_COMPARE_WILDCARD_H */
