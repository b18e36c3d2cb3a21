// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads one core's events from an mlir-aie trace, and finds its kernel calls. */

#include <stdlib.h>

#include "device/workload/trace_events.h"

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

const char *aiectr_trace_next_core(const struct aiectr_json *root, size_t *index)
{
	for (; *index < json_object_array_length(root->value); ++*index) {
		struct json_object *record = json_object_array_get_idx(root->value, *index);
		const char *name = declared_name(record, "process_name");

		if (!strncmp(name, "core_trace", 10) && json_object_object_get(record, "pid"))
			return name;
	}
	return NULL;
}

/*
 * Returns 0 for an unknown or derived event: a trace does not say which port a slot or channel
 * selected.
 */
static u8 event_named(const char *name)
{
	u32 signal;

	if (aiectr_workload_signal(&aiectr_model_ve2, AIECTR_MODEL_CORE_TILE, name, &signal) >=
		    AIECTR_IS_DERIVED ||
	    signal >= AIECTR_MODEL_MEMORY_SIGNALS)
		return 0;
	return signal;
}

/* Returns the event's number; 0 if it has no name, or all numbers are taken. */
static u8 note_event(struct aiectr_trace_events *trace, const char *name)
{
	u8 event = event_named(name);

	for (int n = AIECTR_TRACE_FIRST_OTHER; n < AIECTR_TRACE_EVENTS && !event && *name; n++) {
		if (!trace->names[n] || !strcmp(trace->names[n], name))
			event = n;
	}
	if (event)
		trace->names[event] = name;
	return event;
}

static int add_change(struct aiectr_trace_events *trace, struct aiectr_trace_change change)
{
	struct aiectr_trace_change *added = aiectr_append(trace->changes, trace->count);

	if (!added)
		return -1;
	*added = change;
	added->order = trace->count - 1;
	return 0;
}

static int read_record(const struct aiectr_json *record, struct aiectr_trace_events *trace)
{
	static const char *const phases[] = { "E", "B", NULL };
	const char *name = member_text(record->value, "name"),
		   *kind = member_text(record->value, "ph");
	struct aiectr_trace_change change = { 0 };
	struct aiectr_json phase, time;
	int begins;

	/* In Event-PC mode an event is an instant, and its timestamp is only its place in the order. */
	trace->has_pcs |= !strcmp(kind, "i") &&
			  json_object_object_get(json_object_object_get(record->value, "args"),
						 "pc");
	if (trace->has_pcs)
		return 0;
	if (event_named(name) || !strcmp(kind, "B") || !strcmp(kind, "E"))
		change.event = note_event(trace, name);
	if (!change.event)
		return 0;
	phase = aiectr_json_get(record, "ph");
	time = aiectr_json_get(record, "ts");
	if (aiectr_json_choice(&phase, phases, &begins) ||
	    aiectr_json_whole(&time, 0, AIECTR_MAX_PASS_CYCLES, &change.cycle))
		return -1;
	change.high = begins;
	return add_change(trace, change);
}

static int read_records(const struct aiectr_json *root, struct json_object *core,
			struct aiectr_trace_events *trace)
{
	for (size_t i = 0; i < json_object_array_length(root->value); i++) {
		struct json_object *value = json_object_array_get_idx(root->value, i);
		struct aiectr_json record;

		if (json_object_is_type(value, json_type_object) &&
		    !json_object_equal(json_object_object_get(value, "pid"), core))
			continue;
		record = aiectr_json_at(root, i);
		if (aiectr_json_object(&record))
			return -1;
		note_event(trace, declared_name(value, "thread_name"));
		if (read_record(&record, trace))
			return -1;
	}
	return 0;
}

static int compare_changes(const void *left, const void *right)
{
	const struct aiectr_trace_change *a = left, *b = right;

	if (a->cycle != b->cycle)
		return a->cycle < b->cycle ? -1 : 1;
	return a->order < b->order ? -1 : 1;
}

