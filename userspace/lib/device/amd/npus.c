// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The NPUs of Ryzen AI, from the ids in AMD's amdxdna driver. */

#include "device/amd/npus.h"
#include "device/amd/xdna.h"

static const struct aiectr_npu npus[] = {
	{ 0x1502, "npu1", .generation = AIECTR_AIE2 },
	{ 0x17f0, "npu4 family", .generation = AIECTR_AIE2P, .has_tile_access = true },
	{ 0x17f1, "npu3 family", .has_tile_access = true },
	{ 0x17f2, "npu3 family", .has_tile_access = true },
	{ 0x17f3, "npu3 family", .has_tile_access = true },
	{ 0x1b0a, "npu3 family", .has_tile_access = true },
	{ 0x1b0b, "npu3 family", .has_tile_access = true },
	{ 0x1b0c, "npu3 family", .has_tile_access = true },
};

const struct aiectr_npu *aiectr_npu_find(unsigned int pci_device)
{
	for (size_t i = 0; i < ARRAY_SIZE(npus); i++) {
		if (npus[i].pci_device == pci_device)
			return &npus[i];
	}
	return NULL;
}

bool aiectr_npu_present(unsigned int *number)
{
	for (*number = 0; *number < AIECTR_MAX_ACCELS; ++*number) {
		if (aiectr_npu_find(aiectr_accel_pci_device(*number)))
			return true;
	}
	return false;
}
