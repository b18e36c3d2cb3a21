// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Samples a session at fixed times, into memory that its reader has mapped. perf's own ring would
 * not do: it has no room for hundreds of counters from one sweep, nor for a bus that sleeps.
 *
 * On the mmio bus, while sweeps are brief, the timer takes the sample itself. It takes no lock:
 * whoever else needs the session stops the timer meanwhile. A longer sweep must not keep interrupts
 * off, and the partition bus sleeps, so for those the timer hands over to a worker.
 *
 * The reader can write to all of the mapping, so nothing there is trusted, and only the tail is read.
 */

#include <linux/log2.h>
#include <linux/mm.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "budget.h"
#include "copy.h"
#include "pace.h"
#include "ring.h"
#include "versions.h"
#include "worker.h"

#define BRIEF_NS	 (25 * NSEC_PER_USEC)
#define MAX_INTERVAL_NS	 (60 * NSEC_PER_SEC)
#define MAX_DEVICE_BYTES (4L * AIECTR_RING_MOST_BYTES)
/* An allowance for waking the worker and switching to it and back, which we cannot time. */
#define HAND_OVER_NS (10 * NSEC_PER_USEC)

/**
 * struct aiectr_ring - a ring and its sampler
 * @ref: held by its descriptor, and by each mapping
 * @device: its device, which the descriptor keeps alive
 * @session: what it samples; NULL before the start and after the end
 * @readers: the descriptor's wait queue
 * @shape: its size and layout, as AIECTR_START_RING returned them
 * @header: the mapped memory, which begins with the header
 * @timer: fires when a sample is due
 * @work: takes the samples that the timer cannot
 * @pace: when the next sample is due
 * @sleeps: accesses to the bus may sleep
 * @brief: the last sample took at most BRIEF_NS, so the next may be taken with interrupts off
 * @sparse: the bus has proved too slow to read every tile each time
 * @ended: no more samples will come
 * @head: a trusted copy of the header's head
 * @sequence: the number of the next sample
 * @dropped: a trusted copy of the header's count of dropped samples
 * @missed: a trusted copy of the header's count of missed samples
 */
struct aiectr_ring {
	struct kref ref;
	struct aiectr_device *device;
	struct aiectr_session *session;
	wait_queue_head_t *readers;
	struct aiectr_ioc_ring shape;
	struct aiectr_ring_header *header;
	struct hrtimer timer;
	struct work_struct work;
	struct aiectr_pace pace;
	bool sleeps;
	bool brief;
	bool sparse;
	bool ended;
	u32 head;
	u64 sequence;
	u64 dropped;
	u64 missed;
};

static u32 unread(const struct aiectr_ring *ring)
{
	/* Pairs with the reader's release of the tail, which frees a slot. */
	return READ_ONCE(ring->head) - smp_load_acquire(&ring->header->tail);
}

/* A full ring is still sampled, into a spare slot after its last, so that no wrap is missed. */
static bool write_sample(struct aiectr_ring *ring, enum aiectr_tick kind)
{
	u32 capacity = ring->shape.capacity, waiting = unread(ring);
	u32 slot = waiting < capacity ? ring->head & (capacity - 1) : capacity;
	struct aiectr_ring_sample *sample = (void *)ring->header + ring->shape.data_offset +
					    (size_t)slot * ring->shape.sample_size;
	struct aiectr_arming *arming = &ring->session->arming;

	if (!aiectr_arming_tick(arming, kind, sample->values))
		return false;
	sample->sequence = ring->sequence++;
	sample->begin_ns = arming->begin_ns;
	sample->end_ns = arming->end_ns;
	sample->flags = ring->sparse ? AIECTR_SAMPLE_SPARSE : 0;

	if (slot == capacity) {
		WRITE_ONCE(ring->header->dropped, ++ring->dropped);
	} else {
		WRITE_ONCE(ring->head, ring->head + 1);
		/* Pairs with the reader's acquire, after which it reads the sample. */
		smp_store_release(&ring->header->head, ring->head);
	}
	if (waiting + 1 >= ring->shape.wakeup && wq_has_sleeper(ring->readers))
		wake_up_interruptible_poll(ring->readers, EPOLLIN | EPOLLRDNORM);
	return true;
}

