/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A device without counters, whose totals are made of samples of the tiles' status registers. */
#ifndef AIECTR_DEVICE_SAMPLER_H
#define AIECTR_DEVICE_SAMPLER_H

#include <pthread.h>

#include "device/session.h"

/* What a shim or a memory tile is sampled for. AIECTR_SAMPLED_EVENT() numbers these as events. */
enum aiectr_sampled_state {
	AIECTR_SAMPLED_TASK,
	/* The channel has a task, and waits for the stream, a lock or a token. */
	AIECTR_SAMPLED_STALLED,
	/* It has a task and is not stalled, so it moves data or waits for memory. */
	AIECTR_SAMPLED_TRANSFER,
	/* No state: the sum of the samples' squared weights, over AIECTR_SQUARES_UNIT. */
	AIECTR_SAMPLED_SQUARES,
};

#define AIECTR_SAMPLED_PORTS		  16
#define AIECTR_SAMPLED_EVENT(state, port) ((state)*AIECTR_SAMPLED_PORTS + (port))
#define AIECTR_SQUARES_UNIT		  1e6

/* One tile at the latest sample. @channels has the MM2S channels' status, then the S2MM ones'. */
struct aiectr_tile_status {
	u32 core;
	u32 pc;
	u32 channels[2 * AIECTR_MEMTILE_CHANNELS];
};

/**
 * struct aiectr_sampler - the state of a device that is sampled
 * @device: that device
 * @lock: protects the rest, where another thread takes the samples
 * @tiles: by column of the partition, and then by physical row
 * @columns: how many columns @tiles has; zero while there is no partition
 * @sessions: those that are open
 * @sampled_ns: the time of the latest sample
 * @error: the errno of a query that failed, which ends the sampling
 * @random: the state of erand48(). The seed is fixed, so that a model's run can be repeated
 */
struct aiectr_sampler {
	struct aiectr_device *device;
	pthread_mutex_t lock;
	struct aiectr_tile_status tiles[AIECTR_MAX_COLUMNS][AIECTR_MAX_ROWS];
	unsigned int columns;
	struct aiectr_sampled_session *sessions;
	u64 sampled_ns;
	int error;
	unsigned short random[3];
};

/* The bits of Core_Status of which one is set during a core's event; zero if none shows it. */
u32 aiectr_core_status_bits(unsigned int event, u32 group_mask);

/* Makes @device one that is sampled. Its close operation frees @device->sampler. */
int aiectr_sampler_add(struct aiectr_device *device);
/* Adds @tiles to the totals, for the time since the sample before. The caller holds the lock. */
void aiectr_sampler_count(struct aiectr_sampler *sampler, u64 time_ns);
/* A random time until the next sample, whose mean is @mean_ns or the least that is allowed. */
u64 aiectr_sampler_pause_ns(struct aiectr_sampler *sampler, u64 mean_ns);
/* Gives the totals as a reading at @now_ns. */
int aiectr_sampler_read(struct aiectr_session *session, struct aiectr_reading *reading, u64 now_ns);

/* These serve as members of struct aiectr_device_ops. */
struct aiectr_session *aiectr_sampler_new_session(struct aiectr_device *device);
int aiectr_sampler_start(struct aiectr_session *session, const struct aiectr_request *request,
			 struct aiectr_ioc_start *start);
int aiectr_sampler_stop(struct aiectr_session *session);
void aiectr_sampler_free_session(struct aiectr_session *session);

#endif /* AIECTR_DEVICE_SAMPLER_H */
