/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_PARTITION_FILE_H
#define AIECTR_DEVICE_AMD_PARTITION_FILE_H

#include "device/amd/xdna.h"

/* Ends each message about an application that cannot be attached to. */
#define AIECTR_RUN_INSTEAD "Start the application under aiectr instead: aiectr run -- APP"

/*
 * Returns a new descriptor of the partition that @context has, taken from the context's process.
 * Fails with ESRCH if the process or the context has gone.
 */
int aiectr_partition_open(const struct aiectr_xdna *xdna, const struct aiectr_context *context);

#endif
