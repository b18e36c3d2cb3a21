// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The contexts of the amdxdna stand-in, which share partitions and reset them as they take turns. */

#include <linux/sched.h>
#include <linux/slab.h>

#include "abi.h"
#include "context.h"

#define COLUMN_STEP 4

struct sim_command {
	struct list_head node;
	struct sim_context *context;
	u64 length_ns;
	/* Zero until the array has it. */
	u64 end_ns;
};

DEFINE_MUTEX(sim_xdna_lock);
LIST_HEAD(sim_contexts);
static LIST_HEAD(queues);

static void run_queues(struct work_struct *work);
static DECLARE_DELAYED_WORK(queues_work, run_queues);

static void retire(struct sim_command *command)
{
	command->context->completed++;
	list_del(&command->node);
	kfree(command);
}

/* Brings the queue up to the present, and returns when its first command will end; or zero. */
u64 sim_queue_run(struct sim_queue *queue)
{
	struct sim_command *command, *next;

	list_for_each_entry_safe(command, next, &queue->commands, node) {
		if (command->end_ns && command->end_ns <= ktime_get_boottime_ns()) {
			retire(command);
			continue;
		}
		if (command->context != queue->active) {
			if (!list_is_first(&command->node, &queue->commands))
				break;
			sim_partition_initialise(queue->partition, AIECTR_MODEL_LOCK_STALL);
			queue->active = command->context;
		}
		if (!command->end_ns)
			command->end_ns = sim_array_play(queue->partition->array,
							 command->length_ns);
	}

	command = list_first_entry_or_null(&queue->commands, struct sim_command, node);
	if (!command)
		return 0;
	/* A switch must come even if nobody waits. */
	if (queue->users > 1)
		schedule_delayed_work(&queues_work, 1);
	return command->end_ns;
}

static void run_queues(struct work_struct *work)
{
	struct sim_queue *queue;

	mutex_lock(&sim_xdna_lock);
	list_for_each_entry(queue, &queues, node)
		sim_queue_run(queue);
	mutex_unlock(&sim_xdna_lock);
}

int sim_context_submit(struct sim_context *context, u64 length_ns)
{
	struct sim_command *command = kzalloc(sizeof(*command), GFP_KERNEL);

	if (!command)
		return -ENOMEM;
	command->context = context;
	command->length_ns = length_ns;
	list_add_tail(&command->node, &context->queue->commands);
	context->submitted++;
	sim_queue_run(context->queue);
	return 0;
}

static struct sim_queue *queue_over(u32 first, u32 columns)
{
	struct sim_queue *queue;

	list_for_each_entry(queue, &queues, node) {
		if (first < queue->partition->first + queue->partition->columns &&
		    queue->partition->first < first + columns)
			return queue;
	}
	return NULL;
}

/* The driver goes by its own books, and does not know who else holds a partition's file. */
static struct sim_queue *queue_get(u32 first, u32 columns)
{
	struct sim_queue *queue;

	if (first == SIM_ANY_COLUMN) {
		for (first = 0; queue_over(first, columns);)
			first += COLUMN_STEP;
		if (first + columns > sim_board.shape->columns)
			first = 0;
	}
	if (first % COLUMN_STEP || columns < COLUMN_STEP)
		return ERR_PTR(-EINVAL);
	queue = queue_over(first, columns);
	if (queue)
		return queue;

	queue = kzalloc(sizeof(*queue), GFP_KERNEL);
	if (!queue)
		return ERR_PTR(-ENOMEM);
	queue->partition = sim_partition_request(first, columns);
	if (IS_ERR(queue->partition)) {
		kfree(queue);
		return ERR_PTR(-ENODEV);
	}
	INIT_LIST_HEAD(&queue->commands);
	list_add(&queue->node, &queues);
	return queue;
}

struct sim_context *sim_context_find(const struct file *owner, u32 handle)
{
	struct sim_context *context;

	list_for_each_entry(context, &sim_contexts, node) {
		if (context->owner == owner && context->handle == handle)
			return context;
	}
	return NULL;
}

struct sim_context *sim_context_create(struct file *owner, u32 first_column, u32 columns)
{
	struct sim_context *context = kzalloc(sizeof(*context), GFP_KERNEL);
	struct sim_queue *queue = context ? queue_get(first_column, columns) : ERR_PTR(-ENOMEM);

	if (IS_ERR(queue)) {
		kfree(context);
		return ERR_CAST(queue);
	}
	queue->users++;
	context->queue = queue;
	context->owner = owner;
	context->pid = task_tgid_nr(current);
	for (context->handle = 1; sim_context_find(owner, context->handle);)
		context->handle++;
	list_add_tail(&context->node, &sim_contexts);
	return context;
}

/* The context leaves the list before its partition is torn down, as AMD's does. */
void sim_context_destroy(struct sim_context *context)
{
	struct sim_queue *queue = context->queue;
	struct sim_command *command, *next;

	list_del(&context->node);
	list_for_each_entry_safe(command, next, &queue->commands, node) {
		if (command->context == context)
			retire(command);
	}
	if (queue->active == context)
		queue->active = NULL;
	kfree(context);

	if (--queue->users) {
		sim_queue_run(queue);
		return;
	}
	list_del(&queue->node);
	sim_partition_release(queue->partition);
	kfree(queue);
}
