/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_TIMES_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_TIMES_H

#include "profile/report.h"

/* Where one run's samples are among those of a lane. */
struct aiectr_lane_run {
	size_t first;
	size_t end;
};

/* Returns whether @run has two or more samples. */
bool aiectr_lane_find_run(const struct aiectr_lane *lane, u32 run, struct aiectr_lane_run *found);
/* Finds what to add to the times of @b for those of @a; false if they seem not to share a clock. */
bool aiectr_lanes_align(const struct aiectr_lane *a, struct aiectr_lane_run run_a,
			const struct aiectr_lane *b, struct aiectr_lane_run run_b, int64_t *shift);
int aiectr_layers_place(struct aiectr_report *report);
/* Fills @results->ranked, once the layers are diagnosed. */
void aiectr_layers_rank(struct aiectr_layer_results *results);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_TIMES_H */
