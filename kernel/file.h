/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_FILE_H
#define AIECTR_FILE_H

#include "driver.h"

/**
 * struct aiectr_file - an open descriptor
 * @device: what was opened
 * @readers: the tasks that wait for samples
 * @ring_lock: protects @ring; mmap() cannot take @lock, which is held over page faults
 * @ring: the last one started, or NULL
 * @lock: protects all below; taken before aiectr_lock
 * @request: what AIECTR_START will ask for, or did
 * @session: the last one started, until @request changes
 * @values: holds a sample from when it is taken, under aiectr_lock, until it is copied out
 * @attachment: the number of its attachment to a partition, or zero
 * @reserved: it has reserved the device with AIECTR_RESERVE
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

#endif /* AIECTR_FILE_H */
