/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TOPOLOGY_H
#define AIECTR_TOPOLOGY_H

#include <linux/device.h>
#include <linux/ioport.h>
#include <linux/of.h>

#include "engine/engine.h"

#define AIECTR_ARRAY_COMPATIBLE "xlnx,ai-engine-v2.0"
#define AIECTR_MMIO_COMPATIBLE	"aiectr,mmio"

struct aiectr_columns {
	u32 first;
	u32 count;
};

int aiectr_topology_read(struct device *dev, struct device_node *array,
			 const struct aiectr_columns *wanted, struct aiectr_engine *engine,
			 phys_addr_t *base);

#endif /* AIECTR_TOPOLOGY_H */
