/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_FILE_H
#define AIECTR_FILE_H

#include "driver.h"

/**
 * struct aiectr_file - an open descriptor
 * @device: what was opened
 * @readers: wait for samples
 * @ring_lock: protects @ring; mmap() cannot take @lock, which is held over page faults
 * @ring: the last one started, or NULL
 * @lock: protects all below; taken before the device's
 * @request: what AIECTR_START will ask for, or did
 * @session: the last one started, until @request changes
 * @values: holds its sample between the device's lock and the caller's memory
 * @attachment: names the partition that it is attached to, or is zero
 * @reserved: it has set the device aside
 */
struct aiectr_file {
	struct aiectr_device *device;
	wait_queue_head_t readers;
	struct mutex ring_lock; /* see above */
	struct aiectr_ring *ring;
	struct mutex lock; /* see above */
	struct aiectr_request request;
	struct aiectr_session *session;
	struct aiectr_ioc_value *values;
	u64 attachment;
	bool reserved;
};

/* chardev.c */
void aiectr_file_set_ring(struct aiectr_file *file, struct aiectr_ring *ring);

/* ioctl.c */
long aiectr_ioctl(struct file *filp, unsigned int cmd, unsigned long arg);

#endif /* AIECTR_FILE_H */
