// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Replays an mlir-aie trace's first timed core on tile 0_0, from its first call to the end of its last. */

#include <stdlib.h>

#include "device/workload/trace.h"
#include "device/workload/trace_events.h"

static int add_steps(const struct aiectr_trace_events *trace, struct aiectr_builder *builder)
{
	struct aiectr_signals events = { 0 };
	u64 cycle = trace->first_cycle;
	u32 pc = AIECTR_TRACE_WRAPPER_PC;

	for (size_t i = 0; i < trace->count && cycle < trace->end_cycle; i++) {
		const struct aiectr_trace_change *change = &trace->changes[i];

		if (change->event >= AIECTR_TRACE_FIRST_OTHER)
			continue;
		if (change->cycle > cycle) {
			if (aiectr_builder_step(builder, change->cycle - cycle, pc, &events))
				return -1;
			cycle = change->cycle;
		}
		if (!change->event)
			pc = change->pc;
		else if (change->high)
			aiectr_signals_add(&events, change->event);
		else
			aiectr_signals_remove(&events, change->event);
	}
	return aiectr_builder_end_program(builder, &builder->programs[0]);
}

/*
 * Notes the events that the trace did not record. The replay itself gives the core's state and PC.
 */
static void note_unknown(const struct aiectr_trace_events *trace, struct aiectr_workload_file *file)
{
	const u64 settled = BIT_ULL(0) | BIT_ULL(AIECTR_MODEL_TRUE) |
			    BIT_ULL(AIECTR_MODEL_GROUP_PC) | AIECTR_MODEL_PC_EVENTS |
			    BIT_ULL(AIECTR_MODEL_GROUP_STALL) | BIT_ULL(AIECTR_MODEL_ACTIVE) |
			    BIT_ULL(AIECTR_MODEL_DISABLED);
	struct aiectr_signals recorded = { 0 };

	for (u32 event = 0; event < AIECTR_TRACE_FIRST_OTHER; event++) {
		if (trace->names[event])
			aiectr_signals_add(&recorded, event);
	}
	file->unknown_core_events[0] = ~(recorded.words[0] | settled);
	file->unknown_core_events[1] = ~recorded.words[1];
	file->waits_unknown = !trace->names[AIECTR_MODEL_LOCK_STALL];
}

int aiectr_trace_read(const struct aiectr_json *root, struct aiectr_builder *builder,
		      struct aiectr_workload_file *file)
{
	struct aiectr_trace_events trace = { 0 };
	const char *name, *first = NULL;
	int err = 0;

	for (size_t core = 0; (name = aiectr_trace_next_core(root, &core)); core++) {
		first = first ? first : name;
		free(trace.changes);
		err = aiectr_trace_events_read(root, core, &trace);
		if (err || !trace.has_pcs)
			break;
	}
	if (!first)
		err = aiectr_trace_lacks_core(root);
	else if (!name)
		err = aiectr_json_fail(root, "'%.60s' " AIECTR_TRACE_EVENT_PC, first);
	else if (!err && !trace.calls)
		err = aiectr_trace_lacks_call(root);
	else if (!err && add_steps(&trace, builder))
		err = aiectr_json_blame(root);
	note_unknown(&trace, file);
	free(trace.changes);
	return err;
}
