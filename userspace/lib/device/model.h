/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_MODEL_H
#define AIECTR_DEVICE_MODEL_H

#include "device/device.h"

struct aiectr_device *aiectr_model_device_open(const char *path);
struct aiectr_device *aiectr_status_model_open(const char *path);
/* The model's virtual time, which its readings use. Any thread may call this. */
u64 aiectr_model_device_now_ns(struct aiectr_device *device);

#endif
