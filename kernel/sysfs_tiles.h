/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SYSFS_TILES_H
#define AIECTR_SYSFS_TILES_H

#include "driver.h"

int aiectr_sysfs_add_tiles(struct aiectr_device *device);
void aiectr_sysfs_remove_tiles(struct aiectr_device *device);

#endif /* AIECTR_SYSFS_TILES_H */
