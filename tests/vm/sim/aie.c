// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Stands in for /dev/aie0, which hands out the files of all the partitions. */

#include <linux/module.h>
#include <linux/uaccess.h>

#include "abi.h"
#include "partition.h"

/* It does not say how many entries it has filled. */
static int list_fds(const struct sim_aie_list *list)
{
	struct sim_aie_fd_entry __user *next = u64_to_user_ptr(list->entries);
	struct sim_partition *partition;
	u32 left = list->capacity;

	list_for_each_entry(partition, &sim_partitions, node) {
		struct sim_aie_fd_entry entry = { partition->first, partition->columns };
		struct file *file = READ_ONCE(partition->file);

		if (!file || !file_count(file)) {
			dev_err(sim_device,
				"violation: the fd list met a partition without a file, and would have oopsed\n");
			return -EIO;
		}
		if (!left--) {
			dev_err(sim_device,
				"violation: the fd list is too short, and would have leaked a reference\n");
			return -EINVAL;
		}
		entry.id = partition->first + 256 * partition->columns;
		entry.fd = sim_partition_get_fd(partition);
		if (copy_to_user(next++, &entry, sizeof(entry)))
			return -EFAULT;
	}
	return 0;
}

static long aie_ioctl(struct file *file, unsigned int cmd, unsigned long argument)
{
	struct sim_aie_list list;
	int err;

	if (cmd != SIM_AIE_FD_LIST)
		return -EINVAL;
	atomic64_inc(&sim_tally.list_calls);
	if (copy_from_user(&list, (void __user *)argument, sizeof(list)))
		return -EFAULT;

	mutex_lock(&sim_partitions_lock);
	err = list_fds(&list);
	mutex_unlock(&sim_partitions_lock);
	return err;
}

static const struct file_operations aie_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = aie_ioctl,
};

struct sim_node sim_aie_node = { .class.name = "aie", .name = "aie0", .fops = &aie_fops };

int sim_aie_add(void)
{
	return sim_node_add(&sim_aie_node);
}
