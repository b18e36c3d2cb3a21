// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /sys/devices/aiectr_sim/: lets a test do to the array what the rest of a board would. */

#include <linux/kernel.h>
#include <linux/of.h>
#include <linux/of_platform.h>
#include <linux/platform_device.h>

#include "sim.h"

struct register_access {
	bool write;
	bool known;
	u32 value;
};

static u32 selected;

static ssize_t address_store(struct device *dev, struct device_attribute *attr, const char *buf,
			     size_t size)
{
	return kstrtou32(buf, 0, &selected) ?: size;
}
static DEVICE_ATTR_WO(address);

static void access_selected(struct sim_array *array, void *data)
{
	u32 address = selected - (array->first_column << 25);
	struct register_access *access = data;

	if (access->write)
		access->known |= aiectr_model_poke(&array->model, address, access->value);
	else
		access->known |= aiectr_model_peek(&array->model, address, &access->value);
}

static ssize_t value_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct register_access access = { .write = false };

	sim_arrays_visit(access_selected, &access);
	return access.known ? sysfs_emit(buf, "0x%08x\n", access.value) : -ENXIO;
}

static ssize_t value_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	struct register_access access = { .write = true };

	if (kstrtou32(buf, 0, &access.value))
		return -EINVAL;
	sim_arrays_visit(access_selected, &access);
	return access.known ? size : -ENXIO;
}
static DEVICE_ATTR_RW(value);

static void reset(struct sim_array *array, void *data)
{
	aiectr_model_reset(&array->model);
}

static ssize_t reset_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	sim_arrays_visit(reset, NULL);
	return size;
}
static DEVICE_ATTR_WO(reset);

static ssize_t restart_store(struct device *dev, struct device_attribute *attr, const char *buf,
			     size_t size)
{
	unsigned int workload;

	return kstrtouint(buf, 0, &workload) ?: sim_restart(workload) ?: size;
}
static DEVICE_ATTR_WO(restart);

static ssize_t zocl_unload_store(struct device *dev, struct device_attribute *attr, const char *buf,
				 size_t size)
{
	return sim_zocl_unload() ?: size;
}
static DEVICE_ATTR_WO(zocl_unload);

static ssize_t clock_divider_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", sim_clock_divider());
}

static ssize_t clock_divider_store(struct device *dev, struct device_attribute *attr,
				   const char *buf, size_t size)
{
	u8 divider;

	if (kstrtou8(buf, 0, &divider) || !divider)
		return -EINVAL;
	sim_clock_set_divider(divider);
	sim_commands_reschedule();
	return size;
}
static DEVICE_ATTR_RW(clock_divider);

static void gate(struct sim_array *array, void *data)
{
	u64 columns = *(u64 *)data >> array->first_column;

	for (u32 column = 0; column < array->model.shape.columns; column++)
		aiectr_model_gate(&array->model, column, columns & BIT_ULL(column));
}

/* A bit for each column that has no clock. */
static ssize_t gated_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	u64 columns;

	if (kstrtou64(buf, 0, &columns))
		return -EINVAL;
	sim_arrays_visit(gate, &columns);
	return size;
}
static DEVICE_ATTR_WO(gated);

/* Debian's kernels cannot apply overlays, so AMD's node comes and goes by its status. */
static ssize_t node_store(struct device *dev, struct device_attribute *attr, const char *buf,
			  size_t size)
{
	struct device_node *node = of_find_node_by_path("/ai-engine");
	struct property *status = of_find_property(node, "status", NULL);
	struct platform_device *pdev = of_find_device_by_node(node);
	bool present;
	int err;

	err = status ? kstrtobool(buf, &present) : -ENODEV;
	if (!err) {
		status->value = present ? "okay" : "fail";
		if (present)
			of_platform_device_create(node, NULL, NULL);
		else if (pdev)
			of_platform_device_destroy(&pdev->dev, NULL);
	}
	platform_device_put(pdev);
	of_node_put(node);
	return err ?: size;
}
static DEVICE_ATTR_WO(node);

