// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Turns an mlir-aie trace into a program for tile 0_0. It takes the first core that has a kernel
 * call, from its first call to the end of its last.
 */

#include "device/workload/trace.h"
#include "trace/json.h"

/* A trace has no PCs, so each call is given these made-up ones. */
#define WRAPPER_PC  0x3370
#define DISPATCH_PC 0x337e
#define KERNEL_PC   0x0400
#define RETURN_PC   0x33a0

/* @high has the signals that are set at @cycle, after all the changes before @next. */
struct replay {
	const struct aiectr_trace_core *core;
	struct aiectr_builder *builder;
	u8 signals[AIECTR_TRACE_EVENTS];
	struct aiectr_signals high;
	size_t next;
	u64 cycle;
};

u8 aiectr_trace_signal(const char *event)
{
	u32 signal;

	if (aiectr_workload_signal(&aiectr_model_ve2, AIECTR_MODEL_CORE_TILE, event, &signal) >=
		    AIECTR_IS_DERIVED ||
	    signal >= AIECTR_MODEL_MEMORY_SIGNALS)
		return 0;
	return signal;
}

static int step_to(struct replay *replay, u64 cycle, u32 pc)
{
	u64 from = replay->cycle;

	if (cycle <= from)
		return 0;
	replay->cycle = cycle;
	return aiectr_builder_step(replay->builder, cycle - from, pc, &replay->high);
}

static int play_until(struct replay *replay, u64 end, u32 pc)
{
	const struct aiectr_trace_core *core = replay->core;

	for (; replay->next < core->change_count && core->changes[replay->next].cycle < end;
	     replay->next++) {
		struct aiectr_trace_change change = core->changes[replay->next];
		u8 signal = replay->signals[change.event];

		if (!signal)
			continue;
		if (step_to(replay, change.cycle, pc))
			return -1;
		if (change.high)
			aiectr_signals_add(&replay->high, signal);
		else
			aiectr_signals_remove(&replay->high, signal);
	}
	return step_to(replay, end, pc);
}

/* A PC window includes both its ends, so the return is put in the call's last cycle. */
static int add_steps(struct replay *replay)
{
	const struct aiectr_trace_core *core = replay->core;

	replay->cycle = core->calls->begin;
	for (size_t i = 0; i < core->call_count; i++) {
		struct aiectr_trace_call call = core->calls[i];

		if (play_until(replay, call.begin, WRAPPER_PC) ||
		    play_until(replay, call.begin + 1, DISPATCH_PC) ||
		    play_until(replay, call.end - 1, KERNEL_PC) ||
		    play_until(replay, call.end, RETURN_PC))
			return -1;
	}
	return aiectr_builder_end_program(replay->builder, &replay->builder->programs[0]);
}

/* Also notes the events that were not traced. The replay itself gives the core's state and PC. */
static void find_signals(struct replay *replay, struct aiectr_workload_file *file)
{
	const u64 always_known = BIT_ULL(0) | BIT_ULL(AIECTR_MODEL_TRUE) |
				 BIT_ULL(AIECTR_MODEL_GROUP_PC) | AIECTR_MODEL_PC_EVENTS |
				 BIT_ULL(AIECTR_MODEL_GROUP_STALL) | BIT_ULL(AIECTR_MODEL_ACTIVE) |
				 BIT_ULL(AIECTR_MODEL_DISABLED);
	struct aiectr_signals recorded = { 0 };

	for (u32 event = 0; event < replay->core->event_count; event++) {
		replay->signals[event] = aiectr_trace_signal(replay->core->events[event]);
		aiectr_signals_add(&recorded, replay->signals[event]);
	}
	file->unknown_core_events[0] = ~(recorded.words[0] | always_known);
	file->unknown_core_events[1] = ~recorded.words[1];
	file->waits_unknown = !replay->core->is.lock_stall;
}

int aiectr_trace_replay(struct aiectr_whole_file *text, struct aiectr_builder *builder,
			struct aiectr_workload_file *file)
{
	struct aiectr_event_trace trace = { .keeps_changes = true };
	int err = aiectr_trace_read_json(text, &trace);
	struct replay replay = { .core = trace.cores, .builder = builder };

	if (!err) {
		/* The reader has made sure that one core has a call. */
		while (!replay.core->call_count)
			replay.core++;
		find_signals(&replay, file);
		err = add_steps(&replay);
		if (err && aiectr_error_is_input())
			aiectr_bad_input("%s: %s. 'aiectr import' takes a longer trace", text->path,
					 aiectr_error_message());
	}
	aiectr_trace_free(&trace);
	return err;
}
