// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A trace as mlir-aie's parser writes it. Records may come in any order, so a process's changes are
 * kept until the end, unless it is known to be no core.
 */

#include <stdlib.h>

#include "base/set.h"
#include "engine/chip.h"
#include "engine/events.h"
#include "metrics/words.h"
#include "trace/json.h"
#include "trace/records.h"

#define MAX_PROCESSES 4096

struct process {
	char id[48];
	struct aiectr_trace_core core;
	/* The error in the first bad record. It is reported only if the process is a core. */
	char *first_error;
	bool is_other;
	/* A core's place in the trace, which is that of its name in the file. */
	size_t index;
};

struct reader {
	struct aiectr_event_trace *trace;
	struct aiectr_set processes;
	struct process *latest;
	/* The index of the first item that is not an object, plus 1; or 0. */
	size_t first_non_object;
};

bool aiectr_trace_is_json(const char *text)
{
	text += strspn(text, AIECTR_SPACE);
	return *text == '[' || (*text == '{' && strstr(text, "\"traceEvents\""));
}

static struct process *find_process(struct reader *reader, const char *id)
{
	struct process wanted;

	if (reader->latest && !strcmp(reader->latest->id, id))
		return reader->latest;
	wanted = (struct process){ 0 };
	memcpy(wanted.id, id, strnlen(id, sizeof(wanted.id) - 1));
	reader->latest = aiectr_set_add(&reader->processes, &wanted);
	if (reader->processes.count <= MAX_PROCESSES)
		return reader->latest;
	aiectr_bad_input("more processes than the limit of %d", MAX_PROCESSES);
	return NULL;
}

static int name_process(struct aiectr_event_trace *trace, struct process *process, const char *name)
{
	if (!aiectr_starts_with(name, "core_trace")) {
		process->is_other = !process->core.name;
		return 0;
	}
	if (process->core.name)
		return aiectr_bad_input("two processes have the pid of '%.60s'; expected one", name);
	process->core.name = aiectr_strdup(name);
	process->index = trace->core_count;
	return process->core.name && aiectr_append(trace->cores, trace->core_count) ? 0 : -1;
}

static bool is_core_event(const char *name)
{
	struct aiectr_word word = aiectr_word_of("%s", name);

	aiectr_to_lower(word.text);
	return aiectr_event_number(AIECTR_AIE2PS, AIECTR_MODULE_CORE, word.text) >= 0;
}

/* 1e6 and 4096.0 are whole numbers too. */
static bool read_cycle(const char *text, u64 *cycle)
{
	char *end;
	double number = (double)strtoull(text, &end, 10);

	if (*end)
		number = strtod(text, &end);
	*cycle = aiectr_whole(number);
	return *text && !*end && number == (double)*cycle && *cycle <= AIECTR_TRACE_MAX_CYCLES;
}

static int add_change(struct aiectr_trace_core *core, const struct aiectr_trace_record *record,
		      bool high)
{
	const char *time = record->fields[AIECTR_FIELD_TIME];
	int event = aiectr_trace_add_event(core, record->fields[AIECTR_FIELD_NAME]);
	u64 cycle;

	if (event < 0)
		return -1;
	if (!read_cycle(time, &cycle))
		return aiectr_bad_input("[%zu].ts: found %s; expected a whole number from 0 to %llu",
					record->index, *time ? time : "no number",
					AIECTR_TRACE_MAX_CYCLES);
	return aiectr_push(core->changes, core->change_count,
			   { .cycle = cycle, .event = event, .high = high });
}

static int read_event(struct aiectr_trace_core *core, const struct aiectr_trace_record *record)
{
	const char *name = record->fields[AIECTR_FIELD_NAME],
		   *phase = record->fields[AIECTR_FIELD_PHASE],
		   *declared = record->fields[AIECTR_FIELD_ARGS_NAME];

	if (!strcmp(name, "thread_name"))
		return !*declared || aiectr_trace_add_event(core, declared) >= 0 ? 0 : -1;
	/* In Event-PC mode an event is an instant, and its timestamp is only its place in the order. */
	core->has_pcs |= *record->fields[AIECTR_FIELD_ARGS_PC] && !strcmp(phase, "i");
	if (core->has_pcs || !*name)
		return 0;
	if (*phase && strchr("BbEe", *phase) && !phase[1])
		return add_change(core, record, *phase == 'B' || *phase == 'b');
	if (!is_core_event(name))
		return 0;
	return aiectr_bad_input("[%zu].ph: found \"%s\"; expected \"B\" or \"E\"", record->index,
				phase);
}

