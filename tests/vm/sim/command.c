// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The commands of the amdxdna stand-in, from their submission until the driver has counted them. */

#include <linux/slab.h>

#include "versions.h"
#include "abi.h"
#include "context.h"

/**
 * struct sim_command - a run, or a list of runs
 * @node: in its queue, and then on VE2 among its context's unawaited commands
 * @context: whose it is
 * @buffer: its command buffer
 * @sequence: the last of its sequence numbers
 * @end_cycle: zero until the array has it
 * @timer: on PCI, plays the interrupt at its end
 * @state_written: the application may have reused @buffer since
 * @runs: how many it has
 * @lengths_ns: of each run
 */
struct sim_command {
	struct list_head node;
	struct sim_context *context;
	struct sim_buffer *buffer;
	u64 sequence;
	u64 end_cycle;
	struct hrtimer timer;
	bool state_written;
	u32 runs;
	u64 lengths_ns[];
};

static void run_queues(struct work_struct *work);
static DECLARE_DELAYED_WORK(queues_work, run_queues);

static u32 sequence_numbers(const struct sim_command *command)
{
	return sim_is_ve2() ? command->runs : 1;
}

static void write_state(struct sim_command *command)
{
	u32 *header = command->buffer->memory;

	if (!command->state_written)
		WRITE_ONCE(*header, (*header & ~SIM_STATE_MASK) | SIM_STATE_COMPLETED);
	command->state_written = true;
}

static enum hrtimer_restart interrupt(struct hrtimer *timer)
{
	struct sim_command *command = container_of(timer, struct sim_command, timer);

	/* The clock may just have been slowed; sim_commands_reschedule() then follows. */
	if (sim_clock_cycle() >= command->end_cycle)
		write_state(command);
	return HRTIMER_NORESTART;
}

static void start_timer(struct sim_command *command)
{
	if (!sim_is_ve2() && command->end_cycle)
		hrtimer_start(&command->timer, sim_clock_time_of(command->end_cycle),
			      HRTIMER_MODE_ABS);
}

static void free_command(struct sim_command *command)
{
	hrtimer_cancel(&command->timer);
	list_del(&command->node);
	sim_buffer_put(command->buffer);
	kfree(command);
}

static void complete_command(struct sim_command *command)
{
	hrtimer_cancel(&command->timer);
	write_state(command);
	command->context->completed += sequence_numbers(command);
	free_command(command);
}

static void end_command(struct sim_command *command)
{
	command->context->ended = command->sequence + 1;
	if (sim_is_ve2())
		list_move_tail(&command->node, &command->context->unawaited);
	else
		complete_command(command);
}

/* VE2's driver completes only the command that was waited for, and not the earlier ones. */
void sim_command_awaited(struct sim_context *context, u64 sequence)
{
	struct sim_command *command;

	list_for_each_entry(command, &context->unawaited, node) {
		if (command->sequence == sequence) {
			complete_command(command);
			return;
		}
	}
}

static void start_command(struct sim_command *command, struct sim_array *array)
{
	for (u32 run = 0; run < command->runs; run++)
		command->end_cycle = sim_array_play(array, command->lengths_ns[run]);
	start_timer(command);
}

/* Brings the queue up to the present. Returns the cycle at which its first command ends, or zero. */
u64 sim_queue_run(struct sim_queue *queue)
{
	u64 now = sim_clock_cycle();
	struct sim_command *command, *next;

	list_for_each_entry_safe(command, next, &queue->commands, node) {
		if (command->end_cycle && command->end_cycle <= now) {
			end_command(command);
			continue;
		}
		if (command->context != queue->active) {
			if (!list_is_first(&command->node, &queue->commands))
				break;
			sim_partition_initialise(queue->partition, AIECTR_MODEL_LOCK_STALL);
			queue->active = command->context;
		}
		if (!command->end_cycle)
			start_command(command, queue->partition->array);
	}

	command = list_first_entry_or_null(&queue->commands, struct sim_command, node);
	if (!command)
		return 0;
	/* A switch must come even if nobody waits. */
	if (queue->users > 1)
		schedule_delayed_work(&queues_work, 1);
	return command->end_cycle;
}

static void run_queues(struct work_struct *work)
{
	struct sim_queue *queue;

	mutex_lock(&sim_xdna_lock);
	list_for_each_entry(queue, &sim_queues, node)
		sim_queue_run(queue);
	mutex_unlock(&sim_xdna_lock);
}

/* Call this when the clock's rate has changed. It takes sim_xdna_lock. */
void sim_commands_reschedule(void)
{
	struct sim_command *command;
	struct sim_queue *queue;

	mutex_lock(&sim_xdna_lock);
	list_for_each_entry(queue, &sim_queues, node) {
		list_for_each_entry(command, &queue->commands, node)
			start_timer(command);
	}
	mutex_unlock(&sim_xdna_lock);
}

static u32 opcode_of(const struct sim_buffer *buffer)
{
	return *(const u32 *)buffer->memory >> SIM_OPCODE_SHIFT & SIM_OPCODE_MASK;
}

static int read_length(struct sim_client *client, u32 buffer_handle, u64 *length_ns)
{
	const struct sim_buffer *buffer = xa_load(&client->buffers, buffer_handle);
	const struct sim_run_packet *run = buffer ? buffer->memory : NULL;

	if (!run)
		return -EINVAL;
	*length_ns = opcode_of(buffer) == SIM_OPCODE_START_DPU ? run->length_ns :
								 sim_board.command_ns;
	return 0;
}

static struct sim_command *read_command(struct sim_client *client, u32 buffer_handle)
{
	const struct sim_buffer *buffer = xa_load(&client->buffers, buffer_handle);
	const struct sim_list_packet *list;
	struct sim_command *command;
	u32 runs;

	if (!buffer || !buffer->memory)
		return ERR_PTR(-EINVAL);
	list = opcode_of(buffer) == SIM_OPCODE_LIST ? buffer->memory : NULL;
	runs = list ? READ_ONCE(list->count) : 1;
	if (!runs || struct_size(list, runs, runs) > buffer->size)
		return ERR_PTR(-EINVAL);

	command = kzalloc(struct_size(command, lengths_ns, runs), GFP_KERNEL);
	if (!command)
		return ERR_PTR(-ENOMEM);
	command->runs = runs;
	for (u32 run = 0; run < runs; run++) {
		if (read_length(client, list ? list->runs[run].handle : buffer_handle,
				&command->lengths_ns[run])) {
			kfree(command);
			return ERR_PTR(-EINVAL);
		}
	}
	command->buffer = sim_buffer_get(client, buffer_handle);
	return command;
}

int sim_command_submit(struct sim_context *context, u32 buffer_handle)
{
	struct sim_command *command = read_command(context->owner->private_data, buffer_handle);

	if (IS_ERR(command))
		return sim_logged(PTR_ERR(command));
	aiectr_hrtimer_setup(&command->timer, interrupt, CLOCK_BOOTTIME, HRTIMER_MODE_ABS);
	command->context = context;
	context->submitted += sequence_numbers(command);
	command->sequence = context->submitted - 1;
	list_add_tail(&command->node, &context->queue->commands);
	sim_queue_run(context->queue);
	return 0;
}

void sim_commands_discard(struct sim_context *context)
{
	struct sim_command *command, *next;

	list_splice_init(&context->unawaited, &context->queue->commands);
	list_for_each_entry_safe(command, next, &context->queue->commands, node) {
		if (command->context == context)
			free_command(command);
	}
}
