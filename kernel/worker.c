// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs register accesses in a context where the bus allows them. */

#include <linux/sched.h>
#include <linux/timekeeping.h>

#include "worker.h"

struct call {
	struct work_struct work;
	void (*function)(void *data);
	void *data;
};

/* The boot clock runs on through a suspend, which then shows as a read that came too late. */
u64 aiectr_now_ns(struct aiectr_bus *bus)
{
	return ktime_get_boottime_ns();
}

static void run_call(struct work_struct *work)
{
	struct call *call = container_of(work, struct call, work);

	call->function(call->data);
}

/*
 * Calls @function, which may use the bus. AMD's driver takes its lock interruptibly, so a task
 * with a signal pending, as every killed one has, could not even clear its registers.
 */
void aiectr_in_worker(struct aiectr_device *device, void (*function)(void *data), void *data)
{
	struct call call = { .function = function, .data = data };

	lockdep_assert_held(&aiectr_lock);

	if (!device->bus_ops->sleeps || (current->flags & PF_WQ_WORKER)) {
		function(data);
		return;
	}
	INIT_WORK_ONSTACK(&call.work, run_call);
	queue_work(system_highpri_wq, &call.work);
	flush_work(&call.work);
	destroy_work_on_stack(&call.work);
}

/* Runs the poll now. It then chooses its period anew, which is shorter while a tile waits. */
void aiectr_poll_soon(struct aiectr_device *device)
{
	mod_delayed_work(system_highpri_wq, &device->poll, 0);
}
