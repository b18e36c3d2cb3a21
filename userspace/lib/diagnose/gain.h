/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a remedy gains in a scope. Its pipeline, and those of its layers, must have been fitted. */
#ifndef AIECTR_DIAGNOSE_GAIN_H
#define AIECTR_DIAGNOSE_GAIN_H

#include "profile/scope.h"

/* Returns how many times as fast the scope would be. */
double aiectr_gain_by_saving(const struct aiectr_scope *scope, struct aiectr_saving saving);
/* The same if each tensor crossed only once. */
double aiectr_gain_by_reuse(const struct aiectr_scope *scope,
			    const struct aiectr_estimate *estimate);
/* Returns the share of the time that the busiest stage takes, whichever that is in each layer. */
double aiectr_busiest_stage_share(const struct aiectr_scope *scope);

#endif /* AIECTR_DIAGNOSE_GAIN_H */
