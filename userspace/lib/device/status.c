// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* status:N: an NPU on PCI, which a thread samples through amdxdna's status query. */

#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "base/thread.h"
#include "device/amd/npus.h"
#include "device/amd/status_dump.h"
#include "device/open.h"
#include "device/sampler.h"

/* The share of the time that the thread's queries take. Each holds the driver's device lock. */
#define QUERY_SHARE 0.033
/* Queries take FIRST_SHARE of the time until they have used this, so a short run gets samples. */
#define CREDIT_NS   (20 * NSEC_PER_MSEC)
#define FIRST_SHARE 0.2
/* A query's cost is averaged over about this many, so that one slow query causes no long gap. */
#define COST_QUERIES 16
/* The time slice that the thread asks for, and its longest random delay before a query. */
#define SLICE_NS  (100 * NSEC_PER_USEC)
#define DITHER_NS (10 * NSEC_PER_USEC)

/* The kernel's struct sched_attr, whose header clashes with libc's. */
struct slice_request {
	u32 size;
	u32 unused[5];
	u64 runtime_ns;
	u64 unused_deadline[2];
};

struct status {
	struct aiectr_device device;
	struct aiectr_xdna xdna;
	struct xdna_metadata metadata;
	/* The thread runs while the device is attached. @wakeup wakes it once @stopping is set. */
	pthread_t thread;
	pthread_cond_t wakeup;
	bool stopping;
	u64 cost_ns;
	u64 credit_ns;
};

static struct status *from_device(struct aiectr_device *device)
{
	return container_of(device, struct status, device);
}

static void parse_tile(const struct status *self, const u8 *column, unsigned int row,
		       struct aiectr_tile_status *tile)
{
	unsigned int channels = row ? AIECTR_MEMTILE_CHANNELS : AIECTR_SHIM_DMA_CHANNELS;

	if (row >= self->metadata.core.first_row)
		aiectr_dump_core(&self->metadata, column, row, &tile->core, &tile->pc);
	else
		aiectr_dump_channels(&self->metadata, column, row, tile->channels, channels);
}

/* The caller holds the lock. Once the partition has gone, the dump lacks its columns. */
static void parse(struct status *self, const struct aiectr_status_dump *dump)
{
	const struct aiectr_ioc_info *info = &self->device.board.info;
	struct aiectr_sampler *sampler = self->device.sampler;

	for (sampler->columns = 0; sampler->columns < info->columns; sampler->columns++) {
		const u8 *column = aiectr_dump_column(&self->metadata, dump,
						      info->start_column + sampler->columns);

		if (!column)
			break;
		for (unsigned int row = 0; row < info->first_core_row + info->core_rows; row++)
			parse_tile(self, column, row, &sampler->tiles[sampler->columns][row]);
	}
}

/* The caller holds the lock, which is let go during the query. */
static void take_sample(struct status *self)
{
	struct aiectr_sampler *sampler = self->device.sampler;
	struct aiectr_status_dump dump;
	u64 due_ns, begin_ns, ns;
	int error;

	/*
	 * Without a random delay, a thread that was held up by a submission would always sample the
	 * same phase of a command.
	 */
	due_ns = aiectr_clock_ns() + (u64)(erand48(sampler->random) * DITHER_NS);
	pthread_mutex_unlock(&sampler->lock);
	do
		begin_ns = aiectr_clock_ns();
	while (begin_ns < due_ns);
	error = aiectr_dump_query(&self->xdna, &self->metadata, &dump) ? errno : 0;
	ns = aiectr_clock_ns() - begin_ns;
	pthread_mutex_lock(&sampler->lock);

	sampler->error = error;
	parse(self, &dump);
	aiectr_sampler_count(sampler, begin_ns);
	self->credit_ns -= MIN(ns, self->credit_ns);
	/* Cap an outlier, which comes from preemption and not from the query. */
	ns = MIN(ns, COST_QUERIES * self->cost_ns);
	self->cost_ns = (self->cost_ns * (COST_QUERIES - 1) + ns) / COST_QUERIES + 1;
}

