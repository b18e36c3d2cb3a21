// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Asks AMD's drivers for the array's present clock rate, which may be below the full one. */

#include <stdlib.h>

#include "device/amd/tree.h"
#include "device/amd/usage.h"
#include "device/device.h"

/* A read of current_freq that a signal interrupts succeeds, and returns nothing. */
#define MAX_READS 3

static u64 read_current_freq(const struct aiectr_ioc_info *info)
{
	char folder[64], text[32];

	snprintf(folder, sizeof(folder), AIECTR_AIE_CLASS "/" AIE_PARTITION_PREFIX "%u_%u",
		 info->start_column, info->columns);
	for (int i = 0; i < MAX_READS; i++) {
		if (aiectr_read_line(folder, "current_freq", text, sizeof(text)))
			return strtoull(text, NULL, 10);
	}
	return 0;
}

u64 aiectr_device_clock_hz(const struct aiectr_device *device)
{
	if (!device->follows || aiectr_device_is_detached(device))
		return 0;
	/* On VE2, amdxdna's query would take a partition of its own if the context had just gone. */
	if (device->xdna && device->xdna->pci_device)
		return aiectr_xdna_clock_hz(device->xdna);
	return read_current_freq(&device->board.info);
}
