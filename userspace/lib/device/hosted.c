// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sessions on an engine that runs in this process. In the kernel, the module does this job. */

#include <stdlib.h>
#include <unistd.h>

#include "device/hosted.h"

struct hosted_session {
	struct aiectr_session session;
	struct aiectr_arming arming;
	void *storage;
	/* The counters, in the order of the request. */
	struct aiectr_ioc_unit *units;
};

static struct hosted_session *from_session(struct aiectr_session *session)
{
	return container_of(session, struct hosted_session, session);
}

int aiectr_hosted_init(struct aiectr_hosted *hosted)
{
	struct aiectr_engine *engine = &hosted->engine;

	hosted->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
	hosted->bus.read_batch = aiectr_bus_read_each;
	engine->bus = &hosted->bus;
	engine->tile_usage = aiectr_calloc(aiectr_engine_tiles(engine), sizeof(*engine->tile_usage));
	aiectr_engine_describe(engine, &hosted->device.board.info);
	return engine->tile_usage ? 0 : -1;
}

void aiectr_hosted_free(struct aiectr_hosted *hosted)
{
	free(hosted->engine.tile_usage);
}

struct aiectr_session *aiectr_hosted_new_session(struct aiectr_device *device)
{
	struct hosted_session *self = aiectr_calloc(1, sizeof(*self));

	if (!self)
		return NULL;
	aiectr_hosted_of(device)->sessions++;
	return &self->session;
}

static void free_storage(struct hosted_session *self)
{
	aiectr_hosted_stop(&self->session);
	free(self->storage);
	free(self->units);
}

void aiectr_hosted_free_session(struct aiectr_session *session)
{
	aiectr_hosted_of(session->device)->sessions--;
	free_storage(from_session(session));
	free(from_session(session));
}

int aiectr_hosted_start(struct aiectr_session *session, const struct aiectr_request *request,
			struct aiectr_ioc_start *start)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(session->device);
	struct aiectr_engine *engine = &hosted->engine;
	struct hosted_session *self = from_session(session);
	struct aiectr_arming *holder = NULL;
	int err;

	free_storage(self);
	self->storage = aiectr_calloc(1, aiectr_arming_size(engine, request->counter_count));
	self->units = aiectr_calloc(request->counter_count, sizeof(*self->units));
	if (!self->storage || !self->units)
		return -1;
	for (u32 i = 0; i < request->counter_count; i++)
		self->units[i] = request->counters[i].unit;

	pthread_mutex_lock(&hosted->lock);
	err = aiectr_arming_init(&self->arming, engine, self->storage, request);
	if (!err)
		err = aiectr_arming_start(&self->arming, start->flags & AIECTR_START_FORCE,
					  &start->conflict, &holder);
	pthread_mutex_unlock(&hosted->lock);
	if (holder)
		start->conflict.pid = getpid();
	if (err)
		return aiectr_fail(-err, "%s: cannot start the counters: %s", session->device->name,
				   strerror(-err));
	return 0;
}

int aiectr_hosted_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(session->device);
	struct hosted_session *self = from_session(session);

	pthread_mutex_lock(&hosted->lock);
	if (reading->sparse)
		aiectr_arming_sample_sparse(&self->arming);
	else
		aiectr_arming_sample(&self->arming);
	for (u32 i = 0; i < session->counter_count; i++)
		reading->values[i] = aiectr_arming_value(&self->arming, self->units[i]);
	reading->begin_ns = self->arming.begin_ns;
	reading->end_ns = self->arming.end_ns;
	pthread_mutex_unlock(&hosted->lock);
	return 0;
}

int aiectr_hosted_stop(struct aiectr_session *session)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(session->device);

	pthread_mutex_lock(&hosted->lock);
	aiectr_arming_stop(&from_session(session)->arming);
	pthread_mutex_unlock(&hosted->lock);
	return 0;
}

int aiectr_hosted_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(device);
	int err;

	pthread_mutex_lock(&hosted->lock);
	samples->begin_ns = hosted->bus.now_ns(&hosted->bus);
	err = aiectr_engine_sample_cores(&hosted->engine, &hosted->cores_backoff, samples->items,
					 samples->count);
	samples->end_ns = hosted->bus.now_ns(&hosted->bus);
	pthread_mutex_unlock(&hosted->lock);
	if (err)
		return aiectr_fail(-err, "%s: cannot sample the cores: %s", device->name,
				   strerror(-err));
	return 0;
}
