// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tracks which of an application's commands are in flight, from the interposer's messages. */

#include <stdlib.h>
#include <sys/param.h>

#include "profile/report.h"
#include "collect/command_log.h"

static bool in_flight(const struct aiectr_context_log *context)
{
	return context->submitted > context->completed;
}

/* Times come from the application, so their sums are held within AIECTR_MAX_NS. */
static int64_t bounded(int64_t ns)
{
	const int64_t most = AIECTR_MAX_NS;

	return ns < -most ? -most : MIN(ns, most);
}

/* A message about a moment in an earlier step corrects that step, with a negative time. */
static void advance(struct aiectr_command_log *log, u64 time_ns)
{
	if (!log->measured_in_flight)
		log->step.idle_ns =
			bounded(log->step.idle_ns + bounded((int64_t)(time_ns - log->since_ns)));
	log->since_ns = time_ns;
	log->step.excluded |= log->excluding;
}

static void review(struct aiectr_command_log *log, u64 time_ns)
{
	bool measured_in_flight = false, warming = false, foreign = false;

	for (size_t i = 0; i < log->count; i++) {
		const struct aiectr_context_log *context = &log->contexts[i];

		if (!in_flight(context))
			continue;
		if (context->foreign)
			foreign |= context->first_column == log->first_column;
		else if (log->counting && !context->past_warmup && !context->warmed_up)
			warming = true;
		else
			measured_in_flight = true;
	}

	advance(log, time_ns);
	log->step.completions += log->measured_in_flight && !measured_in_flight;
	log->measured_in_flight = measured_in_flight;
	log->excluding = foreign || (warming && !measured_in_flight);
}

static void submit(struct aiectr_command_log *log, struct aiectr_context_log *context,
		   const struct aiectr_message *message)
{
	/* A runlist cannot be divided, so one that begins within the warm-up is all warm-up. */
	u64 earlier = message->submitted > message->chained ?
			      message->submitted - message->chained - 1 :
			      0;
	/* An application that does not wait leaves us to guess when its last command ended. */
	bool unsure = in_flight(context) && message->time_ns > context->sure_ns + AIECTR_IDLE_NS;

	if (!context->foreign && (unsure || earlier > context->submitted))
		log->step.unseen_ends++;
	if (!in_flight(context) || unsure)
		context->sure_ns = message->time_ns;
	context->submitted = message->submitted;
	context->submitted_ns = message->time_ns;

	if (!context->foreign && !context->past_warmup && earlier >= log->warmup) {
		/* Warm-up that is still in flight cannot be told from what follows, so it counts. */
		context->warmup = unsure || context->completed > earlier ? earlier :
									   context->completed;
		context->past_warmup = true;
		log->counting = true;
	}
	if (context->past_warmup && !log->measured_in_flight)
		log->submit_ns += message->submit_ns;
}

static void add_to_totals(const struct aiectr_context_log *context, bool has_left,
			  struct aiectr_command_totals *totals)
{
	u64 done = context->completed > context->warmup ? context->completed : context->warmup;
	u64 open = context->submitted - done;

	if (context->foreign)
		return;
	if (!context->past_warmup) {
		totals->warmup += context->submitted;
		return;
	}
	totals->contexts++;
	totals->warmup += context->warmup;
	totals->counted += done - context->warmup + (has_left ? open : 0);
	*(has_left ? &totals->unawaited : &totals->unfinished) += open;
}

static void close_context(struct aiectr_command_log *log, struct aiectr_context_log *context)
{
	log->step.unseen_ends += !context->foreign && in_flight(context);
	add_to_totals(context, true, &log->closed);
	*context = log->contexts[--log->count];
}

