/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_FOLLOWER_H
#define AIECTR_COLLECT_FOLLOWER_H

#include "device/amd/usage.h"
#include "device/device.h"

/* How often to call aiectr_follower_look(). */
#define AIECTR_LOOK_NS (10 * NSEC_PER_MSEC)

/* A follower brings a device to the partitions of applications that know nothing of us. */
struct aiectr_follower *aiectr_follower_new(struct aiectr_device *device);
void aiectr_follower_free(struct aiectr_follower *follower);
struct aiectr_device *aiectr_follower_device(const struct aiectr_follower *follower);
/* Returns where the follower keeps a session that goes on from one application to the next. */
struct aiectr_session **aiectr_follower_session(struct aiectr_follower *follower);

/*
 * For a device whose counters are yet to start: chooses it, and attaches it if there is a partition
 * now or within @patience_ns. Returns whether there was, or -1.
 */
int aiectr_follower_begin(struct aiectr_follower *follower, u64 patience_ns);
/* Attaches the device if it has no partition and one is there. Returns whether it has one, or -1. */
int aiectr_follower_look(struct aiectr_follower *follower);

/* Lists the partitions and their contexts anew. NULL if the driver does not tell whose they are. */
const struct aiectr_usage *aiectr_follower_list(struct aiectr_follower *follower);

/* What amdxdna has counted in the partition while the device was attached. */
struct aiectr_driver_count {
	u64 commands;
	size_t contexts;
};

void aiectr_follower_restart_count(struct aiectr_follower *follower);
struct aiectr_driver_count aiectr_follower_count(struct aiectr_follower *follower);

/* Adds what the reader of the counts must know of the partition. */
void aiectr_follower_warn(const struct aiectr_follower *follower, struct aiectr_messages *warnings);

/* As aiectr_follower_begin() and _warn(), for one application only. @warnings may be NULL. */
int aiectr_await_partition(struct aiectr_device *device, u64 patience_ns,
			   struct aiectr_messages *warnings);
/* Such as "a partition" or "a partition of process 12". */
struct aiectr_word aiectr_wanted_partition(const struct aiectr_device *device);

#endif
