// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The contexts of the amdxdna stand-in, which share partitions and reset them as they take turns. */

#include <linux/file.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "abi.h"
#include "context.h"

#define COLUMN_STEP 4

DEFINE_MUTEX(sim_xdna_lock);
LIST_HEAD(sim_contexts);
LIST_HEAD(sim_queues);

static struct sim_queue *queue_over(u32 first, u32 columns)
{
	struct sim_queue *queue;

	list_for_each_entry(queue, &sim_queues, node) {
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
	list_add(&queue->node, &sim_queues);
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
	INIT_LIST_HEAD(&context->unawaited);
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

	list_del(&context->node);
	sim_commands_discard(context);
	if (queue->active == context)
		queue->active = NULL;
	kfree(context);

	if (--queue->users) {
		sim_queue_run(queue);
		return;
	}
	list_del(&queue->node);
	fput(sim_partition_tear_down(queue->partition));
	kfree(queue);
}