#ifdef CONFIG_OF_OVERLAY
/* Applies the blob that is written. A mere newline removes the latest. */
static ssize_t overlay_store(struct device *dev, struct device_attribute *attr, const char *buf,
			     size_t size)
{
	static unsigned int count;
	static int ids[4];
	int err;

	if (size == 1)
		return count ? of_overlay_remove(&ids[--count]) ?: size : -ENOENT;
	if (count == ARRAY_SIZE(ids))
		return -ENOSPC;
	err = of_overlay_fdt_apply(buf, size, &ids[count], NULL);
	count += !err;
	return err ?: size;
}
static DEVICE_ATTR_WO(overlay);
#endif

static ssize_t tally_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%lld\n",
			  atomic64_read(container_of(attr, struct dev_ext_attribute, attr)->var));
}

/* Writing anything zeroes it. */
static ssize_t tally_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	atomic64_set(container_of(attr, struct dev_ext_attribute, attr)->var, 0);
	return size;
}

#define TALLY_ATTR(name)                                                                          \
	struct dev_ext_attribute dev_attr_##name = { __ATTR(name, 0644, tally_show, tally_store), \
						     &sim_tally.name }

static TALLY_ATTR(queries);
static TALLY_ATTR(reads);
static TALLY_ATTR(writes);
static TALLY_ATTR(refusals);
static TALLY_ATTR(logged_errors);
static TALLY_ATTR(list_calls);
static TALLY_ATTR(armed_at_teardown);
static TALLY_ATTR(outstayed);
static TALLY_ATTR(longest_outstay_ns);
static DEVICE_INT_ATTR(access_ns, 0644, sim_access_ns);
static DEVICE_BOOL_ATTR(tile_access, 0644, sim_board.tile_access);
static DEVICE_BOOL_ATTR(get_array, 0644, sim_board.get_array);
static DEVICE_BOOL_ATTR(partition_fd, 0644, sim_board.partition_fd);
static DEVICE_BOOL_ATTR(always_active, 0644, sim_board.always_active);
static DEVICE_BOOL_ATTR(flush_any, 0644, sim_board.flush_any);
static DEVICE_ULONG_ATTR(busy_columns, 0644, sim_board.busy_columns);
static DEVICE_ULONG_ATTR(query_us, 0644, sim_board.query_us);
static DEVICE_BOOL_ATTR(legacy_pci, 0644, sim_board.legacy_pci);
static DEVICE_ULONG_ATTR(command_ns, 0644, sim_board.command_ns);

static struct attribute *stimuli[] = {
	&dev_attr_address.attr,
	&dev_attr_value.attr,
	&dev_attr_reset.attr,
	&dev_attr_restart.attr,
	&dev_attr_zocl_unload.attr,
	&dev_attr_clock_divider.attr,
	&dev_attr_gated.attr,
	&dev_attr_node.attr,
#ifdef CONFIG_OF_OVERLAY
	&dev_attr_overlay.attr,
#endif
	&sim_mishap_attr.attr,
	&dev_attr_queries.attr.attr,
	&dev_attr_reads.attr.attr,
	&dev_attr_writes.attr.attr,
	&dev_attr_refusals.attr.attr,
	&dev_attr_logged_errors.attr.attr,
	&dev_attr_list_calls.attr.attr,
	&dev_attr_armed_at_teardown.attr.attr,
	&dev_attr_outstayed.attr.attr,
	&dev_attr_longest_outstay_ns.attr.attr,
	&dev_attr_access_ns.attr.attr,
	&dev_attr_tile_access.attr.attr,
	&dev_attr_get_array.attr.attr,
	&dev_attr_partition_fd.attr.attr,
	&dev_attr_always_active.attr.attr,
	&dev_attr_flush_any.attr.attr,
	&dev_attr_busy_columns.attr.attr,
	&dev_attr_query_us.attr.attr,
	&dev_attr_legacy_pci.attr.attr,
	&dev_attr_command_ns.attr.attr,
	NULL,
};

const struct attribute_group sim_stimuli = {
	.attrs = stimuli,
};
