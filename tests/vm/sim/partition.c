// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Stands in for the partitions of AMD's xilinx-ai-engine driver, and for their files. */

#include <linux/anon_inodes.h>
#include <linux/delay.h>
#include <linux/file.h>
#include <linux/module.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uio.h>

#include "abi.h"
#include "partition.h"

/* No source gives these; they only have to be long enough for a test to run into. */
#define RESET_US	       2000
#define LISTED_WITHOUT_FILE_US 100

LIST_HEAD(sim_partitions);
DEFINE_MUTEX(sim_partitions_lock);

int sim_partition_access(struct sim_partition *partition, u64 address, u32 *value, bool write)
{
	u64 column = address >> 25, row = address >> 20 & 31;
	int err = 0;

	/* The real lock fails thus only when it is contended; here it always does. */
	if (signal_pending(current) || mutex_lock_interruptible(&partition->lock))
		return -EINTR;

	if (sim_mishap_strikes(partition->array) || address % 4 || column >= partition->columns ||
	    row >= aiectr_model_rows(sim_board.shape) ||
	    (row && partition->array->model.gated[column])) {
		atomic64_inc(&sim_tally.refusals);
		err = -EINVAL;
	} else {
		*value = sim_array_access(partition->array, address, write ? value : NULL);
	}
	mutex_unlock(&partition->lock);
	return err;
}

static ssize_t partition_transfer(struct kiocb *iocb, struct iov_iter *iter)
{
	bool write = iov_iter_rw(iter) == WRITE;
	u32 value;
	int err;

	if (iov_iter_count(iter) != sizeof(value)) {
		dev_err(sim_device, "violation: an access of %zu bytes\n", iov_iter_count(iter));
		return -EINVAL;
	}
	if (write && !copy_from_iter_full(&value, sizeof(value), iter))
		return -EFAULT;
	err = sim_partition_access(iocb->ki_filp->private_data, iocb->ki_pos, &value, write);
	if (err)
		return err;
	return write ? sizeof(value) : copy_to_iter(&value, sizeof(value), iter);
}

static long partition_ioctl(struct file *file, unsigned int cmd, unsigned long argument)
{
	struct sim_partition *partition = file->private_data;
	u64 length_ns;

	if (cmd != SIM_PARTITION_RUN_GRAPH)
		return -EINVAL;
	if (get_user(length_ns, (u64 __user *)argument))
		return -EFAULT;
	return sim_clock_sleep(sim_array_play(partition->array, length_ns), U64_MAX) ? -EINTR : 0;
}

static void partition_free(struct sim_partition *partition)
{
	WRITE_ONCE(partition->file, NULL);
	fsleep(LISTED_WITHOUT_FILE_US);
	if (!IS_ERR_OR_NULL(partition->dev))
		device_unregister(partition->dev);
	if (partition->array)
		sim_array_free(partition->array);

	mutex_lock(&sim_partitions_lock);
	list_del(&partition->node);
	mutex_unlock(&sim_partitions_lock);
	kfree(partition);
}

static int partition_file_release(struct inode *inode, struct file *file)
{
	struct sim_partition *partition = file->private_data;
	s64 outstay_ns = ktime_get_boottime_ns() - partition->released_ns;

	if (partition->released_ns) {
		atomic64_inc(&sim_tally.outstayed);
		if (outstay_ns > atomic64_read(&sim_tally.longest_outstay_ns))
			atomic64_set(&sim_tally.longest_outstay_ns, outstay_ns);
	}
	partition_free(partition);
	return 0;
}

static const struct file_operations partition_fops = {
	.owner = THIS_MODULE,
	.read_iter = partition_transfer,
	.write_iter = partition_transfer,
	.unlocked_ioctl = partition_ioctl,
	.release = partition_file_release,
};

/* A reset leaves the registers wiped and the cores parked. */
static void reset(struct sim_partition *partition, enum aiectr_model_event parked, bool gated)
{
	struct aiectr_model *model = &partition->array->model;
	unsigned long flags;

	sim_array_lock(partition->array, &flags);
	aiectr_model_park(model, parked);
	aiectr_model_reset(model);
	for (u32 column = 0; column < partition->columns; column++)
		aiectr_model_gate(model, column, gated);
	sim_array_unlock(partition->array, flags);
}

