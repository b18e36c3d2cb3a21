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

#endif /* AIECTR_PLAN_REQUESTS_H */
