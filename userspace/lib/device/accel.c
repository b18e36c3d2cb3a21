// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* accel:N: the engine in this process, on amdxdna's ioctls for reading and writing tiles. */

#include <linux/capability.h>

#include "base/clock.h"
#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/claim.h"
#include "device/hosted.h"
#include "device/open.h"

/* Firmware changes the clock at any time, so the engine is given an upper bound. */
#define MAX_CLOCK_HZ 2000000000ULL

struct accel {
	struct aiectr_hosted hosted;
	struct aiectr_xdna xdna;
	struct aiectr_claim claim;
	/* Each tile access names a context, which must be the one that is now on the array. */
	struct aiectr_context context;
	/* An access has failed, and no context has been found on the array since. */
	bool needs_search;
	/* Command count at the last failed search, which is repeated only once that changes. */
	u64 commands_at_search;
	/* A search has failed since the context was last on the array. */
	bool was_absent;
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
		accel->needs_search = true;
		accel->commands_at_search = 0;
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

static void use_context(struct accel *accel, const struct aiectr_context *context)
{
	pthread_mutex_lock(&accel->hosted.lock);
	accel->context = *context;
	accel->needs_search = false;
	accel->was_absent = false;
	aiectr_engine_attach(&accel->hosted.engine, context->columns.first, context->columns.count);
	pthread_mutex_unlock(&accel->hosted.lock);
}

/* A shim always has a clock, so this fails only for a context that is not on the array. */
static int read_shim(const struct accel *accel, const struct aiectr_context *context)
{
	u32 value;

	return aiectr_xdna_read(&accel->xdna, context,
				accel->hosted.engine.chip->modules[AIECTR_MODULE_SHIM].counter,
				&value);
}

static int fail_no_tile_access(const char *name)
{
	return aiectr_fail(
		EOPNOTSUPP,
		"%s has no tile access in its driver or firmware. It takes AMD's xdna-driver 1.8 or later, and on PCI an NPU of the npu4 family with firmware interface 6.24 or later. On PCI, --device status:N needs none",
		name);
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

	/* The legacy PCI driver reveals a lack of tile access only for a real context. */
	if (accel->xdna.pci_device && accel->xdna.is_legacy && read_shim(accel, &target->context) &&
	    errno == EOPNOTSUPP)
		return fail_no_tile_access(device->name);

	clock_hz = aiectr_xdna_clock_hz(&accel->xdna);
	if (!clock_hz)
		return aiectr_fail(EIO, "%s: the driver gives no clock rate", device->name);
	device->board.info.clock_hz = clock_hz;
	aiectr_claim_make(&accel->claim, &accel->hosted.engine, columns->first);
	use_context(accel, &target->context);
	return accel_refresh(device);
}

static void accel_detach(struct aiectr_device *device)
{
	struct aiectr_hosted *hosted = aiectr_hosted_of(device);

	pthread_mutex_lock(&hosted->lock);
	aiectr_engine_detach(&hosted->engine, false);
	aiectr_claim_drop(&from_device(device)->claim, &hosted->engine);
	pthread_mutex_unlock(&hosted->lock);
	accel_refresh(device);
}

/* Tries the contexts that the driver calls @active, or the others. Returns whether one was there. */
static bool try_contexts(struct accel *accel, const struct aiectr_context *contexts, int count,
			 bool active)
{
	for (const struct aiectr_context *context = contexts; context < contexts + count;
	     context++) {
		if (context->columns.first != accel->context.columns.first || !context->submitted ||
		    context->active != active || read_shim(accel, context))
			continue;
		/* If it is the same context, the engine keeps its back-off. */
		if (accel->was_absent || !aiectr_is_same_context(context, &accel->context))
			use_context(accel, context);
		accel->needs_search = false;
		return true;
	}
	return false;
}

/*
 * A refused access may mean that another context has taken over the partition, or that all have
 * gone. The driver logs each read for a context that is not on the array, so a search is repeated
 * only after a command has been submitted or completed.
 */
static void find_resident(struct accel *accel)
{
	struct aiectr_context contexts[AIECTR_MAX_CONTEXTS];
	int count = aiectr_xdna_contexts(&accel->xdna, contexts);
	u64 commands = 0;

	for (int i = 0; i < count; i++) {
		if (contexts[i].columns.first == accel->context.columns.first)
			commands += 1 + contexts[i].submitted + contexts[i].completed;
	}
	if (!commands) {
		aiectr_engine_detach(&accel->hosted.engine, true);
		aiectr_claim_drop(&accel->claim, &accel->hosted.engine);
		accel_refresh(&accel->hosted.device);
	} else if (commands != accel->commands_at_search &&
		   !try_contexts(accel, contexts, count, true) &&
		   !try_contexts(accel, contexts, count, false)) {
		accel->commands_at_search = commands;
		accel->was_absent = true;
	}
}

/* All sessions of a run have the same priority, so only the first claims the partition. */
static int accel_start(struct aiectr_session *session, const struct aiectr_request *request,
		       struct aiectr_ioc_start *start)
{
	u32 priority = start->flags & AIECTR_START_PRIORITY_MASK;
	struct accel *accel = from_device(session->device);
	struct aiectr_engine *engine = &accel->hosted.engine;

