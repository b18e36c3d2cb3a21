// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The partition bus: registers through the file that AMD's driver makes for each partition. That
 * driver takes its lock against resets and checks the tile's clock at each access. Its exported
 * functions do neither, so we use none of them.
 *
 * The price is that our reference keeps the columns allocated, and the next application fails
 * for as long as we hold it after its owner has let go.
 *
 * zocl drops more references than it holds when it loads the next xclbin, and would take ours. The
 * file does not show which driver lent it, so user space must attach a partition of zocl only from
 * within its owner, and detach before that lets go. The interposer does.
 */

#include <linux/file.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <linux/slab.h>

#include "device.h"
#include "discovery.h"
#include "partition.h"
#include "session.h"
#include "topology.h"
#include "worker.h"

#define NAME_FORMAT "aiepart_%u_%u"

/**
 * struct aiectr_attached - a partition that one or more devices follow, under aiectr_lock
 * @ref: held by each of them
 * @node: in the list of attached partitions
 * @file: the partition. We have one reference, or each device would take another's for the owner's
 * @tile_usage: for the engines of those devices
 */
struct aiectr_attached {
	struct kref ref;
	struct list_head node;
	struct file *file;
	struct aiectr_tile_usage tile_usage[];
};

/**
 * struct aiectr_partition - the bus of one device, under aiectr_lock
 * @bus: for the engine
 * @array: the columns that partitions may have
 * @attached: the partition that is attached, or NULL
 * @columns: the columns of that partition
 * @number: counts the attachments, so that a descriptor can tell that its own has ended
 * @users: how many descriptors are attached
 */
struct aiectr_partition {
	struct aiectr_bus bus;
	struct aiectr_columns array;
	struct aiectr_attached *attached;
	struct aiectr_columns columns;
	u64 number;
	unsigned int users;
};

static LIST_HEAD(attached_list);

static struct aiectr_partition *from_bus(struct aiectr_bus *bus)
{
	return container_of(bus, struct aiectr_partition, bus);
}

/* A longer read would be a memcpy_fromio(), not a series of 32-bit loads. */
static u32 partition_read(struct aiectr_bus *bus, u32 address)
{
	loff_t position = address;
	u32 value = 0;

	if (kernel_read(from_bus(bus)->attached->file, &value, sizeof(value), &position) !=
	    sizeof(value))
		bus->refused = true;
	return value;
}

static void partition_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	loff_t position = address;

	if (kernel_write(from_bus(bus)->attached->file, &value, sizeof(value), &position) !=
	    sizeof(value))
		bus->refused = true;
}

static const struct aiectr_bus partition_accessors = {
	.name = "partition",
	.read = partition_read,
	.write = partition_write,
	.read_batch = aiectr_bus_read_each,
	.now_ns = aiectr_now_ns,
	.clock_check = AIECTR_CHECK_CLOCK_WHILE_WAITING,
};

static struct aiectr_partition *partition_of(const struct aiectr_device *device)
{
	return from_bus(device->engine.bus);
}

/* Anyone can give a regular file such a name, but only a driver can name an anonymous one. */
static bool identify(struct file *file, const struct aiectr_columns *array,
		     struct aiectr_columns *columns)
{
	const struct file_operations *fops = file->f_op;
	const char *name = file->f_path.dentry->d_name.name;
	char text[32];

	if (file_inode(file)->i_sb->s_magic != ANON_INODE_FS_MAGIC ||
	    !(file->f_mode & FMODE_READ) || !(file->f_mode & FMODE_WRITE) || !fops->read_iter ||
	    !fops->write_iter || fops->read || fops->write)
		return false;
	if (sscanf(name, NAME_FORMAT, &columns->first, &columns->count) != 2)
		return false;

	snprintf(text, sizeof(text), NAME_FORMAT, columns->first, columns->count);
	return !strcmp(name, text) && columns->count && columns->first >= array->first &&
	       (u64)columns->first + columns->count <= array->first + array->count;
}

static struct aiectr_attached *get_attached(const struct aiectr_engine *engine, struct file *file)
{
	struct aiectr_attached *attached;

	list_for_each_entry(attached, &attached_list, node) {
		if (attached->file == file) {
			kref_get(&attached->ref);
			return attached;
		}
	}
	attached = kvzalloc(struct_size(attached, tile_usage, aiectr_engine_tiles(engine)),
			    GFP_KERNEL);
	if (!attached)
		return NULL;
	kref_init(&attached->ref);
	attached->file = get_file(file);
	list_add(&attached->node, &attached_list);
	return attached;
}

