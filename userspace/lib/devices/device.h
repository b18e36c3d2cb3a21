/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICES_DEVICE_H
#define AIECTR_DEVICES_DEVICE_H

#include "common/text.h"
#include "engine/engine.h"

/* The totals of all the counters at one moment, in the order of the request. */
struct aiectr_reading {
	/* Set by the caller: tiles that have counted nothing so far may be skipped. */
	bool sparse;
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_ioc_value *values;
};

/**
 * struct aiectr_device_ops - what differs between the module and the model
 * @start: as the ioctls that lead up to AIECTR_START; with EBUSY the caller words the error
 * @read: takes a reading of @count counters
 * @stop: frees the counters; @read then gives the final totals
 * @sleep_until: may return early
 * @disarm: NULL where nothing can be kept running
 * @close: frees the device
 */
struct aiectr_device_ops {
	int (*start)(struct aiectr_device *device, const struct aiectr_request *request,
		     struct aiectr_ioc_start *start);
	int (*read)(struct aiectr_device *device, struct aiectr_reading *reading, u32 count);
	int (*stop)(struct aiectr_device *device);
	void (*sleep_until)(struct aiectr_device *device, u64 time_ns);
	int (*disarm)(struct aiectr_device *device);
	void (*close)(struct aiectr_device *device);
};

/* What a report says of where its figures came from. */
struct aiectr_board {
	struct aiectr_ioc_info info;
	char name[256];
	/* The library's own model, in virtual time. */
	bool is_model;
	/* That, or a device on an emulated board. */
	bool modelled;
};

struct aiectr_device {
	const struct aiectr_device_ops *ops;
	char name[256];
	struct aiectr_board board;
	/* For a model: how long one pass of its workload takes. */
	u64 pass_ns;
	bool waits_unknown;
	struct aiectr_messages warnings;
};

struct aiectr_device *aiectr_chardev_open(const char *path);
struct aiectr_device *aiectr_model_device_open(const char *path);

int aiectr_device_start(struct aiectr_device *device, const struct aiectr_request *request,
			u32 flags);
int aiectr_device_check_keeps(const struct aiectr_device *device);

#endif /* AIECTR_DEVICES_DEVICE_H */
