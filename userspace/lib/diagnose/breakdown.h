/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_BREAKDOWN_H
#define AIECTR_DIAGNOSE_BREAKDOWN_H

#include "diagnose/setup.h"
#include "profile/scope.h"

/* Fills the breakdown of a scope that has a verdict. */
void aiectr_break_down(struct aiectr_scope *scope, const struct aiectr_diagnosis_setup *setup);
/* Whether the lock, stream and cascade stalls are all among @parts. */
bool aiectr_knows_waits(const double *parts);
/* The share of the time that is neither code nor a wait for a stream or the cascade. */
double aiectr_buffer_waiting(const struct aiectr_scope *scope);
/* The memory load; NAN if that is only a lower bound, or if waiting stands in for it. */
double aiectr_whole_load(const struct aiectr_scope *scope);
/* The slowest channel's latency, and the waiting for buffers that no channel explains; or NAN. */
double aiectr_latency_share(const struct aiectr_scope *scope);

#endif /* AIECTR_DIAGNOSE_BREAKDOWN_H */
