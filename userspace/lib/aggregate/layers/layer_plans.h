/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_PLANS_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_PLANS_H

#include "profile/capture.h"

/* Gives the probes the estimate's lines and marks. Fails if that is of other control code. */
int aiectr_capture_take_marks(struct aiectr_capture *capture,
			      const struct aiectr_estimate *estimate);
int aiectr_capture_take_names(struct aiectr_capture *capture,
			      const struct aiectr_estimate *estimate);
/* Returns whether the estimate has all the lane's layers. @plans has room for the lane's probes. */
bool aiectr_lane_find_plans(const struct aiectr_capture *capture, const struct aiectr_lane *lane,
			    const struct aiectr_estimate *estimate,
			    const struct aiectr_layer **plans);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_PLANS_H */
