/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the static estimate's transfers say about a scope's channels. */
#ifndef AIECTR_DIAGNOSE_DESCRIPTORS_H
#define AIECTR_DIAGNOSE_DESCRIPTORS_H

#include "profile/scope.h"

/* The estimate describes a run if neither its bytes nor the shims' are below this part of the other. */
#define AIECTR_ESTIMATE_FIT 0.75
/* The bytes that the shims moved over the estimate's; NAN unless both are known. */
static inline double aiectr_estimate_fit(const struct aiectr_scope *scope)
{
	return scope->planned.bytes > 0 ? scope->measured.bytes / scope->planned.bytes : NAN;
}

/* Whether the scope has an estimate, and nothing that was measured contradicts it. */
bool aiectr_estimate_fits(const struct aiectr_scope *scope);
/* Lists the estimate's channels in the run's scope, given the shares that a byte and a cycle take. */
void aiectr_list_planned_channels(struct aiectr_scope *run, const struct aiectr_estimate *estimate,
				  double share_per_byte, double share_per_cycle);
/* Returns what is saved if each tensor crosses once. The estimate must fit the scope. */
struct aiectr_saving aiectr_saving_by_reuse(const struct aiectr_scope *scope,
					    const struct aiectr_estimate *estimate);
/* Returns what is saved if no piece is shorter than a DDR burst, where each now takes a whole one. */
struct aiectr_saving aiectr_saving_by_bursts(const struct aiectr_estimate *estimate);
/* The bytes that a part of a run must move at least; the estimate names no tensors for it. */
double aiectr_needed_bytes(const struct aiectr_scope *scope, const struct aiectr_estimate *estimate);

#endif /* AIECTR_DIAGNOSE_DESCRIPTORS_H */
