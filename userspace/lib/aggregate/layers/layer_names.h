/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_NAMES_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_NAMES_H

#include "profile/layers.h"

int aiectr_layers_name(struct aiectr_layer_results *results);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_NAMES_H */
