// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The ioctls of aiectr_ioctl.h. User memory is copied outside the device's lock: a caller can
 * hold up a page fault for as long as it likes, and would hold up everyone's poll with it.
 */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/uaccess.h>

#include "budget.h"
#include "copy.h"
#include "engine/ioctl_layout.h"
#include "file.h"
#include "ioctl.h"
#include "ring.h"
#include "session.h"
#include "worker.h"

/* A memory tile or a core has no more routes than this, and fewer counters. */
#define MAX_ENTRIES_PER_TILE (AIECTR_PORT_SLOTS + AIECTR_BROADCASTS)

union aiectr_argument {
	struct aiectr_ioc_info info;
	struct aiectr_ioc_config config;
	struct aiectr_ioc_start start;
	struct aiectr_ioc_read read;
	struct aiectr_ioc_stop stop;
	struct aiectr_ioc_attach attach;
	struct aiectr_ioc_ring ring;
	struct aiectr_ioc_sample_cores cores;
};

/* The structures' sizes when they were first released, which stay the least that a caller may give. */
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
	ROUTE_SIZE_VER0 = 24,
	RING_SIZE_VER0 = 48,
	CORE_SIZE_VER0 = 16,
	SAMPLE_CORES_SIZE_VER0 = 48,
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
static_assert(sizeof(struct aiectr_ioc_route) == ROUTE_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_ring) == RING_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_core) == CORE_SIZE_VER0);
static_assert(sizeof(struct aiectr_ioc_sample_cores) == SAMPLE_CORES_SIZE_VER0);

static int lock_device(struct aiectr_device *device)
{
	if (mutex_lock_killable(&device->lock))
		return -EINTR;
	if (!device->gone)
		return 0;
	mutex_unlock(&device->lock);
	return -ENODEV;
}

/* A new request replaces a stopped session, and is refused while one runs. */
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
	aiectr_release_if_unused(file->device);
	aiectr_engine_describe(&file->device->engine, &argument->info);
	if (file->session && file->session->arming.running)
		argument->info.flags |= AIECTR_INFO_RUNNING;
	mutex_unlock(&file->device->lock);
	return 0;
}

/* Copies in and validates one of a request's lists. Free the result with aiectr_budget_free(). */
static void *take_list(struct aiectr_file *file, const struct aiectr_ioc_config *config,
		       size_t entry_size, size_t first_size,
		       bool (*is_valid)(const struct aiectr_engine *engine, const void *entry))
{
	const struct aiectr_engine *engine = &file->device->engine;
	void *entries;
	u32 valid = 0;
	int err;

	if (!padding_is_zero(config))
		return ERR_PTR(-EINVAL);
	entries = aiectr_copy_list_in(&config->list, entry_size, first_size,
				      aiectr_engine_tiles(engine) * MAX_ENTRIES_PER_TILE);
	if (IS_ERR(entries))
		return entries;
	while (valid < config->list.count && is_valid(engine, entries + valid * entry_size))
		valid++;
	err = valid < config->list.count ? -EINVAL : drop_stopped_session(file);
	if (!err)
		return entries;
	aiectr_budget_free(entries);
	return ERR_PTR(err);
}

