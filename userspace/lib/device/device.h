/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_DEVICE_H
#define AIECTR_DEVICE_DEVICE_H

#include "base/text.h"
#include "device/amd/xdna.h"
#include "engine/engine.h"

struct aiectr_session;
struct aiectr_stream;

/* The totals of all the counters at one moment, in the order of the request. */
struct aiectr_reading {
	/* Set by the caller: tiles that have counted nothing so far may be skipped. */
	bool sparse;
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_ioc_value *values;
};

/* A partition to count in. The module takes its file, and the accel bus one of its contexts. */
struct aiectr_target {
	int fd;
	struct aiectr_context context;
};

/**
 * struct aiectr_device_ops - what differs between the module, amdxdna and the model
 * @new_session: makes one that has not started
 * @start: as the ioctls that lead up to AIECTR_START; with EBUSY the caller words the error
 * @read: takes a reading
 * @peek: the same, from any thread, while the session's owner goes on with it
 * @stop: frees the counters; @read then gives the final totals
 * @stream: gives the session a ring; NULL where there is none
 * @free_session: as aiectr_session_close()
 * @sleep_until: may return early
 * @disarm: NULL where nothing can be kept running
 * @close: frees the device
 * @refresh: brings the board's info up to date; the model has none of these last four
 * @attach: leads the counters to a partition, until that goes
 * @detach: undoes that
 * @choose: settles on one of the module's devices; @columns is NULL if the partition is yet to come
 */
struct aiectr_device_ops {
	struct aiectr_session *(*new_session)(struct aiectr_device *device);
	int (*start)(struct aiectr_session *session, const struct aiectr_request *request,
		     struct aiectr_ioc_start *start);
	int (*read)(struct aiectr_session *session, struct aiectr_reading *reading);
	int (*peek)(struct aiectr_session *session, struct aiectr_reading *reading);
	int (*stop)(struct aiectr_session *session);
	int (*stream)(struct aiectr_session *session, const struct aiectr_stream *stream);
	void (*free_session)(struct aiectr_session *session);
	void (*sleep_until)(struct aiectr_device *device, u64 time_ns);
	int (*disarm)(struct aiectr_device *device);
	void (*close)(struct aiectr_device *device);
	int (*refresh)(struct aiectr_device *device);
	int (*attach)(struct aiectr_device *device, const struct aiectr_target *target);
	void (*detach)(struct aiectr_device *device);
	int (*choose)(struct aiectr_device *device, const struct aiectr_columns *columns);
};

/* What a report says of where its figures came from. */
struct aiectr_board {
	struct aiectr_ioc_info info;
	char name[256];
	/* The library's own model, in virtual time. */
	bool is_model;
	/* That, or a device on an emulated board. */
	bool modelled;
	/* Who gave the clock rate, which is zero while it is unknown. */
	const char *clock_source;
};

struct aiectr_device {
	const struct aiectr_device_ops *ops;
	char name[256];
	struct aiectr_board board;
	/* The user named none, so any on the partition bus will do. */
	bool any;
	/* It counts only in an application's partition. */
	bool follows;
	/* On the accel bus, the way to its contexts; else NULL. */
	const struct aiectr_xdna *xdna;
	/* Which partition the user wants; each is -1 for any. */
	long wanted_column;
	pid_t wanted_pid;
	/* For a model: how long one pass of its workload takes. */
	u64 pass_ns;
	bool waits_unknown;
	/* For a replayed trace: a bit for each core event that it did not record. */
	u64 unknown_core_events[2];
	/* What last kept a session from starting. */
	struct aiectr_ioc_conflict conflict;
	struct aiectr_messages warnings;
};

#define AIECTR_CLASS	    "/sys/class/aiectr"
#define AIECTR_DEVICE_NAMES "/dev/aiectrN, accel:N or model:FILE"

struct aiectr_device *aiectr_chardev_open(const char *path);
struct aiectr_device *aiectr_accel_open(unsigned int number);
struct aiectr_device *aiectr_model_device_open(const char *path);

/* Names the board that we run on. */
void aiectr_board_identify(struct aiectr_board *board);
/* The time on the clock of its readings. Any thread may ask. */
u64 aiectr_model_device_now_ns(struct aiectr_device *device);
void aiectr_device_sleep_until(struct aiectr_device *device, u64 time_ns);

static inline bool aiectr_device_is_detached(const struct aiectr_device *device)
{
	return device->board.info.flags & AIECTR_INFO_DETACHED;
}

/* The clock rate of the partition that it follows, as the driver gives it now; or zero. */
u64 aiectr_device_clock_hz(const struct aiectr_device *device);

/* What @code from AIECTR_ATTACH means to a user. */
const char *aiectr_attach_failure(int code);
int aiectr_device_check_keeps(const struct aiectr_device *device);

#endif /* AIECTR_DEVICE_DEVICE_H */
