/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_AMD_NPUS_H
#define AIECTR_DEVICE_AMD_NPUS_H

#include "engine/chip.h"

/**
 * struct aiectr_npu - a kind of NPU on PCI
 * @pci_device: its device id; the vendor is AMD
 * @name: AMD's name for it
 * @generation: of its array, as an enum aiectr_generation; zero if we have no table for it
 * @has_tile_access: some firmware for it lets the host reach the tiles
 */
struct aiectr_npu {
	u16 pci_device;
	const char *name;
	u8 generation;
	bool has_tile_access;
};

const struct aiectr_npu *aiectr_npu_find(unsigned int pci_device);
/* Finds the number of the first accel node that is such an NPU. */
bool aiectr_npu_present(unsigned int *number);

#endif
