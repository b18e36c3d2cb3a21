/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PARTITION_H
#define AIECTR_PARTITION_H

#include <linux/platform_device.h>

extern struct platform_driver aiectr_partition_driver;

#endif /* AIECTR_PARTITION_H */
