/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The types that the module's files share. */
#ifndef AIECTR_DRIVER_H
#define AIECTR_DRIVER_H

#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/workqueue.h>

#include "engine/cores.h"

#define AIECTR_MAX_DEVICES 32
#define AIECTR_DISARMABLE  (AIECTR_START_KEEP | AIECTR_START_FOLLOW)

struct aiectr_device;
struct aiectr_ring;

/**
 * struct aiectr_bus_ops - how a bus differs from others, apart from its register accesses
 * @sleeps: accesses take AMD's interruptible mutex, so they run in a worker, and there is no PMU
 * @fixed_poll_ms: the poll's period whenever a partition is attached; zero lets the sessions decide
 * @attach: AIECTR_ATTACH. @id is zero or from an earlier call, and receives the attachment's number
 * @detach: AIECTR_DETACH, for the attachment that @id names. It clears @id
 * @release_if_unused: releases a partition that its owner has closed, or that nobody measures
 * @add_device: makes sure that another device follows this one, which a caller found reserved
 *
 * A bus without partitions has none of the functions. All but @add_device need the device's lock.
 */
struct aiectr_bus_ops {
	bool sleeps;
	unsigned int fixed_poll_ms;
	int (*attach)(struct aiectr_device *device, struct file *partition, u64 *id);
	void (*detach)(struct aiectr_device *device, u64 *id);
	void (*release_if_unused)(struct aiectr_device *device);
	int (*add_device)(const struct aiectr_device *device);
};

/**
 * struct aiectr_device - /dev/aiectrN; it lasts until the last descriptor is closed
 * @bus_ops: what is special about its bus
 * @dev: the class device
 * @cdev: the character device
 * @poll: reads the running sessions often enough to see each wrap, even if nobody else reads
 * @module_folders: core/, memory/, memtile/ and shim/ in sysfs
 * @tile_folders: the folders of the tiles within @module_folders
 * @ring_bytes: the total size of its rings
 * @samplers: the queue on which its rings take their samples; it is destroyed at unbinding
 * @lock: protects all below, every session, and the bus
 * @engine: the array
 * @cores_backoff: for AIECTR_SAMPLE_CORES
 * @sessions: the running sessions, and those stopped since the last start; newest first
 * @armings: how many sessions have started
 * @reserved: a descriptor has reserved it with AIECTR_RESERVE
 * @gone: the driver has been unbound, so the bus must not be used
 * @tile_usage: storage for @engine
 */
struct aiectr_device {
	const struct aiectr_bus_ops *bus_ops;
	struct device dev;
	struct cdev cdev;
	struct delayed_work poll;
	struct kobject *module_folders[AIECTR_MODULES];
	struct list_head tile_folders;
	atomic_long_t ring_bytes;
	struct workqueue_struct *samplers;
	struct mutex lock; /* see above */
	struct aiectr_engine engine;
	struct aiectr_backoff cores_backoff;
	struct list_head sessions;
	u32 armings;
	bool reserved;
	bool gone;
	struct aiectr_tile_usage tile_usage[];
};

/**
 * struct aiectr_session - counters that were started through one descriptor
 * @ref: held by that descriptor, and by the device's list
 * @node: in the device's list of sessions
 * @device: where it counts
 * @arming: the counters
 * @number: counts the device's sessions, from 1
 * @owner: the process that started it
 * @flags: AIECTR_START_*
 * @poll_ns: how long the poll takes to read this session
 * @ring: the ring that samples it, or NULL
 * @storage: for @arming
 */
struct aiectr_session {
	struct kref ref;
	struct list_head node;
	struct aiectr_device *device;
	struct aiectr_arming arming;
	u32 number;
	struct pid *owner;
	u32 flags;
	u64 poll_ns;
	struct aiectr_ring *ring;
	u64 storage[];
};

static inline struct aiectr_device *to_aiectr_device(struct device *dev)
{
	return container_of(dev, struct aiectr_device, dev);
}

/* Call this before using the bus. It may stop sessions, and needs the device's lock. */
static inline void aiectr_release_if_unused(struct aiectr_device *device)
{
	if (device->bus_ops->release_if_unused)
		device->bus_ops->release_if_unused(device);
}

#endif /* AIECTR_DRIVER_H */
