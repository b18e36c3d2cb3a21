// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The ioctls of aiectr_ioctl.h. User memory is copied outside the device's lock: a caller can
 * hold up a page fault for as long as it likes, and would hold up everyone's poll with it.
 */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "discovery.h"
#include "driver.h"

/**
 * struct aiectr_file - an open descriptor
 * @device: what was opened
 * @lock: protects all below; taken before the device's
 * @request: what AIECTR_START will ask for, or did
 * @session: the last one started, until @request changes
 * @attachment: names the partition that it is attached to, or is zero
 * @reserved: it has set the device aside
 * @values: holds a sample between the device's lock and the caller's memory
 */
struct aiectr_file {
	struct aiectr_device *device;
	struct mutex lock; /* see above */
	struct aiectr_request request;
	struct aiectr_session *session;
	u64 attachment;
	bool reserved;
	struct aiectr_ioc_value values[];
};

union aiectr_argument {
	struct aiectr_ioc_info info;
	struct aiectr_ioc_config config;
	struct aiectr_ioc_start start;
	struct aiectr_ioc_read read;
	struct aiectr_ioc_stop stop;
	struct aiectr_ioc_attach attach;
};

/*
 * The structures' sizes in the first release, which stay the least that a caller may give. They
 * leave no room for implicit padding, so 32-bit callers need no translation.
 */
enum {
	INFO_SIZE_VER0 = 64,
	PC_SIZE_VER0 = 16,
	COUNTER_SIZE_VER0 = 56,
	CONFIG_SIZE_VER0 = 32,
	START_SIZE_VER0 = 48,
	VALUE_SIZE_VER0 = 16,
	READ_SIZE_VER0 = 48,
	STOP_SIZE_VER0 = 16,
	ATTACH_SIZE_VER0 = 16,
};

static_assert(sizeof(struct aiectr_ioc_info) == INFO_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_pc) == PC_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_counter) == COUNTER_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_config) == CONFIG_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_start) == START_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_value) == VALUE_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_read) == READ_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_stop) == STOP_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_attach) == ATTACH_SIZE_VER0);

#define padding_is_zero(argument) (!memchr_inv((argument)->padding, 0, sizeof((argument)->padding)))

static int lock_device(struct aiectr_device *device)
{
	mutex_lock(&device->lock);
	if (!device->gone)
		return 0;
	mutex_unlock(&device->lock);
	return -ENODEV;
}

/* An older caller gets the part that it knows; a newer one gets zeros in the rest. */
static int copy_out(void __user *to, size_t user_size, const void *from, size_t size)
{
	size = min(size, user_size);
	if (copy_to_user(to, from, size) || clear_user(to + size, user_size - size))
		return -EFAULT;
	return 0;
}

static bool list_fits(const struct aiectr_ioc_list *list, size_t first_size)
{
	return list->entry_size >= first_size && list->entry_size <= PAGE_SIZE;
}

static void __user *list_entry_address(const struct aiectr_ioc_list *list, u32 index)
{
	return u64_to_user_ptr(list->entries) + (size_t)index * list->entry_size;
}

static void *copy_config(const struct aiectr_ioc_config *config, size_t entry_size,
			 size_t first_size, u32 most)
{
	const struct aiectr_ioc_list *list = &config->list;
	void *entries;
	int err = 0;

	if (!padding_is_zero(config) || !list_fits(list, first_size) || list->count > most)
		return ERR_PTR(-EINVAL);

	entries = kvcalloc(list->count, entry_size, GFP_KERNEL_ACCOUNT);
	if (!entries)
		return ERR_PTR(-ENOMEM);

	for (u32 i = 0; i < list->count && !err; i++)
		err = copy_struct_from_user(entries + i * entry_size, entry_size,
					    list_entry_address(list, i), list->entry_size);
	if (err) {
		kvfree(entries);
		return ERR_PTR(err);
	}
	return entries;
}

static int copy_values(const struct aiectr_ioc_list *list, const struct aiectr_ioc_value *values,
		       u32 count)
{
	size_t size = count * sizeof(*values);
	int err = 0;

	if (list->entry_size == sizeof(*values))
		return copy_out(list_entry_address(list, 0), size, values, size);
	for (u32 i = 0; i < count && !err; i++)
		err = copy_out(list_entry_address(list, i), list->entry_size, &values[i],
			       sizeof(*values));
	return err;
}

/* A stopped session gives way to a new request; a running one does not. */
static int drop_stopped_session(struct aiectr_file *file)
{
	int err = lock_device(file->device);

	if (err)
		return err;
	if (file->session && file->session->arming.running) {
		err = -EALREADY;
	} else if (file->session) {
		aiectr_session_close(file->session);
		file->session = NULL;
	}
	mutex_unlock(&file->device->lock);
	return err;
}

static int ioctl_get_info(struct aiectr_file *file, union aiectr_argument *argument)
{
	int err = lock_device(file->device);

	if (err)
		return err;
	aiectr_partition_review(file->device);
	aiectr_engine_describe(&file->device->engine, &argument->info);
	if (file->session && file->session->arming.running)
		argument->info.flags |= AIECTR_INFO_RUNNING;
	mutex_unlock(&file->device->lock);
	return 0;
}

