// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Counts a context's commands. Sequence numbers cannot: a runlist takes one on PCI, and one for each
 * command on VE2. So the count comes from the command's buffer, as does the end of a command that the
 * application polls for without an ioctl.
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

static void complete_polled(struct context *context, uint64_t sequence)
{
	uint64_t before = context->message.completed;

	submissions_complete(context, sequence);
	context->message.polled += context->message.completed - before;
}

/* An application that has unmapped a buffer is done with its command too. */
void submissions_poll(struct context *context)
{
	const struct submission *oldest = context->submissions;

	while (context->submission_count && oldest->header &&
	       compare_word(oldest->header, oldest->completed_header) != EAGAIN)
		complete_polled(context, oldest->sequence);
}

void submissions_add(struct context *context, const struct xdna_exec *exec)
{
	const struct xdna_command *command = find_command(context->fd, exec->buffer);
	struct submission added = { exec->sequence, .commands = 1 };

	if (command) {
		added.header = &command->header;
		added.completed_header = (command->header & ~XDNA_COMMAND_STATE) |
					 XDNA_COMMAND_COMPLETED;
		if ((command->header & XDNA_COMMAND_OPCODE) == XDNA_COMMAND_CHAIN &&
		    command->chain_length)
			added.commands = command->chain_length;
	}

	/* XRT reuses a buffer only when its command is done, and has reset the state by now. */
	for (unsigned int i = context->submission_count; command && i--;) {
		if (context->submissions[i].header == added.header) {
			complete_polled(context, context->submissions[i].sequence);
			break;
		}
	}
	submissions_poll(context);
	context->message.submitted += added.commands;
	context->message.chained = added.commands - 1;

	/* With no room left, the latest two are taken to end together. */
	if (context->submission_count == MAX_SUBMISSIONS)
		added.commands += context->submissions[--context->submission_count].commands;
	context->submissions[context->submission_count++] = added;
}
