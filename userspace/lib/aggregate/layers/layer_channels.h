/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LAYER_CHANNELS_H
#define AIECTR_AGGREGATE_LAYERS_LAYER_CHANNELS_H

#include "profile/report.h"

/* Gives the layer's scope its measured and planned traffic. The scope must have its core. */
void aiectr_layer_fill_traffic(const struct aiectr_report *report,
			       struct aiectr_layer_result *layer);
/* Gives a trace's busiest core the other cores' links too, since any of them can hold it up. */
void aiectr_layers_join_links(struct aiectr_layer_results *results);
/* Lists the channels that were measured over all the chosen layers of a lane. */
void aiectr_lane_list_channels(const struct aiectr_lane_result *result,
			       struct aiectr_channels *list);

#endif /* AIECTR_AGGREGATE_LAYERS_LAYER_CHANNELS_H */
