/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_POLLER_H
#define AIECTR_POLLER_H

#include "driver.h"

void aiectr_poll_init(struct aiectr_device *device);

#endif /* AIECTR_POLLER_H */
