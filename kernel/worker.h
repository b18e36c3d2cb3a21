/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_WORKER_H
#define AIECTR_WORKER_H

#include "driver.h"

u64 aiectr_now_ns(struct aiectr_bus *bus);
void aiectr_in_worker(struct aiectr_device *device, void (*function)(void *data), void *data);
void aiectr_poll_soon(struct aiectr_device *device);

#endif /* AIECTR_WORKER_H */
