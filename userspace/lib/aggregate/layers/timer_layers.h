/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_TIMER_LAYERS_H
#define AIECTR_AGGREGATE_LAYERS_TIMER_LAYERS_H

#include "profile/layers.h"

/* For timer records: gives each layer its times and its beginning, and @results the frames' figures. */
int aiectr_layers_add_timer(struct aiectr_layer_results *results);

#endif /* AIECTR_AGGREGATE_LAYERS_TIMER_LAYERS_H */
