/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_TENSORS_H
#define AIECTR_DESIGN_SHIM_TENSORS_H

#include "design/shim/packets.h"
#include "design/shim/traffic.h"

/* Gives the estimate its tensors, transfers and layers, once all the code has been played. */
int aiectr_traffic_finish(struct aiectr_traffic *traffic, const struct aiectr_packets *packets);

#endif /* AIECTR_DESIGN_SHIM_TENSORS_H */
