// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The file operations of /dev/aiectrN, apart from ioctl(). */

#include <linux/fs.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "budget.h"
#include "chardev.h"
#include "file.h"
#include "ioctl.h"
#include "ring.h"
#include "session.h"

static int aiectr_mmap(struct file *filp, struct vm_area_struct *vma)
{
	struct aiectr_file *file = filp->private_data;
	int err;

	mutex_lock(&file->ring_lock);
	err = file->ring ? aiectr_ring_map(file->ring, vma) : -ENODATA;
	mutex_unlock(&file->ring_lock);
	return err;
}

static __poll_t aiectr_poll(struct file *filp, poll_table *table)
{
	struct aiectr_file *file = filp->private_data;
	__poll_t events;

	poll_wait(filp, &file->readers, table);
	mutex_lock(&file->ring_lock);
	events = file->ring ? aiectr_ring_events(file->ring) : DEFAULT_POLLMASK;
	mutex_unlock(&file->ring_lock);
	return events;
}

static int aiectr_open(struct inode *inode, struct file *filp)
{
	struct aiectr_file *file = kzalloc(sizeof(*file), GFP_KERNEL_ACCOUNT);

	if (!file)
		return -ENOMEM;

	/* The open cdev holds a reference to its device. */
	file->device = container_of(inode->i_cdev, struct aiectr_device, cdev);
	init_waitqueue_head(&file->readers);
	mutex_init(&file->ring_lock);
	mutex_init(&file->lock);
	filp->private_data = file;
	return nonseekable_open(inode, filp);
}

static int aiectr_release(struct inode *inode, struct file *filp)
{
	struct aiectr_file *file = filp->private_data;
	struct aiectr_device *device = file->device;

	mutex_lock(&aiectr_lock);
	if (file->session)
		aiectr_session_close(file->session);
	if (!device->gone && device->bus_ops->detach)
		device->bus_ops->detach(device, &file->attachment);
	if (file->reserved)
		device->reserved = false;
	mutex_unlock(&aiectr_lock);

	if (file->ring)
		aiectr_ring_close(file->ring);
	aiectr_budget_free(file->request.pcs);
	aiectr_budget_free(file->request.routes);
	aiectr_budget_free(file->request.counters);
	aiectr_budget_free(file->values);
	mutex_destroy(&file->ring_lock);
	mutex_destroy(&file->lock);
	kfree(file);
	return 0;
}

const struct file_operations aiectr_fops = {
	.owner = THIS_MODULE,
	.open = aiectr_open,
	.release = aiectr_release,
	.unlocked_ioctl = aiectr_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.mmap = aiectr_mmap,
	.poll = aiectr_poll,
};
