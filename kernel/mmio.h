/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_MMIO_H
#define AIECTR_MMIO_H

#include <linux/platform_device.h>

extern struct platform_driver aiectr_mmio_driver;

#endif /* AIECTR_MMIO_H */
