// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Makes the devices of the partition bus. AMD's node is bound to AMD's driver, so we cannot bind
 * to it; and it comes with the design, perhaps by an overlay long after we were loaded.
 */

#include <linux/notifier.h>

#include "discovery.h"
#include "driver.h"
#include "topology.h"

static struct platform_device *devices[AIECTR_MAX_DEVICES];
static unsigned int device_count;
static DEFINE_MUTEX(devices_lock);

static struct device_node *find_available(const char *compatible)
{
	struct device_node *node;

	for_each_compatible_node(node, NULL, compatible) {
		if (of_device_is_available(node))
			return node;
	}
	return NULL;
}

struct device_node *aiectr_find_array(void)
{
	return find_available(AIECTR_ARRAY_COMPATIBLE);
}

/* No reference is kept, since that would stop the node's overlay from being removed. */
static const void *find_without_reference(const char *compatible)
{
	struct device_node *node = find_available(compatible);

	of_node_put(node);
	return node;
}

static int add_device(void)
{
	struct platform_device *pdev;

	if (device_count == ARRAY_SIZE(devices))
		return -ENOSPC;
	pdev = platform_device_register_simple(AIECTR_PARTITION_DRIVER, device_count, NULL, 0);
	if (!IS_ERR(pdev))
		devices[device_count++] = pdev;
	return PTR_ERR_OR_ZERO(pdev);
}

static void remove_devices(void)
{
	while (device_count)
		platform_device_unregister(devices[--device_count]);
}

/* Adds a device if @dev is the last one. */
int aiectr_discovery_add_after(const struct device *dev)
{
	int err = 0;

	mutex_lock(&devices_lock);
	if (device_count && dev == &devices[device_count - 1]->dev) {
		err = add_device();
		/* An unbound last device would block all later ones. Only ENOMEM can cause it. */
		if (!err && !devices[device_count - 1]->dev.driver) {
			platform_device_unregister(devices[--device_count]);
			err = -ENOMEM;
		}
	}
	mutex_unlock(&devices_lock);
	return err;
}

/*
 * Removes our devices before the mmio bus adds its own, which takes their counters and first name.
 */
void aiectr_discovery_remove_devices(void)
{
	mutex_lock(&devices_lock);
	remove_devices();
	mutex_unlock(&devices_lock);
}

/* AMD's node at the last scan, which is only ever compared. */
static const void *array_seen;
static atomic_t array_removed;

/* With our overlay, the board's owner has chosen the mmio bus instead. */
static void rescan(struct work_struct *work)
{
	const void *array = find_without_reference(AIECTR_ARRAY_COMPATIBLE);
	bool wanted = array && !find_without_reference(AIECTR_MMIO_COMPATIBLE);
	int err = 0;

	mutex_lock(&devices_lock);
	WRITE_ONCE(array_seen, array);
	/* The node that is there now may describe another array. */
	if (atomic_xchg(&array_removed, 0) || !wanted)
		remove_devices();
	if (wanted && !device_count)
		err = add_device();
	mutex_unlock(&devices_lock);

	if (err)
		pr_err(KBUILD_MODNAME ": cannot add a device: %pe\n", ERR_PTR(err));
}
static DECLARE_DELAYED_WORK(rescan_work, rescan);

/*
 * A device may go before its node does, so the tree is given a moment to settle. With an overlay the
 * node's properties have gone first, so nothing says any more what it was compatible with.
 */
static int platform_event(struct notifier_block *block, unsigned long action, void *data)
{
	const struct device_node *node = dev_of_node(data);

	if (!node)
		return NOTIFY_DONE;

	/* Only once it has been removed has a device of the mmio bus given up its name. */
	if (action == BUS_NOTIFY_DEL_DEVICE && node == READ_ONCE(array_seen))
		atomic_set(&array_removed, 1);
	else if (action != BUS_NOTIFY_ADD_DEVICE && action != BUS_NOTIFY_REMOVED_DEVICE)
		return NOTIFY_DONE;
	mod_delayed_work(system_long_wq, &rescan_work, HZ / 20);
	return NOTIFY_OK;
}

static struct notifier_block platform_notifier = {
	.notifier_call = platform_event,
};

int aiectr_discovery_start(void)
{
	int err = bus_register_notifier(&platform_bus_type, &platform_notifier);

	if (!err)
		rescan(NULL);
	return err;
}

void aiectr_discovery_stop(void)
{
	bus_unregister_notifier(&platform_bus_type, &platform_notifier);
	cancel_delayed_work_sync(&rescan_work);
	remove_devices();
}
