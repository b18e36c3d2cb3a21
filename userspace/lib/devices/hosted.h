/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICES_HOSTED_H
#define AIECTR_DEVICES_HOSTED_H

#include "devices/device.h"

/* A device whose engine runs in this process, on a bus that the library provides. */
struct aiectr_hosted {
	struct aiectr_device device;
	struct aiectr_bus bus;
	struct aiectr_engine engine;
	struct aiectr_arming arming;
	struct aiectr_claim *tiles;
	/* The counters, in the order of the request. */
	struct aiectr_ioc_unit *units;
};

static inline struct aiectr_hosted *aiectr_hosted_of(struct aiectr_device *device)
{
	return container_of(device, struct aiectr_hosted, device);
}

/* Call it with the bus, and the engine's chip, clock and geometry, filled in. */
int aiectr_hosted_init(struct aiectr_hosted *hosted);
void aiectr_hosted_free(struct aiectr_hosted *hosted);

int aiectr_hosted_start(struct aiectr_device *device, const struct aiectr_request *request,
			struct aiectr_ioc_start *start);
void aiectr_hosted_read(struct aiectr_hosted *hosted, struct aiectr_reading *reading, u32 count);

#endif