static void free_attached(struct kref *ref)
{
	struct aiectr_attached *attached = container_of(ref, struct aiectr_attached, ref);

	list_del(&attached->node);
	/* In a worker, fput() would keep the columns for another tick. */
	__fput_sync(attached->file);
	kvfree(attached);
}

static void attach_engine(void *data)
{
	struct aiectr_device *device = data;
	const struct aiectr_partition *partition = partition_of(device);
	const struct aiectr_columns *columns = &partition->columns;

	aiectr_engine_move(&device->engine, columns->first, partition->attached->tile_usage);
	aiectr_engine_attach(&device->engine, columns->first, columns->count);
}

/* AMD's driver tears a partition down before it drops its own reference. */
static bool is_torn_down(const struct aiectr_partition *partition)
{
	return file_count(partition->attached->file) == 1;
}

static void release_partition(void *data)
{
	struct aiectr_device *device = data;
	struct aiectr_partition *partition = partition_of(device);

	aiectr_engine_detach(&device->engine, is_torn_down(partition));
	aiectr_engine_move(&device->engine, partition->columns.first, device->tile_usage);
	kref_put(&partition->attached->ref, free_attached);
	partition->attached = NULL;
	partition->users = 0;
	partition->number++;
}

static void partition_release_if_unused(struct aiectr_device *device)
{
	struct aiectr_partition *partition = partition_of(device);

	lockdep_assert_held(&aiectr_lock);

	if (!partition->attached)
		return;
	if (!is_torn_down(partition) && !device->gone &&
	    (partition->users || aiectr_sessions_keep(device)))
		return;

	aiectr_in_worker(device, release_partition, device);
	/* No process is left to attach these sessions to another partition. */
	aiectr_sessions_stop(device, AIECTR_START_KEEP);
}

static int partition_attach(struct aiectr_device *device, struct file *file, u64 *id)
{
	struct aiectr_partition *partition = partition_of(device);
	struct aiectr_columns columns;

	if (!identify(file, &partition->array, &columns))
		return -EINVAL;

	partition_release_if_unused(device);
	if (partition->attached && partition->attached->file != file)
		return -EBUSY;
	if (!partition->attached) {
		partition->attached = get_attached(&device->engine, file);
		if (!partition->attached)
			return -ENOMEM;
		partition->columns = columns;
		partition->number++;
		aiectr_in_worker(device, attach_engine, device);
		aiectr_poll_soon(device);
	}
	partition->users += *id != partition->number;
	*id = partition->number;
	return 0;
}

static void partition_detach(struct aiectr_device *device, u64 *id)
{
	struct aiectr_partition *partition = partition_of(device);

	if (*id && *id == partition->number)
		partition->users--;
	*id = 0;
	partition_release_if_unused(device);
}

static int partition_add_device(const struct aiectr_device *device)
{
	return aiectr_discovery_add_after(device->dev.parent);
}

static const struct aiectr_bus_ops partition_ops = {
	.sleeps = true,
	/* Only the poll notices that the owner has closed the partition. */
	.fixed_poll_ms = AIECTR_WAITING_POLL_MS,
	.attach = partition_attach,
	.detach = partition_detach,
	.release_if_unused = partition_release_if_unused,
	.add_device = partition_add_device,
};

static int partition_probe(struct platform_device *pdev)
{
	struct aiectr_engine engine = { .detached = true };
	struct aiectr_partition *partition;
	struct device *dev = &pdev->dev;
	struct device_node *array;
	phys_addr_t base;
	int err;

	array = aiectr_find_array();
	if (!array)
		return -ENODEV;
	err = aiectr_topology_read(dev, array, NULL, &engine, &base);
	of_node_put(array);
	if (err)
		return err;

	partition = devm_kzalloc(dev, sizeof(*partition), GFP_KERNEL);
	if (!partition)
		return -ENOMEM;
	partition->bus = partition_accessors;
	partition->array = (struct aiectr_columns){ engine.start_column, engine.columns };

	engine.bus = &partition->bus;
	return devm_aiectr_device_add(dev, &engine, &partition_ops);
}

struct platform_driver aiectr_partition_driver = {
	.probe = partition_probe,
	.driver = {
		.name = AIECTR_PARTITION_DRIVER,
		.probe_type = PROBE_FORCE_SYNCHRONOUS,
	},
};
