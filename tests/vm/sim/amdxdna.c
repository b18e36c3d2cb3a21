// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Stands in for /dev/accel/accel0, in AMD's VE2 and PCI flavours. */

#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "abi.h"
#include "context.h"

/* Apart from the contexts' handles, so that mixing them up shows. */
#define SYNCOBJ_OFFSET 100

static int create(struct file *file, struct sim_xdna_create __user *argument)
{
	struct sim_xdna_create wanted;
	struct sim_context *context;
	struct sim_xdna_qos qos;

	if (copy_from_user(&wanted, argument, sizeof(wanted)) ||
	    copy_from_user(&qos, u64_to_user_ptr(wanted.qos), sizeof(qos)))
		return -EFAULT;
	/* AMD's PCI driver chooses the columns itself. Here a test can choose them on both. */
	context = sim_context_create(file, qos.first_column,
				     wanted.tiles / (sim_is_ve2() ? 1 : sim_board.shape->core_rows));
	if (IS_ERR(context))
		return sim_logged(PTR_ERR(context));
	wanted.handle = context->handle;
	wanted.syncobj = sim_board.flavour == SIM_PCI ? context->handle + SYNCOBJ_OFFSET : 0;
	return copy_to_user(argument, &wanted, sizeof(wanted)) ? -EFAULT : 0;
}

static int destroy(struct file *file, struct sim_xdna_destroy __user *argument)
{
	struct sim_context *context;
	u32 handle;

	if (get_user(handle, &argument->handle))
		return -EFAULT;
	context = sim_context_find(file, handle);
	if (!context)
		return -EINVAL;
	sim_context_destroy(context);
	return 0;
}

static int submit(struct file *file, struct sim_xdna_exec __user *argument)
{
	struct sim_context *context;
	struct sim_xdna_exec exec;

	if (copy_from_user(&exec, argument, sizeof(exec)))
		return -EFAULT;
	context = sim_context_find(file, exec.handle);
	if (!context || exec.type || exec.buffer_count != 1)
		return sim_logged(-EINVAL);
	return sim_command_submit(context, exec.buffer) ?:
		       put_user(context->submitted - 1, &argument->sequence);
}

static int wait_for(struct file *file, u32 handle, u64 sequence, u64 deadline_ns)
{
	for (;;) {
		struct sim_context *context = sim_context_find(file, handle);
		u64 end_cycle;
		int err;

		if (!context || sequence >= context->submitted)
			return -EINVAL;
		end_cycle = sim_queue_run(context->queue);
		if (sequence < context->ended) {
			sim_command_awaited(context, sequence);
			return 0;
		}
		if (ktime_get_boottime_ns() >= deadline_ns)
			return -ETIME;

		mutex_unlock(&sim_xdna_lock);
		err = sim_clock_sleep(end_cycle, deadline_ns);
		mutex_lock(&sim_xdna_lock);
		if (err)
			return err;
	}
}

static int wait_command(struct file *file, void __user *argument)
{
	struct sim_xdna_wait wait;

	if (copy_from_user(&wait, argument, sizeof(wait)))
		return -EFAULT;
	return wait_for(file, wait.handle, wait.sequence,
			wait.timeout_ms ?
				ktime_get_boottime_ns() + wait.timeout_ms * NSEC_PER_MSEC :
				U64_MAX);
}

static int wait_syncobj(struct file *file, void __user *argument)
{
	struct sim_syncobj_wait wait;
	u32 syncobj;
	u64 point;

	if (copy_from_user(&wait, argument, sizeof(wait)) ||
	    get_user(syncobj, (u32 __user *)u64_to_user_ptr(wait.handles)) ||
	    get_user(point, (u64 __user *)u64_to_user_ptr(wait.points)))
		return -EFAULT;
	return wait_for(file, syncobj - SYNCOBJ_OFFSET, point, wait.timeout_ns);
}

