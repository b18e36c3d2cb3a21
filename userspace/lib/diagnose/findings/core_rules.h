/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FINDINGS_CORE_RULES_H
#define AIECTR_DIAGNOSE_FINDINGS_CORE_RULES_H

#include "diagnose/findings/draft.h"

/* A kernel with a vector instruction in a lesser share of its cycles is scalar code. */
#define AIECTR_LEAST_VECTOR_RATE 0.05

#define AIECTR_MORE_IN_FLIGHT \
	"Keep more transfers in flight: deepen the buffers, or queue descriptors ahead."

aiectr_rule_fn aiectr_find_scalar_code, aiectr_find_bank_conflicts, aiectr_find_slow_kernel,
	aiectr_find_slow_tile, aiectr_find_stream_stalls, aiectr_find_cascade_stalls,
	aiectr_find_no_overlap, aiectr_find_latency, aiectr_find_idle_array;

#endif /* AIECTR_DIAGNOSE_FINDINGS_CORE_RULES_H */
