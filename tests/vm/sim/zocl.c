// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Stands in for zocl, the driver of Vitis graphs. An xclbin with a part for the PL goes into slot 0,
 * which keeps its partition until the next such load. Any other has a slot of its own, whose
 * partition goes with its context.
 */

#include <linux/file.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/workqueue.h>

#include "abi.h"
#include "partition.h"

#define CONTEXT 1

/* A file that has a context points to its slot. */
struct slot {
	struct sim_partition *partition;
	/* The fds that were handed out. Closing one does not lower this. */
	int fds;
	bool has_context;
};

static DEFINE_MUTEX(zocl_lock);
static struct slot slot0;

/* Only in a kernel thread can the last reference go, and free the columns, before a call returns. */
static void release_slot0(struct work_struct *work)
{
	__fput_sync(sim_partition_tear_down(slot0.partition));
}
static DECLARE_WORK(release_work, release_slot0);

/* AMD's zocl drops its own reference, and one more for each fd, whoever holds those by now. */
static void reset_slot0(void)
{
	if (!slot0.partition)
		return;
	if (slot0.fds > 0 && file_count(slot0.partition->file) > 1)
		dev_err(sim_device,
			"violation: zocl would have dropped another's reference to a partition\n");
	schedule_work(&release_work);
	flush_work(&release_work);
	slot0.partition = NULL;
	slot0.fds = 0;
}

/* What the next load into slot 0 does first. A context keeps the slot's xclbin from being replaced. */
static int unload_slot0(void)
{
	if (slot0.has_context)
		return -EBUSY;
	reset_slot0();
	return 0;
}

int sim_zocl_unload(void)
{
	int err;

	mutex_lock(&zocl_lock);
	err = unload_slot0();
	mutex_unlock(&zocl_lock);
	return err;
}

static int destroy_context(struct file *file)
{
	struct slot *slot = file->private_data;

	file->private_data = NULL;
	if (slot == &slot0) {
		slot0.has_context = false;
	} else if (slot) {
		if (slot->partition)
			fput(sim_partition_tear_down(slot->partition));
		kfree(slot);
	}
	return 0;
}

/* The caller is expected to hold one fd still, and to close that itself. */
static int reset(struct file *file)
{
	if (file->private_data != &slot0)
		return destroy_context(file);
	slot0.fds--;
	reset_slot0();
	return 0;
}

/* The cores stay disabled until a graph runs, and are disabled again when it has ended. */
static int load(struct file *file, const void __user *argument)
{
	struct sim_partition *partition;
	struct sim_xclbin xclbin;
	struct slot *slot;

	if (copy_from_user(&xclbin, argument, sizeof(xclbin)))
		return -EFAULT;
	destroy_context(file);
	if (xclbin.has_pl && unload_slot0())
		return -EBUSY;
	slot = xclbin.has_pl ? &slot0 : kzalloc(sizeof(*slot), GFP_KERNEL);
	if (!slot)
		return -ENOMEM;
	slot->has_context = true;
	file->private_data = slot;

	if (xclbin.first_column == SIM_ANY_COLUMN)
		xclbin.first_column = 0;
	partition = sim_partition_request(xclbin.first_column, xclbin.columns);
	if (IS_ERR(partition)) {
		destroy_context(file);
		return PTR_ERR(partition);
	}
	sim_partition_initialise(partition, AIECTR_MODEL_DISABLED);
	slot->partition = partition;
	return 0;
}

static int create_context(struct file *file, struct sim_zocl_load __user *argument)
{
	u64 xclbin;

	if (get_user(xclbin, &argument->xclbin) || put_user(CONTEXT, &argument->context))
		return -EFAULT;
	return load(file, u64_to_user_ptr(xclbin));
}

static int get_fd(struct file *file, struct sim_zocl_fd __user *argument)
{
	struct slot *slot = file->private_data;
	int fd;

	if (!slot || !slot->partition)
		return -ENODEV;
	/* A bad argument must not leave an fd behind that the caller cannot close. */
	if (put_user(-1, &argument->fd))
		return -EFAULT;
	fd = sim_partition_get_fd(slot->partition);
	if (fd < 0)
		return fd;
	slot->fds++;
	return put_user(fd, &argument->fd);
}

static int handle(struct file *file, unsigned int cmd, void __user *argument)
{
	switch (cmd) {
	case SIM_DRM_VERSION:
		return sim_drm_version(argument, "zocl", 2);
	case SIM_ZOCL_READ_AXLF:
		return load(file, argument);
	case SIM_ZOCL_CREATE_HW_CTX:
		return create_context(file, argument);
	case SIM_ZOCL_AIE_FD:
		return get_fd(file, argument);
	case SIM_ZOCL_DESTROY_HW_CTX:
		return destroy_context(file);
	case SIM_ZOCL_AIE_RESET:
		return reset(file);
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
	return zocl_ioctl(file, SIM_ZOCL_DESTROY_HW_CTX, 0);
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