static int handle(struct file *file, unsigned int cmd, void __user *argument)
{
	switch (cmd) {
	case SIM_DRM_VERSION:
		return sim_drm_version(argument, "amdxdna_accel_driver", sim_is_legacy());
	case SIM_XDNA_CREATE_HWCTX:
		return create(file, argument);
	case SIM_XDNA_DESTROY_HWCTX:
		return destroy(file, argument);
	case SIM_XDNA_CONFIG_HWCTX:
	case SIM_SYNCOBJ_DESTROY:
		return 0;
	case SIM_XDNA_CREATE_BO:
		return sim_buffer_create(file->private_data, argument);
	case SIM_XDNA_GET_BO_INFO:
		return sim_buffer_describe(file->private_data, argument);
	case SIM_GEM_CLOSE:
		return sim_buffer_close(file->private_data, argument);
	case SIM_XDNA_EXEC_CMD:
		return submit(file, argument);
	case SIM_XDNA_WAIT_CMD:
		return wait_command(file, argument);
	case SIM_SYNCOBJ_TIMELINE_WAIT:
	case SIM_SYNCOBJ_TIMELINE_WAIT_6_8:
		return wait_syncobj(file, argument);
	case SIM_XDNA_GET_INFO:
		return sim_xdna_get_info(argument);
	case SIM_XDNA_GET_ARRAY:
		return sim_board.get_array ? sim_xdna_get_array(file, argument) : -EINVAL;
	case SIM_XDNA_SET_STATE:
		return capable(CAP_SYS_ADMIN) ? sim_xdna_set_state(argument) : -EACCES;
	default:
		return -EINVAL;
	}
}

static long amdxdna_ioctl(struct file *file, unsigned int cmd, unsigned long argument)
{
	int err;

	mutex_lock(&sim_xdna_lock);
	err = handle(file, cmd, (void __user *)argument);
	mutex_unlock(&sim_xdna_lock);
	return err;
}

static int amdxdna_open(struct inode *inode, struct file *file)
{
	struct sim_client *client = kzalloc(sizeof(*client), GFP_KERNEL);

	if (!client)
		return -ENOMEM;
	client->pid = task_tgid_nr(current);
	xa_init_flags(&client->buffers, XA_FLAGS_ALLOC1);
	file->private_data = client;
	return 0;
}

static void destroy_contexts(const struct file *file)
{
	struct sim_context *context, *next;

	mutex_lock(&sim_xdna_lock);
	list_for_each_entry_safe(context, next, &sim_contexts, node) {
		if (context->owner == file)
			sim_context_destroy(context);
	}
	mutex_unlock(&sim_xdna_lock);
}

/* This runs at every close(), also of a copy of the fd, and before any file's release. */
static int amdxdna_flush(struct file *file, fl_owner_t id)
{
	const struct sim_client *client = file->private_data;

	if (client->pid == task_tgid_nr(current) || (sim_board.flush_any && !sim_is_ve2()))
		destroy_contexts(file);
	return 0;
}

static int amdxdna_release(struct inode *inode, struct file *file)
{
	destroy_contexts(file);
	sim_buffers_close(file->private_data);
	kfree(file->private_data);
	return 0;
}

static const struct file_operations amdxdna_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = amdxdna_ioctl,
	.mmap = sim_buffer_map,
	.open = amdxdna_open,
	.flush = amdxdna_flush,
	.release = amdxdna_release,
};

static struct sim_node accel_node = {
	.class.name = "accel",
	.name = "accel0",
	.folder = "accel",
	.fops = &amdxdna_fops,
};

/* The node's parent plays the PCI function. */
static ssize_t device_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "0x%04x\n", sim_board.pci_device);
}
static DEVICE_ATTR_RO(device);

/* XRT reads these before it opens the node. A type of 0 says that commands go through the driver. */
#define TEXT_ATTR(name, text) \
	struct dev_ext_attribute dev_attr_##name = { __ATTR(name, 0444, text_show, NULL), text }

static ssize_t text_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n",
			  (char *)container_of(attr, struct dev_ext_attribute, attr)->var);
}

static TEXT_ATTR(device_type, "0");
static TEXT_ATTR(revision, "0x10");
static TEXT_ATTR(vendor, "0x1022");

static ssize_t vbnv_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "RyzenAI-%s\n", sim_board.name);
}
static DEVICE_ATTR_RO(vbnv);

static struct attribute *pci_attrs[] = {
	&dev_attr_device.attr,	      &dev_attr_device_type.attr.attr,
	&dev_attr_revision.attr.attr, &dev_attr_vendor.attr.attr,
	&dev_attr_vbnv.attr,	      NULL,
};

static const struct attribute_group pci_group = { .attrs = pci_attrs };

int sim_amdxdna_add(void)
{
	int err = sim_is_ve2() ? 0 : sysfs_create_group(&sim_device->kobj, &pci_group);

	return err ?: sim_node_add(&accel_node);
}
