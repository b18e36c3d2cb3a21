/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_DRY_H
#define AIECTR_DEVICE_DRY_H

#include "device/device.h"

/* Hands @write each write that would arm @requests in turn, in an array that has just been reset. */
int aiectr_dry_run(const struct aiectr_ioc_info *info, const struct aiectr_request *requests,
		   size_t count, void (*write)(void *data, u32 address, u32 value), void *data);

#endif
