// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* accel:N: the engine in this process, on amdxdna's ioctls for reading and writing tiles. */

#include "common/clock.h"
#include "devices/hosted.h"
#include "vendor/npus.h"
#include "vendor/tree.h"

/* Firmware changes the rate as it likes, so the engine is told only what no array exceeds. */
#define CEILING_HZ 2000000000ULL

struct accel {
	struct aiectr_hosted hosted;
	struct aiectr_xdna xdna;
	/* Tiles are reached in the name of the context that is on the array. */
	struct aiectr_context context;
	/* An access has failed since that context was chosen. */
	bool in_doubt;
};

static struct accel *from_bus(struct aiectr_bus *bus)
{
	return container_of(bus, struct accel, hosted.bus);
}

static struct accel *from_device(struct aiectr_device *device)
{
	return container_of(device, struct accel, hosted.device);
}

static void note_result(struct accel *accel, int failed)
{
	if (failed) {
		accel->hosted.bus.refused = true;
		accel->in_doubt = true;
	}
}

static u32 bus_read(struct aiectr_bus *bus, u32 address)
{
	struct accel *accel = from_bus(bus);
	u32 value = 0;

	note_result(accel, aiectr_xdna_read(&accel->xdna, &accel->context, address, &value));
	return value;
}

static void bus_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	struct accel *accel = from_bus(bus);

	note_result(accel, aiectr_xdna_write(&accel->xdna, &accel->context, address, value));
}

static u64 bus_now_ns(struct aiectr_bus *bus)
{
	return aiectr_clock_ns();
}

static int accel_refresh(struct aiectr_device *device)
{
	u64 clock_hz = device->board.info.clock_hz;
	struct accel *accel = from_device(device);

	aiectr_engine_describe(&accel->hosted.engine, &device->board.info);
	device->board.info.clock_hz = clock_hz;
	return 0;
}

static void enter(struct accel *accel, const struct aiectr_context *context)
{
	pthread_mutex_lock(&accel->hosted.lock);
	accel->context = *context;
	accel->in_doubt = false;
	aiectr_engine_attach(&accel->hosted.engine, context->columns.first, context->columns.count);
	pthread_mutex_unlock(&accel->hosted.lock);
}

static int accel_attach(struct aiectr_device *device, const struct aiectr_target *target)
{
	const struct aiectr_columns *columns = &target->context.columns;
	struct accel *accel = from_device(device);
	u64 clock_hz;

	if (!accel->hosted.engine.detached)
		return columns->first == accel->context.columns.first ?
			       0 :
			       aiectr_fail(EBUSY, "%s follows another partition", device->name);
	if (columns->count > accel->hosted.engine.columns)
		return aiectr_fail(EINVAL, "%s: partition %u_%u is wider than the array",
				   device->name, columns->first, columns->count);

	clock_hz = aiectr_xdna_clock_hz(&accel->xdna);
	if (!clock_hz)
		return aiectr_fail(EIO, "%s: the driver gives no clock rate", device->name);
	device->board.info.clock_hz = clock_hz;
	enter(accel, &target->context);
	return accel_refresh(device);
}

static void accel_detach(struct aiectr_device *device)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(device);

	pthread_mutex_lock(&hosted->lock);
	aiectr_engine_detach(&hosted->engine);
	pthread_mutex_unlock(&hosted->lock);
	accel_refresh(device);
}

/* A refusal means that another context has taken over the partition, or that all have gone. */
static void resolve_doubt(struct accel *accel)
{
	struct aiectr_context contexts[AIECTR_MOST_CONTEXTS];
	int count = aiectr_xdna_contexts(&accel->xdna, contexts);
	bool any = false;

	for (int i = 0; i < count; i++) {
		const struct aiectr_context *context = &contexts[i];

		if (context->columns.first != accel->context.columns.first)
			continue;
		any = true;
		if (context->active && (context->pid != accel->context.pid ||
					context->handle != accel->context.handle)) {
			enter(accel, context);
			return;
		}
	}
	if (!any)
		accel_detach(&accel->hosted.device);
}

static int accel_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	struct accel *accel = from_device(session->device);

	pthread_mutex_lock(&accel->hosted.lock);
	if (accel->in_doubt && !accel->hosted.engine.detached)
		resolve_doubt(accel);
	pthread_mutex_unlock(&accel->hosted.lock);
	return aiectr_hosted_read(session, reading);
}

/* Resolving a doubt changes the device's info, which is its owner's to do. */
static int accel_peek(struct aiectr_session *session, struct aiectr_reading *reading)
{
	struct accel *accel = from_device(session->device);
	int err;

	pthread_mutex_lock(&accel->hosted.lock);
	if (accel->in_doubt)
		err = aiectr_fail(EAGAIN, "%s: the context has left the array",
				  session->device->name);
	else
		err = aiectr_hosted_read(session, reading);
	pthread_mutex_unlock(&accel->hosted.lock);
	return err;
}

static int accel_choose(struct aiectr_device *device, const struct aiectr_columns *columns)
{
	return 0;
}

