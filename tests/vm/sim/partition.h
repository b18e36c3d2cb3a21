/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_PARTITION_H
#define AIECTR_SIM_PARTITION_H

#include <linux/mutex.h>

#include "sim.h"

/**
 * struct sim_partition - columns that xilinx-ai-engine has handed out
 * @node: in the list of all, from before @file is made until after it has closed
 * @first: its first column
 * @columns: how many it has
 * @lock: held through each access and each reset
 * @array: its tiles
 * @file: its owner holds one reference; it lasts until the last is gone
 * @dev: its folder in sysfs
 * @released_ns: when its owner let go, if somebody else still had it then
 */
struct sim_partition {
	struct list_head node;
	u32 first;
	u32 columns;
	struct mutex lock; /* see above */
	struct sim_array *array;
	struct file *file;
	struct device *dev;
	u64 released_ns;
};

extern struct list_head sim_partitions;
extern struct mutex sim_partitions_lock;
extern struct sim_node sim_aie_node;

struct sim_partition *sim_partition_request(u32 first, u32 columns);
void sim_partition_initialise(struct sim_partition *partition, enum aiectr_model_event parked);
struct file *sim_partition_tear_down(struct sim_partition *partition);
int sim_partition_get_fd(struct sim_partition *partition);
int sim_partition_access(struct sim_partition *partition, u64 address, u32 *value, bool write);

/* Answers DRM_IOCTL_VERSION. */
int sim_drm_version(void __user *argument, const char *name, int major);

#endif /* AIECTR_SIM_PARTITION_H */
