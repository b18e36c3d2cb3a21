// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs the model in real time, at each access. */

#include <linux/delay.h>
#include <linux/vmalloc.h>

#include "sim.h"

static LIST_HEAD(arrays);
static DEFINE_MUTEX(arrays_lock);

struct sim_array *sim_array_new(u32 first_column, u32 columns)
{
	struct aiectr_model_shape shape = *sim_board.shape;
	struct sim_array *array;

	shape.columns = columns;
	array = vmalloc(offsetof(struct sim_array, model) +
			aiectr_model_size_for(sim_workload, &shape));
	if (!array)
		return NULL;

	aiectr_model_init(&array->model, sim_workload, &shape);
	raw_spin_lock_init(&array->lock);
	array->first_column = first_column;
	array->power_on_cycle = sim_clock_cycle();

	mutex_lock(&arrays_lock);
	list_add(&array->node, &arrays);
	mutex_unlock(&arrays_lock);
	return array;
}

void sim_array_free(struct sim_array *array)
{
	mutex_lock(&arrays_lock);
	list_del(&array->node);
	mutex_unlock(&arrays_lock);
	vfree(array);
}

/* Returns the model, brought to the present. */
struct aiectr_model *sim_array_lock(struct sim_array *array, unsigned long *flags)
	__acquires(&array->lock)
{
	raw_spin_lock_irqsave(&array->lock, *flags);
	array->model.now = sim_clock_cycle() - array->power_on_cycle;
	return &array->model;
}

void sim_array_unlock(struct sim_array *array, unsigned long flags) __releases(&array->lock)
{
	raw_spin_unlock_irqrestore(&array->lock, flags);
}

/* Reads a register, or writes *@written to it. */
u32 sim_array_access(struct sim_array *array, u32 address, const u32 *written)
{
	struct aiectr_model *model;
	u32 violations, value = 0;
	unsigned long flags;

	if (sim_access_ns)
		ndelay(sim_access_ns);

	model = sim_array_lock(array, &flags);
	violations = model->violations;
	if (written) {
		aiectr_model_write(model, address, *written);
		atomic64_inc(&sim_tally.writes);
	} else {
		value = aiectr_model_read(model, address);
		atomic64_inc(&sim_tally.reads);
	}
	if (model->violations != violations)
		dev_err_ratelimited(sim_device, "violation: %s at %#x\n", model->violation, address);
	sim_array_unlock(array, flags);
	return value;
}

/* Queues the fewest whole passes that last @least_ns at full rate. Returns their last cycle. */
u64 sim_array_play(struct sim_array *array, u64 least_ns)
{
	u64 pass = max(sim_workload->pass_cycles, 1ULL), until;
	u64 passes = DIV64_U64_ROUND_UP(least_ns * AIECTR_MODEL_CLOCK_MHZ / 1000, pass);
	unsigned long flags;

	aiectr_model_play(sim_array_lock(array, &flags), max(passes, 1ULL) * pass);
	until = array->model.play_until;
	sim_array_unlock(array, flags);
	return array->power_on_cycle + until;
}

/* Calls @visit for each array that there is, with its model locked. */
void sim_arrays_visit(void (*visit)(struct sim_array *array, void *data), void *data)
{
	struct sim_array *array;
	unsigned long flags;

	mutex_lock(&arrays_lock);
	list_for_each_entry(array, &arrays, node) {
		sim_array_lock(array, &flags);
		visit(array, data);
		sim_array_unlock(array, flags);
	}
	mutex_unlock(&arrays_lock);
}