/* Defines the ioctl that replaces the request's list of each @thing. */
#define LIST_IOCTL(function, thing, first_size)                                             \
	static bool thing##_is_valid(const struct aiectr_engine *engine, const void *entry) \
	{                                                                                   \
		return aiectr_##thing##_valid(engine, entry);                               \
	}                                                                                   \
	static int function(struct aiectr_file *file, union aiectr_argument *argument)      \
	{                                                                                   \
		void *entries = take_list(file, &argument->config,                          \
					  sizeof(struct aiectr_ioc_##thing), first_size,    \
					  thing##_is_valid);                                \
		if (!IS_ERR(entries)) {                                                     \
			aiectr_budget_free(file->request.thing##s);                         \
			file->request.thing##s = entries;                                   \
			file->request.thing##_count = argument->config.list.count;          \
		}                                                                           \
		return PTR_ERR_OR_ZERO(entries);                                            \
	}

LIST_IOCTL(ioctl_set_pcs, pc, PC_SIZE_VER0)
LIST_IOCTL(ioctl_set_routes, route, ROUTE_SIZE_VER0)
LIST_IOCTL(ioctl_program, counter, COUNTER_SIZE_VER0)

static int ioctl_start(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct aiectr_ioc_start *start = &argument->start;
	struct aiectr_session *session;
	struct aiectr_ioc_value *values;
	int err;

	if ((start->flags & ~(AIECTR_START_FORCE | AIECTR_DISARMABLE)) ||
	    (start->flags & AIECTR_DISARMABLE) == AIECTR_DISARMABLE || !padding_is_zero(start))
		return -EINVAL;
	*start = (struct aiectr_ioc_start){ .flags = start->flags };

	err = drop_stopped_session(file);
	if (err)
		return err;
	values = aiectr_budget_alloc(file->request.counter_count * sizeof(*values));
	if (IS_ERR(values))
		return PTR_ERR(values);
	aiectr_budget_free(file->values);
	file->values = values;

	err = lock_device(file->device);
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
	    !aiectr_list_fits(&read->list, VALUE_SIZE_VER0) ||
	    read->list.count < request->counter_count)
		return -EINVAL;
	if (!file->session)
		return -ENODATA;
	arming = &file->session->arming;

	err = lock_device(file->device);
	if (err)
		return err;
	aiectr_session_pause(file->session);
	aiectr_session_sample(file->session, read->flags & AIECTR_READ_SPARSE);
	for (u32 i = 0; i < request->counter_count; i++)
		file->values[i] = aiectr_arming_value(arming, request->counters[i].unit);
	read->begin_ns = arming->begin_ns;
	read->end_ns = arming->end_ns;
	aiectr_session_resume(file->session);
	mutex_unlock(&file->device->lock);

	return aiectr_copy_list_out(&read->list, file->values, sizeof(*file->values),
				    request->counter_count);
}

struct core_sample {
	struct aiectr_device *device;
	struct aiectr_ioc_sample_cores *argument;
	struct aiectr_ioc_core *cores;
	int err;
};

static void sample_cores(void *data)
{
	struct core_sample *sample = data;
	struct aiectr_device *device = sample->device;

	sample->argument->begin_ns = aiectr_now_ns(device->engine.bus);
	sample->err = aiectr_engine_sample_cores(&device->engine, &device->cores_backoff,
						 sample->cores, sample->argument->list.count);
	sample->argument->end_ns = aiectr_now_ns(device->engine.bus);
}

static int ioctl_sample_cores(struct aiectr_file *file, union aiectr_argument *argument)
{
	const struct aiectr_ioc_list *list = &argument->cores.list;
	struct aiectr_device *device = file->device;
	struct core_sample sample = { device, &argument->cores };
	int err;

	if (!padding_is_zero(&argument->cores))
		return -EINVAL;
	sample.cores = aiectr_copy_list_in(list, sizeof(*sample.cores), CORE_SIZE_VER0,
					   device->engine.columns * device->engine.core_rows);
	if (IS_ERR(sample.cores))
		return PTR_ERR(sample.cores);

	err = lock_device(device);
	if (!err) {
		aiectr_release_if_unused(device);
		aiectr_in_worker(device, sample_cores, &sample);
		mutex_unlock(&device->lock);
		err = sample.err;
	}
	if (!err)
		err = aiectr_copy_list_out(list, sample.cores, sizeof(*sample.cores), list->count);
	aiectr_budget_free(sample.cores);
	return err;
}

/* The previous ring must have stopped. Its mappings stay valid. */
static void replace_ring(struct aiectr_file *file, struct aiectr_ring *ring)
{
	mutex_lock(&file->ring_lock);
	swap(file->ring, ring);
	mutex_unlock(&file->ring_lock);
	if (ring)
		aiectr_ring_close(ring);
}

static int ioctl_start_ring(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct aiectr_ring *ring;
	int err;

	if (!file->session)
		return -ENODATA;
	ring = aiectr_ring_new(file->session, &argument->ring, &file->readers);
	if (IS_ERR(ring))
		return PTR_ERR(ring);

	err = lock_device(file->device);
	if (!err) {
		err = aiectr_session_start_ring(file->session, ring);
		mutex_unlock(&file->device->lock);
	}
	if (err)
		aiectr_ring_close(ring);
	else
		replace_ring(file, ring);
	return err;
}

static int ioctl_stop(struct aiectr_file *file, union aiectr_argument *argument)
{
	int err = padding_is_zero(&argument->stop) ? lock_device(file->device) : -EINVAL;

	if (err)
		return err;
	if (file->session)
		aiectr_session_stop(file->session);
	aiectr_release_if_unused(file->device);
	mutex_unlock(&file->device->lock);
	return 0;
}

static int ioctl_disarm(struct aiectr_file *file, union aiectr_argument *argument)
{
	int ret = padding_is_zero(&argument->stop) ? lock_device(file->device) : -EINVAL;

	if (ret)
		return ret;
	ret = aiectr_sessions_stop(file->device, AIECTR_DISARMABLE);
	aiectr_release_if_unused(file->device);
	mutex_unlock(&file->device->lock);
	return ret;
}

static int ioctl_attach(struct aiectr_file *file, union aiectr_argument *argument)
{
	const struct aiectr_bus_ops *ops = file->device->bus_ops;
	struct file *partition;
	int err;

	if (!padding_is_zero(&argument->attach))
		return -EINVAL;
	partition = fget(argument->attach.fd);
	if (!partition)
		return -EBADF;

	err = lock_device(file->device);
	if (!err) {
		err = ops->attach ? ops->attach(file->device, partition, &file->attachment) :
				    -EOPNOTSUPP;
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
	if (file->device->bus_ops->detach)
		file->device->bus_ops->detach(file->device, &file->attachment);
	mutex_unlock(&file->device->lock);
	return 0;
}

static int ioctl_reserve(struct aiectr_file *file, union aiectr_argument *argument)
{
	struct aiectr_device *device = file->device;
	int err = padding_is_zero(&argument->stop) ? lock_device(device) : -EINVAL;

	if (err)
		return err;
	aiectr_release_if_unused(device);
	if (!device->bus_ops->add_device)
		err = -EOPNOTSUPP;
	else if (!device->reserved && device->engine.detached && !device->engine.running)
		file->reserved = true;
	else if (!file->reserved)
		err = -EBUSY;
	device->reserved |= file->reserved;
	mutex_unlock(&device->lock);

	if (err == -EBUSY)
		return device->bus_ops->add_device(device) ?: -EBUSY;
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
	{ AIECTR_SET_ROUTES, CONFIG_SIZE_VER0, true, ioctl_set_routes },
	{ AIECTR_START_RING, RING_SIZE_VER0, true, ioctl_start_ring },
	{ AIECTR_SAMPLE_CORES, SAMPLE_CORES_SIZE_VER0, false, ioctl_sample_cores },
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

long aiectr_ioctl(struct file *filp, unsigned int cmd, unsigned long arg)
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
	/* If the result cannot be copied out, fail now, before any register changes. */
	if (!ret && (cmd & IOC_OUT))
		ret = aiectr_copy_out(user, _IOC_SIZE(cmd), &argument, size);
	if (ret)
		return ret;

	if (mutex_lock_killable(&file->lock))
		return -EINTR;
	ret = ioctl->handle(file, &argument);
	mutex_unlock(&file->lock);

	if ((cmd & IOC_OUT) && aiectr_copy_out(user, _IOC_SIZE(cmd), &argument, size))
		return -EFAULT;
	return ret;
}