static void sort_changes(struct aiectr_trace_events *trace)
{
	if (trace->count)
		qsort(trace->changes, trace->count, sizeof(*trace->changes), compare_changes);
}

/* A PC window includes both its ends, so the return is put in the call's last cycle. */
static int add_call(struct aiectr_trace_events *trace, u64 begin, u64 end)
{
	if (end < begin + 2)
		return 0;
	if (!trace->calls++)
		trace->first_cycle = begin;
	trace->end_cycle = end;
	if (add_change(trace, (struct aiectr_trace_change){ .cycle = begin,
							    .pc = AIECTR_TRACE_DISPATCH_PC }) ||
	    add_change(trace, (struct aiectr_trace_change){ .cycle = begin + 1,
							    .pc = AIECTR_TRACE_KERNEL_PC }) ||
	    add_change(trace, (struct aiectr_trace_change){ .cycle = end - 1,
							    .pc = AIECTR_TRACE_RETURN_PC }))
		return -1;
	return add_change(trace, (struct aiectr_trace_change){ .cycle = end,
							       .pc = AIECTR_TRACE_WRAPPER_PC });
}

/* Returns 1 for the mark at a kernel's beginning, -1 for that at its end, and else 0. */
static int step_of(const struct aiectr_trace_change *change)
{
	if (!change->high)
		return 0;
	return (change->event == AIECTR_MODEL_INSTR_EVENT_0) -
	       (change->event == AIECTR_MODEL_INSTR_EVENT_1);
}

/* For each of the first @count changes, counts the later end marks that no later beginning matches. */
static u32 *count_spare_ends(const struct aiectr_trace_events *trace, size_t count)
{
	u32 *spare = aiectr_calloc(count + 1, sizeof(*spare));

	for (size_t i = count; spare && i-- > 1;) {
		int step = step_of(&trace->changes[i]);

		spare[i - 1] = step > 0 && !spare[i] ? 0 : spare[i] - step;
	}
	return spare;
}

/*
 * A marked kernel may call a marked helper, so marks nest. A mark may also lack its partner, so an
 * end mark leaves the call open only if both an earlier beginning and a later end are unmatched.
 */
static int add_calls(struct aiectr_trace_events *trace)
{
	size_t events = trace->count, depth = 0;
	u32 *spare_ends = count_spare_ends(trace, events);
	int err = spare_ends ? 0 : -1;
	u64 begin = 0;

	for (size_t i = 0; i < events && !err; i++) {
		struct aiectr_trace_change change = trace->changes[i];
		int step = step_of(&change);

		if (step > 0 && !depth++)
			begin = change.cycle;
		if (step >= 0)
			continue;
		trace->is_cut |= !depth;
		if (!depth || (--depth && spare_ends[i]))
			continue;
		trace->is_cut |= depth > 0;
		depth = 0;
		err = add_call(trace, begin, change.cycle);
	}
	trace->is_cut |= depth > 0;
	free(spare_ends);
	return err;
}

int aiectr_trace_events_read(const struct aiectr_json *root, size_t index,
			     struct aiectr_trace_events *trace)
{
	struct json_object *record = json_object_array_get_idx(root->value, index);

	*trace = (struct aiectr_trace_events){ 0 };
	if (read_records(root, json_object_object_get(record, "pid"), trace))
		return -1;
	if (trace->has_pcs)
		trace->count = 0;
	sort_changes(trace);
	if (add_calls(trace))
		return -1;
	sort_changes(trace);
	return 0;
}

int aiectr_trace_lacks_core(const struct aiectr_json *root)
{
	return aiectr_json_fail(
		root, "no process is named core_trace; expected an mlir-aie event trace of a core");
}

int aiectr_trace_lacks_call(const struct aiectr_json *root)
{
	return aiectr_json_fail(
		root,
		"no whole kernel call; expected INSTR_EVENT_0 and then INSTR_EVENT_1, from event0() and event1() in the kernel");
}