static void *sampling_thread(void *data)
{
	struct status *self = data;
	struct aiectr_sampler *sampler = self->device.sampler;
	struct slice_request slice = { .size = sizeof(slice), .runtime_ns = SLICE_NS };

	/* With slack the timer would fire along with others, such as the application's. */
	prctl(PR_SET_TIMERSLACK, 1);
	/* Since Linux 6.12, a short time slice lets the thread preempt an application that polls. */
	syscall(SYS_sched_setattr, 0, &slice, 0);
	pthread_mutex_lock(&sampler->lock);
	while (!self->stopping && !sampler->error) {
		double share = self->credit_ns ? FIRST_SHARE : QUERY_SHARE;
		u64 mean_ns = (u64)((double)self->cost_ns * (1 / share - 1));
		struct timespec due;

		clock_gettime(CLOCK_MONOTONIC, &due);
		due = aiectr_timespec(due.tv_sec * NSEC_PER_SEC + due.tv_nsec +
				      aiectr_sampler_pause_ns(sampler, mean_ns));
		if (pthread_cond_clockwait(&self->wakeup, &sampler->lock, CLOCK_MONOTONIC, &due))
			take_sample(self);
	}
	pthread_mutex_unlock(&sampler->lock);
	return NULL;
}

static int query(struct status *self, struct aiectr_status_dump *dump)
{
	if (!aiectr_dump_query(&self->xdna, &self->metadata, dump))
		return 0;
	return aiectr_fail(errno, "%s: the status query failed: %s", self->device.name,
			   strerror(errno));
}

static int status_attach(struct aiectr_device *device, const struct aiectr_target *target)
{
	const struct aiectr_columns *columns = &target->context.columns;
	struct aiectr_ioc_info *info = &device->board.info;
	struct status *self = from_device(device);
	struct aiectr_status_dump dump;
	u64 begin_ns;

	if (!aiectr_device_is_detached(device))
		return columns->first == info->start_column ?
			       0 :
			       aiectr_fail(EBUSY, "%s follows another partition", device->name);
	if (columns->count > self->metadata.columns)
		return aiectr_fail(EINVAL, "%s: partition %u_%u is wider than the array",
				   device->name, columns->first, columns->count);
	info->clock_hz = aiectr_xdna_clock_hz(&self->xdna);
	if (!info->clock_hz)
		return aiectr_fail(EIO, "%s: the driver gives no clock rate", device->name);
	begin_ns = aiectr_clock_ns();
	if (query(self, &dump))
		return -1;

	pthread_mutex_lock(&device->sampler->lock);
	info->start_column = columns->first;
	info->columns = columns->count;
	parse(self, &dump);
	device->sampler->sampled_ns = aiectr_clock_ns();
	device->sampler->error = 0;
	self->cost_ns = device->sampler->sampled_ns - begin_ns;
	self->credit_ns = CREDIT_NS;
	self->stopping = false;
	pthread_mutex_unlock(&device->sampler->lock);
	if (aiectr_thread_start(&self->thread, sampling_thread, self))
		return -1;
	info->flags &= ~AIECTR_INFO_DETACHED;
	return 0;
}

static void status_detach(struct aiectr_device *device)
{
	struct status *self = from_device(device);

	if (aiectr_device_is_detached(device))
		return;
	pthread_mutex_lock(&device->sampler->lock);
	self->stopping = true;
	pthread_cond_signal(&self->wakeup);
	pthread_mutex_unlock(&device->sampler->lock);
	pthread_join(self->thread, NULL);

	pthread_mutex_lock(&device->sampler->lock);
	device->sampler->columns = 0;
	pthread_mutex_unlock(&device->sampler->lock);
	device->board.info.flags |= AIECTR_INFO_DETACHED;
	device->board.info.start_column = 0;
	device->board.info.columns = self->metadata.columns;
}

static int status_refresh(struct aiectr_device *device)
{
	bool has_gone;

	pthread_mutex_lock(&device->sampler->lock);
	has_gone = !device->sampler->columns && !device->sampler->error;
	pthread_mutex_unlock(&device->sampler->lock);
	if (has_gone)
		status_detach(device);
	return 0;
}

