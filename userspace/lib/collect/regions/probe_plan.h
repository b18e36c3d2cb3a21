/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_REGIONS_PROBE_PLAN_H
#define AIECTR_COLLECT_REGIONS_PROBE_PLAN_H

#include "collect/regions/probe.h"

/* @session_set is NULL where there is no device. The caller frees @probe either way. */
int aiectr_probe_init(struct aiectr_probe *probe, const struct aiectr_session_set *session_set,
		      struct aiectr_report *report);
void aiectr_probe_free(struct aiectr_probe *probe);

#endif /* AIECTR_COLLECT_REGIONS_PROBE_PLAN_H */
