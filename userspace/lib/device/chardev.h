/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_CHARDEV_H
#define AIECTR_DEVICE_CHARDEV_H

#include "device/device.h"

struct aiectr_device *aiectr_chardev_open(const char *path);

#endif
