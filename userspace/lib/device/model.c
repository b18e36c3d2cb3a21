// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * model:FILE runs the engine on the array model, inside the process and in virtual time.
 * status:model:FILE samples the same model as if it had no tile access; a query takes no time.
 */

#include <stdlib.h>

#include "device/amd/status_dump.h"
#include "device/hosted.h"
#include "device/model.h"
#include "device/sampler.h"
#include "device/workload/workload.h"
#include "model/model.h"

/* The DMA status registers of channel 0, on aie2 and aie2p. */
#define SHIM_S2MM    0x1d220
#define SHIM_MM2S    0x1d228
#define MEMTILE_S2MM 0xa0660
#define MEMTILE_MM2S 0xa0680

struct model_device {
	struct aiectr_hosted hosted;
	struct aiectr_workload_file file;
	struct aiectr_model *model;
	u64 now_ns;
	/* When the next status sample is due. */
	u64 due_ns;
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
static void rewind_model(struct model_device *self)
{
	aiectr_model_init(self->model, self->file.workload, self->file.board);
	self->now_ns = 0;
	self->due_ns = 0;
}

static struct aiectr_session *model_new_session(struct aiectr_device *device)
{
	if (!aiectr_hosted_of(device)->sessions)
		rewind_model(from_device(device));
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
	free(device->sampler);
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

	rewind_model(self);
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
	struct model_device *self = from_device(device);
	u32 height = aiectr_engine_height(&hosted->engine);

	pthread_mutex_lock(&device->sampler->lock);
	for (; self->due_ns <= time_ns;
	     self->due_ns += aiectr_sampler_pause_ns(device->sampler, 0)) {
		model_sleep_until(device, self->due_ns);
		for (u32 i = 0; i < aiectr_engine_tiles(&hosted->engine); i++)
			read_tile(hosted, i / height, i % height);
		aiectr_sampler_count(device->sampler, self->due_ns);
	}
	model_sleep_until(device, time_ns);
	pthread_mutex_unlock(&device->sampler->lock);
}

static struct aiectr_session *status_model_new_session(struct aiectr_device *device)
{
	if (!device->sampler->sessions) {
		rewind_model(from_device(device));
		device->sampler->sampled_ns = 0;
	}
	return aiectr_sampler_new_session(device);
}

static int status_model_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	return aiectr_sampler_read(session, reading, aiectr_model_device_now_ns(session->device));
}

static const struct aiectr_device_ops status_model_ops = {
	.new_session = status_model_new_session,
	.start = aiectr_sampler_start,
	.read = status_model_read,
	.peek = status_model_read,
	.stop = aiectr_sampler_stop,
	.free_session = aiectr_sampler_free_session,
	.sample_cores = model_sample_cores,
	.sleep_until = status_model_sleep_until,
	.close = model_close,
};

struct aiectr_device *aiectr_status_model_open(const char *path)
{
	struct aiectr_device *device = aiectr_model_device_open(path);

	if (!device)
		return NULL;
	if (aiectr_hosted_of(device)->engine.chip->vendor_generation == AIECTR_AIE2PS) {
		aiectr_bad_input("%s: a VE2 has no status query; give the workload the board npu1 or npu4",
				 path);
	} else if (!aiectr_sampler_add(device)) {
		device->ops = &status_model_ops;
		device->sampler->columns = device->board.info.columns;
		return device;
	}
	aiectr_device_close(device);
	return NULL;
}
