// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Stands in for zocl, the driver of Vitis graphs: an xclbin has a partition while it is loaded. */

#include <linux/module.h>
#include <linux/uaccess.h>

#include "abi.h"
#include "partition.h"

#define CONTEXT 1

static DEFINE_MUTEX(zocl_lock);

static int unload(struct file *file)
{
	if (file->private_data)
		sim_partition_release(file->private_data);
	file->private_data = NULL;
	return 0;
}

/* The cores stay disabled until a graph runs, and are disabled again when it has ended. */
static int load(struct file *file, struct sim_zocl_load __user *argument)
{
	struct sim_partition *partition;
	struct sim_zocl_load wanted;

	if (copy_from_user(&wanted, argument, sizeof(wanted)) ||
	    put_user(CONTEXT, &argument->context))
		return -EFAULT;
	partition = sim_partition_request(wanted.first_column == SIM_ANY_COLUMN ?
						  0 :
						  wanted.first_column,
					  wanted.columns);
	if (IS_ERR(partition))
		return PTR_ERR(partition);

	unload(file);
	sim_partition_initialise(partition, AIECTR_MODEL_DISABLED);
	file->private_data = partition;
	return 0;
}

static int get_fd(struct file *file, struct sim_zocl_fd __user *argument)
{
	int fd = file->private_data ? sim_partition_get_fd(file->private_data) : -ENODEV;

	return fd < 0 ? fd : put_user(fd, &argument->fd);
}

static int handle(struct file *file, unsigned int cmd, void __user *argument)
{
	switch (cmd) {
	case SIM_DRM_VERSION:
		return sim_drm_version(argument, "zocl");
	case SIM_ZOCL_READ_AXLF:
	case SIM_ZOCL_CREATE_HW_CTX:
		return load(file, argument);
	case SIM_ZOCL_AIE_FD:
		return get_fd(file, argument);
	case SIM_ZOCL_DESTROY_HW_CTX:
	case SIM_ZOCL_AIE_RESET:
		return unload(file);
	default:
		return -EINVAL;
	}
}

static long zocl_ioctl(struct file *file, unsigned int cmd, unsigned long argument)
{
	int err;

	mutex_lock(&zocl_lock);
	err = handle(file, cmd, (void __user *)argument);
	mutex_unlock(&zocl_lock);
	return err;
}

static int zocl_release(struct inode *inode, struct file *file)
{
	return unload(file);
}

static const struct file_operations zocl_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = zocl_ioctl,
	.release = zocl_release,
};

static struct sim_node zocl_node = {
	.class.name = "drm",
	.name = "renderD128",
	.folder = "dri",
	.fops = &zocl_fops,
};

int sim_zocl_add(void)
{
	return sim_node_add(&zocl_node);
}