static int take_columns(struct sim_partition *partition)
{
	const struct sim_partition *other;
	int err = 0;

	mutex_lock(&sim_partitions_lock);
	list_for_each_entry(other, &sim_partitions, node) {
		if (partition->first < other->first + other->columns &&
		    other->first < partition->first + partition->columns)
			err = -EBUSY;
	}
	if (!err)
		list_add_tail(&partition->node, &sim_partitions);
	mutex_unlock(&sim_partitions_lock);
	return err;
}

static ssize_t current_freq_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%llu\n", sim_clock_hz());
}
static DEVICE_ATTR_RO(current_freq);

static struct attribute *partition_attrs[] = { &dev_attr_current_freq.attr, NULL };
ATTRIBUTE_GROUPS(partition);

static struct file *publish(struct sim_partition *partition)
{
	char name[32];

	partition->array = sim_array_new(partition->first, partition->columns);
	if (!partition->array)
		return ERR_PTR(-ENOMEM);
	reset(partition, AIECTR_MODEL_DISABLED, true);

	snprintf(name, sizeof(name), "aiepart_%u_%u", partition->first, partition->columns);
	if (sim_board.flavour == SIM_VE2)
		partition->dev = device_create_with_groups(&sim_aie_node.class, sim_device, 0, NULL,
							   partition_groups, "%s", name);
	if (IS_ERR(partition->dev))
		return ERR_CAST(partition->dev);

	fsleep(LISTED_WITHOUT_FILE_US);
	return anon_inode_getfile(name, &partition_fops, partition, O_RDWR);
}

/* The columns are gated until sim_partition_initialise(). */
struct sim_partition *sim_partition_request(u32 first, u32 columns)
{
	struct sim_partition *partition;
	struct file *file;

	if (!columns || (u64)first + columns > sim_board.shape->columns)
		return ERR_PTR(-EINVAL);
	partition = kzalloc(sizeof(*partition), GFP_KERNEL);
	if (!partition)
		return ERR_PTR(-ENOMEM);
	partition->first = first;
	partition->columns = columns;
	mutex_init(&partition->lock);
	if (take_columns(partition)) {
		kfree(partition);
		return ERR_PTR(-EBUSY);
	}

	file = publish(partition);
	if (IS_ERR(file)) {
		partition_free(partition);
		return ERR_CAST(file);
	}
	file->f_mode |= FMODE_PREAD | FMODE_PWRITE;
	WRITE_ONCE(partition->file, file);
	return partition;
}

static void reset_slowly(struct sim_partition *partition, enum aiectr_model_event parked, bool gated)
{
	mutex_lock(&partition->lock);
	fsleep(RESET_US);
	reset(partition, parked, gated);
	mutex_unlock(&partition->lock);
}

void sim_partition_initialise(struct sim_partition *partition, enum aiectr_model_event parked)
{
	reset_slowly(partition, parked, false);
}

static bool is_counting(struct sim_array *array)
{
	unsigned long flags;
	bool counting;

	counting = aiectr_model_is_counting(sim_array_lock(array, &flags));
	sim_array_unlock(array, flags);
	return counting;
}

/* Returns the owner's reference to the partition's file, for the caller to drop. */
struct file *sim_partition_tear_down(struct sim_partition *partition)
{
	if (is_counting(partition->array))
		atomic64_inc(&sim_tally.armed_at_teardown);
	reset_slowly(partition, AIECTR_MODEL_DISABLED, true);

	if (file_count(partition->file) > 1)
		partition->released_ns = ktime_get_boottime_ns();
	return partition->file;
}

int sim_partition_get_fd(struct sim_partition *partition)
{
	int fd = get_unused_fd_flags(O_CLOEXEC);

	if (fd >= 0)
		fd_install(fd, get_file(partition->file));
	return fd;
}
