/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DRIVER_H
#define AIECTR_DRIVER_H

#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/workqueue.h>

#include "engine/engine.h"
#include "ring.h"

#define AIECTR_MAX_DEVICES 32
#define AIECTR_DISARMABLE  (AIECTR_START_KEEP | AIECTR_START_FOLLOW)

/**
 * struct aiectr_device - /dev/aiectrN; it lasts until the last descriptor is closed
 * @dev: the class device
 * @cdev: the character device
 * @poll: reads the running sessions often enough to see each wrap, whoever is listening
 * @module_folders: core/ and its like in sysfs
 * @tile_folders: the folders within them
 * @ring_bytes: what its rings take together
 * @samplers: takes their samples, one at a time; it goes with the bus
 * @lock: protects all below, every session, and the bus
 * @engine: the array
 * @sessions: those that run, and those that have stopped since the last arming; newest first
 * @armings: how many sessions have started
 * @reserved: a descriptor has set it aside
 * @gone: the bus has been taken away
 * @tenancies: storage for @engine
 */
struct aiectr_device {
	struct device dev;
	struct cdev cdev;
	struct delayed_work poll;
	struct kobject *module_folders[AIECTR_MODULES];
	struct list_head tile_folders;
	atomic_long_t ring_bytes;
	struct workqueue_struct *samplers;
	struct mutex lock; /* see above */
	struct aiectr_engine engine;
	struct list_head sessions;
	u32 armings;
	bool reserved;
	bool gone;
	struct aiectr_tenancy tenancies[];
};

/**
 * struct aiectr_session - counters that were started through one descriptor
 * @ref: held by that descriptor, and by the device's list
 * @node: in that list
 * @device: where it counts
 * @arming: the counters
 * @number: its place among the device's armings, from 1
 * @owner: the process that started it
 * @flags: those of AIECTR_START
 * @poll_ns: how long the poll takes for it
 * @ring: what samples it, or NULL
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

/* device.c */
int aiectr_class_register(void);
void aiectr_class_unregister(void);
int devm_aiectr_device_add(struct device *parent, const struct aiectr_engine *engine);

/* session.c; all but the last need the device's lock */
struct aiectr_session *aiectr_session_start(struct aiectr_device *device,
					    const struct aiectr_request *request,
					    struct aiectr_ioc_start *start);
void aiectr_session_hold(struct aiectr_session *session);
void aiectr_session_resume(struct aiectr_session *session);
void aiectr_session_sample(struct aiectr_session *session, bool sparse);
void aiectr_session_stop(struct aiectr_session *session);
void aiectr_session_close(struct aiectr_session *session);
int aiectr_sessions_stop(struct aiectr_device *device, u32 flags);
bool aiectr_sessions_keep(const struct aiectr_device *device);
void aiectr_sessions_shut_down(struct aiectr_device *device);

/* worker.c */
u64 aiectr_now_ns(struct aiectr_bus *bus);
void aiectr_in_worker(struct aiectr_device *device, void (*function)(void *data), void *data);
void aiectr_poll_init(struct aiectr_device *device);
void aiectr_poll_soon(struct aiectr_device *device);

/* sysfs.c */
extern const struct attribute_group *aiectr_device_groups[];
extern const char *const aiectr_state_names[];

/* sysfs_tiles.c */
int aiectr_sysfs_add_tiles(struct aiectr_device *device);
void aiectr_sysfs_remove_tiles(struct aiectr_device *device);

/* chardev.c */
extern const struct file_operations aiectr_fops;

/* mmio.c */
extern struct platform_driver aiectr_mmio_driver;

/* partition.c; these need the device's lock, and serve devices on any bus */
extern struct platform_driver aiectr_partition_driver;
bool aiectr_has_partition_bus(const struct aiectr_device *device);
int aiectr_partition_attach(struct aiectr_device *device, struct file *file, u64 *ticket);
void aiectr_partition_detach(struct aiectr_device *device, u64 *ticket);
void aiectr_partition_review(struct aiectr_device *device);

#endif /* AIECTR_DRIVER_H */
