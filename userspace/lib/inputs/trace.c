// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Replays an mlir-aie event trace on tile 0_0, from its first kernel call to the end of its last.
 * A trace has no PCs, so each call is given the ones below. Its timestamps are cycles.
 */

#include <stdlib.h>

#include "inputs/trace.h"

#define WRAPPER_PC  0x3370
#define DISPATCH_PC 0x337e
#define KERNEL_PC   0x0400
#define RETURN_PC   0x33a0

/* An event rises or falls; or, with @event 0, the PC moves. */
struct change {
	u64 cycle;
	u32 order;
	u16 pc;
	u8 event;
	bool high;
};

struct trace {
	struct change *changes;
	size_t count;
	u64 first_cycle;
	u64 end_cycle;
	struct aiectr_signals recorded;
};

static const char *member_text(struct json_object *object, const char *key)
{
	struct json_object *member = json_object_object_get(object, key);

	return json_object_is_type(member, json_type_string) ? json_object_get_string(member) : "";
}

/* What a metadata record of this @kind names, or "". */
static const char *declared_name(struct json_object *record, const char *kind)
{
	if (strcmp(member_text(record, "name"), kind) != 0)
		return "";
	return member_text(json_object_object_get(record, "args"), "name");
}

static struct json_object *find_first_core(struct json_object *records)
{
	for (size_t i = 0; i < json_object_array_length(records); i++) {
		struct json_object *record = json_object_array_get_idx(records, i);

		if (!strncmp(declared_name(record, "process_name"), "core_trace", 10))
			return json_object_object_get(record, "pid");
	}
	return NULL;
}

/* Zero for a derived event too: a trace does not say which port a slot or a channel watched. */
static u8 event_named(const char *name)
{
	u32 signal;

	if (aiectr_workload_signal(&aiectr_model_ve2, AIECTR_MODEL_CORE_TILE, name, &signal) >=
		    AIECTR_IS_DERIVED ||
	    signal >= AIECTR_MODEL_MEMORY_SIGNALS)
		return 0;
	return signal;
}

static int add_change(struct trace *trace, struct change change)
{
	struct change *changes = aiectr_grow(trace->changes, trace->count, sizeof(change));

	if (!changes)
		return -1;
	change.order = trace->count;
	changes[trace->count++] = change;
	trace->changes = changes;
	return 0;
}

static int read_record(const struct aiectr_json *record, struct trace *trace)
{
	static const char *const phases[] = { "E", "B", NULL };
	struct change change = { .event = event_named(member_text(record->value, "name")) };
	struct aiectr_json phase, time;
	int begins;

	if (!change.event)
		return 0;
	aiectr_signals_add(&trace->recorded, change.event);
	phase = aiectr_json_get(record, "ph");
	time = aiectr_json_get(record, "ts");
	if (aiectr_json_choice(&phase, phases, &begins) ||
	    aiectr_json_whole(&time, 0, AIECTR_MOST_PASS_CYCLES, &change.cycle))
		return -1;
	change.high = begins;
	return add_change(trace, change);
}

static int read_records(const struct aiectr_json *root, struct trace *trace)
{
	struct json_object *core = find_first_core(root->value);

	if (!core)
		return aiectr_json_fail(
			root,
			"no process is named core_trace; expected an mlir-aie event trace of a core");

	for (size_t i = 0; i < json_object_array_length(root->value); i++) {
		struct aiectr_json record = aiectr_json_at(root, i);

		if (aiectr_json_object(&record))
			return -1;
		if (!json_object_equal(json_object_object_get(record.value, "pid"), core))
			continue;
		aiectr_signals_add(&trace->recorded,
				   event_named(declared_name(record.value, "thread_name")));
		if (read_record(&record, trace))
			return -1;
	}
	return 0;
}

static int compare_changes(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	if (a->cycle != b->cycle)
		return a->cycle < b->cycle ? -1 : 1;
	return a->order < b->order ? -1 : 1;
}

static void sort_changes(struct trace *trace)
{
	if (trace->count)
		qsort(trace->changes, trace->count, sizeof(*trace->changes), compare_changes);
}

/* A counter takes in both ends of a window, so the return is the call's own last cycle. */
static int add_call(struct trace *trace, u64 begin, u64 end)
{
	if (!trace->end_cycle)
		trace->first_cycle = begin;
	trace->end_cycle = end;
	if (add_change(trace, (struct change){ .cycle = begin, .pc = DISPATCH_PC }) ||
	    add_change(trace, (struct change){ .cycle = begin + 1, .pc = KERNEL_PC }) ||
	    add_change(trace, (struct change){ .cycle = end - 1, .pc = RETURN_PC }))
		return -1;
	return add_change(trace, (struct change){ .cycle = end, .pc = WRAPPER_PC });
}

static int add_calls(const struct aiectr_json *root, struct trace *trace)
{
	size_t events = trace->count;
	bool inside = false;
	u64 begin = 0;

	sort_changes(trace);
	for (size_t i = 0; i < events; i++) {
		struct change change = trace->changes[i];

		if (change.high && change.event == AIECTR_MODEL_INSTR_EVENT_0 && !inside) {
			inside = true;
			begin = change.cycle;
		} else if (change.high && change.event == AIECTR_MODEL_INSTR_EVENT_1 && inside) {
			inside = false;
			if (change.cycle >= begin + 2 && add_call(trace, begin, change.cycle))
				return -1;
		}
	}
	if (!trace->end_cycle)
		return aiectr_json_fail(
			root,
			"no whole kernel call; expected INSTR_EVENT_0 and then INSTR_EVENT_1, from event0() and event1() in the kernel");
	sort_changes(trace);
	return 0;
}

static int add_steps(const struct trace *trace, struct aiectr_builder *builder)
{
	struct aiectr_signals events = { 0 };
	u64 cycle = trace->first_cycle;
	u32 pc = WRAPPER_PC;

	for (size_t i = 0; i < trace->count && cycle < trace->end_cycle; i++) {
		const struct change *change = &trace->changes[i];

		if (change->cycle > cycle) {
			if (aiectr_builder_signals_step(builder, change->cycle - cycle, pc, &events))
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

/* The replay itself settles whether the core runs, and where it is. */
static void note_unknown(const struct trace *trace, struct aiectr_workload_file *file)
{
	const u64 settled = BIT_ULL(0) | BIT_ULL(AIECTR_MODEL_TRUE) |
			    BIT_ULL(AIECTR_MODEL_GROUP_PC) | AIECTR_MODEL_PC_EVENTS |
			    BIT_ULL(AIECTR_MODEL_GROUP_STALL) | BIT_ULL(AIECTR_MODEL_ACTIVE) |
			    BIT_ULL(AIECTR_MODEL_DISABLED);

	file->unknown_core_events[0] = ~(trace->recorded.words[0] | settled);
	file->unknown_core_events[1] = ~trace->recorded.words[1];
	file->waits_unknown = !aiectr_signals_have(&trace->recorded, AIECTR_MODEL_LOCK_STALL);
}

int aiectr_trace_read(const struct aiectr_json *root, struct aiectr_builder *builder,
		      struct aiectr_workload_file *file)
{
	struct trace trace = { 0 };
	int err = 0;

	if (read_records(root, &trace) || add_calls(root, &trace))
		err = -1;
	else if (add_steps(&trace, builder))
		err = aiectr_json_blame(root);
	note_unknown(&trace, file);
	free(trace.changes);
	return err;
}
