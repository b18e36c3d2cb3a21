/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PMU_PRIVATE_H
#define AIECTR_PMU_PRIVATE_H

#include <linux/bitfield.h>
#include <linux/perf_event.h>

#include "driver.h"

/* The terms of an event. A module is counted from 0, the core. */
#define AIECTR_CONFIG_EVENT    GENMASK_ULL(7, 0)
#define AIECTR_CONFIG_MODULE   GENMASK_ULL(9, 8)
#define AIECTR_CONFIG_COL      GENMASK_ULL(23, 16)
#define AIECTR_CONFIG_ROW      GENMASK_ULL(31, 24)
#define AIECTR_CONFIG1_MASK    GENMASK_ULL(31, 0)
#define AIECTR_CONFIG2_PORT    GENMASK_ULL(5, 0)
#define AIECTR_CONFIG2_CHANNEL GENMASK_ULL(10, 8)
#define AIECTR_CONFIG2_PC      GENMASK_ULL(29, 16)
#define AIECTR_CONFIG2_LAST_PC GENMASK_ULL(45, 32)

/* The value of col or row that selects all. It cannot be 0, which perf gives to an omitted term. */
#define AIECTR_EVERY 0xff

/**
 * struct aiectr_pmu - the PMU of the device with one number
 * @pmu: for perf
 * @name: the device's name
 * @chip: whose events it lists
 * @groups: its files in sysfs
 * @events: the group that names the events
 * @hotplug: in the list of the CPU hotplug state
 * @cpu: where its events run
 * @timer: reads the events often enough to see each wrap
 * @lock: protects all below, and the armings of its events
 * @device: NULL while no device is bound; changing it takes pmus_lock too
 * @active: the events that hold counters
 */
struct aiectr_pmu {
	struct pmu pmu;
	char name[AIECTR_NAME_SIZE];
	const struct aiectr_chip *chip;
	const struct attribute_group *groups[4];
	struct attribute_group events;
	struct hlist_node hotplug;
	unsigned int cpu;
	struct hrtimer timer;
	raw_spinlock_t lock; /* see above */
	struct aiectr_device *device;
	struct list_head active;
};

/**
 * struct aiectr_pmu_event - one event of the hardware, summed over a rectangle of tiles
 * @event: for perf
 * @device: where it counts, with a reference
 * @node: in the PMU's list while it holds counters
 * @sources: the resources that it holds in each tile, apart from a counter
 * @request: what it asks for; the counters' numbers are chosen anew each time
 * @counters: the counters of @request, one for each tile
 * @arming: the counters, while it holds them
 * @storage: for @arming
 */
struct aiectr_pmu_event {
	struct perf_event *event;
	struct aiectr_device *device;
	struct list_head node;
	u64 sources;
	struct aiectr_request request;
	struct aiectr_ioc_counter *counters;
	struct aiectr_arming arming;
	void *storage;
};

static inline struct aiectr_pmu *to_aiectr_pmu(struct pmu *pmu)
{
	return container_of(pmu, struct aiectr_pmu, pmu);
}

#endif /* AIECTR_PMU_PRIVATE_H */
