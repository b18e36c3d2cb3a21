/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LANE_CORES_H
#define AIECTR_AGGREGATE_LAYERS_LANE_CORES_H

#include "profile/layers.h"

int aiectr_lane_find_cores(struct aiectr_lane_result *result, unsigned int first_core_row);
/* Returns one core's shares and counts in a layer. */
struct aiectr_scope_core aiectr_layer_core(const struct aiectr_layer_result *layer,
					   const struct aiectr_lane_core *core);

/* In all of these, @gains holds what each of the lane's counters gained over some time. */
double aiectr_core_waits(const struct aiectr_lane_core *core, const u64 *gains);
double aiectr_core_compute(const struct aiectr_lane_core *core, const u64 *gains);
/* The shares are of @cycles; or, if that is zero, of the core's own total. */
struct aiectr_scope_core aiectr_core_shares(const struct aiectr_lane_core *core, const u64 *gains,
					    double cycles);
/* Returns the compute share by AMD's stall recipe, which takes the memory stalls away too. */
double aiectr_core_amd_share(const struct aiectr_lane_core *core, const u64 *gains);
/* Returns the chosen core that computes longest; NULL if none ran. */
const struct aiectr_lane_core *aiectr_busiest_core(const struct aiectr_lane_result *result,
						   const u64 *gains);

#endif /* AIECTR_AGGREGATE_LAYERS_LANE_CORES_H */
