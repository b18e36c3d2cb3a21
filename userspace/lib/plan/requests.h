/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_REQUESTS_H
#define AIECTR_PLAN_REQUESTS_H

#include "plan/layout.h"

/* These add a request to @site unless it has the same one, and return its index or -1. */
int aiectr_site_add_request(struct aiectr_site *site, const struct aiectr_event_request *request);
int aiectr_site_request_metric(struct aiectr_site *site, const struct aiectr_metric *metric, int n,
			       const char *asker);
int aiectr_site_request_label(struct aiectr_layout *layout, struct aiectr_site *site,
			      size_t selection, size_t label, const struct aiectr_event *event);

/* The cross-check adds counters in the shims and memory tiles to those that the user asks for. */
#define AIECTR_DESIGN_ASKER "the cross-check"

/* Whether the channel @port of a tile of @kind has a counter with @role. */
bool aiectr_port_has_role(unsigned int kind, unsigned int port, enum aiectr_counter_role role);
/* Makes the request for such a counter. */
int aiectr_design_request(const struct aiectr_layout *layout, unsigned int port,
			  enum aiectr_counter_role role, struct aiectr_event_request *request);

#endif /* AIECTR_PLAN_REQUESTS_H */
