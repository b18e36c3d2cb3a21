/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_LAYERS_H
#define AIECTR_DESIGN_TRAFFIC_LAYERS_H

#include "design/traffic/estimate.h"

int aiectr_estimate_sum_layers(struct aiectr_estimate *estimate);
double aiectr_layer_mem_effcy(const struct aiectr_layer *layer);

/* A layer's name if it has no other, by its number among its controller's, which counts from 1. */
#define AIECTR_LAYER_NAME "layer%zu"

/* Names the layers of control code as an import does. What comes before a first mark is "start". */
int aiectr_estimate_name_layers(struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_TRAFFIC_LAYERS_H */
