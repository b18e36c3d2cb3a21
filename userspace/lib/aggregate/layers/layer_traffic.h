/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_TRAFFIC_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_TRAFFIC_H

#include "profile/report.h"

void aiectr_layers_add_traffic(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_TRAFFIC_H */
