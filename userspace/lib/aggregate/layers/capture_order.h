/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_AGGREGATE_LAYERS_CAPTURE_ORDER_H
#define AIECTR_AGGREGATE_LAYERS_CAPTURE_ORDER_H

#include "profile/capture.h"

/* Gives the counters their meanings, and sorts the samples and probes. It may be called again. */
int aiectr_capture_settle(struct aiectr_capture *capture);
/* Returns where the samples of the run that begins at @first end. */
size_t aiectr_lane_run_end(const struct aiectr_lane *lane, size_t first);

#endif /* AIECTR_AGGREGATE_LAYERS_CAPTURE_ORDER_H */
