/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_CONFLICT_H
#define AIECTR_DEVICE_CONFLICT_H

#include "aiectr_ioctl.h"
#include "base/text.h"

struct aiectr_resource_word {
	char text[96];
};

/* Such as "counter 2 of tile 0_0". @resource is an enum aiectr_ioc_resource. */
struct aiectr_resource_word aiectr_resource_word(u32 resource, struct aiectr_ioc_unit unit);
/* Fails with EBUSY, naming the resource and its holder. */
int aiectr_explain_conflict(const struct aiectr_ioc_conflict *conflict);

#endif
