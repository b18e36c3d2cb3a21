// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Registers the aiectr class, and adds and removes its devices. */

#include <linux/fs.h>
#include <linux/idr.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "chardev.h"
#include "device.h"
#include "pmu.h"
#include "poller.h"
#include "session.h"
#include "sysfs.h"
#include "sysfs_tiles.h"
#include "versions.h"

DEFINE_MUTEX(aiectr_lock);

static DEFINE_IDA(minors);
static dev_t first_devt;

/* Counters tell what a workload is doing, so they are not for everyone. */
static char *aiectr_devnode(AIECTR_CLASS_CONST struct device *dev, umode_t *mode)
{
	if (mode)
		*mode = 0660;
	return NULL;
}

static struct class aiectr_class = {
	.name = "aiectr",
	.devnode = aiectr_devnode,
	.dev_groups = aiectr_device_groups,
};

int aiectr_class_register(void)
{
	int err;

	err = alloc_chrdev_region(&first_devt, 0, AIECTR_MAX_DEVICES, aiectr_class.name);
	if (err)
		return err;

	err = class_register(&aiectr_class);
	if (err)
		unregister_chrdev_region(first_devt, AIECTR_MAX_DEVICES);
	return err;
}

void aiectr_class_unregister(void)
{
	class_unregister(&aiectr_class);
	unregister_chrdev_region(first_devt, AIECTR_MAX_DEVICES);
}

static void aiectr_device_release(struct device *dev)
{
	kvfree(to_aiectr_device(dev));
}

static void aiectr_device_remove(void *data)
{
	struct aiectr_device *device = data;

	aiectr_pmu_detach(device);
	aiectr_sysfs_remove_tiles(device);
	cdev_device_del(&device->cdev, &device->dev);
	aiectr_sessions_shut_down(device);
	destroy_workqueue(device->samplers);
	ida_free(&minors, MINOR(device->dev.devt));
	put_device(&device->dev);
}

static int aiectr_device_publish(struct aiectr_device *device)
{
	int minor, err;

	minor = ida_alloc_max(&minors, AIECTR_MAX_DEVICES - 1, GFP_KERNEL);
	if (minor < 0)
		return minor;
	device->dev.devt = MKDEV(MAJOR(first_devt), minor);

	/*
	 * Samples wait for aiectr_lock. On a shared queue, some hundred rings would occupy
	 * all of its workers, and the holder of that lock would wait for a worker for ever.
	 */
	device->samplers = alloc_ordered_workqueue("aiectr%d", WQ_HIGHPRI, minor);
	if (!device->samplers) {
		err = -ENOMEM;
		goto free_minor;
	}
	err = dev_set_name(&device->dev, "aiectr%d", minor) ?:
		      cdev_device_add(&device->cdev, &device->dev);
	if (!err)
		return 0;

	destroy_workqueue(device->samplers);
free_minor:
	ida_free(&minors, minor);
	return err;
}

/* Creates a device for the array that @engine describes. It goes when @parent is unbound. */
int devm_aiectr_device_add(struct device *parent, const struct aiectr_engine *engine,
			   const struct aiectr_bus_ops *bus_ops)
{
	struct aiectr_device *device;
	int err;

	device = kvzalloc(struct_size(device, tile_usage, aiectr_engine_tiles(engine)), GFP_KERNEL);
	if (!device)
		return -ENOMEM;

	device->bus_ops = bus_ops;
	device->engine = *engine;
	device->engine.tile_usage = device->tile_usage;
	INIT_LIST_HEAD(&device->tile_folders);
	INIT_LIST_HEAD(&device->sessions);
	aiectr_poll_init(device);

	cdev_init(&device->cdev, &aiectr_fops);
	device->cdev.owner = THIS_MODULE;
	device_initialize(&device->dev);
	device->dev.class = &aiectr_class;
	device->dev.parent = parent;
	device->dev.release = aiectr_device_release;

	/* udev must not hear of the device before the tiles' files are there. */
	dev_set_uevent_suppress(&device->dev, true);
	err = aiectr_device_publish(device);
	if (err) {
		put_device(&device->dev);
		return err;
	}

	err = devm_add_action_or_reset(parent, aiectr_device_remove, device);
	if (err)
		return err;
	err = aiectr_sysfs_add_tiles(device);
	if (err)
		return err;
	/* perf's callbacks cannot sleep. */
	if (!bus_ops->sleeps)
		aiectr_pmu_attach(device);

	dev_set_uevent_suppress(&device->dev, false);
	kobject_uevent(&device->dev.kobj, KOBJ_ADD);
	return 0;
}
