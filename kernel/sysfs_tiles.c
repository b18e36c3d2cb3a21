// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The folders core/, memory/, memtile/ and shim/ of a device, as docs/ABI/sysfs-class-aiectr describes them. */

#include <linux/slab.h>
#include <linux/sysfs.h>

#include "engine/events.h"
#include "session.h"
#include "sysfs.h"
#include "sysfs_tiles.h"

#define EVERY_COUNTER (-1)

/* One module of one tile. */
struct tile_folder {
	struct kobject kobj;
	struct list_head node;
	struct aiectr_device *device;
	struct aiectr_ioc_unit unit;
};

/* A file shows one session that uses its @counter. @position is the counter's index there. */
struct tile_attribute {
	struct attribute attr;
	int counter;
	ssize_t (*show)(struct aiectr_session *session, u32 position, char *buf);
};

static ssize_t total_show(struct aiectr_session *session, u32 position, char *buf)
{
	const struct aiectr_arming *arming = &session->arming;

	aiectr_session_sample(session, false);
	return sysfs_emit(buf, "%llu\n",
			  aiectr_arming_value(arming, arming->counts[position].unit).total);
}

static ssize_t label_show(struct aiectr_session *session, u32 position, char *buf)
{
	return sysfs_emit(buf, "%s\n", session->arming.counts[position].label);
}

static ssize_t snapshot_show(struct aiectr_session *session, u32 position, char *buf)
{
	const struct aiectr_arming *arming = &session->arming;
	struct aiectr_ioc_unit unit = arming->counts[position].unit;
	const struct aiectr_allocation *alloc = aiectr_arming_find_alloc(arming, unit);
	int length;

	aiectr_session_sample(session, false);
	length = sysfs_emit(buf, "arming=%u state=%s time_ns=%llu lost=%u", session->number,
			    aiectr_state_names[aiectr_alloc_state(alloc)], arming->end_ns,
			    alloc->lost_intervals);
	if (aiectr_arming_priority(arming))
		length += sysfs_emit_at(buf, length, " yielded_ns=%llu", alloc->yielded_ns);
	aiectr_for_each_count(i, alloc) {
		const struct aiectr_count *count = &arming->counts[i];

		if (count->unit.module == unit.module)
			length += sysfs_emit_at(buf, length, " %s=%llu", count->label,
						aiectr_arming_value(arming, count->unit).total);
	}
	return length + sysfs_emit_at(buf, length, "\n");
}

#define TILE_ATTR(file, number, function)                 \
	(&(struct tile_attribute){                        \
		.attr = { .name = (file), .mode = 0440 }, \
		.counter = (number),                      \
		.show = (function),                       \
	}                                                 \
		  .attr)

static struct attribute *tile_attrs[] = {
	TILE_ATTR("counter0", 0, total_show),
	TILE_ATTR("counter0_label", 0, label_show),
	TILE_ATTR("counter1", 1, total_show),
	TILE_ATTR("counter1_label", 1, label_show),
	TILE_ATTR("counter2", 2, total_show),
	TILE_ATTR("counter2_label", 2, label_show),
	TILE_ATTR("counter3", 3, total_show),
	TILE_ATTR("counter3_label", 3, label_show),
	TILE_ATTR("counter4", 4, total_show),
	TILE_ATTR("counter4_label", 4, label_show),
	TILE_ATTR("counter5", 5, total_show),
	TILE_ATTR("counter5_label", 5, label_show),
	TILE_ATTR("snapshot", EVERY_COUNTER, snapshot_show),
	NULL,
};

static umode_t tile_is_visible(struct kobject *kobj, struct attribute *attr, int index)
{
	const struct tile_folder *tile = container_of(kobj, struct tile_folder, kobj);
	const struct aiectr_module *module = &tile->device->engine.chip->modules[tile->unit.module];
	int counter = container_of(attr, struct tile_attribute, attr)->counter;

	if (counter == EVERY_COUNTER ||
	    (counter >= module->first_free_counter && counter < module->counters))
		return attr->mode;
	return 0;
}

