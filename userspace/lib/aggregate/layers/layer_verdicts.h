/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_VERDICTS_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_VERDICTS_H

#include "profile/layers.h"
#include "profile/prediction.h"

/**
 * struct aiectr_lane_verdict - what holds for a lane's chosen layers together, in one mean run
 * @judgement: the verdict, with the figures of the layers that have it; or else of all
 * @load_source: where most of the time has its channels from
 * @speedups: what each change gains over all the layers
 * @cycles: how long each verdict holds
 * @planned_load: the mean load by the estimate
 */
struct aiectr_lane_verdict {
	struct aiectr_judgement judgement;
	enum aiectr_load_source load_source;
	double speedups[AIECTR_CHANGES];
	double cycles[AIECTR_VERDICTS];
	double planned_load;
};

/* Judges one @core; or with NULL the design, by the busiest core of each layer. */
struct aiectr_lane_verdict aiectr_lane_judge(const struct aiectr_lane_result *result,
					     const struct aiectr_lane_core *core);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_VERDICTS_H */
