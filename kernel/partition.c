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

#include "device.h"
#include "discovery.h"
#include "partition.h"
#include "session.h"
#include "topology.h"
#include "worker.h"

#define NAME_FORMAT "aiepart_%u_%u"

/**
 * struct aiectr_partition - the bus of one device, under that device's lock
 * @bus: for the engine
 * @array: the columns that partitions may have
 * @file: the partition that is attached, or NULL
 * @columns: the columns of that partition
 * @number: counts the attachments, so that a descriptor can tell that its own has ended
 * @users: how many descriptors are attached
 * @node: in the list of attached partitions
 */
struct aiectr_partition {
	struct aiectr_bus bus;
	struct aiectr_columns array;
	struct file *file;
	struct aiectr_columns columns;
	u64 number;
	unsigned int users;
	struct list_head node;
};

/*
 * One file is attached to one device at most. With two references, each device would take the
 * other's for the owner's, and neither would release it.
 */
static LIST_HEAD(attached);
static DEFINE_MUTEX(attached_lock);

static struct aiectr_partition *from_bus(struct aiectr_bus *bus)
{
	return container_of(bus, struct aiectr_partition, bus);
}

/* A longer read would be a memcpy_fromio(), not a series of 32-bit loads. */
static u32 partition_read(struct aiectr_bus *bus, u32 address)
{
	loff_t position = address;
	u32 value = 0;

	if (kernel_read(from_bus(bus)->file, &value, sizeof(value), &position) != sizeof(value))
		bus->refused = true;
	return value;
}

static void partition_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	loff_t position = address;

	if (kernel_write(from_bus(bus)->file, &value, sizeof(value), &position) != sizeof(value))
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

static int add_attached(struct aiectr_partition *partition, struct file *file)
{
	struct aiectr_partition *other;
	int err = 0;

	mutex_lock(&attached_lock);
	list_for_each_entry(other, &attached, node) {
		if (other->file == file)
			err = -EEXIST;
	}
	if (!err) {
		partition->file = get_file(file);
		list_add(&partition->node, &attached);
	}
	mutex_unlock(&attached_lock);
	return err;
}

static void attach_engine(void *data)
{
	struct aiectr_device *device = data;
	const struct aiectr_columns *columns = &partition_of(device)->columns;

	aiectr_engine_attach(&device->engine, columns->first, columns->count);
}

/* AMD's driver tears a partition down before it drops its own reference. */
static bool is_torn_down(const struct aiectr_partition *partition)
{
	return file_count(partition->file) == 1;
}

static void release_partition(void *data)
{
	struct aiectr_device *device = data;
	struct aiectr_partition *partition = partition_of(device);

	aiectr_engine_detach(&device->engine, is_torn_down(partition));
	mutex_lock(&attached_lock);
	list_del(&partition->node);
	mutex_unlock(&attached_lock);

	/* In a worker, fput() would keep the columns for another tick. */
	__fput_sync(partition->file);
	partition->file = NULL;
	partition->users = 0;
	partition->number++;
}

static void partition_release_if_unused(struct aiectr_device *device)
{
	struct aiectr_partition *partition = partition_of(device);

	lockdep_assert_held(&device->lock);

	if (!partition->file)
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
	int err;

	if (!identify(file, &partition->array, &columns))
		return -EINVAL;

	partition_release_if_unused(device);
	if (partition->file && partition->file != file)
		return -EBUSY;
	if (!partition->file) {
		err = add_attached(partition, file);
		if (err)
			return err;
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
