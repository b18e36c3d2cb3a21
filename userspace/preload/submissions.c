// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts a context's commands. A runlist takes one sequence number on PCI, where the driver says
 * where a command's buffer is mapped, so the length is read from that buffer. AMD's released VE2
 * drivers do not give the address, but they take one sequence number for each command of the list.
 *
 * The buffer also shows the end of a command that the application polls for without an ioctl.
 */

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "preload.h"

/*
 * Returns 0 if *@word is @value, EAGAIN if it is not, and EFAULT if it is not mapped. The kernel
 * compares the word, and is asked to wake nobody. process_vm_readv() would be plainer, but a small
 * kernel lacks it, and a sandbox may forbid it.
 */
static int compare_word(const uint32_t *word, uint32_t value)
{
	return syscall(SYS_futex, word, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0L, word, value) < 0 ? errno :
											     0;
}

bool is_readable(const uint32_t *word)
{
	int code = compare_word(word, 0);

	return !code || code == EAGAIN;
}

static const struct xdna_command *find_command(int fd, uint32_t handle)
{
	struct xdna_buffer_info info = { .handle = handle };
	const struct xdna_command *command;

	if (real_ioctl(fd, XDNA_GET_BO_INFO, &info))
		return NULL;
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the ioctl carries it */
	command = (const struct xdna_command *)(uintptr_t)info.address;
	return is_readable((const uint32_t *)command) ? command : NULL;
}

bool submissions_complete(struct context *context, uint64_t sequence)
{
	unsigned int count = context->submission_count, kept = 0;

	for (unsigned int i = 0; i < count; i++) {
		const struct submission *submission = &context->submissions[i];

		if (submission->sequence > sequence) {
			context->submissions[kept++] = *submission;
		} else {
			context->message.completed += submission->commands;
			context->message.chained = submission->commands - 1;
		}
	}
	context->submission_count = kept;
	return kept != count;
}

/* An application that has unmapped a buffer is done with its command too. */
void submissions_poll(struct context *context)
{
	const struct submission *oldest = context->submissions;

	while (context->submission_count && oldest->header &&
	       compare_word(oldest->header, oldest->completed_header) != EAGAIN)
		submissions_complete(context, oldest->sequence);
}

/* XRT reuses a buffer only when its command is done, and has reset the state by now. */
void submissions_reuse(struct context *context, uint32_t buffer)
{
	for (unsigned int i = context->submission_count; i--;) {
		if (context->submissions[i].buffer == buffer) {
			submissions_complete(context, context->submissions[i].sequence);
			break;
		}
	}
}

/* How many commands the submission has. Zero if another thread's later one has counted them. */
static uint32_t count_commands(const struct context *context, const struct xdna_exec *exec,
			       const struct xdna_command *command)
{
	if (!command)
		return exec->sequence < context->next_sequence ?
			       0 :
			       exec->sequence + 1 - context->next_sequence;
	if ((command->header & XDNA_COMMAND_OPCODE) == XDNA_COMMAND_CHAIN && command->chain_length)
		return command->chain_length;
	return 1;
}

void submissions_add(struct context *context, const struct xdna_exec *exec)
{
	const struct xdna_command *command = find_command(context->fd, exec->buffer);
	struct submission added = {
		.sequence = exec->sequence,
		.commands = count_commands(context, exec, command),
		.buffer = exec->buffer,
	};

	if (!added.commands)
		return;
	context->next_sequence = exec->sequence + 1;
	if (command) {
		added.header = &command->header;
		added.completed_header = (command->header & ~XDNA_COMMAND_STATE) |
					 XDNA_COMMAND_COMPLETED;
	}

	submissions_reuse(context, added.buffer);
	submissions_poll(context);
	context->message.submitted += added.commands;
	context->message.chained = added.commands - 1;

	/* When the table is full, the last two submissions are taken to end together. */
	if (context->submission_count == MAX_SUBMISSIONS)
		added.commands += context->submissions[--context->submission_count].commands;
	context->submissions[context->submission_count++] = added;
}