static int take_record(const struct aiectr_trace_record *record, void *context)
{
	struct reader *reader = context;
	struct process *process;

	if (!record->is_object && !reader->first_non_object)
		reader->first_non_object = record->index + 1;
	if (!*record->fields[AIECTR_FIELD_PROCESS])
		return 0;
	process = find_process(reader, record->fields[AIECTR_FIELD_PROCESS]);
	if (!process)
		return -1;
	if (!strcmp(record->fields[AIECTR_FIELD_NAME], "process_name"))
		return name_process(reader->trace, process, record->fields[AIECTR_FIELD_ARGS_NAME]);
	if ((process->is_other && !process->core.name) || process->first_error ||
	    !read_event(&process->core, record))
		return 0;
	if (process->core.name || !aiectr_error_is_input())
		return -1;
	process->first_error = aiectr_strdup(aiectr_error_message());
	return process->first_error ? 0 : -1;
}

/* Merges two sorted runs, of which the first has @left changes. @spare has room for the second. */
static void merge(struct aiectr_trace_change *changes, size_t left, size_t right,
		  struct aiectr_trace_change *spare)
{
	if (changes[left - 1].cycle <= changes[left].cycle)
		return;
	memcpy(spare, changes + left, right * sizeof(*spare));
	while (right) {
		struct aiectr_trace_change *last = &changes[left + right - 1];

		*last = left && changes[left - 1].cycle > spare[right - 1].cycle ? changes[--left] :
										   spare[--right];
	}
}

/* qsort() need not keep the order within a cycle, where an event may fall and rise again. */
static int sort_changes(struct aiectr_trace_change *changes, size_t count)
{
	struct aiectr_trace_change *spare = aiectr_calloc(count / 2 + 1, sizeof(*spare));

	if (!spare)
		return -1;
	for (size_t run = 1; run < count; run *= 2) {
		for (size_t i = 0; i + run < count; i += 2 * run)
			merge(changes + i, run, i + 2 * run < count ? run : count - i - run, spare);
	}
	free(spare);
	return 0;
}

static int add_core(struct process *process, struct aiectr_event_trace *trace)
{
	struct aiectr_trace_core *core = &trace->cores[process->index];

	*core = process->core;
	process->core = (struct aiectr_trace_core){ 0 };
	if (process->first_error)
		return aiectr_bad_input("%s", process->first_error);
	if (core->has_pcs)
		core->change_count = 0;
	if (sort_changes(core->changes, core->change_count))
		return -1;
	for (size_t i = 0; i < core->change_count; i++) {
		if (aiectr_trace_apply(core, core->changes[i], &trace->mark_count))
			return -1;
	}
	if (!trace->keeps_changes) {
		free(core->changes);
		core->changes = NULL;
		core->change_count = 0;
	}
	return aiectr_trace_finish(core);
}

static int add_cores(const struct reader *reader, struct aiectr_event_trace *trace)
{
	struct process *processes = reader->processes.items;

	for (size_t i = 0; i < reader->processes.count; i++) {
		if (processes[i].core.name && add_core(&processes[i], trace))
			return -1;
	}
	if (!trace->core_count)
		return aiectr_bad_input(
			"no process is named core_trace; expected an mlir-aie event trace of a core");
	return reader->first_non_object ?
		       aiectr_bad_input("[%zu]: expected an object", reader->first_non_object - 1) :
		       0;
}

int aiectr_trace_read_json(struct aiectr_whole_file *file, struct aiectr_event_trace *trace)
{
	struct reader reader = { .trace = trace,
				 .processes = { .item_size = sizeof(struct process),
						.key_size = offsetof(struct process, core) } };
	int err = aiectr_trace_read_records(file, take_record, &reader);
	struct process *processes = reader.processes.items;

	if (!err && add_cores(&reader, trace))
		err = aiectr_trace_blame(file->path);
	for (size_t i = 0; i < reader.processes.count; i++) {
		aiectr_trace_core_free(&processes[i].core);
		free(processes[i].first_error);
	}
	aiectr_set_free(&reader.processes);
	return err ? -1 : aiectr_trace_check(trace, file->path);
}
