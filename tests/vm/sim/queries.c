// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the amdxdna stand-in tells of itself, and its way to the tiles' registers. */

#include <linux/uaccess.h>

#include "abi.h"
#include "context.h"

enum {
	INFO_STATUS = 0,
	INFO_VERSION = 2,
	INFO_CLOCKS,
	INFO_CONTEXTS = 5
};
enum {
	ARRAY_CONTEXTS = 0,
	ARRAY_TILE_READ = 9
};
enum {
	STATE_TILE_WRITE = 7
};

struct clock {
	char name[16];
	u32 mhz;
	u32 unused;
};

struct context_entry {
	u32 handle;
	u32 first_column;
	u32 columns;
	u32 unused_id;
	s64 pid;
	u64 submitted;
	u64 completed;
	u8 unused[48];
	u32 active;
	u8 unused_rest[52];
	char name[16];
};

static_assert(sizeof(struct sim_xdna_metadata) == 64 && sizeof(struct context_entry) == 160);

#define SHORT_CONTEXT_SIZE 64

struct tile_descriptor {
	u64 pid;
	u32 handle;
	u32 column;
	u32 row;
	u32 offset;
	u32 size;
	u32 zero;
};

static int answer(const struct sim_xdna_info *info, const void *data, size_t size)
{
	if (info->size != size)
		return -EINVAL;
	return copy_to_user(u64_to_user_ptr(info->buffer), data, size) ? -EFAULT : 0;
}

/* VE2 leaves the first rows at zero. */
static int get_metadata(const struct sim_xdna_info *info)
{
	u32 first_core_row = sim_board.shape->first_core_row;
	struct sim_xdna_metadata metadata = {
		.columns = sim_board.shape->columns,
		.rows = aiectr_model_rows(sim_board.shape),
		.core = { sim_board.shape->core_rows, sim_is_ve2() ? 0 : first_core_row },
		.memory = { aiectr_model_rows_of(sim_board.shape, AIECTR_MODEL_MEMTILE),
			    !sim_is_ve2() },
		.shim = { 1 },
	};

	if (!sim_is_ve2())
		sim_status_describe(&metadata);
	return answer(info, &metadata, sizeof(metadata));
}

static int get_clocks(const struct sim_xdna_info *info)
{
	u32 mhz = sim_clock_hz() / 1000000;
	const struct clock ve2[2] = { { "AIE Clock", mhz } };
	const struct clock pci[2] = { { "MP-NPU Clock", 600 }, { "H Clock", mhz } };

	if (sim_is_ve2() && list_empty(&sim_contexts))
		dev_err(sim_device, "violation: the clock query would have taken a partition\n");
	return answer(info, sim_is_ve2() ? ve2 : pci, sizeof(ve2));
}

/* "Active" says that commands are outstanding, not that the context is on the array. */
static struct context_entry describe(const struct sim_context *context)
{
	sim_queue_run(context->queue);
	return (struct context_entry){
		.handle = context->handle,
		.first_column = context->queue->partition->first,
		.columns = context->queue->partition->columns,
		.pid = context->pid,
		.submitted = context->submitted,
		.completed = context->completed,
		.active = sim_board.always_active || context->completed != context->submitted,
	};
}

/* VE2 writes at its own stride, the shorter one here, whatever the caller's is. */
static int list_contexts(struct sim_xdna_array *array)
{
	size_t size = sim_is_ve2() ?
			      offsetof(struct context_entry, name) :
			      min_t(size_t, array->element_size, sizeof(struct context_entry));
	size_t stride = sim_is_ve2() ? size : array->element_size;
	struct sim_context *context;
	u32 count = 0;

	list_for_each_entry(context, &sim_contexts, node) {
		const struct context_entry entry = describe(context);

		if (count == array->count)
			return sim_logged(-ENOSPC);
		if (copy_to_user(u64_to_user_ptr(array->buffer + stride * count++), &entry, size))
			return -EFAULT;
	}
	array->count = count;
	return 0;
}

