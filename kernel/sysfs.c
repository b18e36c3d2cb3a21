// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /sys/class/aiectr/aiectrN/, as docs/sysfs.md describes it. */

#include <linux/slab.h>
#include <linux/sysfs.h>

#include "driver.h"

static const char *const state_names[] = {
	[AIECTR_STATE_IDLE] = "idle",
	[AIECTR_STATE_WAITING] = "waiting",
	[AIECTR_STATE_ARMED] = "armed",
	[AIECTR_STATE_DISPLACED] = "displaced",
};

#define ENGINE_ATTR(name, format, member)                                                        \
	static ssize_t name##_show(struct device *dev, struct device_attribute *attr, char *buf) \
	{                                                                                        \
		return sysfs_emit(buf, format "\n", to_aiectr_device(dev)->engine.member);       \
	}                                                                                        \
	static DEVICE_ATTR_RO(name)

ENGINE_ATTR(generation, "%s", chip->name);
ENGINE_ATTR(bus, "%s", bus->name);
ENGINE_ATTR(clock_hz, "%llu", clock_hz);
ENGINE_ATTR(core_rows, "%u", core_rows);
ENGINE_ATTR(start_column, "%u", start_column);

static ssize_t columns_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", aiectr_engine_width(&to_aiectr_device(dev)->engine));
}
static DEVICE_ATTR_RO(columns);

static ssize_t state_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct aiectr_device *device = to_aiectr_device(dev);
	enum aiectr_ioc_state state = AIECTR_STATE_IDLE;
	struct aiectr_session *session;

	mutex_lock(&device->lock);
	list_for_each_entry(session, &device->sessions, node)
		state = max(state, aiectr_arming_state(&session->arming));
	mutex_unlock(&device->lock);
	return sysfs_emit(buf, "%s\n", state_names[state]);
}
static DEVICE_ATTR_RO(state);

static ssize_t lost_intervals_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct aiectr_device *device = to_aiectr_device(dev);
	struct aiectr_session *session;
	u64 lost = 0;

	mutex_lock(&device->lock);
	list_for_each_entry(session, &device->sessions, node)
		lost += session->arming.lost_intervals;
	mutex_unlock(&device->lock);
	return sysfs_emit(buf, "%llu\n", lost);
}
static DEVICE_ATTR_RO(lost_intervals);

static struct attribute *aiectr_device_attrs[] = {
	&dev_attr_generation.attr,
	&dev_attr_bus.attr,
	&dev_attr_clock_hz.attr,
	&dev_attr_columns.attr,
	&dev_attr_core_rows.attr,
	&dev_attr_start_column.attr,
	&dev_attr_state.attr,
	&dev_attr_lost_intervals.attr,
	NULL,
};

static const struct attribute_group aiectr_device_group = {
	.attrs = aiectr_device_attrs,
};

const struct attribute_group *aiectr_device_groups[] = {
	&aiectr_device_group,
	NULL,
};

struct tile_folder {
	struct kobject kobj;
	struct list_head node;
	struct aiectr_device *device;
	u8 column;
	u8 row;
};

/* A file shows the newest session that has any of @counters in its tile. */
struct tile_attribute {
	struct attribute attr;
	u8 counters;
	ssize_t (*show)(struct aiectr_session *session, const struct aiectr_claim *claim,
			u8 counters, char *buf);
};

static ssize_t total_show(struct aiectr_session *session, const struct aiectr_claim *claim,
			  u8 counters, char *buf)
{
	aiectr_session_sample(session, false);
	return sysfs_emit(buf, "%llu\n", claim->count[__ffs(counters)].total);
}

static ssize_t label_show(struct aiectr_session *session, const struct aiectr_claim *claim,
			  u8 counters, char *buf)
{
	return sysfs_emit(buf, "%s\n", claim->count[__ffs(counters)].label);
}

