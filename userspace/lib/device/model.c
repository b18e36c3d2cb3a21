// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* model:FILE: the engine on the array model, inside the process and in virtual time. */

#include <stdlib.h>

#include "device/hosted.h"
#include "device/model.h"
#include "device/workload/workload.h"
#include "model/model.h"

struct model_device {
	struct aiectr_hosted hosted;
	struct aiectr_workload_file file;
	struct aiectr_model *model;
	u64 now_ns;
};

static struct model_device *from_bus(struct aiectr_bus *bus)
{
	return container_of(bus, struct model_device, hosted.bus);
}

static struct model_device *from_device(struct aiectr_device *device)
{
	return container_of(device, struct model_device, hosted.device);
}

static u32 bus_read(struct aiectr_bus *bus, u32 address)
{
	return aiectr_model_read(from_bus(bus)->model, address);
}

static void bus_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	aiectr_model_write(from_bus(bus)->model, address, value);
}

static u64 bus_now_ns(struct aiectr_bus *bus)
{
	return from_bus(bus)->now_ns;
}

static int check_violations(const struct model_device *self)
{
	if (!self->model->violations)
		return 0;
	return aiectr_fail(EIO, "%s: model violation: %s at %#x", self->hosted.device.name,
			   self->model->violation, self->model->violation_address);
}

/* Each run begins at the start of the workload. */
static struct aiectr_session *model_new_session(struct aiectr_device *device)
{
	struct model_device *self = from_device(device);

	if (!self->hosted.sessions) {
		aiectr_model_init(self->model, self->file.workload, self->file.board);
		self->now_ns = 0;
	}
	return aiectr_hosted_new_session(device);
}

static int model_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	aiectr_hosted_read(session, reading);
	return check_violations(from_device(session->device));
}

static int model_stop(struct aiectr_session *session)
{
	aiectr_hosted_stop(session);
	return check_violations(from_device(session->device));
}

static int model_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples)
{
	return aiectr_hosted_sample_cores(device, samples) ? -1 :
							     check_violations(from_device(device));
}

static void model_sleep_until(struct aiectr_device *device, u64 time_ns)
{
	struct model_device *self = from_device(device);

	if (time_ns <= self->now_ns)
		return;
	pthread_mutex_lock(&self->hosted.lock);
	self->now_ns = time_ns;
	/* A cycle is shorter than a nanosecond, and a pass must end on its own last cycle. */
	self->model->now = time_ns == device->pass_ns ? self->file.pass_cycles :
							time_ns * AIECTR_MODEL_CLOCK_MHZ / 1000;
	pthread_mutex_unlock(&self->hosted.lock);
}

u64 aiectr_model_device_now_ns(struct aiectr_device *device)
{
	struct model_device *self = from_device(device);
	u64 now_ns;

	pthread_mutex_lock(&self->hosted.lock);
	now_ns = self->now_ns;
	pthread_mutex_unlock(&self->hosted.lock);
	return now_ns;
}

static void model_close(struct aiectr_device *device)
{
	struct model_device *self = from_device(device);

	aiectr_hosted_free(&self->hosted);
	free(self->model);
	aiectr_workload_free(&self->file);
	free(self);
}

static const struct aiectr_device_ops model_ops = {
	.new_session = model_new_session,
	.start = aiectr_hosted_start,
	.read = model_read,
	.peek = aiectr_hosted_read,
	.stop = model_stop,
	.free_session = aiectr_hosted_free_session,
	.sample_cores = model_sample_cores,
	.sleep_until = model_sleep_until,
	.close = model_close,
};

static struct aiectr_engine engine_for(const struct aiectr_model_shape *board)
{
	return (struct aiectr_engine){
		.chip = aiectr_chip_find(board->vendor_generation),
		.clock_hz = AIECTR_MODEL_CLOCK_MHZ * 1000000ULL,
		.columns = board->columns,
		.first_memtile_row = 1,
		.memtile_rows = aiectr_model_rows_of(board, AIECTR_MODEL_MEMTILE),
		.first_core_row = board->first_core_row,
		.core_rows = board->core_rows,
	};
}

struct aiectr_device *aiectr_model_device_open(const char *path)
{
	struct model_device *self = aiectr_calloc(1, sizeof(*self));
	struct aiectr_device *device;

	if (!self)
		return NULL;
	device = &self->hosted.device;
	if (!aiectr_workload_load(path, &self->file)) {
		self->model = aiectr_calloc(1, aiectr_model_size_for(self->file.workload,
								     self->file.board));
		self->hosted.engine = engine_for(self->file.board);
	}

	self->hosted.bus = (struct aiectr_bus){
		.name = "model",
		.read = bus_read,
		.write = bus_write,
		.now_ns = bus_now_ns,
	};
	if (!self->model || aiectr_hosted_init(&self->hosted)) {
		model_close(device);
		return NULL;
	}

	aiectr_model_init(self->model, self->file.workload, self->file.board);
	device->ops = &model_ops;
	device->pass_ns = (self->file.pass_cycles * 1000 + AIECTR_MODEL_CLOCK_MHZ - 1) /
			  AIECTR_MODEL_CLOCK_MHZ;
	device->waits_unknown = self->file.waits_unknown;
	memcpy(device->unknown_core_events, self->file.unknown_core_events,
	       sizeof(device->unknown_core_events));
	aiectr_messages_add_all(&device->warnings, &self->file.warnings);
	snprintf(device->board.name, sizeof(device->board.name), "model of a %s, playing %s",
		 self->file.board->title, path);
	device->board.is_model = true;
	device->board.modelled = true;
	device->board.clock_source = "assumed";
	return device;
}