static int ioctl_set_pcs(struct aiectr_file *file, union aiectr_argument *argument)
{
	const struct aiectr_engine *engine = &file->device->engine;
	const struct aiectr_ioc_pc *pcs;
	u32 count = argument->config.list.count, valid = 0;
	int err;

	pcs = copy_config(&argument->config, sizeof(*pcs), PC_SIZE_VER0,
			  aiectr_engine_tiles(engine) * AIECTR_PC_EVENTS);
	if (IS_ERR(pcs))
		return PTR_ERR(pcs);

	while (valid < count && aiectr_pc_valid(engine, &pcs[valid]))
		valid++;
	err = valid < count ? -EINVAL : drop_stopped_session(file);
	if (!err) {
		swap(file->request.pcs, pcs);
		file->request.pc_count = count;
	}
	kvfree(pcs);
	return err;
}

static int ioctl_program(struct aiectr_file *file, union aiectr_argument *argument)
{
	const struct aiectr_engine *engine = &file->device->engine;
	const struct aiectr_ioc_counter *counters;
	u32 count = argument->config.list.count, valid = 0;
	int err;

	counters = copy_config(&argument->config, sizeof(*counters), COUNTER_SIZE_VER0,
			       aiectr_engine_tiles(engine) * AIECTR_CORE_COUNTERS);
	if (IS_ERR(counters))
		return PTR_ERR(counters);

	while (valid < count && aiectr_counter_valid(engine, &counters[valid]))
		valid++;
	err = valid < count ? -EINVAL : drop_stopped_session(file);
	if (!err) {
		swap(file->request.counters, counters);
		file->request.counter_count = count;
	}
	kvfree(counters);
	return err;
}

static int ioctl_start(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct aiectr_ioc_start *start = &argument->start;
	struct aiectr_session *session;
	int err;

	if ((start->flags & ~(AIECTR_START_FORCE | AIECTR_DISARMABLE)) ||
	    (start->flags & AIECTR_DISARMABLE) == AIECTR_DISARMABLE || !padding_is_zero(start))
		return -EINVAL;
	*start = (struct aiectr_ioc_start){ .flags = start->flags };

	err = drop_stopped_session(file) ?: lock_device(file->device);
	if (err)
		return err;
	session = aiectr_session_start(file->device, &file->request, start);
	mutex_unlock(&file->device->lock);

	if (!IS_ERR(session))
		file->session = session;
	return PTR_ERR_OR_ZERO(session);
}

static int ioctl_read(struct aiectr_file *file, union aiectr_argument *argument)
{
	const struct aiectr_request *request = &file->request;
	struct aiectr_ioc_read *read = &argument->read;
	struct aiectr_arming *arming;
	int err;

	if ((read->flags & ~AIECTR_READ_SPARSE) || !padding_is_zero(read) ||
	    !list_fits(&read->list, VALUE_SIZE_VER0) || read->list.count < request->counter_count)
		return -EINVAL;
	if (!file->session)
		return -ENODATA;
	arming = &file->session->arming;

	err = lock_device(file->device);
	if (err)
		return err;
	aiectr_session_sample(file->session, read->flags & AIECTR_READ_SPARSE);
	for (u32 i = 0; i < request->counter_count; i++)
		file->values[i] = aiectr_arming_value(arming, request->counters[i].unit);
	read->begin_ns = arming->begin_ns;
	read->end_ns = arming->end_ns;
	mutex_unlock(&file->device->lock);

	return copy_values(&read->list, file->values, request->counter_count);
}

static int ioctl_stop(struct aiectr_file *file, union aiectr_argument *argument)
{
	int err = padding_is_zero(&argument->stop) ? lock_device(file->device) : -EINVAL;

	if (err)
		return err;
	if (file->session)
		aiectr_session_stop(file->session);
	aiectr_partition_review(file->device);
	mutex_unlock(&file->device->lock);
	return 0;
}

static int ioctl_disarm(struct aiectr_file *file, union aiectr_argument *argument)
{
	int ret = padding_is_zero(&argument->stop) ? lock_device(file->device) : -EINVAL;

	if (ret)
		return ret;
	ret = aiectr_sessions_stop(file->device, AIECTR_DISARMABLE);
	aiectr_partition_review(file->device);
	mutex_unlock(&file->device->lock);
	return ret;
}

static int ioctl_attach(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct file *partition;
	int err;

	if (!padding_is_zero(&argument->attach))
		return -EINVAL;
	partition = fget(argument->attach.fd);
	if (!partition)
		return -EBADF;

	err = lock_device(file->device);
	if (!err) {
		err = aiectr_partition_attach(file->device, partition, &file->attachment);
		mutex_unlock(&file->device->lock);
	}
	fput(partition);
	return err;
}

static int ioctl_detach(struct aiectr_file *file, union aiectr_argument *argument)
{
	int err = padding_is_zero(&argument->stop) ? lock_device(file->device) : -EINVAL;

	if (err)
		return err;
	aiectr_partition_detach(file->device, &file->attachment);
	mutex_unlock(&file->device->lock);
	return 0;
}

