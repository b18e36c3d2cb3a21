// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The files of /sys/class/aiectr/aiectrN/ itself, as docs/ABI/sysfs-class-aiectr describes them. */

#include <linux/sysfs.h>

#include "driver.h"
#include "sysfs.h"

const char *const aiectr_state_names[] = {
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
ENGINE_ATTR(memtile_rows, "%u", memtile_rows);
ENGINE_ATTR(start_column, "%u", start_column);

static ssize_t columns_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", aiectr_engine_width(&to_aiectr_device(dev)->engine));
}
static DEVICE_ATTR_RO(columns);

/* Shims always have a clock, so their state is shown only when no other tile is in use. */
static ssize_t state_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	enum aiectr_ioc_state shims = AIECTR_STATE_IDLE, others = AIECTR_STATE_IDLE;
	struct aiectr_device *device = to_aiectr_device(dev);
	struct aiectr_session *session;

	if (mutex_lock_killable(&aiectr_lock))
		return -EINTR;
	list_for_each_entry(session, &device->sessions, node) {
		aiectr_for_each_alloc(alloc, &session->arming) {
			enum aiectr_ioc_state *state = alloc->kind == AIECTR_MODULE_SHIM ? &shims :
											   &others;

			if (aiectr_alloc_is_held(alloc) && alloc->state > *state)
				*state = alloc->state;
		}
	}
	mutex_unlock(&aiectr_lock);
	return sysfs_emit(buf, "%s\n",
			  aiectr_state_names[others == AIECTR_STATE_IDLE ? shims : others]);
}
static DEVICE_ATTR_RO(state);

/*
 * A reset costs all sessions of a process the same interval, so only the one that lost most counts.
 */
static bool lost_most_of_its_owner(const struct aiectr_session *session)
{
	const struct aiectr_session *other;

	list_for_each_entry(other, &session->device->sessions, node) {
		u64 theirs = other->arming.lost_intervals, ours = session->arming.lost_intervals;

		if (other->owner == session->owner &&
		    (theirs > ours || (theirs == ours && other->number < session->number)))
			return false;
	}
	return true;
}

static ssize_t lost_intervals_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct aiectr_device *device = to_aiectr_device(dev);
	struct aiectr_session *session;
	u64 lost = 0;

	if (mutex_lock_killable(&aiectr_lock))
		return -EINTR;
	list_for_each_entry(session, &device->sessions, node) {
		if (lost_most_of_its_owner(session))
			lost += session->arming.lost_intervals;
	}
	mutex_unlock(&aiectr_lock);
	return sysfs_emit(buf, "%llu\n", lost);
}
static DEVICE_ATTR_RO(lost_intervals);

static struct attribute *aiectr_device_attrs[] = {
	&dev_attr_generation.attr,     &dev_attr_bus.attr,
	&dev_attr_clock_hz.attr,       &dev_attr_columns.attr,
	&dev_attr_core_rows.attr,      &dev_attr_memtile_rows.attr,
	&dev_attr_start_column.attr,   &dev_attr_state.attr,
	&dev_attr_lost_intervals.attr, NULL,
};

static const struct attribute_group aiectr_device_group = {
	.attrs = aiectr_device_attrs,
};

const struct attribute_group *aiectr_device_groups[] = {
	&aiectr_device_group,
	NULL,
};
