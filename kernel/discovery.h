/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DISCOVERY_H
#define AIECTR_DISCOVERY_H

#include <linux/of.h>

#define AIECTR_PARTITION_DRIVER "aiectr-partition"

int aiectr_discovery_start(void);
void aiectr_discovery_stop(void);
int aiectr_discovery_add_after(const struct device *dev);
void aiectr_discovery_remove_devices(void);

/* AMD's node, with a reference; or NULL. */
struct device_node *aiectr_find_array(void);

#endif /* AIECTR_DISCOVERY_H */