static void plan_next(struct aiectr_ring *ring, u64 extra_ns)
{
	u64 begin_ns = ring->session->arming.begin_ns, now_ns = ktime_get_boottime_ns();
	struct aiectr_pace *pace = &ring->pace;
	u64 missed = aiectr_pace_step(pace, begin_ns, now_ns, extra_ns);

	ring->sequence += missed;
	ring->missed += missed;
	WRITE_ONCE(ring->header->missed, ring->missed);
	WRITE_ONCE(ring->header->interval_ns, pace->interval_ns);
	/* On a fast bus, choosing tiles takes longer than reading them all. */
	if (pace->interval_ns > pace->asked_ns && pace->cost_ns > 2 * BRIEF_NS &&
	    (ring->shape.flags & AIECTR_RING_SPARSE) && !ring->sparse) {
		ring->sparse = true;
		aiectr_pace_reset_cost(pace);
	}
	ring->brief = !ring->sleeps && !ring->sparse && now_ns - begin_ns <= BRIEF_NS;
}

static enum hrtimer_restart sample_in_timer(struct hrtimer *timer)
{
	struct aiectr_ring *ring = container_of(timer, struct aiectr_ring, timer);

	if (!ring->brief || !write_sample(ring, AIECTR_TICK_BRIEF)) {
		queue_work(ring->device->samplers, &ring->work);
		return HRTIMER_NORESTART;
	}
	plan_next(ring, 0);
	hrtimer_set_expires(timer, ns_to_ktime(ring->pace.due_ns));
	return HRTIMER_RESTART;
}

static void sample_in_worker(struct work_struct *work)
{
	struct aiectr_ring *ring = container_of(work, struct aiectr_ring, work);

	mutex_lock(&aiectr_lock);
	/* A stopped ring may have no bus. Releasing the partition may stop the session. */
	if (ring->session)
		aiectr_release_if_unused(ring->device);
	if (ring->session) {
		/*
		 * The timer may be running again, if the session was paused and resumed meanwhile.
		 */
		aiectr_ring_pause(ring);
		if (ktime_get_boottime_ns() >= ring->pace.due_ns) {
			write_sample(ring, ring->sparse ? AIECTR_TICK_SPARSE : AIECTR_TICK_WHOLE);
			plan_next(ring, HAND_OVER_NS);
		}
		aiectr_ring_resume(ring);
	}
	mutex_unlock(&aiectr_lock);
}

static void take_first_sample(void *ring)
{
	write_sample(ring, AIECTR_TICK_WHOLE);
	plan_next(ring, 0);
}

void aiectr_ring_pause(struct aiectr_ring *ring)
{
	hrtimer_cancel(&ring->timer);
}

void aiectr_ring_resume(struct aiectr_ring *ring)
{
	hrtimer_start(&ring->timer, ns_to_ktime(ring->pace.due_ns), HRTIMER_MODE_ABS);
}

void aiectr_ring_start(struct aiectr_ring *ring, struct aiectr_session *session)
{
	aiectr_hrtimer_setup(&ring->timer, sample_in_timer, CLOCK_BOOTTIME, HRTIMER_MODE_ABS);
	aiectr_pace_start(&ring->pace, ring->shape.interval_ns, ktime_get_boottime_ns());
	ring->sleeps = ring->device->bus_ops->sleeps;
	ring->session = session;
	session->ring = ring;
	aiectr_in_worker(ring->device, take_first_sample, ring);
	aiectr_ring_resume(ring);
}

void aiectr_ring_stop(struct aiectr_ring *ring)
{
	aiectr_ring_pause(ring);
	aiectr_pace_stop(&ring->pace);
	ring->session->ring = NULL;
	ring->session = NULL;
	WRITE_ONCE(ring->ended, true);
	wake_up_interruptible_poll(ring->readers, EPOLLHUP);
}

