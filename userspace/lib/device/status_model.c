// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* status:model:FILE: the array model, sampled as if it had no tile access. A query takes no time. */

#include "device/amd/status_dump.h"
#include "device/hosted.h"
#include "device/model.h"
#include "device/sampler.h"
#include "device/status_model.h"

/* The DMA status registers of channel 0, on aie2 and aie2p. */
#define SHIM_S2MM    0x1d220
#define SHIM_MM2S    0x1d228
#define MEMTILE_S2MM 0xa0660
#define MEMTILE_MM2S 0xa0680

struct status_model {
	struct aiectr_device_ops ops;
	const struct aiectr_device_ops *model;
	u64 due_ns;
};

static struct status_model *from_device(struct aiectr_device *device)
{
	return container_of((struct aiectr_device_ops *)device->ops, struct status_model, ops);
}

static void read_tile(struct aiectr_hosted *hosted, u32 column, u32 row)
{
	struct aiectr_tile_status *tile = &hosted->device.sampler->tiles[column][row];
	u32 count = row ? AIECTR_MEMTILE_CHANNELS : AIECTR_SHIM_DMA_CHANNELS;
	u32 base = column << AIECTR_COLUMN_SHIFT | row << AIECTR_ROW_SHIFT;
	struct aiectr_bus *bus = &hosted->bus;

	if (row >= hosted->engine.first_core_row) {
		tile->core = bus->read(bus, base + hosted->engine.chip->core_status);
		return;
	}
	for (u32 i = 0; i < count; i++, base += sizeof(u32)) {
		tile->channels[i] = bus->read(bus, base + (row ? MEMTILE_MM2S : SHIM_MM2S));
		tile->channels[count + i] = bus->read(bus, base + (row ? MEMTILE_S2MM : SHIM_S2MM));
	}
}

static void status_model_sleep_until(struct aiectr_device *device, u64 time_ns)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(device);
	struct status_model *self = from_device(device);
	u32 height = aiectr_engine_height(&hosted->engine);

	pthread_mutex_lock(&device->sampler->lock);
	for (; self->due_ns <= time_ns;
	     self->due_ns += aiectr_sampler_pause_ns(device->sampler, 0)) {
		self->model->sleep_until(device, self->due_ns);
		for (u32 i = 0; i < aiectr_engine_tiles(&hosted->engine); i++)
			read_tile(hosted, i / height, i % height);
		aiectr_sampler_count(device->sampler, self->due_ns);
	}
	self->model->sleep_until(device, time_ns);
	pthread_mutex_unlock(&device->sampler->lock);
}

/* A session of the model's own takes it back to the start of its workload. */
static struct aiectr_session *status_model_new_session(struct aiectr_device *device)
{
	struct status_model *self = from_device(device);

	if (!device->sampler->sessions) {
		struct aiectr_session *first = self->model->new_session(device);

		if (!first)
			return NULL;
		first->device = device;
		self->model->free_session(first);
		self->due_ns = 0;
		device->sampler->sampled_ns = 0;
	}
	return aiectr_sampler_new_session(device);
}

static int status_model_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	return aiectr_sampler_read(session, reading, aiectr_model_device_now_ns(session->device));
}

static void status_model_close(struct aiectr_device *device)
{
	struct status_model *self = from_device(device);

	free(device->sampler);
	self->model->close(device);
	free(self);
}

struct aiectr_device *aiectr_status_model_open(const char *path)
{
	struct aiectr_device *device = aiectr_model_device_open(path);
	struct status_model *self = NULL;

	if (device && aiectr_hosted_of(device)->engine.chip->vendor_generation == AIECTR_AIE2PS)
		aiectr_bad_input("%s: a VE2 has no status query; give the workload the board npu1 or npu4",
				 path);
	else if (device)
		self = aiectr_calloc(1, sizeof(*self));
	if (!self || aiectr_sampler_add(device)) {
		free(self);
		aiectr_device_close(device);
		return NULL;
	}

	self->model = device->ops;
	self->ops = (struct aiectr_device_ops){
		.new_session = status_model_new_session,
		.start = aiectr_sampler_start,
		.read = status_model_read,
		.peek = status_model_read,
		.stop = aiectr_sampler_stop,
		.free_session = aiectr_sampler_free_session,
		.sample_cores = self->model->sample_cores,
		.sleep_until = status_model_sleep_until,
		.close = status_model_close,
	};
	device->ops = &self->ops;
	device->sampler->columns = device->board.info.columns;
	return device;
}
