/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_OPEN_H
#define AIECTR_DEVICE_OPEN_H

#include "device/device.h"

/* The real devices that aiectr_device_open() chooses from. */
struct aiectr_device *aiectr_chardev_open(const char *path);
struct aiectr_device *aiectr_accel_open(unsigned int number);
struct aiectr_device *aiectr_status_open(unsigned int number);

/* "status" for an NPU whose tiles this user cannot reach, but can sample; else "accel". */
const char *aiectr_accel_best_bus(unsigned int number);

#endif /* AIECTR_DEVICE_OPEN_H */