__poll_t aiectr_ring_events(const struct aiectr_ring *ring)
{
	bool ended = READ_ONCE(ring->ended);

	/* Pairs with wq_has_sleeper(): either it sees our caller wait, or we see its sample. */
	smp_mb();
	return (unread(ring) >= (ended ? 1 : ring->shape.wakeup) ? EPOLLIN | EPOLLRDNORM : 0) |
	       (ended ? EPOLLHUP : 0);
}

static int check_shape(struct aiectr_ioc_ring *shape, u32 counters)
{
	shape->sample_size = sizeof(struct aiectr_ring_sample) +
			     counters * sizeof(struct aiectr_ioc_value);
	shape->data_offset = PAGE_SIZE;
	shape->size = PAGE_ALIGN(shape->data_offset + (shape->capacity + 1ULL) * shape->sample_size);

	if (!shape->interval_ns || shape->interval_ns > MAX_INTERVAL_NS ||
	    !is_power_of_2(shape->capacity) ||
	    (u64)shape->capacity * shape->sample_size > AIECTR_RING_MOST_BYTES || !shape->wakeup ||
	    shape->wakeup > shape->capacity || (shape->flags & ~AIECTR_RING_SPARSE) ||
	    !padding_is_zero(shape))
		return -EINVAL;
	return 0;
}

static void ring_free(struct kref *ref)
{
	struct aiectr_ring *ring = container_of(ref, struct aiectr_ring, ref);

	vfree(ring->header);
	atomic_long_sub(ring->shape.size, &ring->device->ring_bytes);
	aiectr_budget_uncharge(ring->shape.size);
	kfree(ring);
}

struct aiectr_ring *aiectr_ring_new(const struct aiectr_session *session,
				    struct aiectr_ioc_ring *shape, wait_queue_head_t *readers)
{
	int err = check_shape(shape, session->arming.counter_count) ?:
			  aiectr_budget_charge(shape->size);
	struct aiectr_ring *ring;

	if (err)
		return ERR_PTR(err);
	ring = kzalloc(sizeof(*ring), GFP_KERNEL_ACCOUNT);
	if (!ring) {
		aiectr_budget_uncharge(shape->size);
		return ERR_PTR(-ENOMEM);
	}
	kref_init(&ring->ref);
	INIT_WORK(&ring->work, sample_in_worker);
	ring->device = session->device;
	ring->readers = readers;
	ring->shape = *shape;

	err = -ENOSPC;
	if (atomic_long_add_return(shape->size, &ring->device->ring_bytes) <= MAX_DEVICE_BYTES) {
		ring->header = vmalloc_user(shape->size);
		if (ring->header)
			return ring;
		err = -ENOMEM;
	}
	kref_put(&ring->ref, ring_free);
	return ERR_PTR(err);
}

/* The ring must have stopped, or never have started. */
void aiectr_ring_close(struct aiectr_ring *ring)
{
	cancel_work_sync(&ring->work);
	kref_put(&ring->ref, ring_free);
}

static void mapping_open(struct vm_area_struct *vma)
{
	struct aiectr_ring *ring = vma->vm_private_data;

	kref_get(&ring->ref);
}

static void mapping_close(struct vm_area_struct *vma)
{
	struct aiectr_ring *ring = vma->vm_private_data;

	kref_put(&ring->ref, ring_free);
}

static const struct vm_operations_struct mapping_ops = {
	.open = mapping_open,
	.close = mapping_close,
};

int aiectr_ring_map(struct aiectr_ring *ring, struct vm_area_struct *vma)
{
	int err;

	if (vma->vm_pgoff || !(vma->vm_flags & VM_SHARED))
		return -EINVAL;
	err = remap_vmalloc_range(vma, ring->header, 0);
	if (err)
		return err;

	vma->vm_ops = &mapping_ops;
	vma->vm_private_data = ring;
	mapping_open(vma);
	return 0;
}
