/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_STATUS_H
#define AIECTR_DEVICE_STATUS_H

#include "device/device.h"

struct aiectr_device *aiectr_status_open(unsigned int number);

#endif /* AIECTR_DEVICE_STATUS_H */
