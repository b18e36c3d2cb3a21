/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_STATUS_MODEL_H
#define AIECTR_DEVICE_STATUS_MODEL_H

#include "device/device.h"

struct aiectr_device *aiectr_status_model_open(const char *path);

#endif /* AIECTR_DEVICE_STATUS_MODEL_H */