	if (priority == accel->claim.priority || engine->running)
		return aiectr_hosted_start(session, request, start);
	accel->claim.priority = priority;
	if (engine->detached || aiectr_claim_make(&accel->claim, engine, engine->start_column) ||
	    (start->flags & AIECTR_START_WAIT))
		return aiectr_hosted_start(session, request, start);

	aiectr_claim_drop(&accel->claim, engine);
	accel->claim.priority = 0;
	start->conflict = (struct aiectr_ioc_conflict){
		.unit = request->counters->unit,
		.resource = AIECTR_RESOURCE_COUNTER,
		.holder = AIECTR_HOLDER_SESSION,
	};
	return aiectr_fail(EBUSY, "%s is busy", session->device->name);
}

static void search_if_needed(struct accel *accel)
{
	pthread_mutex_lock(&accel->hosted.lock);
	if (accel->needs_search && !accel->hosted.engine.detached)
		find_resident(accel);
	aiectr_claim_renew(&accel->claim, &accel->hosted.engine);
	pthread_mutex_unlock(&accel->hosted.lock);
}

static int accel_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	search_if_needed(from_device(session->device));
	return aiectr_hosted_read(session, reading);
}

static int accel_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples)
{
	search_if_needed(from_device(device));
	return aiectr_hosted_sample_cores(device, samples);
}

/* Searching for the resident context changes the device's info, so only its owner's thread may. */
static int accel_peek(struct aiectr_session *session, struct aiectr_reading *reading)
{
	struct accel *accel = from_device(session->device);
	int err;

	pthread_mutex_lock(&accel->hosted.lock);
	if (accel->needs_search)
		err = aiectr_fail(EAGAIN, "%s: the context has left the array",
				  session->device->name);
	else
		err = aiectr_hosted_read(session, reading);
	pthread_mutex_unlock(&accel->hosted.lock);
	return err;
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
	.start = accel_start,
	.read = accel_read,
	.peek = accel_peek,
	.stop = aiectr_hosted_stop,
	.free_session = aiectr_hosted_free_session,
	.sample_cores = accel_sample_cores,
	.sleep_until = aiectr_device_sleep_until,
	.close = accel_close,
	.refresh = accel_refresh,
	.attach = accel_attach,
	.detach = accel_detach,
	.choose = aiectr_device_choose_self,
};

static bool may_write_tiles(void)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];

	return !syscall(SYS_capget, &header, sets) &&
	       (sets[CAP_TO_INDEX(CAP_SYS_ADMIN)].effective & CAP_TO_MASK(CAP_SYS_ADMIN));
}

static int check_access(const struct aiectr_xdna *xdna, unsigned int number)
{
	struct aiectr_context contexts[AIECTR_MAX_CONTEXTS];
	char name[16];

	snprintf(name, sizeof(name), "accel:%u", number);
	if (aiectr_xdna_contexts(xdna, contexts) < 0)
		return aiectr_fail(
			EOPNOTSUPP,
			"%s has no tile access: this amdxdna cannot even list its contexts. It takes AMD's xdna-driver 1.8 or later",
			name);
	if (aiectr_xdna_lacks_tile_access(xdna))
		return fail_no_tile_access(name);
	if (!may_write_tiles())
		return aiectr_fail(EACCES, "%s lets only root write to tiles", name);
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
		.clock_hz = MAX_CLOCK_HZ,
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
		.now_ns = bus_now_ns,
		.clock_check = AIECTR_CHECK_CLOCK_NEVER,
	};
	if (aiectr_xdna_open(number, &accel->xdna) || describe_array(accel, number) ||
	    check_access(&accel->xdna, number) || aiectr_hosted_init(&accel->hosted)) {
		accel_close(device);
		return NULL;
	}

	accel->claim.fd = accel->xdna.fd;
	device->ops = &accel_ops;
	device->follows = true;
	device->xdna = &accel->xdna;
	device->board.info.clock_hz = 0;
	device->board.clock_source = "driver";
	aiectr_board_identify(&device->board);
	return device;
}
