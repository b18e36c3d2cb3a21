/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_LAYERS_H
#define AIECTR_DESIGN_TRAFFIC_LAYERS_H

#include "design/traffic/estimate.h"

int aiectr_estimate_sum_layers(struct aiectr_estimate *estimate);
double aiectr_layer_mem_effcy(const struct aiectr_layer *layer);

#endif /* AIECTR_DESIGN_TRAFFIC_LAYERS_H */
