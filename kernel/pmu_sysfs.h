/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PMU_SYSFS_H
#define AIECTR_PMU_SYSFS_H

#include "pmu_private.h"

int aiectr_pmu_make_files(struct aiectr_pmu *pmu);
void aiectr_pmu_free_files(struct aiectr_pmu *pmu);

#endif /* AIECTR_PMU_SYSFS_H */
