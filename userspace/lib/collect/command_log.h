/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_COMMAND_LOG_H
#define AIECTR_COLLECT_COMMAND_LOG_H

#include "aggregate/sample.h"
#include "collect/protocol.h"

/* What the commands of all contexts add up to. */
struct aiectr_command_totals {
	/* The contexts that had measured commands, and those commands. */
	u32 contexts;
	u64 counted;
	/* How many of the counted commands nobody waited for. */
	u64 unawaited;
	u64 warmup;
	/* Commands still in flight, which are not among the counted. */
	u64 unfinished;
};

/**
 * struct aiectr_context_log - a context that is on the array
 * @context: its number
 * @socket: leads to its process
 * @first_column: of its partition
 * @foreign: it is not to be measured
 * @submitted: its commands so far
 * @completed: how many commands are known to be done
 * @warmed_up: its next command is to be counted
 * @past_warmup: one of its commands has been counted
 * @warmup: how many commands were left out before the first that counted
 * @submitted_ns: when the latest command was submitted
 * @sure_ns: when we last knew exactly which commands were in flight
 */
struct aiectr_context_log {
	u32 context;
	int socket;
	u32 first_column;
	bool foreign;
	u64 submitted;
	u64 completed;
	bool warmed_up;
	bool past_warmup;
	u64 warmup;
	u64 submitted_ns;
	u64 sure_ns;
};

/**
 * struct aiectr_command_log - which commands are in flight, and which of them count
 * @warmup: how many commands of each context are to be left out; the caller sets this
 * @counting: the warm-up is over. Until then, the warm-up is measured
 * @contexts: the contexts
 * @count: how many there are
 * @first_column: of the partition that is measured
 * @measured_in_flight: a command that is measured is in flight
 * @excluding: a command that is not to be measured is in flight in that partition
 * @submit_ns: the time that counted commands took to submit, while none was in flight
 * @since_ns: up to when @step is filled in
 * @step: what has happened since aiectr_command_log_step()
 * @closed: the sum of the contexts that have left
 */
struct aiectr_command_log {
	u64 warmup;
	bool counting;
	struct aiectr_context_log *contexts;
	size_t count;
	u32 first_column;
	bool measured_in_flight;
	bool excluding;
	u64 submit_ns;
	u64 since_ns;
	struct aiectr_commands step;
	struct aiectr_command_totals closed;
};

/* @message is READY. Without memory, the context goes unnoticed. */
void aiectr_command_log_enter(struct aiectr_command_log *log, int socket,
			      const struct aiectr_message *message, bool foreign);
/* @message is of any kind after READY. Returns whether it is of a context that is measured. */
bool aiectr_command_log_note(struct aiectr_command_log *log, const struct aiectr_message *message);
/* The process at @socket has gone, and its contexts with it. */
void aiectr_command_log_drop(struct aiectr_command_log *log, int socket, u64 now_ns);
/* The array has been seen to rest, so the commands of the warm-up have ended. */
void aiectr_command_log_rest(struct aiectr_command_log *log, u64 now_ns);
/* @context has waited for our answer until @now_ns, which is no time spent on its own. */
void aiectr_command_log_resume(struct aiectr_command_log *log, u32 context, u64 now_ns);
/* What has happened between the last call and @now_ns. */
struct aiectr_commands aiectr_command_log_step(struct aiectr_command_log *log, u64 now_ns);
struct aiectr_command_totals aiectr_command_log_totals(const struct aiectr_command_log *log);
void aiectr_command_log_free(struct aiectr_command_log *log);

#endif