static void accel_close(struct aiectr_device *device)
{
	struct accel *accel = from_device(device);

	aiectr_xdna_close(&accel->xdna);
	aiectr_hosted_free(&accel->hosted);
	free(accel);
}

static const struct aiectr_device_ops accel_ops = {
	.new_session = aiectr_hosted_new_session,
	.start = aiectr_hosted_start,
	.read = accel_read,
	.peek = accel_peek,
	.stop = aiectr_hosted_stop,
	.free_session = aiectr_hosted_free_session,
	.sleep_until = aiectr_device_sleep_until,
	.close = accel_close,
	.refresh = accel_refresh,
	.attach = accel_attach,
	.detach = accel_detach,
	.choose = accel_choose,
};

/* No process has the number 0, so these accesses reach no register, and only their errors tell. */
static int probe_access(const struct aiectr_xdna *xdna, unsigned int number)
{
	struct aiectr_context contexts[AIECTR_MOST_CONTEXTS], nobody = { 0 };
	u32 value;

	if (aiectr_xdna_contexts(xdna, contexts) < 0)
		return aiectr_fail(
			EOPNOTSUPP,
			"accel:%u has no tile access: this amdxdna cannot even list its contexts. AMD's own driver, xdna-driver, can",
			number);
	if (aiectr_xdna_read(xdna, &nobody, 0, &value) && errno == EOPNOTSUPP)
		return aiectr_fail(
			EOPNOTSUPP,
			"accel:%u has no tile access in its driver or firmware. It takes AMD's xdna-driver, and on PCI an NPU of the npu4 family with firmware interface 6.24 or later",
			number);
	if (aiectr_xdna_write(xdna, &nobody, 0, 0) && (errno == EACCES || errno == EPERM))
		return aiectr_fail(EACCES, "accel:%u lets only root write to tiles", number);
	return 0;
}

/* VE2's driver leaves the generation, and where the rows are, to the device tree. */
static void read_tree(struct aiectr_engine *engine)
{
	char node[PATH_MAX], generation[4] = "", rows[4];

	if (!aiectr_tree_find(AIECTR_TREE_ARRAY, node) ||
	    aiectr_read_attribute(node, "xlnx,core-rows", rows, sizeof(rows)) != 2)
		return;
	aiectr_read_attribute(node, "xlnx,aie-gen", generation, sizeof(generation));
	engine->chip = aiectr_chip_find((u8)*generation);
	engine->first_core_row = (u8)*rows;
	if (aiectr_read_attribute(node, "xlnx,mem-rows", rows, sizeof(rows)) == 2)
		aiectr_engine_set_memtiles(engine, (u8)rows[0], (u8)rows[1]);
}

static int describe_array(struct accel *accel, unsigned int number)
{
	const struct aiectr_npu *npu = aiectr_npu_find(accel->xdna.pci_device);
	struct aiectr_engine *engine = &accel->hosted.engine;
	struct xdna_metadata metadata;

	if (aiectr_xdna_metadata(&accel->xdna, &metadata))
		return aiectr_fail(errno, "accel:%u does not describe its array: %s", number,
				   strerror(errno));
	*engine = (struct aiectr_engine){
		.clock_hz = CEILING_HZ,
		.columns = metadata.columns,
		.detached = true,
		.first_core_row = metadata.core.first_row,
		.core_rows = metadata.core.rows,
	};

	if (npu) {
		engine->chip = aiectr_chip_find(npu->generation);
		aiectr_engine_set_memtiles(engine, metadata.memory.first_row, metadata.memory.rows);
	} else if (!accel->xdna.pci_device) {
		read_tree(engine);
	}
	if (!engine->chip)
		return aiectr_fail(EOPNOTSUPP,
				   "accel:%u is of a generation whose registers aiectr does not know",
				   number);
	if (!engine->columns || !engine->core_rows || engine->columns > AIECTR_MAX_COLUMNS ||
	    !engine->first_core_row || engine->first_core_row + engine->core_rows > AIECTR_MAX_ROWS)
		return aiectr_fail(
			EIO,
			"accel:%u reports %u columns and %u core rows from row %u, which cannot be",
			number, engine->columns, engine->core_rows, engine->first_core_row);
	return 0;
}

struct aiectr_device *aiectr_accel_open(unsigned int number)
{
	struct accel *accel = aiectr_calloc(1, sizeof(*accel));
	struct aiectr_device *device;

	if (!accel)
		return NULL;
	device = &accel->hosted.device;
	accel->hosted.bus = (struct aiectr_bus){
		.name = "accel",
		.read = bus_read,
		.write = bus_write,
		.read_batch = aiectr_bus_read_each,
		.now_ns = bus_now_ns,
		.clock_check = AIECTR_CHECK_CLOCK_NEVER,
	};
	if (aiectr_xdna_open(number, &accel->xdna) || describe_array(accel, number) ||
	    probe_access(&accel->xdna, number) || aiectr_hosted_init(&accel->hosted)) {
		accel_close(device);
		return NULL;
	}

	device->ops = &accel_ops;
	device->follows = true;
	device->xdna = &accel->xdna;
	device->board.info.clock_hz = 0;
	device->board.clock_source = "driver";
	aiectr_board_identify(&device->board);
	return device;
}
