/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The events that a verdict needs of the shims and the memory tiles, beside those of the cores. */
#ifndef AIECTR_PLAN_DESIGN_COUNTERS_H
#define AIECTR_PLAN_DESIGN_COUNTERS_H

#include "plan/layout.h"

#define AIECTR_DESIGN_ASKER "the cross-check"

/* Whether the channel @port of a tile of @kind has a counter with @role. */
bool aiectr_port_has_role(unsigned int kind, unsigned int port, enum aiectr_counter_role role);
/* Makes the request for such a counter. */
int aiectr_design_request(const struct aiectr_layout *layout, unsigned int port,
			  enum aiectr_counter_role role, struct aiectr_event_request *request);

#endif /* AIECTR_PLAN_DESIGN_COUNTERS_H */
