// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /sys/devices/aiectr_sim/: lets a test do to the array what the rest of a board would. */

#include <linux/device.h>
#include <linux/kernel.h>

#include "sim.h"

static u32 selected;

static ssize_t address_store(struct device *dev, struct device_attribute *attr, const char *buf,
			     size_t size)
{
	return kstrtou32(buf, 0, &selected) ?: size;
}
static DEVICE_ATTR_WO(address);

static ssize_t value_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	unsigned long flags;
	bool known;
	u32 value;

	known = aiectr_model_peek(aiectr_sim_lock(&flags), selected, &value);
	aiectr_sim_unlock(flags);
	return known ? sysfs_emit(buf, "0x%08x\n", value) : -ENXIO;
}

static ssize_t value_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	unsigned long flags;
	bool known;
	u32 value;

	if (kstrtou32(buf, 0, &value))
		return -EINVAL;
	known = aiectr_model_poke(aiectr_sim_lock(&flags), selected, value);
	aiectr_sim_unlock(flags);
	return known ? size : -ENXIO;
}
static DEVICE_ATTR_RW(value);

static ssize_t reset_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	unsigned long flags;

	aiectr_model_reset(aiectr_sim_lock(&flags));
	aiectr_sim_unlock(flags);
	return size;
}
static DEVICE_ATTR_WO(reset);

/* A bit for each column that has no clock. */
static ssize_t gated_store(struct device *dev, struct device_attribute *attr, const char *buf,
			   size_t size)
{
	struct aiectr_model *model;
	unsigned long flags;
	u64 columns;

	if (kstrtou64(buf, 0, &columns))
		return -EINVAL;
	model = aiectr_sim_lock(&flags);
	for (unsigned int column = 0; column < AIECTR_MODEL_COLUMNS; column++)
		aiectr_model_gate(model, column, columns & BIT_ULL(column));
	aiectr_sim_unlock(flags);
	return size;
}
static DEVICE_ATTR_WO(gated);

static ssize_t writes_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	unsigned long flags;
	u64 writes = aiectr_sim_lock(&flags)->writes;

	aiectr_sim_unlock(flags);
	return sysfs_emit(buf, "%llu\n", writes);
}
static DEVICE_ATTR_RO(writes);

static struct attribute *stimuli[] = {
	&dev_attr_address.attr, &dev_attr_value.attr,  &dev_attr_reset.attr,
	&dev_attr_gated.attr,	&dev_attr_writes.attr, NULL,
};

const struct attribute_group aiectr_sim_stimuli = {
	.attrs = stimuli,
};
