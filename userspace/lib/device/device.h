/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_DEVICE_H
#define AIECTR_DEVICE_DEVICE_H

#include "base/text.h"
#include "device/amd/xdna.h"
#include "engine/engine.h"

struct aiectr_sampler;
struct aiectr_session;

/* The totals of all the counters at one moment, in the order of the request. */
struct aiectr_reading {
	/* Set by the caller: tiles that have counted nothing so far may be skipped. */
	bool sparse;
	u64 begin_ns;
	u64 end_ns;
	struct aiectr_ioc_value *values;
};

/* The PC and status of some cores at about one moment. The caller names the cores. */
struct aiectr_core_samples {
	struct aiectr_ioc_core *items;
	u32 count;
	u64 begin_ns;
	u64 end_ns;
};

/* A partition to count in. The module takes its file, and the accel bus one of its contexts. */
struct aiectr_target {
	int fd;
	struct aiectr_context context;
};

/**
 * struct aiectr_device_ops - what differs between the module, amdxdna and the model
 * @new_session: allocates a session that has not started
 * @start: does what the ioctls up to AIECTR_START do; after EBUSY the caller sets the message
 * @read: takes a reading
 * @peek: takes a reading from any thread, while the session's owner goes on using it
 * @stop: frees the counters; @read then gives the final totals
 * @free_session: as aiectr_session_close()
 * @sample_cores: as AIECTR_SAMPLE_CORES
 * @sleep_until: sleeps on the device's clock, and may return early
 * @disarm: as AIECTR_DISARM; NULL where counters cannot outlast the process
 * @close: frees the device
 * @refresh: updates the board's info. The model has neither this nor the next three
 * @attach: makes the counters count in a partition, until that is destroyed
 * @detach: undoes @attach
 * @choose: picks one of the module's devices for the partition at @columns, which may be NULL
 */
struct aiectr_device_ops {
	struct aiectr_session *(*new_session)(struct aiectr_device *device);
	int (*start)(struct aiectr_session *session, const struct aiectr_request *request,
		     struct aiectr_ioc_start *start);
	int (*read)(struct aiectr_session *session, struct aiectr_reading *reading);
	int (*peek)(struct aiectr_session *session, struct aiectr_reading *reading);
	int (*stop)(struct aiectr_session *session);
	void (*free_session)(struct aiectr_session *session);
	int (*sample_cores)(struct aiectr_device *device, struct aiectr_core_samples *samples);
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
	/* The device is the library's own model, which runs in virtual time. */
	bool is_model;
	/* The counts come from a model: the library's, or that of an emulated board. */
	bool modelled;
	/* The source of the clock rate in @info. That rate is zero while it is unknown. */
	const char *clock_source;
};

struct aiectr_device {
	const struct aiectr_device_ops *ops;
	char name[256];
	struct aiectr_board board;
	/* The user named no device, so any on the partition bus will do. */
	bool any;
	/* The device counts only while it is attached to an application's partition. */
	bool follows;
	/* The device is the kernel module, which can sample into a ring. */
	bool has_ring;
	/* On the accel and status buses, the open node of amdxdna; else NULL. */
	const struct aiectr_xdna *xdna;
	/* On the status bus, the state that turns samples into totals; else NULL. */
	struct aiectr_sampler *sampler;
	/* Which partition the user wants; each is -1 for any. */
	long wanted_column;
	pid_t wanted_pid;
	/* For a model: how long one pass of its workload takes. */
	u64 pass_ns;
	bool waits_unknown;
	/* For a replayed trace: a bit for each core event that it did not record. */
	u64 unknown_core_events[2];
	/* The conflict that last made a session fail to start. */
	struct aiectr_ioc_conflict conflict;
	struct aiectr_messages warnings;
};

#define AIECTR_CLASS	    "/sys/class/aiectr"
#define AIECTR_STATUS_BUS   "status"
#define AIECTR_DEVICE_NAMES "/dev/aiectrN, accel:N, status:N or model:FILE"

/* Fills in the name of the machine that we run on, and whether it is emulated. */
void aiectr_board_identify(struct aiectr_board *board);
/* The @sleep_until of a device that runs in real time. */
void aiectr_device_sleep_until(struct aiectr_device *device, u64 time_ns);
/* The @choose of a bus that has only one device. */
int aiectr_device_choose_self(struct aiectr_device *device, const struct aiectr_columns *columns);

static inline bool aiectr_device_is_detached(const struct aiectr_device *device)
{
	return device->board.info.flags & AIECTR_INFO_DETACHED;
}

/* The present clock rate of the attached partition, as the driver gives it; or zero. */
u64 aiectr_device_clock_hz(const struct aiectr_device *device);

/* What @code from AIECTR_ATTACH means to a user. */
const char *aiectr_attach_failure(int code);
/* Fails unless counters can stay armed on the device after this process has ended. */
int aiectr_device_check_keeps(const struct aiectr_device *device);

#endif /* AIECTR_DEVICE_DEVICE_H */
