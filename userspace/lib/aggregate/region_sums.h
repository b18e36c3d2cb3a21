/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_REGION_SUMS_H
#define AIECTR_AGGREGATE_REGION_SUMS_H

#include "profile/regions.h"

/* A region must have been named before any of its calls is added or dropped. */
int aiectr_regions_name(struct aiectr_region_results *results, size_t number, bool is_copy,
			const char *kernel, const char *stage);
void aiectr_regions_add(struct aiectr_region_results *results, const struct aiectr_call *call);
void aiectr_regions_drop(struct aiectr_region_results *results, size_t number, bool after_warmup,
			 u64 calls);
/* Ends the warm-up: all calls so far are left out of the sums. */
void aiectr_regions_warm(struct aiectr_region_results *results, u64 time_ns);

#endif /* AIECTR_AGGREGATE_REGION_SUMS_H */