static int ioctl_reserve(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct aiectr_device *device = file->device;
	int err = padding_is_zero(&argument->stop) ? lock_device(device) : -EINVAL;

	if (err)
		return err;
	aiectr_partition_review(device);
	if (!aiectr_has_partition_bus(device))
		err = -EOPNOTSUPP;
	else if (!device->reserved && device->engine.detached && !device->engine.running)
		file->reserved = true;
	else if (!file->reserved)
		err = -EBUSY;
	device->reserved |= file->reserved;
	mutex_unlock(&device->lock);

	if (err == -EBUSY)
		return aiectr_discovery_add_after(device->dev.parent) ?: -EBUSY;
	return err;
}

static const struct aiectr_ioctl {
	unsigned int cmd;
	unsigned int first_size;
	bool changes_counters;
	int (*handle)(struct aiectr_file *file, union aiectr_argument *argument);
} ioctls[] = {
	{ AIECTR_GET_INFO, INFO_SIZE_VER0, false, ioctl_get_info },
	{ AIECTR_SET_PCS, CONFIG_SIZE_VER0, true, ioctl_set_pcs },
	{ AIECTR_PROGRAM, CONFIG_SIZE_VER0, true, ioctl_program },
	{ AIECTR_START, START_SIZE_VER0, true, ioctl_start },
	{ AIECTR_READ, READ_SIZE_VER0, false, ioctl_read },
	{ AIECTR_STOP, STOP_SIZE_VER0, true, ioctl_stop },
	{ AIECTR_DISARM, STOP_SIZE_VER0, true, ioctl_disarm },
	{ AIECTR_ATTACH, ATTACH_SIZE_VER0, true, ioctl_attach },
	{ AIECTR_DETACH, STOP_SIZE_VER0, true, ioctl_detach },
	{ AIECTR_RESERVE, STOP_SIZE_VER0, true, ioctl_reserve },
};

/* The size in the number is the caller's, and takes no part in the match. */
static const struct aiectr_ioctl *find_ioctl(unsigned int cmd)
{
	for (size_t i = 0; i < ARRAY_SIZE(ioctls); i++) {
		if (!((ioctls[i].cmd ^ cmd) & ~IOCSIZE_MASK))
			return &ioctls[i];
	}
	return NULL;
}

static long aiectr_ioctl(struct file *filp, unsigned int cmd, unsigned long arg)
{
	const struct aiectr_ioctl *ioctl = find_ioctl(cmd);
	struct aiectr_file *file = filp->private_data;
	void __user *user = (void __user *)arg;
	union aiectr_argument argument;
	size_t size;
	int ret = 0;

	if (!ioctl)
		return -ENOTTY;
	if (READ_ONCE(file->device->gone))
		return -ENODEV;
	if (ioctl->changes_counters && !(filp->f_mode & FMODE_WRITE))
		return -EBADF;
	size = _IOC_SIZE(ioctl->cmd);
	if (_IOC_SIZE(cmd) < ioctl->first_size)
		return -EINVAL;

	memset(&argument, 0, sizeof(argument));
	if (cmd & IOC_IN)
		ret = copy_struct_from_user(&argument, size, user, _IOC_SIZE(cmd));
	/* Find a result that cannot be delivered now, while no register has changed. */
	if (!ret && (cmd & IOC_OUT))
		ret = copy_out(user, _IOC_SIZE(cmd), &argument, size);
	if (ret)
		return ret;

	if (mutex_lock_killable(&file->lock))
		return -EINTR;
	ret = ioctl->handle(file, &argument);
	mutex_unlock(&file->lock);

	if ((cmd & IOC_OUT) && copy_out(user, _IOC_SIZE(cmd), &argument, size))
		return -EFAULT;
	return ret;
}

static int aiectr_open(struct inode *inode, struct file *filp)
{
	struct aiectr_device *device = container_of(inode->i_cdev, struct aiectr_device, cdev);
	size_t counters = aiectr_engine_tiles(&device->engine) * AIECTR_CORE_COUNTERS;
	struct aiectr_file *file;

	file = kvzalloc(struct_size(file, values, counters), GFP_KERNEL_ACCOUNT);
	if (!file)
		return -ENOMEM;

	/* The open cdev holds a reference to its device. */
	file->device = device;
	mutex_init(&file->lock);
	filp->private_data = file;
	return nonseekable_open(inode, filp);
}

static int aiectr_release(struct inode *inode, struct file *filp)
{
	struct aiectr_file *file = filp->private_data;
	struct aiectr_device *device = file->device;

	mutex_lock(&device->lock);
	if (file->session)
		aiectr_session_close(file->session);
	if (!device->gone)
		aiectr_partition_detach(device, &file->attachment);
	if (file->reserved)
		device->reserved = false;
	mutex_unlock(&device->lock);

	kvfree(file->request.pcs);
	kvfree(file->request.counters);
	mutex_destroy(&file->lock);
	kvfree(file);
	return 0;
}

const struct file_operations aiectr_fops = {
	.owner = THIS_MODULE,
	.open = aiectr_open,
	.release = aiectr_release,
	.unlocked_ioctl = aiectr_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};
