/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SYSFS_H
#define AIECTR_SYSFS_H

#include <linux/sysfs.h>

extern const struct attribute_group *aiectr_device_groups[];
extern const char *const aiectr_state_names[];

#endif /* AIECTR_SYSFS_H */
