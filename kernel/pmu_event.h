/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PMU_EVENT_H
#define AIECTR_PMU_EVENT_H

#include "pmu_private.h"

int aiectr_pmu_event_prepare(struct perf_event *event, struct aiectr_device *device);

#endif /* AIECTR_PMU_EVENT_H */