void aiectr_command_log_enter(struct aiectr_command_log *log, int socket,
			      const struct aiectr_message *message, bool foreign)
{
	struct aiectr_context_log *context = aiectr_append(log->contexts, log->count);

	if (!context)
		return;
	*context = (struct aiectr_context_log){
		.context = message->context,
		.socket = socket,
		.first_column = message->first_column,
		.foreign = foreign,
	};
	if (!foreign)
		log->first_column = message->first_column;
	submit(log, context, message);
	review(log, message->time_ns);
}

static struct aiectr_context_log *find_context(const struct aiectr_command_log *log, u32 context)
{
	for (size_t i = 0; i < log->count; i++) {
		if (log->contexts[i].context == context)
			return &log->contexts[i];
	}
	return NULL;
}

/* A partition runs commands in turn, and XRT does not wait for one that it finds done. */
static void complete_earlier(struct aiectr_command_log *log, const struct aiectr_context_log *latest)
{
	for (size_t i = 0; i < log->count; i++) {
		struct aiectr_context_log *other = &log->contexts[i];

		if (in_flight(other) && other->first_column == latest->first_column &&
		    other->submitted_ns + AIECTR_IDLE_NS < latest->submitted_ns) {
			other->completed = other->submitted;
			log->step.unseen_ends++;
		}
	}
}

static void complete(struct aiectr_command_log *log, struct aiectr_context_log *context,
		     const struct aiectr_message *message)
{
	bool witnessed = message->kind == AIECTR_MESSAGE_COMPLETED && message->witnessed;

	/* What we took for finished warm-up has run on into the measurement. */
	if (witnessed && message->completed > message->chained &&
	    message->completed <= context->warmup)
		context->warmup = message->completed - message->chained - 1;
	context->completed = message->completed;
	context->sure_ns = message->time_ns;
	if (in_flight(context))
		return;
	log->step.unseen_ends += !context->foreign && !witnessed;
	complete_earlier(log, context);
}

bool aiectr_command_log_note(struct aiectr_command_log *log, const struct aiectr_message *message)
{
	struct aiectr_context_log *context = find_context(log, message->context);
	bool measured = context && !context->foreign;

	if (!context)
		return false;
	if (message->completed > context->completed)
		complete(log, context, message);
	if (message->submitted > context->submitted)
		submit(log, context, message);
	if (message->kind == AIECTR_MESSAGE_WARMED_UP && measured) {
		context->warmed_up = true;
		log->counting = true;
	}
	if (message->kind == AIECTR_MESSAGE_LEAVING)
		close_context(log, context);
	review(log, message->time_ns);
	return measured;
}

void aiectr_command_log_drop(struct aiectr_command_log *log, int socket, u64 now_ns)
{
	for (size_t i = log->count; i--;) {
		if (log->contexts[i].socket == socket)
			close_context(log, &log->contexts[i]);
	}
	review(log, now_ns);
}

void aiectr_command_log_rest(struct aiectr_command_log *log, u64 now_ns)
{
	for (size_t i = 0; i < log->count; i++) {
		if (log->contexts[i].warmed_up && !log->contexts[i].past_warmup)
			log->contexts[i].completed = log->contexts[i].submitted;
	}
	review(log, now_ns);
}

void aiectr_command_log_resume(struct aiectr_command_log *log, u32 context, u64 now_ns)
{
	struct aiectr_context_log *found = find_context(log, context);

	if (found)
		found->sure_ns = now_ns;
}

struct aiectr_commands aiectr_command_log_step(struct aiectr_command_log *log, u64 now_ns)
{
	struct aiectr_commands step;

	advance(log, now_ns);
	step = log->step;
	log->step = (struct aiectr_commands){ 0 };
	return step;
}

struct aiectr_command_totals aiectr_command_log_totals(const struct aiectr_command_log *log)
{
	struct aiectr_command_totals totals = log->closed;

	for (size_t i = 0; i < log->count; i++)
		add_to_totals(&log->contexts[i], false, &totals);
	return totals;
}

void aiectr_command_log_free(struct aiectr_command_log *log)
{
	free(log->contexts);
}
