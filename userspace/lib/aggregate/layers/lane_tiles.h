/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_LANE_TILES_H
#define AIECTR_AGGREGATE_LAYERS_LANE_TILES_H

#include "profile/report.h"

/* Gives the report its tiles, their verdicts and its shims. The layers must have their scopes. */
int aiectr_layers_judge_tiles(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LAYERS_LANE_TILES_H */
