// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The perf PMU. Each event is an arming of its own, so it shares the allocator with the ioctls.
 *
 * Most kernels cannot unregister a PMU that has events open, and a device can go at any time with
 * its overlay. So a PMU stays until the module goes, which open events prevent; without a device
 * it takes no new events, and the old ones count no more.
 */

#include <linux/cpu.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "pmu.h"
#include "pmu_event.h"
#include "pmu_sysfs.h"
#include "versions.h"

/*
 * The multiplexing interval. A rotation may program every tile with interrupts off, so it is long.
 */
#define MULTIPLEX_MS 50

static struct aiectr_pmu *pmus[AIECTR_MAX_DEVICES];
static DEFINE_MUTEX(pmus_lock);
static enum cpuhp_state hotplug_state;

static int event_init(struct perf_event *event)
{
	struct aiectr_pmu *pmu = to_aiectr_pmu(event->pmu);
	int err;

	if (event->attr.type != event->pmu->type)
		return -ENOENT;
	/* Whatever perf_event_paranoid says: counters tell what another user's workload is doing. */
	if (!perfmon_capable())
		return -EACCES;
	if (is_sampling_event(event) || (event->attach_state & PERF_ATTACH_TASK) || event->cpu < 0) {
		pr_debug("%s counts for the whole system, and has no interrupt\n", pmu->name);
		return -EINVAL;
	}

	/* A PMU that has no device yet may have no CPU either. */
	mutex_lock(&pmus_lock);
	event->cpu = READ_ONCE(pmu->cpu);
	err = pmu->device ? aiectr_pmu_event_prepare(event, pmu->device) : -ENODEV;
	mutex_unlock(&pmus_lock);
	return err;
}

/* Adds to the event's count what its arming has gained, unless the event is stopped. */
static void collect(struct aiectr_pmu_event *own)
{
	struct perf_event *event = own->event;
	u64 total = 0, previous;

	for (u32 i = 0; i < own->arming.counter_count; i++)
		total += aiectr_arming_value(&own->arming, own->arming.counts[i].unit).total;
	previous = local64_xchg(&event->hw.prev_count, total);
	if (!(event->hw.state & PERF_HES_STOPPED))
		local64_add(total - previous, &event->count);
}

static void update(struct aiectr_pmu_event *own)
{
	u64 lost = own->arming.lost_intervals;

	aiectr_arming_sample(&own->arming);
	collect(own);
	/* perf has no way to report a lost interval, so it goes to the log. */
	if (own->arming.lost_intervals != lost)
		dev_notice_ratelimited(&own->device->dev,
				       "a perf event has lost an interval, so its count is too low\n");
}

static enum hrtimer_restart poll_events(struct hrtimer *timer)
{
	struct aiectr_pmu *pmu = container_of(timer, struct aiectr_pmu, timer);
	unsigned int period_ms = AIECTR_POLL_MS;
	struct aiectr_pmu_event *own;

	raw_spin_lock(&pmu->lock);
	list_for_each_entry(own, &pmu->active, node) {
		update(own);
		if (aiectr_arming_waits(&own->arming))
			period_ms = MULTIPLEX_MS;
	}
	period_ms *= !list_empty(&pmu->active);
	raw_spin_unlock(&pmu->lock);

	if (!period_ms)
		return HRTIMER_NORESTART;
	hrtimer_forward_now(timer, ms_to_ktime(period_ms));
	return HRTIMER_RESTART;
}

/* The hardware counts from add to del. Starting and stopping say which part of that is wanted. */
static void change_state(struct perf_event *event, int state)
{
	struct aiectr_pmu *pmu = to_aiectr_pmu(event->pmu);
	unsigned long flags;

	raw_spin_lock_irqsave(&pmu->lock, flags);
	update(event->pmu_private);
	event->hw.state = state;
	raw_spin_unlock_irqrestore(&pmu->lock, flags);
}

static void event_start(struct perf_event *event, int flags)
{
	change_state(event, 0);
}

static void event_stop(struct perf_event *event, int flags)
{
	change_state(event, PERF_HES_STOPPED | PERF_HES_UPTODATE);
}

static void event_read(struct perf_event *event)
{
	change_state(event, event->hw.state);
}

static int take_counters(struct aiectr_pmu_event *own)
{
	struct aiectr_engine *engine = &own->device->engine;
	struct aiectr_ioc_conflict conflict;

	for (u32 i = 0; i < own->request.counter_count; i++) {
		int number = aiectr_engine_free_counter(engine, own->counters[i].unit);

		if (number < 0)
			return -EAGAIN;
		own->counters[i].unit.index = number;
	}
	if (aiectr_arming_init(&own->arming, engine, own->storage, &own->request) ||
	    aiectr_arming_acquire(&own->arming, false, &conflict))
		return -EAGAIN;
	return 0;
}

/* When this fails, perf gives the events turns, and scales their counts. */
static int event_add(struct perf_event *event, int flags)
{
	struct aiectr_pmu *pmu = to_aiectr_pmu(event->pmu);
	struct aiectr_pmu_event *own = event->pmu_private;
	int err;

	raw_spin_lock(&pmu->lock);
	err = pmu->device == own->device ? take_counters(own) : -ENODEV;
	if (!err) {
		local64_set(&event->hw.prev_count, 0);
		event->hw.state = flags & PERF_EF_START ? 0 : PERF_HES_STOPPED | PERF_HES_UPTODATE;
		list_add(&own->node, &pmu->active);
	}
	raw_spin_unlock(&pmu->lock);

	if (!err && !hrtimer_active(&pmu->timer))
		hrtimer_start(&pmu->timer, ms_to_ktime(MULTIPLEX_MS), HRTIMER_MODE_REL_PINNED_HARD);
	return err;
}

