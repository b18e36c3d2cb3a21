/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_ACCEL_H
#define AIECTR_DEVICE_ACCEL_H

#include "device/device.h"

struct aiectr_device *aiectr_accel_open(unsigned int number);

#endif