static const struct attribute_group tile_group = {
	.attrs = tile_attrs,
	.is_visible = tile_is_visible,
};
__ATTRIBUTE_GROUPS(tile);

static int find_place(const struct aiectr_arming *arming, struct aiectr_ioc_unit unit, int counter)
{
	for (unit.index = 0; unit.index < AIECTR_MAX_COUNTERS; unit.index++) {
		int position = aiectr_arming_index(arming, unit);

		if (position >= 0 && (counter == EVERY_COUNTER || counter == unit.index))
			return position;
	}
	return -1;
}

/* The newest that uses @counter. But one that runs for the sake of sysfs is never hidden. */
static struct aiectr_session *find_session(const struct tile_folder *tile, int counter)
{
	struct aiectr_session *session, *newest = NULL;

	list_for_each_entry(session, &tile->device->sessions, node) {
		if (find_place(&session->arming, tile->unit, counter) < 0)
			continue;
		if (session->arming.running && (session->arming.flags & AIECTR_DISARMABLE))
			return session;
		newest = newest ?: session;
	}
	return newest;
}

static ssize_t tile_show(struct kobject *kobj, struct attribute *attr, char *buf)
{
	const struct tile_attribute *file = container_of(attr, struct tile_attribute, attr);
	const struct tile_folder *tile = container_of(kobj, struct tile_folder, kobj);
	struct aiectr_session *session;
	ssize_t ret = -ENODATA;

	if (mutex_lock_killable(&aiectr_lock))
		return -EINTR;
	session = find_session(tile, file->counter);
	if (session) {
		aiectr_session_pause(session);
		ret = file->show(session, find_place(&session->arming, tile->unit, file->counter),
				 buf);
		aiectr_session_resume(session);
	}
	mutex_unlock(&aiectr_lock);
	return ret;
}

static const struct sysfs_ops tile_sysfs_ops = {
	.show = tile_show,
};

static void tile_folder_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct tile_folder, kobj));
}

static const struct kobj_type tile_type = {
	.release = tile_folder_release,
	.sysfs_ops = &tile_sysfs_ops,
	.default_groups = tile_groups,
};

static int add_module(struct aiectr_device *device, unsigned int module)
{
	struct kobject *folder = kobject_create_and_add(aiectr_module_name(module),
							&device->dev.kobj);
	u32 rows = aiectr_engine_rows(&device->engine, module);
	int err;

	if (!folder)
		return -ENOMEM;
	device->module_folders[module] = folder;

	for (u32 i = 0; i < device->engine.columns * rows; i++) {
		struct tile_folder *tile = kzalloc(sizeof(*tile), GFP_KERNEL);

		if (!tile)
			return -ENOMEM;
		tile->device = device;
		tile->unit = (struct aiectr_ioc_unit){ module, i / rows, i % rows };
		err = kobject_init_and_add(&tile->kobj, &tile_type, folder, "%u_%u",
					   tile->unit.column, tile->unit.row);
		if (err) {
			kobject_put(&tile->kobj);
			return err;
		}
		list_add(&tile->node, &device->tile_folders);
	}
	return 0;
}

/* On failure, too, aiectr_sysfs_remove_tiles() cleans up. */
int aiectr_sysfs_add_tiles(struct aiectr_device *device)
{
	int err = 0;

	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES && !err; module++)
		err = add_module(device, module);
	return err;
}

void aiectr_sysfs_remove_tiles(struct aiectr_device *device)
{
	struct tile_folder *tile, *next;

	list_for_each_entry_safe(tile, next, &device->tile_folders, node) {
		kobject_del(&tile->kobj);
		kobject_put(&tile->kobj);
	}
	for (size_t i = 0; i < ARRAY_SIZE(device->module_folders); i++) {
		kobject_del(device->module_folders[i]);
		kobject_put(device->module_folders[i]);
	}
}
