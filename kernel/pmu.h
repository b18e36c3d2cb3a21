/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PMU_H
#define AIECTR_PMU_H

#include "driver.h"

#ifdef CONFIG_PERF_EVENTS

int aiectr_pmu_init(void);
void aiectr_pmu_exit(void);
/* A device works without its PMU, so a failure is only logged. */
void aiectr_pmu_attach(struct aiectr_device *device);
void aiectr_pmu_detach(struct aiectr_device *device);

#else

static inline int aiectr_pmu_init(void)
{
	return 0;
}

static inline void aiectr_pmu_exit(void)
{
}

static inline void aiectr_pmu_attach(struct aiectr_device *device)
{
}

static inline void aiectr_pmu_detach(struct aiectr_device *device)
{
}

#endif

#endif /* AIECTR_PMU_H */