static ssize_t snapshot_show(struct aiectr_session *session, const struct aiectr_claim *claim,
			     u8 counters, char *buf)
{
	int length;

	aiectr_session_sample(session, false);
	length = sysfs_emit(buf, "arming=%u state=%s time_ns=%llu lost=%u", session->number,
			    state_names[claim->state], session->arming.end_ns,
			    claim->lost_intervals);
	aiectr_for_each_bit(n, claim->setup.uses.counters)
		length += sysfs_emit_at(buf, length, " %s=%llu", claim->count[n].label,
					claim->count[n].total);
	return length + sysfs_emit_at(buf, length, "\n");
}

#define TILE_ATTR(file, mask, function)                  \
	struct tile_attribute tile_attr_##file = {       \
		.attr = { .name = #file, .mode = 0440 }, \
		.counters = (mask),                      \
		.show = (function),                      \
	}

static TILE_ATTR(counter2, BIT(2), total_show);
static TILE_ATTR(counter2_label, BIT(2), label_show);
static TILE_ATTR(counter3, BIT(3), total_show);
static TILE_ATTR(counter3_label, BIT(3), label_show);
static TILE_ATTR(snapshot, BIT(2) | BIT(3), snapshot_show);

static struct attribute *tile_attrs[] = {
	&tile_attr_counter2.attr,	&tile_attr_counter2_label.attr, &tile_attr_counter3.attr,
	&tile_attr_counter3_label.attr, &tile_attr_snapshot.attr,	NULL,
};
ATTRIBUTE_GROUPS(tile);

static ssize_t tile_show(struct kobject *kobj, struct attribute *attr, char *buf)
{
	const struct tile_attribute *file = container_of(attr, struct tile_attribute, attr);
	const struct tile_folder *tile = container_of(kobj, struct tile_folder, kobj);
	struct aiectr_device *device = tile->device;
	struct aiectr_session *session;
	ssize_t ret = -ENODATA;

	mutex_lock(&device->lock);
	list_for_each_entry(session, &device->sessions, node) {
		const struct aiectr_claim *claim = aiectr_arming_tile(&session->arming,
								      tile->column, tile->row);

		if (claim->setup.uses.counters & file->counters) {
			ret = file->show(session, claim, file->counters, buf);
			break;
		}
	}
	mutex_unlock(&device->lock);
	return ret;
}

static const struct sysfs_ops tile_sysfs_ops = {
	.show = tile_show,
};

static void tile_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct tile_folder, kobj));
}

static const struct kobj_type tile_type = {
	.release = tile_release,
	.sysfs_ops = &tile_sysfs_ops,
	.default_groups = tile_groups,
};

/* On failure, too, aiectr_sysfs_remove_tiles() cleans up. */
int aiectr_sysfs_add_tiles(struct aiectr_device *device)
{
	int err;

	device->core_folder = kobject_create_and_add("core", &device->dev.kobj);
	if (!device->core_folder)
		return -ENOMEM;

	for (u32 i = 0; i < aiectr_engine_tiles(&device->engine); i++) {
		struct tile_folder *tile = kzalloc(sizeof(*tile), GFP_KERNEL);

		if (!tile)
			return -ENOMEM;
		tile->device = device;
		tile->column = i / device->engine.core_rows;
		tile->row = i % device->engine.core_rows;
		err = kobject_init_and_add(&tile->kobj, &tile_type, device->core_folder, "%u_%u",
					   tile->column, tile->row);
		if (err) {
			kobject_put(&tile->kobj);
			return err;
		}
		list_add(&tile->node, &device->tile_folders);
	}
	return 0;
}

void aiectr_sysfs_remove_tiles(struct aiectr_device *device)
{
	struct tile_folder *tile, *next;

	list_for_each_entry_safe(tile, next, &device->tile_folders, node) {
		kobject_del(&tile->kobj);
		kobject_put(&tile->kobj);
	}
	kobject_del(device->core_folder);
	kobject_put(device->core_folder);
}
