/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A step is the time from the sample @index of a lane to the next sample of the same run. */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_STEPS_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_STEPS_H

#include "profile/report.h"

void aiectr_layers_add_steps(struct aiectr_report *report);
/* Whether no counter was reset within the step. */
bool aiectr_step_is_sound(const struct aiectr_layer_results *results,
			  const struct aiectr_lane_result *result, size_t index);
/* Returns NULL if the step spans a mark that did not fire. */
struct aiectr_layer_result *aiectr_step_layer(const struct aiectr_lane_result *result, size_t index);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_STEPS_H */
