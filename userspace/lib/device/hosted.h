/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_HOSTED_H
#define AIECTR_DEVICE_HOSTED_H

#include <pthread.h>

#include "device/session.h"
#include "engine/cores.h"

/* A device whose engine runs in this process, on a bus that the library provides. */
struct aiectr_hosted {
	struct aiectr_device device;
	struct aiectr_bus bus;
	struct aiectr_engine engine;
	struct aiectr_backoff cores_backoff;
	/* How many sessions are open. */
	unsigned int sessions;
	/* Protects the engine and the bus, which other threads use through the peek operation. */
	pthread_mutex_t lock;
};

static inline struct aiectr_hosted *aiectr_hosted_of(struct aiectr_device *device)
{
	return container_of(device, struct aiectr_hosted, device);
}

/* Call it with the bus, and the engine's chip, clock and geometry, filled in. */
int aiectr_hosted_init(struct aiectr_hosted *hosted);
void aiectr_hosted_free(struct aiectr_hosted *hosted);

/* These serve as members of struct aiectr_device_ops. */
struct aiectr_session *aiectr_hosted_new_session(struct aiectr_device *device);
int aiectr_hosted_start(struct aiectr_session *session, const struct aiectr_request *request,
			struct aiectr_ioc_start *start);
int aiectr_hosted_read(struct aiectr_session *session, struct aiectr_reading *reading);
int aiectr_hosted_stop(struct aiectr_session *session);
void aiectr_hosted_free_session(struct aiectr_session *session);
int aiectr_hosted_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples);

#endif
