/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_HWMON_H
#define AIECTR_COLLECT_HWMON_H

#include <limits.h>

#include "base/base.h"

#define AIECTR_HWMON_CLASS "/sys/class/hwmon"

/* A sensor of power, in microwatts; or of energy, in microjoules. */
struct aiectr_hwmon {
	char path[PATH_MAX];
	/* Such as "ina226 power1 (VCCINT)". */
	char name[128];
	bool counts_energy;
};

/* @wanted is a sensor's file or its chip's folder; or, within @class, a label, a chip or "hwmonN". */
int aiectr_hwmon_find(const char *class, const char *wanted, struct aiectr_hwmon *sensor);
int aiectr_hwmon_read(const struct aiectr_hwmon *sensor, u64 *value);

#endif /* AIECTR_COLLECT_HWMON_H */