int sim_xdna_get_info(void __user *argument)
{
	const u32 version[2] = { 1, 1 };
	struct sim_xdna_info info;

	if (copy_from_user(&info, argument, sizeof(info)))
		return -EFAULT;
	if (info.param == SIM_XDNA_METADATA)
		return get_metadata(&info);
	if (info.param == INFO_CLOCKS)
		return get_clocks(&info);
	if (info.param == INFO_VERSION && !sim_is_ve2())
		return answer(&info, version, sizeof(version));
	if (info.param == INFO_STATUS && !sim_is_ve2())
		return sim_status_query(u64_to_user_ptr(info.buffer));
	if (info.param == INFO_CONTEXTS && !sim_is_ve2())
		return list_contexts(
			&(struct sim_xdna_array){ .element_size = SHORT_CONTEXT_SIZE,
						  .count = info.size / SHORT_CONTEXT_SIZE,
						  .buffer = info.buffer });
	return sim_logged(-EOPNOTSUPP);
}

static int reach_tile(const struct tile_descriptor *tile, u32 *value, bool write)
{
	struct sim_context *context;

	list_for_each_entry(context, &sim_contexts, node) {
		if (context->pid != tile->pid || context->handle != tile->handle)
			continue;
		if (!sim_board.tile_access)
			return -EOPNOTSUPP;
		if (context->queue->active != context)
			return sim_is_ve2() ? -EBUSY : -EIO;
		return sim_partition_access(context->queue->partition,
					    ((u64)tile->column << 25) + (tile->row << 20) +
						    tile->offset,
					    value, write);
	}
	return sim_is_ve2() ? -EINVAL : -ENOENT;
}

/* VE2 has the data before the descriptor. PCI has it after, but puts what it reads at the start. */
static int access_tile(u64 address, size_t size, bool write)
{
	void __user *buffer = u64_to_user_ptr(address);
	struct tile_descriptor tile;
	u32 value = 0;
	int err;

	if (!sim_board.tile_access && !sim_is_legacy())
		return sim_logged(-EOPNOTSUPP);
	if (size != sizeof(tile) + sizeof(value))
		return sim_logged(-EINVAL);
	if (copy_from_user(&tile, buffer + (sim_is_ve2() ? sizeof(value) : 0), sizeof(tile)) ||
	    copy_from_user(&value, buffer + (sim_is_ve2() ? 0 : sizeof(tile)), sizeof(value)))
		return -EFAULT;
	/* This is the one refusal that the newer driver does not log. */
	if (tile.zero && !sim_is_legacy())
		return -EINVAL;
	if (tile.size != sizeof(value) || tile.zero)
		return sim_logged(-EINVAL);

	err = reach_tile(&tile, &value, write);
	if (err) {
		atomic64_inc(&sim_tally.refusals);
		return sim_logged(err);
	}
	return !write && copy_to_user(buffer, &value, sizeof(value)) ? -EFAULT : 0;
}

static int get_partition_fd(struct file *file, const struct sim_xdna_array *array)
{
	struct sim_context *context = sim_context_find(file, array->count);
	int fd = context ? sim_partition_get_fd(context->queue->partition) : sim_logged(-EINVAL);

	return fd < 0 ? fd : put_user(fd, (int __user *)u64_to_user_ptr(array->buffer));
}

int sim_xdna_get_array(struct file *file, void __user *argument)
{
	struct sim_xdna_array array;
	int err;

	if (copy_from_user(&array, argument, sizeof(array)))
		return -EFAULT;
	if (array.zero || !array.count || array.count > 1024 || !array.element_size)
		return -EINVAL;

	if (array.param == ARRAY_CONTEXTS)
		err = list_contexts(&array);
	else if (array.param == ARRAY_TILE_READ)
		err = access_tile(array.buffer, (size_t)array.count * array.element_size, false);
	else if (array.param == SIM_XDNA_PARTITION_FD && sim_is_ve2() && sim_board.partition_fd)
		err = get_partition_fd(file, &array);
	else
		err = sim_logged(-EOPNOTSUPP);
	return copy_to_user(argument, &array, sizeof(array)) ? -EFAULT : err;
}

int sim_xdna_set_state(void __user *argument)
{
	struct sim_xdna_info info;

	if (copy_from_user(&info, argument, sizeof(info)))
		return -EFAULT;
	return info.param == STATE_TILE_WRITE ? access_tile(info.buffer, info.size, true) :
						sim_logged(-EOPNOTSUPP);
}