static void release_counters(struct aiectr_pmu_event *own)
{
	if (!own->arming.running)
		return;
	aiectr_arming_release(&own->arming);
	collect(own);
	list_del(&own->node);
}

static void event_del(struct perf_event *event, int flags)
{
	struct aiectr_pmu *pmu = to_aiectr_pmu(event->pmu);
	bool idle;

	raw_spin_lock(&pmu->lock);
	release_counters(event->pmu_private);
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	idle = list_empty(&pmu->active);
	raw_spin_unlock(&pmu->lock);

	if (idle)
		hrtimer_try_to_cancel(&pmu->timer);
}

/* The move deletes each event and adds it again, which takes the timer along. */
static int cpu_goes_offline(unsigned int cpu, struct hlist_node *node)
{
	struct aiectr_pmu *pmu = hlist_entry(node, struct aiectr_pmu, hotplug);
	unsigned int target = cpumask_any_but(cpu_online_mask, cpu);

	if (cpu == pmu->cpu && target < nr_cpu_ids) {
		WRITE_ONCE(pmu->cpu, target);
		perf_pmu_migrate_context(&pmu->pmu, cpu, target);
	}
	return 0;
}

static int register_pmu(struct aiectr_pmu *pmu)
{
	int err = cpuhp_state_add_instance_nocalls(hotplug_state, &pmu->hotplug);

	if (err)
		return err;

	/* The hotplug callback ignores the PMU until it has a CPU. */
	cpus_read_lock();
	err = perf_pmu_register(&pmu->pmu, pmu->name, -1);
	if (!err)
		WRITE_ONCE(pmu->cpu, cpumask_first(cpu_online_mask));
	cpus_read_unlock();

	if (err)
		cpuhp_state_remove_instance_nocalls(hotplug_state, &pmu->hotplug);
	return err;
}

static struct aiectr_pmu *new_pmu(const struct aiectr_device *device)
{
	struct aiectr_pmu *pmu = kzalloc(sizeof(*pmu), GFP_KERNEL);
	int err;

	if (!pmu)
		return ERR_PTR(-ENOMEM);
	pmu->pmu = (struct pmu){
		.module = THIS_MODULE,
		.attr_groups = pmu->groups,
		.task_ctx_nr = perf_invalid_context,
		.capabilities = PERF_PMU_CAP_NO_EXCLUDE | PERF_PMU_CAP_NO_INTERRUPT,
		.hrtimer_interval_ms = MULTIPLEX_MS,
		.event_init = event_init,
		.add = event_add,
		.del = event_del,
		.start = event_start,
		.stop = event_stop,
		.read = event_read,
	};
	strscpy(pmu->name, dev_name(&device->dev), sizeof(pmu->name));
	pmu->chip = device->engine.chip;
	pmu->cpu = nr_cpu_ids;
	raw_spin_lock_init(&pmu->lock);
	INIT_LIST_HEAD(&pmu->active);
	aiectr_hrtimer_setup(&pmu->timer, poll_events, CLOCK_MONOTONIC,
			     HRTIMER_MODE_REL_PINNED_HARD);

	err = aiectr_pmu_make_files(pmu) ?: register_pmu(pmu);
	if (!err)
		return pmu;
	aiectr_pmu_free_files(pmu);
	kfree(pmu);
	return ERR_PTR(err);
}

static void set_device(struct aiectr_pmu *pmu, struct aiectr_device *device)
{
	struct aiectr_pmu_event *own, *next;

	mutex_lock(&pmus_lock);
	raw_spin_lock_irq(&pmu->lock);
	list_for_each_entry_safe(own, next, &pmu->active, node)
		release_counters(own);
	pmu->device = device;
	raw_spin_unlock_irq(&pmu->lock);
	mutex_unlock(&pmus_lock);
}

/* The slot in @pmus needs no lock: a device keeps its number until it has detached. */
void aiectr_pmu_attach(struct aiectr_device *device)
{
	struct aiectr_pmu **slot = &pmus[MINOR(device->dev.devt)];
	struct aiectr_pmu *pmu = *slot ?: new_pmu(device);

	if (IS_ERR(pmu)) {
		dev_warn(&device->dev, "cannot register with perf: %pe\n", pmu);
		return;
	}
	*slot = pmu;
	if (pmu->chip == device->engine.chip)
		set_device(pmu, device);
	else
		dev_warn(&device->dev, "perf still has the events of %s; load the module anew\n",
			 pmu->chip->name);
}

void aiectr_pmu_detach(struct aiectr_device *device)
{
	struct aiectr_pmu *pmu = pmus[MINOR(device->dev.devt)];

	if (pmu)
		set_device(pmu, NULL);
}

int aiectr_pmu_init(void)
{
	int ret = cpuhp_setup_state_multi(CPUHP_AP_ONLINE_DYN, "perf/aiectr:online", NULL,
					  cpu_goes_offline);

	hotplug_state = ret;
	return min(ret, 0);
}

void aiectr_pmu_exit(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(pmus); i++) {
		struct aiectr_pmu *pmu = pmus[i];

		if (!pmu)
			continue;
		cpuhp_state_remove_instance_nocalls(hotplug_state, &pmu->hotplug);
		perf_pmu_unregister(&pmu->pmu);
		hrtimer_cancel(&pmu->timer);
		aiectr_pmu_free_files(pmu);
		kfree(pmu);
	}
	cpuhp_remove_multi_state(hotplug_state);
}