static int status_read(struct aiectr_session *session, struct aiectr_reading *reading)
{
	return aiectr_sampler_read(session, reading, aiectr_clock_ns());
}

/* The caller chooses these times, so their queries stay out of the totals. */
static int status_sample_cores(struct aiectr_device *device, struct aiectr_core_samples *samples)
{
	const struct aiectr_ioc_info *info = &device->board.info;
	struct status *self = from_device(device);
	struct aiectr_status_dump dump;

	dump.filled = 0;
	samples->begin_ns = aiectr_clock_ns();
	if (!aiectr_device_is_detached(device) && query(self, &dump))
		return -1;
	samples->end_ns = aiectr_clock_ns();

	for (u32 i = 0; i < samples->count; i++) {
		struct aiectr_ioc_core *core = &samples->items[i];
		const u8 *column = aiectr_dump_column(&self->metadata, &dump,
						      info->start_column + core->unit.column);

		*core = (struct aiectr_ioc_core){ .unit = core->unit };
		if (!column || core->unit.column >= info->columns ||
		    core->unit.row >= info->core_rows)
			continue;
		aiectr_dump_core(&self->metadata, column, info->first_core_row + core->unit.row,
				 &core->status, &core->pc);
		core->flags = AIECTR_CORE_HAS_STATUS |
			      (core->status & AIECTR_CORE_IN_RESET ? 0 : AIECTR_CORE_HAS_PC);
	}
	return 0;
}

static void status_close(struct aiectr_device *device)
{
	status_detach(device);
	aiectr_xdna_close(&from_device(device)->xdna);
	free(device->sampler);
	free(from_device(device));
}

static const struct aiectr_device_ops status_ops = {
	.new_session = aiectr_sampler_new_session,
	.start = aiectr_sampler_start,
	.read = status_read,
	.peek = status_read,
	.stop = aiectr_sampler_stop,
	.free_session = aiectr_sampler_free_session,
	.sample_cores = status_sample_cores,
	.sleep_until = aiectr_device_sleep_until,
	.close = status_close,
	.refresh = status_refresh,
	.attach = status_attach,
	.detach = status_detach,
	.choose = aiectr_device_choose_self,
};

static int describe_array(struct status *self, unsigned int number)
{
	const struct aiectr_npu *npu = aiectr_npu_find(self->xdna.pci_device);
	const struct aiectr_chip *chip = npu ? aiectr_chip_find(npu->generation) : NULL;
	struct aiectr_ioc_info *info = &self->device.board.info;
	struct xdna_metadata *metadata = &self->metadata;

	if (!chip)
		return aiectr_fail(EOPNOTSUPP,
				   "status:%u: aiectr knows the status query only of npu1 and the npu4 family",
				   number);
	if (aiectr_xdna_metadata(&self->xdna, metadata))
		return aiectr_fail(errno, "status:%u does not describe its array: %s", number,
				   strerror(errno));
	if (!aiectr_dump_is_known(&self->xdna, metadata))
		return aiectr_fail(EOPNOTSUPP,
				   "status:%u: its firmware's status has a layout that aiectr does not know",
				   number);
	snprintf(info->generation, sizeof(info->generation), "%s", chip->name);
	info->columns = metadata->columns;
	info->first_core_row = metadata->core.first_row;
	info->core_rows = metadata->core.rows;
	info->first_memtile_row = metadata->memory.first_row;
	info->memtile_rows = metadata->memory.rows;
	return 0;
}

struct aiectr_device *aiectr_status_open(unsigned int number)
{
	struct status *self = aiectr_calloc(1, sizeof(*self));
	struct aiectr_device *device;

	if (!self)
		return NULL;
	device = &self->device;
	device->board.info.flags = AIECTR_INFO_DETACHED;
	if (aiectr_xdna_open(number, &self->xdna) || describe_array(self, number) ||
	    aiectr_sampler_add(device)) {
		status_close(device);
		return NULL;
	}

	pthread_cond_init(&self->wakeup, NULL);
	device->ops = &status_ops;
	device->follows = true;
	device->xdna = &self->xdna;
	device->board.clock_source = "driver";
	aiectr_board_identify(&device->board);
	return device;
}
